//! Replaying a run under other switches, and undoing.

use crate::situations::scenario;
use crate::support::*;
use cache_lesson::model::{Policy, Promise, Who};
use cache_lesson::run::History;
use cache_lesson::run::{Run, Scenario};
use serde_json::json;

fn with_writer(steps: &str) -> Policy {
    run(&json!({ "policy": { "write": steps } })).scenario.policy
}

#[test]
fn a_read_between_a_writers_steps_stays_between_them_when_they_swap() {
    for first_step in ["step w1", "step w1 invalidate"] {
        let played = run(&scenario(json!({}), &format!("write slow, {first_step}, read, step w1, read")));
        let swapped = Run::play(played.under(with_writer("invalidate-then-commit")));
        assert!(
            played.broken().is_empty()
                && swapped.broken().has(Promise::Settles)
                && swapped.skipped.is_empty()
        );

        let shorter = Run::play(swapped.under(with_writer("commit-only")));
        assert_eq!(shorter.skipped.len(), 1, "the step that has no place is marked");
        assert_eq!(Run::play(shorter.under(swapped.scenario.policy)).rows, swapped.rows);
    }
}

#[test]
fn swapping_a_writers_steps_drops_none_of_them() {
    for_random_scenarios(300, |scenario, _| {
        let never_fails = |action: &_| !matches!(action, cache_lesson::run::Action::Outage { .. });
        let actions = scenario.actions.into_iter().filter(never_fails).collect();
        let played = Run::play(Scenario { actions, ..Scenario::default() });
        let swapped = Run::play(played.under(with_writer("invalidate-then-commit")));
        let writers = |run: &Run| -> Vec<_> {
            run.rows.iter().map(|row| row.step.who).filter(|who| matches!(who, Who::Write(_))).collect()
        };
        assert_eq!(writers(&swapped), writers(&played));
    });
}

#[test]
fn undo_and_redo_give_back_exactly_the_runs_that_were_there() {
    for_random_scenarios(50, |scenario, rng| {
        let mut runs = vec![Run::play(scenario)];
        for _ in 0..8 {
            let last = runs.last().unwrap();
            runs.push(match rng.u8(..3) {
                0 => last.then(random_scenario(rng).actions.into_iter().take(2)),
                1 => Run::play(last.cut(last.rows.len() / 2)),
                _ => Run::play(last.under(random_policy(rng))),
            });
        }
        let mut history = History::new(runs[0].clone());
        runs[1..].iter().for_each(|run| history.push(run.clone()));
        for run in runs.iter().rev().skip(1) {
            history.undo();
            assert_eq!(**history.present(), *run);
        }
        for run in &runs[1..] {
            history.redo();
            assert_eq!(**history.present(), *run);
        }
    });
}

#[test]
fn a_change_of_limits_keeps_redo_and_outlives_it() {
    let first = run(&json!({}));
    let mut history = History::new(first.clone());
    history.push(run(&scenario(json!({}), "read")));
    history.undo();
    history.amend(|scenario| scenario.limits.counts[0] = 5);
    history.redo();
    let now = &history.present().scenario;
    assert_eq!((now.actions.len(), now.limits.counts[0]), (1, 5));
}

#[test]
fn each_of_many_drafts_takes_the_lowest_free_number() {
    let begin = (1..=3_000).flat_map(|id| {
        [
            json!({ "do": "write", "title": "x", "slow": true }),
            json!({ "do": "step", "who": format!("w{id}") }),
        ]
    });
    let again = [
        json!({ "do": "finish", "who": "w7" }),
        json!({ "do": "write", "title": "y", "slow": true }),
        json!({ "do": "step", "who": "w3001" }),
    ];
    let played = run(
        &json!({ "policy": { "write": ["update", "commit"] }, "actions": Vec::from_iter(begin.chain(again)) }),
    );
    let drafts = Vec::from_iter(played.end.writes.iter().map(|write| write.draft));
    assert_eq!(drafts, Vec::from_iter((1..7).chain(8..=3_000).chain([7])));
}
