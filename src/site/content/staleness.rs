//! The comparison's bounds on staleness, as `figure/staleness.rs` draws them.

use crate::challenge::staleness::{Bound, bound};
use crate::lesson::{Kind, Lesson};
use crate::model::{Expiry, Policy};
use crate::run::Scenario;
use crate::wire::scenario_json;
use serde_json::{Value, json};

pub fn add(lesson: &mut Lesson) {
    if let Some(at) = lesson.pieces.iter().position(|piece| piece.kind == Kind::Comparison) {
        lesson.pieces[at].data = of_designs(lesson);
    }
}

/// By design. A bound is its ticks, or the run that passes them all, or null where the search was cut short.
fn of_designs(lesson: &Lesson) -> Value {
    let cell = |policy, prompt_fills| {
        let design = lesson.words.titled(Scenario { policy, ..Scenario::default() });
        match bound(&design, prompt_fills, lesson.words.samples()) {
            Bound::Ticks(ticks) => ticks.into(),
            Bound::Beyond(run) => scenario_json(&run),
            Bound::Unknown => Value::Null,
        }
    };
    let row = |(name, policy): (&str, Policy)| {
        let from_load = policy
            .counts_from(Expiry::FromFill)
            .then(|| cell(Policy { expiry: Expiry::FromLoad, ..policy }, false));
        (
            name.to_owned(),
            json!({ "prompt": cell(policy, true), "stalled": cell(policy, false), "ttl": policy.ttl, "fromLoad": from_load }),
        )
    };
    lesson.designs().into_iter().map(row).collect()
}
