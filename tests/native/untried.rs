//! A promise is shown as holding only where the limits could have broken it.

use crate::support::*;
use cache_lesson::challenge::{Attack, Hint};
use cache_lesson::check::{Cap, check};
use cache_lesson::comparison::Fault;
use cache_lesson::lesson::Challenge;
use cache_lesson::model::{Named, Policy, Promise};
use cache_lesson::run::{Context, Limit, Limits, Role, Run, Scenario};
use serde_json::json;

fn untried(run: &Run) -> Vec<&'static str> {
    run.scenario
        .goals
        .promises()
        .iter()
        .filter(|promise| run.limits_to_try(*promise).is_some())
        .map(Named::name)
        .collect()
}

#[test]
fn the_default_limits_try_neither_privacy_nor_readers_nor_invention() {
    assert_eq!(untried(&run(&json!({}))), ["private-stays-private", "right-reader", "nothing-invented"]);
    assert_eq!(untried(&run(&json!({ "limits": { "reads": 0, "writes": 0 } }))), Promise::NAMES[..7]);
}

#[test]
fn whatever_counts_as_tried_is_broken_by_a_reckless_design() {
    let reckless = run(&json!({ "policy": {
        "write": "commit-only", "events": "evict-always", "key": [], "projection": "whole-record",
        "copies": "shared", "onCacheError": "default-record", "onSourceError": "default-record",
    } }));
    let designs = [reckless.scenario.policy, Policy::default()];
    for_random_scenarios(150, |scenario, rng| {
        let mut limits = Limits { counts: Default::default(), ..Limits::default() };
        limits.counts[Limit::Reads.index()] = rng.u32(..3);
        limits.counts[rng.usize(1..Limit::ALL.len())] = 1;
        limits.contexts.extend(rng.bool().then(|| Context { role: Role::Editor, ..Context::default() }));
        limits.contexts.drain(..rng.usize(..limits.contexts.len()));
        let promise = rng.choice(Vec::from_iter(scenario.goals.promises().iter())).unwrap();
        let mut start = Scenario { limits, ..scenario.setup() };
        start.limits = Run::play(start.clone()).limits_to_try(promise).unwrap_or(start.limits);
        assert_eq!(Run::play(start.clone()).limits_to_try(promise), None, "one tap is enough");
        let breaks = |policy: &Policy| {
            let start = Run::play(Scenario { policy: *policy, ..start.clone() });
            check(&start, Cap::COMMAND, SAMPLES).broken().has(promise)
        };
        assert!(designs.iter().any(breaks), "{promise:?} {:?}", start.limits);
    });
}

#[test]
fn every_untried_cell_of_the_comparison_has_a_fault_that_tries_it() {
    for (name, policy) in crate::content::LESSONS[0].designs() {
        for promise in untried(&Run::play(Fault::trial(policy, &[]))) {
            assert!(
                Fault::that_tries(Promise::from_name(promise).unwrap(), policy, &[]).is_some(),
                "{name} {promise}"
            );
        }
    }
}

#[test]
fn limits_that_cover_a_run_find_what_it_broke() {
    for (name, scenario, _) in cases("play") {
        let played = run(&scenario);
        let start = Run::play(Scenario { limits: played.limits_covering(0), ..played.scenario.setup() });
        let found = check(&start, Cap::COMMAND, SAMPLES);
        assert_eq!(played.broken().without(found.broken()).names(), [""; 0], "{name}");
    }
}

#[test]
fn a_won_challenge_keeps_its_whole_limits() {
    let challenge = Challenge::read(&json_file(&project("www/lesson/challenges/late-fill.json"))).unwrap();
    let mut attack = Attack::on(&challenge);
    while let Hint::Next(action, _) = attack.hint(SAMPLES) {
        attack = attack.then(action);
    }
    assert!(attack.has_won() && attack.left().of(Limit::Reads) == 0);
    assert_eq!(attack.run.scenario.limits, challenge.scenario.limits);
}

#[test]
fn a_window_is_tried_with_enough_ticks_and_enough_reads_to_keep_a_sliding_entry_alive() {
    let policy = json!({ "write": "commit-only", "ttl": 2, "expiry": "from-last-hit" });
    let mut start = run(&json!({ "policy": policy, "goals": { "maxStaleTicks": 3 } }));
    start.scenario.limits = start.limits_to_try(Promise::WithinWindow).unwrap();
    assert_eq!([Limit::Ticks, Limit::Reads].map(|limit| start.scenario.limits.of(limit)), [3, 4]);
    assert!(check(&start, Cap::COMMAND, SAMPLES).broken().has(Promise::WithinWindow));
}
