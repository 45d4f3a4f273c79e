//! How stale a design can get.

use crate::support::*;
use cache_lesson::comparison::staleness::{MOST_TICKS, bound};
use cache_lesson::lesson::Bound;
use cache_lesson::model::Promise;
use cache_lesson::run::Run;
use serde_json::{Value, json};

/// With prompt fills and with stalled ones. None is no bound, which must come with the run that shows it.
fn bounds(policy: Value) -> [Option<u32>; 2] {
    [true, false].map(|prompt| match bound(&run(&json!({ "policy": policy })).scenario, prompt, SAMPLES) {
        Bound::Ticks(ticks) => Some(ticks),
        Bound::Beyond(scenario) => {
            assert_eq!(scenario.goals.max_stale_ticks, Some(MOST_TICKS));
            assert!(Run::play(*scenario).broken().has(Promise::WithinWindow));
            None
        }
        Bound::Unknown => panic!("{policy}"),
    })
}

#[test]
fn a_ttl_bounds_staleness_until_a_fill_stalls() {
    assert_eq!(bounds(json!({ "ttl": 2 })), [Some(2), None]);
    assert_eq!(bounds(json!({ "ttl": 3, "write": "commit-only" })), [Some(3), None]);
    assert_eq!(bounds(json!({ "ttl": 2, "expiry": "from-load" })), [Some(2), Some(2)]);
    assert_eq!(bounds(json!({ "ttl": 2, "fill": "lease" })), [Some(0), Some(0)]);
    assert_eq!(bounds(json!({})), [None, None]);
}

#[test]
fn grace_and_tiers_add_to_the_bound_and_sliding_expiry_has_none() {
    assert_eq!(bounds(json!({ "ttl": 2, "expired": "serve-while-refreshing", "grace": 1 }))[0], Some(3));
    let tiers = run(&json!({ "policy": { "ttl": 2, "write": "commit-only", "caches": "two-tier" } }));
    assert_eq!(bound(&tiers.scenario, true, SAMPLES), Bound::Ticks(3));
    assert_eq!(bounds(json!({ "ttl": 2, "expiry": "from-last-hit" }))[0], None);
}
