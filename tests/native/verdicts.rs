//! A verdict on the page never contradicts the run beside it.

use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::check::{Cap, Verdict, check};
use cache_lesson::comparison::Fault;
use cache_lesson::lesson::Challenge;
use cache_lesson::model::{KeyPart, Named, Policy, Promise};
use cache_lesson::run::{Limit, Run, Scenario};
use cache_lesson::stage::ledger::ledger;
use cache_lesson::verdicts::Findings;
use serde_json::json;

fn levels() -> impl Iterator<Item = (&'static str, Challenge, Run)> {
    LESSONS[0].pieces.iter().filter(|piece| piece.challenge().is_some()).map(|piece| {
        let challenge = piece.challenge().unwrap().clone();
        let policy = challenge.scenario.policy;
        let won =
            challenge.check(policy, SAMPLES).counterexample(&challenge.start(policy), challenge.promise);
        (piece.id.as_str(), challenge, won.unwrap())
    })
}

/// Checks a run as the lab does, and gives the promises that the search itself missed.
fn missed_in_the_lab(run: &Run, start: Scenario, cap: Cap) -> Vec<Promise> {
    let checked = Run::play(start);
    let found = check(&checked, cap, SAMPLES);
    let findings = Findings { witness: Some(run), ..Findings::of(&found, &checked) };
    for promise in run.broken().iter() {
        assert_eq!(findings.verdict(promise), Some(Verdict::Broken), "{promise:?}");
        if let Some(limits) = findings.wanting(promise) {
            let wider =
                check(&Run::play(Scenario { limits, ..checked.scenario.clone() }), Cap::QUICK, SAMPLES);
            assert_ne!(wider.of(promise), Verdict::Holds, "the offer must reach {promise:?}");
        }
    }
    run.broken().without(found.broken()).iter().collect()
}

#[test]
fn after_taking_over_from_any_level_or_scenario_the_search_finds_what_the_run_broke() {
    let lesson = &LESSONS[0];
    let scenarios = lesson.pieces.iter().filter_map(|piece| piece.guided());
    let scenarios = scenarios.map(|piece| (piece.id.as_str(), lesson.run(&piece.run)));
    for (id, mut run) in levels().map(|(id, _, won)| (id, won)).chain(scenarios) {
        run.widen_limits(0);
        let missed = missed_in_the_lab(&run, run.scenario.setup(), Cap::PAGE);
        // A run with many moves gets an offer to widen the search instead.
        let moves = run.rows.iter().filter_map(|row| Limit::of(row.chosen)).count();
        assert!(missed.is_empty() || moves > 6, "{id}: {missed:?}");
    }
}

#[test]
fn nothing_holds_that_a_random_run_breaks() {
    let missed = std::cell::Cell::new(0);
    for_random_scenarios(120, |mut scenario, rng| {
        scenario.actions.truncate(rng.usize(4..20));
        let run = Run::play(scenario);
        let start = if rng.u8(..4) == 0 { run.possible_only() } else { run.scenario.setup() };
        missed.set(missed.get() + missed_in_the_lab(&run, start, Cap::QUICK).len());
    });
    assert!(missed.get() > 0, "some runs must go beyond the limits");
}

#[test]
fn trying_right_reader_breaks_every_key_that_lacks_a_part() {
    for parts in 0..1 << KeyPart::ALL.len() {
        let key = Vec::from_iter(
            KeyPart::ALL.iter().filter(|part| parts & 1 << part.index() != 0).map(|part| part.name()),
        );
        for contexts in [
            json!([{}]),
            json!([{}, { "role": "editor" }]),
            json!([{ "tenant": "other" }, { "view": "list" }]),
        ] {
            let mut start = run(&json!({ "policy": { "key": key }, "limits": { "contexts": contexts } }));
            start.scenario.limits =
                start.limits_to_try(Promise::RightReader).unwrap_or(start.scenario.limits);
            let is_broken = check(&start, Cap::QUICK, SAMPLES).broken().has(Promise::RightReader);
            assert_eq!(is_broken, key.len() < KeyPart::ALL.len(), "{key:?} {contexts}");
        }
    }
    for (name, policy) in LESSONS[0].designs() {
        let fault = Fault::that_tries(Promise::RightReader, policy, &[]).unwrap();
        let found = check(&Run::play(Fault::trial(policy, &[fault])), Cap::QUICK, SAMPLES);
        assert!(found.broken().has(Promise::RightReader), "{name}");
    }
}

#[test]
fn the_link_to_any_fix_ends_on_a_right_answer() {
    for (id, challenge, won) in levels() {
        let fixes: Vec<Policy> = challenge.solve(SAMPLES).unwrap();
        for fix in fixes {
            let replay = won.fixed(fix);
            let last_answer =
                replay.rows.iter().rfind(|row| row.step.status.is_some()).map(|row| row.step.broken);
            let failures = replay.scenario.goals.failures(last_answer.unwrap_or_default());
            assert!(!replay.broken().has(challenge.promise), "{id} {fix:?}");
            assert!(failures.is_empty() && replay.skipped.is_empty(), "{id}: {:?}", failures.names());
        }
    }
}

#[test]
fn the_ledger_names_the_reader_that_the_entry_was_built_for() {
    for_random_scenarios(100, |scenario, _| {
        let run = Run::play(scenario);
        for (index, row) in run.rows.iter().enumerate() {
            let slot = run.cast.rules.slot(row.watched.cache, row.watched.context);
            let built_for = run.world_after(index + 1).entry(slot).map(|entry| entry.record.built_for);
            assert_eq!(row.watched.built_for, built_for);
        }
    });
    let table = ledger(&LESSONS[0].words, &LESSONS[0].run("wrong-key-plain")).0;
    assert!(table.ends_with("<small>tr</small></td></tr></tbody></table>"), "{table}");
}

#[test]
fn staleness_inside_a_window_is_not_called_a_broken_promise() {
    let table = |name| ledger(&LESSONS[0].words, &LESSONS[0].run(name)).0;
    let agreed = table("agreed-window");
    assert!(agreed.contains("the design allows") && !agreed.contains("breach"), "{agreed}");
    assert!(table("serve-past-ttl").contains("breach"));
}
