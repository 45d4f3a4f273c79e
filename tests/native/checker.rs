use crate::command::command;
use crate::peer::Peer;
use crate::support::*;
use cache_lesson::check::{Cap, Layout, Search, Space, State, Verdict, Verdicts, check};
use cache_lesson::model::{Named, Promise};
use cache_lesson::run::{Limit, Run, Scenario};
use fastrand::Rng;
use serde_json::{Value, json};
use std::collections::HashSet;

fn lengths(found: &Verdicts) -> Vec<Option<usize>> {
    Promise::ALL.iter().map(|promise| found.trace(*promise).map(<[_]>::len)).collect()
}

#[track_caller]
fn assert_traces_replay(start: &Run, found: &Verdicts) {
    for promise in found.broken().iter() {
        let replay = found.counterexample(start, promise).unwrap();
        assert_eq!(replay.skipped, start.skipped);
        assert_eq!(replay.rows.len() - start.rows.len(), found.trace(promise).unwrap().len());
        assert!(replay.rows.last().unwrap().step.broken.has(promise), "{promise:?}");
    }
}

/// A few actions of any kind, then small limits with two faults.
fn small(mut scenario: Scenario, rng: &mut Rng) -> Run {
    let most = if rng.bool() { 4 } else { 14 };
    scenario.actions.truncate(rng.usize(..most));
    let counts = &mut scenario.limits.counts;
    (counts[Limit::Reads.index()], counts[Limit::Writes.index()]) = (rng.u32(1..3), 0);
    for _ in 0..2 {
        counts[rng.usize(1..Limit::ALL.len())] = 1;
    }
    if rng.bool() {
        scenario.limits.contexts.push(random_context(rng));
    }
    Run::play(scenario)
}

const SMALL: Cap = Cap { states: 4_000, ..Cap::QUICK };

#[test]
fn every_case_has_its_verdicts_and_trace_lengths_and_each_trace_replays() {
    let cases = all_cases("check");
    assert_eq!(cases.len(), 52);
    for (name, scenario, expected) in cases {
        let result = command(&["check", "-"], scenario.to_string().as_bytes()).json();
        let found = Verdicts::from_json(&result);
        let told = |promise: Promise| {
            let verdict = &result["promises"][promise.name()];
            (
                promise.name(),
                verdict["trace"].as_array().map_or(verdict["verdict"].clone(), |trace| trace.len().into()),
            )
        };
        assert_eq!(found.judged.iter().map(told).collect::<Value>(), expected, "{name}");
        assert_eq!(found.json(), result);
        assert_traces_replay(&run(&scenario), &found);
    }
}

#[test]
fn stateright_agrees_on_every_case() {
    for (name, scenario, _) in all_cases("check") {
        let start = run(&scenario);
        let found = check(&start, Cap::COMMAND, SAMPLES);
        let peer = |watching| Peer { space: Space::after(&start), watching }.search();
        assert_eq!(peer(None).0, found.states, "{name}");
        let shortest: Vec<_> = Promise::ALL.iter().map(|promise| peer(Some(*promise)).1).collect();
        assert_eq!(shortest, lengths(&found), "{name}");
    }
}

/// Keeps every id and field, and packs nothing.
fn lengths_without_merging(start: &Run) -> Vec<Option<usize>> {
    let (space, mut moves) = (Space::after(start), Vec::new());
    let (mut seen, mut layer): (HashSet<State>, _) = (HashSet::new(), vec![space.start.clone()]);
    let mut shortest = vec![None; Promise::ALL.len()];
    let mut depth = 0;
    while !layer.is_empty() {
        depth += 1;
        for state in std::mem::take(&mut layer) {
            space.moves(&state, &mut moves);
            for &chosen in &moves {
                let mut next = state.clone();
                let Some(step) = space.take(&mut next, chosen) else { continue };
                step.broken.iter().for_each(|promise| _ = shortest[promise.index()].get_or_insert(depth));
                if seen.insert(next.clone()) {
                    layer.push(next);
                }
            }
        }
    }
    shortest
}

