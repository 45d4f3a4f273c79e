//! The second half: whether a change of switches is a fix, and what it costs.

use crate::check::Verdicts;
use crate::model::{Node, Outcome, Promise};
use crate::run::{Action, Run, Scenario};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    Fixed,
    StillBroken,
    /// It keeps the promise by breaking this one, which held before.
    Breaks(Promise),
    NeverHits,
    Unknown,
}

impl Judgement {
    pub fn of(promise: Promise, before: &Verdicts, after: &Verdicts) -> Self {
        match after.broken().without(before.broken()).iter().next() {
            _ if after.broken().has(promise) => Self::StillBroken,
            _ if !before.complete || !after.complete => Self::Unknown,
            Some(other) => Self::Breaks(other),
            None if before.can_hit && !after.can_hit => Self::NeverHits,
            None => Self::Fixed,
        }
    }
}

/// Calls to the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub loads: usize,
    pub probes: usize,
}

impl Cost {
    fn of_rows(run: &Run, from: usize) -> Self {
        let steps = || run.rows[from..].iter().map(|row| row.step);
        Self {
            loads: steps().filter(|step| step.is_load()).count(),
            probes: steps().filter(|step| step.is_probe()).count(),
        }
    }

    /// Of a reader's second read in a row: the first listed reader who gets a hit, or else the first.
    pub fn of_warm_read(scenario: &Scenario) -> Self {
        let twice = scenario.limits.contexts.iter().map(|context| {
            let read = Action::Read { context: context.clone(), node: Node::A, slow: false };
            let cold = Run::play(Scenario { actions: vec![read.clone()], ..scenario.clone() });
            (cold.then([read]), cold.rows.len())
        });
        let hits = |(run, _): &(Run, usize)| run.rows.iter().any(|row| row.step.outcome == Outcome::Hit);
        let chosen = twice.clone().find(hits).or_else(|| twice.clone().next());
        chosen.map_or(Self { loads: 0, probes: 0 }, |(run, from)| Self::of_rows(&run, from))
    }

    /// Of a whole run, once every read in flight has been let finish.
    pub fn of_run(run: &Run) -> Self {
        let mut finished = run.clone();
        finished.finish_reads();
        Self::of_rows(&finished, 0)
    }
}
