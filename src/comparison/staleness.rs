//! How long after a write an answer can still be stale, found by asking the checker for ever wider windows.

use crate::check::{Cap, Search, Space, Verdict};
use crate::lesson::Bound;
use crate::model::{Goals, Named, Promise};
use crate::run::{Limit, Limits, Run, Samples, Scenario};

/// The widest window that is tried.
pub const MOST_TICKS: u32 = 5;

/// They outlast the widest window, so that they could break any bound that is reported.
pub fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.counts[Limit::Ticks.index()] = MOST_TICKS + 1;
    limits
}

pub fn bound(design: &Scenario, prompt_fills: bool, samples: Samples) -> Bound {
    let mut breach = None;
    for ticks in 0..=MOST_TICKS {
        let goals = Goals { max_stale_ticks: Some(ticks).filter(|ticks| *ticks > 0), one_load: false };
        let promise = if ticks == 0 { Promise::FreshRead } else { Promise::WithinWindow };
        let mut run = Run::play(Scenario { goals, limits: limits(), ..design.clone() });
        run.scenario.limits = run.limits_to_try(promise).unwrap_or_else(limits);
        // One read fills the far tier, one copies it to a near one, and one finds that copy.
        let reads = &mut run.scenario.limits.counts[Limit::Reads.index()];
        *reads += u32::from(design.policy.has_tiers());
        let mut space = Space::after(&run);
        space.prompt_fills = prompt_fills;
        let found = Search::over(space, &run, Cap::PAGE).finish(samples);
        match found.of(promise) {
            Verdict::Holds => return Bound::Ticks(ticks),
            Verdict::Unknown => return Bound::Unknown,
            Verdict::Broken => breach = found.counterexample(&run, promise),
        }
    }
    breach.map_or(Bound::Unknown, |run| Bound::Beyond(Box::new(run.scenario)))
}