#[test]
fn merging_and_packing_change_no_verdict_under_any_policy() {
    let compared = std::cell::Cell::new(0);
    for_random_scenarios(400, |scenario, rng| {
        let start = small(scenario, rng);
        let found = check(&start, SMALL, SAMPLES);
        assert_traces_replay(&start, &found);
        if found.complete {
            assert_eq!(lengths(&found), lengths_without_merging(&start));
            assert_eq!(found.states, Peer { space: Space::after(&start), watching: None }.search().0);
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 150, "{}", compared.get());
}

#[test]
fn pausing_changes_nothing() {
    for_random_scenarios(20, |scenario, rng| {
        let start = small(scenario, rng);
        let mut search = Search::new(&start, SMALL);
        while !search.advance(rng.usize(1..40)) {}
        assert_eq!(search.verdicts(SAMPLES), check(&start, SMALL, SAMPLES));
    });
}

#[test]
fn a_search_that_spans_many_chunks_counts_what_stateright_does() {
    let start =
        run(&json!({ "policy": { "events": "evict-if-older" }, "limits": { "reads": 4, "writes": 2 } }));
    let states = check(&start, Cap::COMMAND, SAMPLES).states;
    assert!(states > 40_000, "{states}");
    assert_eq!(states, Peer { space: Space::after(&start), watching: None }.search().0);
}

#[test]
fn a_stopped_search_never_says_holds() {
    let whole = check(&run(&json!({})), Cap::COMMAND, SAMPLES);
    for (most, complete, rest) in [(whole.states - 1, false, "unknown"), (whole.states, true, "holds")] {
        let result = command(&["check", "-", "--max-states", &most.to_string()], b"{}").json();
        let promises = json!({ "settles": { "verdict": "broken" }, "right-reader": { "verdict": rest } });
        assert_includes(&result, &json!({ "complete": complete, "states": most, "promises": promises }), "");
    }
    let paused = Search::new(&run(&json!({})), Cap::COMMAND).verdicts(SAMPLES);
    assert_eq!(paused.of(Promise::RightReader), Verdict::Unknown);
}

#[test]
fn a_search_is_complete_only_under_a_cap_that_fits_every_state() {
    // Some caps are met just as the queue runs out, which looks like the end of the search.
    let start = run(&json!({ "limits": { "reads": 2, "writes": 1 } }));
    let all = check(&start, Cap::COMMAND, SAMPLES).states;
    for states in 1..=all {
        let found = check(&start, Cap { states, ..Cap::COMMAND }, SAMPLES);
        assert_eq!((found.complete, found.states), (states == all, states), "a cap of {states} of {all}");
    }
}

#[test]
fn the_memory_cap_stops_a_search_of_huge_states() {
    let actions = vec![json!({ "do": "read", "slow": true }); 500];
    let start = run(&json!({ "actions": actions, "limits": { "reads": 10_000, "ticks": 10_000 } }));
    let found = check(&start, Cap { bytes: 1 << 20, ..Cap::COMMAND }, SAMPLES);
    assert!(!found.complete && found.states < 500, "{}", found.states);
}

#[test]
fn what_the_actions_broke_does_not_count() {
    let mut scenario = json_file(&project("tests/cases/play/late-fill-unguarded.json"));
    assert!(run(&scenario).broken().has(Promise::Settles));
    for (reads, moves) in [(0, None), (1, Some(2))] {
        scenario["limits"] = json!({ "reads": reads, "writes": 0 });
        let found = check(&run(&scenario), Cap::COMMAND, SAMPLES);
        assert_eq!(found.trace(Promise::Settles).map(<[_]>::len), moves);
    }
}

#[test]
fn bad_limits_exit_2_and_name_the_field() {
    for (args, input, phrase) in [
        (&["check", "-"][..], r#"{"limits":{"reads":-1}}"#, "limits.reads"),
        (&["check", "-"], r#"{"limits":{"naps":1}}"#, "limits.naps"),
        (&["check", "-", "--max-states", "0"], "{}", "--max-states"),
    ] {
        let ran = command(args, input.as_bytes());
        assert!(ran.status == 2 && ran.error.contains(phrase), "{}", ran.error);
    }
}

#[test]
fn identical_requests_in_flight_cost_the_search_one_move() {
    let start = run(&json!({ "actions": vec![json!({ "do": "read", "slow": true }); 10_000] }));
    // Trying each of them would spend this before a second state is kept, let alone a fifth.
    let found = check(&start, Cap { states: 5, work: 100_000, ..Cap::COMMAND }, SAMPLES);
    assert_eq!((found.complete, found.states), (false, 5));
}

#[test]
fn a_search_stops_when_its_work_is_spent() {
    let reader =
        |tenant: usize| json!({ "do": "read", "slow": true, "context": { "tenant": tenant.to_string() } });
    let start = run(&json!({ "actions": (0..1_000).map(reader).collect::<Value>() }));
    let found = check(&start, Cap { work: 100_000, ..Cap::COMMAND }, SAMPLES);
    assert!(!found.complete && found.states <= 100, "{}", found.states);
    assert_eq!(found.of(Promise::Settles), Verdict::Unknown);
}

#[test]
fn stateright_finds_the_same_shortest_traces_under_any_policy() {
    let broken = std::cell::RefCell::new(HashSet::new());
    for_random_scenarios(900, |scenario, rng| {
        let start = small(scenario, rng);
        let found = check(&start, Cap { states: 1_000, ..SMALL }, SAMPLES);
        for promise in found.broken().iter() {
            let (_, moves) = Peer { space: Space::after(&start), watching: Some(promise) }.search();
            assert_eq!(moves, found.trace(promise).map(<[_]>::len), "{promise:?}");
            broken.borrow_mut().insert(promise);
        }
    });
    assert_eq!(broken.into_inner().len(), Promise::ALL.len());
}

/// Long walks reach states that a small search does not.
#[test]
fn every_state_unpacks_to_itself() {
    for_random_scenarios(600, |mut scenario, rng| {
        scenario.actions.truncate(rng.usize(..20));
        scenario.limits.counts.iter_mut().for_each(|count| *count = rng.u32(..3));
        scenario.limits.counts[Limit::Reads.index()] = 7;
        scenario.limits.contexts.push(random_context(rng));
        let space = Space::after(&Run::play(scenario));
        let (layout, mut state, mut unpacked) = (Layout::of(&space), space.start.clone(), State::default());
        let (mut moves, mut words) = (Vec::new(), Vec::new());
        loop {
            space.merge(&mut state);
            layout.pack(&mut state.clone(), &mut words);
            layout.unpack(&words, &mut unpacked);
            assert_eq!(unpacked, state);
            space.moves(&state, &mut moves);
            let Some(chosen) = rng.choice(&moves) else { break };
            space.take(&mut state, *chosen);
        }
    });
}

#[test]
fn only_the_promises_that_the_goals_ask_for_are_listed() {
    for (goals, more) in [
        (json!({ "maxStaleTicks": null, "oneLoad": false }), &[][..]),
        (json!({ "oneLoad": true, "maxStaleTicks": 1 }), &["within-window", "one-load"]),
    ] {
        let result = check(&run(&json!({ "goals": goals })), Cap::COMMAND, SAMPLES).json();
        assert_eq!(result["promises"].as_object().unwrap().keys().skip(7).collect::<Vec<_>>(), more);
    }
}
