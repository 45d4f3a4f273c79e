//! Tries every order of moves within a scenario's limits, through the model's own step function.
//!
//! `space.rs` says what the states and moves are. `search.rs` visits them, breadth first.

mod bits;

mod json;
mod packing;
mod search;
pub(crate) mod seen;
mod space;

pub use packing::Layout;
pub use search::{Cap, Search};
pub use space::{Space, State};

use crate::model::{Named, Promise, Promises, named};
use crate::run::{Action, Run, Samples};

named! { Verdict { Unknown = "unknown", Holds = "holds", Broken = "broken" } }

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdicts {
    /// The promises that the scenario asks about.
    pub judged: Promises,
    pub complete: bool,
    pub states: usize,
    /// Some read got a hit. A cache that is never used keeps its promises too easily.
    pub can_hit: bool,
    /// By [`Promise`]: the fewest moves that break it.
    pub traces: [Option<Vec<Action>>; Promise::ALL.len()],
}

impl Verdicts {
    pub fn trace(&self, promise: Promise) -> Option<&[Action]> {
        self.traces[promise.index()].as_deref()
    }

    pub fn of(&self, promise: Promise) -> Verdict {
        match self.trace(promise) {
            Some(_) => Verdict::Broken,
            None if self.complete => Verdict::Holds,
            None => Verdict::Unknown,
        }
    }

    pub fn broken(&self) -> Promises {
        let mut broken = Promises::default();
        Promise::ALL.iter().for_each(|promise| broken.add(*promise, self.trace(*promise).is_some()));
        broken
    }

    /// The run that was checked, followed by the moves that break this promise.
    pub fn counterexample(&self, checked: &Run, promise: Promise) -> Option<Run> {
        self.trace(promise).map(|trace| checked.then(trace.iter().cloned()))
    }
}

/// Searches from the end of a run, without a pause.
pub fn check(run: &Run, cap: Cap, samples: Samples) -> Verdicts {
    Search::new(run, cap).finish(samples)
}
