//! What must hold of any run. Every scenario comes from a seed.

use crate::support::*;
use cache_lesson::command::words;
use cache_lesson::lesson::{Words, address::Address, narrate};
use cache_lesson::model::*;
use cache_lesson::run::{Run, Scenario};
use cache_lesson::wire::{Field, read_scenario, scenario_json};
use std::cell::Cell;

#[test]
fn skipped_actions_change_nothing() {
    for_random_scenarios(500, |scenario, _| {
        let run = Run::play(scenario);
        let tidy = Run::play(run.possible_only());
        assert_eq!(tidy.skipped, []);
        assert!(
            tidy.rows.iter().map(|row| row.source_version).eq(run.rows.iter().map(|row| row.source_version))
        );
        for field in ["reads", "events", "source", "entries", "broken"] {
            assert_eq!(report(&tidy)[field], report(&run)[field]);
        }
    });
}

#[test]
fn json_and_links_restore_the_exact_scenario() {
    for_random_scenarios(300, |scenario, _| {
        assert_eq!(read_scenario(&Field::root(&scenario_json(&scenario))).unwrap(), scenario);
        let link = Address::of_run("lab", &scenario).unwrap().fragment();
        assert_eq!(Address::parse(&link).run().unwrap(), scenario);
    });
}

#[test]
fn cutting_at_a_row_plays_exactly_the_rows_before_it() {
    for_random_scenarios(500, |scenario, rng| {
        let run = Run::play(scenario);
        let rows = rng.usize(..=run.rows.len());
        let cut = Run::play(run.cut(rows));
        assert!(cut.rows.iter().map(|row| row.step).eq(run.rows[..rows].iter().map(|row| row.step)));
        assert_eq!(cut.end, run.moment(rows).world);
    });
}

#[test]
fn restating_steps_by_name_keeps_the_run() {
    for_random_scenarios(300, |scenario, _| {
        let run = Run::play(scenario);
        assert_eq!(Run::play(run.under(run.scenario.policy)).rows, run.rows);
    });
}

/// Judges each read again from the whole history, which the model does not keep.
#[test]
fn verdicts_agree_with_a_judge_that_remembers_everything() {
    let seen = Cell::new(Promises::default());
    for_random_scenarios(2_000, |scenario, _| {
        let run = Run::play(scenario);
        let (mut world, rules) = (run.cast.first_world(), &run.cast.rules);
        let (mut commits, mut floors, mut committed_by, mut floor) = (vec![world.source], vec![], vec![], 1);
        for row in &run.rows {
            let step = world.apply(rules, row.chosen).unwrap();
            if (step.name, step.outcome) == (StepName::Commit, Outcome::Done) {
                commits.push(world.source);
                committed_by.push((step.who, world.source.number));
            }
            if let Some(&(_, number)) = committed_by.iter().find(|write| write.0 == step.who) {
                floor = if world.next_step(rules, step.who).is_none() { floor.max(number) } else { floor };
            }
            let Who::Read(id) = step.who else { continue };
            floors.resize(floors.len().max(id as usize), floor);
            let own_floor = floors[id as usize - 1];
            let throughout =
                |private| commits[own_floor as usize - 1..].iter().all(|commit| commit.private == private);
            let (stale, leak) = match step.returned {
                Some(record) if record.invented => (false, false),
                Some(record) => (
                    record.commit.number < own_floor,
                    rules.is_public(step.context) && (record.commit.private || throughout(true)),
                ),
                None => (step.status == Some(Status::NotVisible) && throughout(false), false),
            };
            assert_eq!(step.broken.has(Promise::FreshRead), stale);
            assert_eq!(step.broken.has(Promise::PrivateStaysPrivate), leak);
            assert!(stale || !step.broken.has(Promise::Settles));
        }
        seen.set(seen.get().union(run.broken()));
    });
    assert_eq!(seen.get().names(), Promise::NAMES, "the scenarios must break every promise somewhere");
}

#[test]
fn each_defence_keeps_its_promise_in_any_run() {
    for_random_scenarios(1_000, |scenario, _| {
        let keeps =
            |policy, promise| !Run::play(Scenario { policy, ..scenario.clone() }).broken().has(promise);
        let any = scenario.policy;
        let key = KeyPart::ALL.iter().fold(KeyParts::NONE, |key, part| key.with(*part, true));
        let primary = Policy { load_from: LoadFrom::Primary, versions: Versions::Counter, ..any };
        let (on_cache_error, on_source_error) = (OnCacheError::Fail, OnSourceError::Fail);

        assert!(keeps(Policy { key, ..any }, Promise::RightReader));
        assert!(keeps(Policy { key, projection: Fields::AllowList, ..any }, Promise::OnlyAllowedFields));
        assert!(keeps(Policy { hit: Hit::CompareVersion, ..primary }, Promise::FreshRead));
        assert!(keeps(Policy { key, access: Access::BeforeLookup, ..any }, Promise::PrivateStaysPrivate));
        assert!(keeps(Policy { events: Events::EvictIfOlder, ..any }, Promise::KeepsCurrentEntry));
        assert!(keeps(
            Policy { copies: Copies::Copy, on_cache_error, on_source_error, ..any },
            Promise::NothingInvented
        ));
    });
}

#[test]
fn no_entry_outlives_its_ttl() {
    for_random_scenarios(500, |scenario, _| {
        let end = Run::play(scenario.clone()).end;
        let oldest = end.entries.iter().map(|entry| u64::from(end.clock - entry.stored_at)).max();
        assert!(oldest.unwrap_or(0) < scenario.policy.ttl.unwrap_or(u64::MAX));
    });
}

#[test]
fn every_row_and_refusal_has_a_sentence() {
    let words = words();
    for_random_scenarios(1_000, |scenario, _| {
        let run = Run::play(scenario);
        let mut said = String::new();
        for (index, row) in run.rows.iter().enumerate() {
            said += &narrate::row(&words, row);
            said += &narrate::announcement(&words, &run, index + 1, true);
            said.extend(
                row.step.broken.iter().map(|promise| narrate::reason(&words, &run, &row.step, promise)),
            );
        }
        said.extend(run.skipped.iter().map(|skip| narrate::refusal(&words, skip.1)));
        assert!(!said.contains(Words::MISSING), "{said}");
    });
}
