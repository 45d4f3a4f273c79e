//! Works out the comparison's bounds on staleness.

use crate::comparison::staleness::bound;
use crate::lesson::{Content, Lesson, Staleness};
use crate::model::{Expiry, Policy};
use crate::run::Scenario;

/// These searches are slow, so they wait until the rest of the lesson has no fault.
pub fn add(lesson: &mut Lesson) {
    let Lesson { pieces, designs, words, .. } = lesson;
    let search = |policy, prompt_fills| {
        bound(&words.titled(Scenario { policy, ..Scenario::default() }), prompt_fills, words.samples())
    };
    let row = |(design, policy): &(String, Policy)| Staleness {
        design: design.clone(),
        ttl: policy.ttl,
        bounds: [search(*policy, true), search(*policy, false)],
        from_load: policy
            .counts_from(Expiry::FromFill)
            .then(|| search(Policy { expiry: Expiry::FromLoad, ..*policy }, false)),
    };
    for piece in pieces {
        if let Content::Comparison(rows) = &mut piece.content {
            *rows = designs.iter().map(row).collect();
        }
    }
}
