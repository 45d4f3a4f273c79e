//! Checks a learner's own program in every ordering. `docs/code.md` has the rules.
//!
//! `interpreter` runs the program, and `histories` remembers what it did. `world` has the moves, and `search` tries
//! them all. `steps` writes an ordering out, `cause` says why it went wrong, and `present` words it for the page.

mod alone;
mod brief;
pub mod cause;
pub mod examples;
mod histories;
mod interpreter;
mod picture;
pub mod present;
pub mod protocol;
pub mod search;
pub mod state;
pub mod steps;
mod store;
pub mod trial;
pub mod world;

pub use interpreter::MOST_SOURCE_BYTES;

use crate::check::Cap;
use crate::model::{Named, named};
use crate::wire::Problem;
use protocol::Outcome;
use search::Search;
use serde_json::{Value, json};
use steps::Ordering;
use trial::{Kind, Request, Trial, Trials};
use world::World;

named! {
    /// They are in the order in which the page prefers to explain them.
    Promise {
        Finishes = "finishes", Saves = "saves", RightAnswer = "right-answer", Settles = "settles", FreshRead = "fresh-read",
        Answers = "answers", Expires = "expires", Hits = "hits", OneLoad = "one-load",
    }
}

#[derive(Clone)]
pub struct Options {
    /// Each trial has this cap to itself.
    pub cap: Cap,
    /// A trial's search stops once one of these is broken.
    pub stop_at: Vec<Promise>,
}

impl Options {
    pub const COMMAND: Self = Self { cap: Cap { states: 2_000_000, ..Cap::COMMAND }, stop_at: Vec::new() };
    /// Example calls make many trials, so each gets less.
    pub const OWN_CODE: Self =
        Self { cap: Cap { states: 50_000, bytes: 96 << 20, ..Cap::PAGE }, stop_at: Vec::new() };
    pub const PAGE: Self =
        Self { cap: Cap { states: 500_000, bytes: 96 << 20, ..Cap::PAGE }, stop_at: Vec::new() };
}

pub struct Failure {
    pub promise: Promise,
    pub ordering: Ordering,
    /// The request at fault, by its index in the ordering.
    pub request: Option<usize>,
    /// What that request should have answered.
    pub expected: Option<Outcome>,
}

pub struct Finding {
    pub name: String,
    pub trial: Trial,
    pub kinds: Vec<Kind>,
    pub is_complete: bool,
    pub is_cut: bool,
    pub tried_one_load: bool,
    pub states: usize,
    pub failures: Vec<Failure>,
}

impl Finding {
    pub fn failure(&self, promise: Promise) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.promise == promise)
    }

    fn json(&self) -> Value {
        let request = |(request, kind): (&Request, &Kind)| json!({ "call": request.call, "args": request.args, "server": request.server, "kind": kind.name() });
        let verdict = |promise: Promise| match self.failure(promise) {
            Some(Failure { ordering, .. }) => {
                let requests =
                    Value::from_iter(ordering.requests.iter().map(|each| request((&each.0, &each.1))));
                json!({ "verdict": "broken", "requests": requests, "trace": ordering.steps })
            }
            None if promise == Promise::OneLoad && !self.tried_one_load => json!({ "verdict": "not-tried" }),
            None => json!({ "verdict": if self.is_complete { "holds" } else { "unknown" } }),
        };
        json!({
            "complete": self.is_complete,
            "cut": self.is_cut,
            "states": self.states,
            "requests": Value::from_iter(self.trial.requests().zip(&self.kinds).map(request)),
            "promises": Value::from_iter(Promise::ALL.iter().map(|promise| (promise.name(), verdict(*promise)))),
        })
    }
}

/// A check of every trial, which can pause between any two states.
pub struct Check {
    pub world: World,
    options: Options,
    pub trials: Vec<(String, Trial)>,
    search: Option<Search>,
    pub findings: Vec<Finding>,
}

impl Check {
    /// Without a reference, the program is its own.
    pub fn new(
        source: &str,
        reference: Option<&str>,
        trials: &Value,
        options: Options,
    ) -> Result<Self, Problem> {
        // The program's own faults come first, since its author can mend those.
        interpreter::Instance::new(source, 0)?;
        let mut world = World::new(&Vec::from_iter(
            [source].into_iter().chain(reference.filter(|reference| *reference != source)),
        ));
        let trials = match Trials::read(trials)? {
            Trials::Named(trials) => trials,
            Trials::Examples(tables, mut examples) => {
                let start = world.tables.number(tables.clone());
                for example in &mut examples {
                    let kind = world.place(example, 0, 1, start)?.kind;
                    (example.kind, example.server) =
                        (Some(kind), Some(if kind == Kind::Read { "a" } else { "b" }.into()));
                }
                Some(Trial::from_examples(&tables, &examples))
                    .filter(|trials| !trials.is_empty())
                    .ok_or(Problem::new("code.no-read"))?
            }
        };
        Ok(Self { world, options, trials, search: None, findings: Vec::new() })
    }

    pub fn states(&self) -> usize {
        self.findings.iter().map(|finding| finding.states).sum::<usize>()
            + self.search.as_ref().map_or(0, |search| search.seen.count)
    }

    /// Does a little work, and returns whether the check has ended.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        let Some((_, trial)) = self.trials.get(self.findings.len()) else { return Ok(true) };
        match &mut self.search {
            None => self.search = Some(Search::new(&mut self.world, trial)?),
            Some(search) => {
                if search.advance(&mut self.world, &self.options)? {
                    self.conclude_trial()?;
                }
            }
        }
        Ok(false)
    }

    /// Ends the check early. What the present trial has broken is kept, and the later trials get no finding.
    pub fn stop(&mut self) -> Result<(), Problem> {
        self.search.iter_mut().for_each(|search| search.is_stopped = true);
        self.conclude_trial()
    }

    fn conclude_trial(&mut self) -> Result<(), Problem> {
        let Some(mut search) = self.search.take() else { return Ok(()) };
        let mut failures = Vec::new();
        for (&promise, breach) in Promise::ALL.iter().zip(std::mem::take(&mut search.breaches)) {
            let Some(breach) = breach else { continue };
            let ordering = self.world.ordering(&breach.plan, &breach.moves)?;
            let is_about_answer =
                matches!(promise, Promise::RightAnswer | Promise::Settles | Promise::FreshRead);
            let right = breach
                .request
                .filter(|_| is_about_answer)
                .map(|index| search.right_answer(&mut self.world, index, ordering.tables));
            let expected =
                right.transpose()?.flatten().map(|outcome| self.world.values.outcomes[outcome].clone());
            failures.push(Failure { promise, ordering, request: breach.request, expected });
        }
        let (name, trial) = self.trials[self.findings.len()].clone();
        self.findings.push(Finding {
            name,
            trial,
            kinds: search.plan.requests.iter().map(|placed| placed.kind).collect(),
            // If every ordering was dropped, the later requests were never tried.
            is_complete: !search.is_stopped && (search.has_ended || !search.is_cut),
            is_cut: search.is_cut,
            tried_one_load: search.plan.tries_one_load,
            states: search.seen.count,
            failures,
        });
        Ok(())
    }

    pub fn finish(mut self) -> Result<Self, Problem> {
        while !self.advance()? {}
        Ok(self)
    }

    /// The output of `check-code`.
    pub fn json(&self) -> Value {
        let trials = Value::from_iter(self.findings.iter().map(|finding| (&finding.name, finding.json())));
        json!({ "trials": trials, "readClock": self.world.programs[0].read_clock, "setTimer": self.world.programs[0].set_timer })
    }
}
