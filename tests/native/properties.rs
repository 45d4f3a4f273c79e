//! What must hold of any run. Every scenario comes from a seed.

use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::lesson::address::Address;
use cache_lesson::model::*;
use cache_lesson::picture::{Framing, Scene, picture};
use cache_lesson::run::{Action, Run, Scenario};
use cache_lesson::stage::code::{Extent, code};
use cache_lesson::stage::ledger::ledger;
use cache_lesson::wire::{Field, read_scenario, scenario_json};
use cache_lesson::words::{Words, narrate};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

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
        assert_eq!(cut.end, run.world_after(rows));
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
        let (mut commits, mut floors, mut committed_by) = (vec![world.source], vec![], vec![]);
        // Each finished write's tick and commit.
        let mut finished = vec![];
        for row in &run.rows {
            let step = world.apply(rules, row.chosen).unwrap();
            if (step.name, step.outcome) == (StepName::Commit, Outcome::Done) {
                commits.push(world.source);
                committed_by.push((step.who, world.source.number));
            }
            let own_commit = committed_by.iter().find(|write| write.0 == step.who);
            let has_ended = world.next_step(rules, step.who).is_none();
            finished.extend(own_commit.filter(|_| has_ended).map(|write| (world.clock, write.1)));
            let Who::Read(id) = step.who else { continue };
            let floor_before = |ticks| {
                finished
                    .iter()
                    .filter(|write| write.0 + ticks <= world.clock)
                    .map(|write| write.1)
                    .fold(1, u32::max)
            };
            let now = (floor_before(0), rules.goals.max_stale_ticks.map(floor_before));
            floors.resize(floors.len().max(id as usize), now);
            let (floor, window_floor) = floors[id as usize - 1];
            let throughout = |floor: u32, private| {
                commits[floor as usize - 1..].iter().all(|commit| commit.private == private)
            };
            let committed = step.returned.filter(|record| !record.is_invented()).map(|record| record.commit);
            let is_older = |floor| match committed {
                Some(commit) => commit.number < floor,
                None => step.status == Some(Status::NotVisible) && throughout(floor, false),
            };
            let leaks = committed.is_some_and(|commit| commit.private || throughout(floor, true));
            assert_eq!(step.broken.has(Promise::FreshRead), is_older(floor));
            assert_eq!(step.broken.has(Promise::WithinWindow), window_floor.is_some_and(is_older));
            assert_eq!(step.broken.has(Promise::PrivateStaysPrivate), leaks && rules.is_public(step.context));
            assert!(is_older(floor) || !step.broken.has(Promise::Settles));
            if let Some(commit) = committed {
                assert_eq!(Commit { version: commit.version, ..commits[commit.number as usize - 1] }, commit);
            }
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
        // A draft takes a version that may go to another commit, and a joined load may be from before the probe.
        let (write, misses) = (Writer::default(), Misses::EachLoads);
        let primary =
            Policy { load_from: LoadFrom::Primary, versions: Versions::Counter, write, misses, ..any };
        let (on_cache_error, on_source_error) = (OnCacheError::Fail, OnSourceError::Fail);

        assert!(keeps(Policy { key, ..any }, Promise::RightReader));
        assert!(keeps(Policy { key, projection: Fields::AllowList, ..any }, Promise::OnlyAllowedFields));
        assert!(keeps(
            Policy { hit: Hit::CompareVersion, load_version: LoadVersion::WithData, ..primary },
            Promise::FreshRead
        ));
        assert!(keeps(Policy { key, access: Access::BeforeLookup, ..any }, Promise::PrivateStaysPrivate));
        assert!(keeps(Policy { events: Events::EvictIfOlder, write, ..any }, Promise::KeepsCurrentEntry));
        assert!(keeps(
            Policy { copies: Copies::Copy, on_cache_error, on_source_error, write, ..any },
            Promise::NothingInvented
        ));
        let (caches, misses, on_cache_error) = (Caches::Shared, Misses::Join, OnCacheError::Fail);
        assert!(keeps(Policy { caches, misses, on_cache_error, ..any }, Promise::OneLoad));
    });
}

#[test]
fn no_entry_outlives_its_ttl_and_grace() {
    for_random_scenarios(500, |scenario, _| {
        let (end, policy) = (Run::play(scenario.clone()).end, scenario.policy);
        let grace = if policy.expired == Expired::Remove { Some(0) } else { policy.grace };
        let oldest = end.entries.iter().map(|entry| u64::from(end.clock - entry.aged_from)).max();
        assert!(oldest.unwrap_or(0) < policy.ttl.zip(grace).map_or(u64::MAX, |(ttl, grace)| ttl + grace));
    });
}

#[test]
fn every_request_can_end() {
    for_random_scenarios(500, |scenario, _| {
        let mut run = Run::play(scenario);
        while let Some(who) = run.end.reads.iter().find(|read| !read.is_blocked()).map(Read::who) {
            run.append(Action::Finish { who });
        }
        assert_eq!(run.end.reads, []);
    });
}

#[test]
fn a_switch_that_is_said_not_to_matter_changes_no_run() {
    for_random_scenarios(500, |scenario, rng| {
        let (mut policy, other) = (scenario.policy, random_policy(rng));
        for switch in Switch::ALL.iter().filter(|switch| !switch.matters(&scenario.policy)) {
            switch.set(&mut policy, &Field::root(&switch.value(other))).unwrap();
        }
        assert_eq!(Run::play(Scenario { policy, ..scenario.clone() }).rows, Run::play(scenario).rows);
    });
}

#[test]
fn every_row_refusal_switch_and_line_of_code_has_its_words_in_every_language() {
    let steps = RefCell::new(BTreeSet::new());
    for_random_scenarios(1_500, |scenario, rng| {
        let (run, words) = (Run::play(scenario), &LESSONS[rng.usize(..LESSONS.len())].words);
        let scene = Scene::new(words, &run, 0..run.rows.len());
        let mut said = [
            code(&scene, Extent::Everything, None).0,
            picture(&scene, Framing::OPEN).0,
            ledger(words, &run).0,
        ]
        .concat();
        said += &narrate::switches(words, Policy::default(), run.scenario.policy);
        for (index, row) in run.rows.iter().enumerate() {
            said += &narrate::announcement(words, &run, index + 1, true);
            steps.borrow_mut().insert(row.step.name);
        }
        assert!(!said.contains(Words::MISSING), "{said}");
    });
    assert_eq!(Vec::from_iter(steps.into_inner()), StepName::ALL);
}

#[test]
fn every_step_of_a_request_marks_its_own_line_of_code() {
    for_random_scenarios(200, |scenario, _| {
        let run = Run::play(scenario);
        for (index, row) in run.rows.iter().enumerate().filter(|(_, row)| row.step.name.belongs_to_request())
        {
            let listing =
                code(&Scene::new(&LESSONS[0].words, &run, index..index + 1), Extent::Played, None).0;
            // A hit runs the line that returns the entry as well.
            let lines =
                1 + usize::from((row.step.name, row.step.outcome) == (StepName::Lookup, Outcome::Hit));
            assert_eq!(listing.matches("line ran").count(), lines, "{:?}", row.step);
        }
    });
}
