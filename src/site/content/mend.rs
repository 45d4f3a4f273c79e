//! A claim that some switches mend a run, put to the checker.

use super::structure::MendSpec;
use crate::check::{Cap, Verdicts, check};
use crate::model::{Named, Promise};
use crate::run::{Limit, Limits, Run, Samples, Scenario};
use crate::wire::{Field, Problem, Switch};

pub struct CheckedMend {
    pub promise: Promise,
    /// The mended design, with no actions.
    pub checked: Run,
    pub verdicts: Verdicts,
}

impl CheckedMend {
    pub fn of(spec: &MendSpec, run: &Run, samples: Samples) -> Result<Self, Problem> {
        let policy = Switch::patch(run.scenario.policy, &Field::root(&spec.policy))?;
        let run = &Run::play(Scenario { limits: Limits::default(), ..run.scenario.clone() });
        let mut limits = run.limits_covering(0);
        spec.reads.inspect(|reads| limits.counts[Limit::Reads.index()] = *reads);
        let search = |policy| {
            let start = Run::play(Scenario { policy, limits: limits.clone(), ..run.cut(0) });
            (check(&start, Cap::COMMAND, samples), start)
        };
        let ((unmended, _), (verdicts, checked)) = (search(run.scenario.policy), search(policy));
        let replay = run.mended(policy);
        // Limits too tight to show the fault would make any design look mended.
        let is_mended = |promise: &Promise| {
            run.broken().has(*promise) && unmended.broken().has(*promise) && !replay.broken().has(*promise)
        };
        match Promise::from_name(&spec.promise).filter(is_mended) {
            Some(promise) if verdicts.complete => Ok(Self { promise, checked, verdicts }),
            _ => Err(Problem::new("content.mend").with("value", &spec.promise)),
        }
    }
}
