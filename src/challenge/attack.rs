//! The first half: the learner is the scheduler.

use crate::check::{Cap, Space, check};
use crate::lesson::Challenge;
use crate::model::Promise;
use crate::run::{Action, Limits, Run, Samples};

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// It keeps the challenge's whole limits, which go with it into the lab or a file.
    pub run: Run,
    promise: Promise,
    /// The rows of the set-up, which are not the learner's moves.
    setup: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// The first of the fewest moves that win from here, and how many those are.
    Next(Action, usize),
    NoWay,
    TooLarge,
}

impl Attack {
    pub fn on(challenge: &Challenge) -> Self {
        let run = challenge.start(challenge.scenario.policy);
        Self { setup: run.rows.len(), promise: challenge.promise, run }
    }

    pub fn moves_made(&self) -> usize {
        self.run.rows.len() - self.setup
    }

    pub fn has_won(&self) -> bool {
        self.run.rows[self.setup..].iter().any(|row| row.step.broken.has(self.promise))
    }

    /// The same attack at another point, which is its start and some of its offers.
    pub fn at(&self, run: Run) -> Self {
        Self { run, promise: self.promise, setup: self.setup }
    }

    pub fn left(&self) -> Limits {
        let mut left = self.run.scenario.limits.clone();
        self.run.rows[self.setup..].iter().for_each(|row| Limits::spend(&mut left.counts, row.chosen));
        left
    }

    fn rest(&self) -> Run {
        let mut rest = self.run.clone();
        rest.scenario.limits = self.left();
        rest
    }

    /// Exactly the moves that the checker would try from here.
    pub fn offers(&self, samples: Samples) -> Vec<Action> {
        let (space, mut moves) = (Space::after(&self.rest()), Vec::new());
        space.moves(&space.start, &mut moves);

        moves.into_iter().map(|chosen| space.action(chosen, &self.run, samples)).collect()
    }

    pub fn then(&self, offer: Action) -> Self {
        self.at(self.run.then([offer]))
    }

    pub fn hint(&self, samples: Samples) -> Hint {
        let verdicts = check(&self.rest(), Cap::QUICK, samples);
        match verdicts.trace(self.promise) {
            Some(trace) => Hint::Next(trace[0].clone(), trace.len()),
            None if verdicts.complete => Hint::NoWay,
            None => Hint::TooLarge,
        }
    }
}
