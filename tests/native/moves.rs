//! The checker's cross-checks share its moves, so those are compared here with what `play` accepts.

use crate::support::*;
use cache_lesson::check::{Space, State};
use cache_lesson::model::Named;
use cache_lesson::run::{Limit, Run};
use cache_lesson::wire::{Field, read_scenario, scenario_json};
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

/// Every action of one step that the docs let a search take, as JSON, with the limit that it spends.
fn documented(run: &Run) -> Vec<(Value, Option<&'static str>)> {
    let flipped = if run.end.source.private { "public" } else { "private" };
    let mut all = vec![
        (json!({ "do": "write", "title": "New", "slow": true }), Some("writes")),
        (json!({ "do": "visibility", "to": flipped, "slow": true }), Some("visibility")),
        (json!({ "do": "write", "title": "New", "slow": true, "direct": true }), Some("directWrites")),
        (json!({ "do": "visibility", "to": flipped, "slow": true, "direct": true }), Some("directWrites")),
        (json!({ "do": "tick" }), Some("ticks")),
        (json!({ "do": "mutate", "title": "New" }), Some("mutations")),
        (json!({ "do": "replicate" }), None),
    ];
    for (part, limit) in [("cache", "cacheOutages"), ("source", "sourceOutages")] {
        all.push((json!({ "do": "outage", "of": part }), Some(limit)));
        all.push((json!({ "do": "recover", "of": part }), None));
    }
    for id in 1..=60 {
        for who in ["r", "f", "w"].map(|kind| format!("{kind}{id}")) {
            all.push((json!({ "do": "step", "who": who }), None));
            all.push((json!({ "do": "abort", "who": who }), Some("aborts")));
        }
        let verbs = [("deliver", None), ("drop", Some("drops")), ("duplicate", Some("duplicates"))];
        all.extend(verbs.map(|(verb, limit)| (json!({ "do": verb, "event": format!("e{id}") }), limit)));
    }
    for node in ["a", "b", "shared"] {
        all.push((json!({ "do": "purge", "node": node }), Some("purges")));
        for context in scenario_json(&run.scenario)["limits"]["contexts"].as_array().unwrap() {
            all.push((
                json!({ "do": "read", "context": context, "node": node, "slow": true }),
                Some("reads"),
            ));
            all.push((json!({ "do": "evict", "context": context, "node": node }), Some("evictions")));
        }
    }
    all
}

#[test]
fn the_moves_are_exactly_the_actions_that_play_accepts_within_the_limits() {
    let spent = RefCell::new(BTreeSet::new());
    for_random_scenarios(200, |mut scenario, rng| {
        scenario.actions.truncate(rng.usize(..24));
        scenario.limits.counts.iter_mut().for_each(|count| *count = rng.u32(..3));
        scenario.limits.contexts = vec![random_context(rng), random_context(rng)];
        let mut start = Run::play(scenario);
        // The search numbers its readers in this order.
        start.cast = Space::after(&start).cast;
        let space = Space::after(&start);
        let merged = |mut state: State| {
            space.merge(&mut state);
            state
        };

        let mut by_play = HashSet::new();
        for (action, limit) in documented(&start) {
            let Ok(read) = read_scenario(&Field::root(&json!({ "actions": [action] }))) else { continue };
            let (after, mut left) = (start.then(read.actions), start.scenario.limits.counts);
            let limit = limit.map(|name| Limit::from_name(name).unwrap());
            if after.skipped.len() == start.skipped.len() && limit.is_none_or(|limit| left[limit.index()] > 0)
            {
                limit.inspect(|limit| left[limit.index()] -= 1);
                spent.borrow_mut().extend(limit);
                by_play.insert(merged(State { world: after.end, left }));
            }
        }

        let (here, mut moves) = (merged(space.start.clone()), Vec::new());
        space.distinct_moves(&here, &mut moves);
        let by_search = moves.iter().map(|chosen| {
            let mut next = here.clone();
            space.take(&mut next, *chosen).expect("a listed move is possible");
            merged(next)
        });
        assert_eq!(by_search.collect::<HashSet<_>>(), by_play);
    });
    assert_eq!(Vec::from_iter(spent.into_inner()), Limit::ALL);
}
