//! The checker of a learner's own code.

use crate::support::{json_file, project};
use cache_lesson::code::search::Search;
use cache_lesson::code::state::State;
use cache_lesson::code::trial::{Trial, Trials};
use cache_lesson::code::world::World;
use cache_lesson::code::{Check, Options, Promise, examples, present};
use cache_lesson::exercise::summary::Grade;
use cache_lesson::model::Named;
use cache_lesson::site::content::labels::of_command;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

fn case(exercise: &str, program: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/cases/code/{exercise}/{program}.js"))).unwrap()
}

fn case_json(exercise: &str, name: &str) -> Value {
    json_file(&project(&format!("tests/cases/code/{exercise}/{name}.json")))
}

fn exercises() -> Vec<String> {
    let folders = std::fs::read_dir(project("tests/cases/code")).unwrap();
    folders.map(|folder| folder.unwrap().file_name().into_string().unwrap()).collect()
}

fn checked(source: &str, reference: Option<&str>, trials: &Value) -> Check {
    Check::new(source, reference, trials, Options::COMMAND).unwrap().finish().unwrap()
}

fn verdicts(source: &str, trial: Value) -> Value {
    checked(source, None, &json!({ "only": trial })).json()["trials"]["only"].take()
}

fn broken(result: &Value) -> BTreeSet<String> {
    let promises = result["promises"].as_object().unwrap().iter();
    promises.filter(|(_, promise)| promise["verdict"] == "broken").map(|(name, _)| name.clone()).collect()
}

fn refusal(source: &str) -> String {
    let trials = json!({ "only": { "together": [{ "call": "read" }] } });
    let problem =
        Check::new(source, None, &trials, Options::COMMAND).and_then(Check::finish).err().expect(source);
    present::worded(&of_command(), &problem)
}

#[test]
fn every_case_breaks_exactly_its_expected_promises() {
    assert_eq!(exercises().len(), 11);
    for exercise in exercises() {
        for (program, expected) in case_json(&exercise, "expected").as_object().unwrap() {
            let found = checked(
                &case(&exercise, program),
                Some(&case(&exercise, "start")),
                &case_json(&exercise, "trials"),
            )
            .json();
            for (trial, promises) in expected.as_object().unwrap() {
                let expected: BTreeSet<String> = serde_json::from_value(promises.clone()).unwrap();
                assert_eq!(broken(&found["trials"][trial]), expected, "{exercise}/{program} in {trial}");
                assert_eq!(found["trials"][trial]["complete"], true, "{exercise}/{program} in {trial}");
            }
        }
    }
}

/// Walks every ordering without merging any, and gives the fewest moves that break each promise. None if there are too many.
fn without_merging(world: &mut World, trial: &Trial) -> Option<BTreeMap<Promise, usize>> {
    const MOST_MOVES: usize = 150_000;
    let mut search = Search::new(world, trial).unwrap();
    let (mut shortest, mut words) = (BTreeMap::new(), Vec::new());
    let mut open: Vec<(State, usize)> = vec![(world.start(&search.plan), 0)];
    for _ in 0..MOST_MOVES {
        let Some((state, depth)) = open.pop() else { return Some(shortest) };
        state.pack(&mut words);
        assert_eq!(State::unpack(&words), (state.clone(), words.len()));
        for chosen in world.moves(&state) {
            let mut next = state.clone();
            let effects = world.apply(&search.plan, &mut next, chosen).unwrap();
            for (promise, _) in search.judge(world, &next, &effects).unwrap() {
                shortest
                    .entry(promise)
                    .and_modify(|known: &mut usize| *known = (*known).min(depth + 1))
                    .or_insert(depth + 1);
            }
            open.push((next, depth + 1));
        }
    }
    None
}

#[test]
fn merging_states_changes_no_verdict_and_no_shortest_length() {
    let mut compared = 0;
    for exercise in exercises() {
        let Trials::Named(trials) = Trials::read(&case_json(&exercise, "trials")).unwrap() else { panic!() };
        for program in case_json(&exercise, "expected").as_object().unwrap().keys() {
            let (source, start) = (case(&exercise, program), case(&exercise, "start"));
            let merged = checked(&source, Some(&start), &case_json(&exercise, "trials"));
            let mut world = World::new(&[&source, &start]);
            for ((name, trial), finding) in
                trials.iter().zip(&merged.findings).filter(|each| each.1.states < 2_000)
            {
                let Some(unmerged) = without_merging(&mut world, trial) else { continue };
                let searched = finding
                    .failures
                    .iter()
                    .filter(|failure| ![Promise::Saves, Promise::Hits].contains(&failure.promise));
                let lengths = BTreeMap::from_iter(
                    searched.map(|failure| (failure.promise, failure.ordering.steps.len())),
                );
                assert_eq!(lengths, unmerged, "{exercise}/{program} in {name}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn bad_programs_are_refused_with_their_cause_and_line() {
    for (source, said) in [
        ("function read() {\n  return (1;\n}", "Line 2: This is not valid JavaScript"),
        ("function write() {}", "no function named `read`"),
        ("async function read() {\n  await redis.get('a');\n  while (true) {}\n}", "endless loop"),
        ("function read() { for (;;) try { for (;;) {} } catch {} }", "endless loop"),
        ("async function read() { for (;;) await null; }", "endless loop"),
        (
            "function read() { const again = () => { Promise.resolve().then(again, again); }; again(); }",
            "endless loop",
        ),
        ("function read() { return /^(a+)+$/.test('a'.repeat(60) + 'b'); }", "endless loop"),
        ("while (true) {}", "endless loop"),
        ("function read() {\n  return read();\n}", "Line 2: The code calls itself too deeply"),
        (
            "function read() { const all = []; for (;;) all.push('x'.repeat(1e5) + all.length, new Array(1e5).fill(0)); }",
            "too much memory",
        ),
        ("function read() { let text = 'x'; for (;;) text += text; }", "too much memory"),
        (
            "async function read() {\n  try { await redis.hGet('a', 'b'); } catch {}\n}",
            "Line 2: The checker does not have `redis.hGet`",
        ),
        ("const read = () => redis.multi().get('a').exec();", "IFEQ"),
        ("const read = () => redis.eval('return 1');", "IFEQ"),
        ("const read = () => redis.set('a', 'b', 'EX', 300);", "silently ignores"),
        ("const read = () => redis.set('a', 'b', 300);", "silently ignores"),
        ("const read = () => redis.set('a', 'b', { IFEQ: 'c' });", "matchValue"),
        ("const read = () => redis.set('a', 'b', { ex: 300 });", "{ ex }"),
        ("const read = () => redis.del('a', 'b');", "as one list"),
        ("const read = () => db.query('select 1');", "`db.query`"),
        ("const read = () => db.notes.findOne({});", "`db.notes.findOne`"),
        ("import redis from 'redis';\nfunction read() {}", "Line 1: The checker runs plain functions"),
        ("\nexport function read() {}", "Line 2: The checker runs plain functions"),
        ("const { createClient } = require('redis');", "plain functions"),
        (&format!("function read() {{}} //{}", "x".repeat(64_000)), "limit of 64 kB"),
    ] {
        let message = refusal(source);
        assert!(message.contains(said), "{}: {message}", &source[..source.len().min(80)]);
    }
}

#[test]
fn a_program_can_reach_nothing_but_the_language_and_what_is_offered() {
    let names = [
        "fetch",
        "window",
        "document",
        "process",
        "require",
        "localStorage",
        "std",
        "os",
        "performance",
        "WebAssembly",
        "XMLHttpRequest",
    ];
    let source = format!("const read = () => {names:?}.filter((name) => name in globalThis);");
    let result = checked(
        &source,
        Some("const read = () => [];"),
        &json!({ "only": { "after": [{ "call": "read" }] } }),
    );
    assert_eq!(broken(&result.json()["trials"]["only"]), BTreeSet::new());
}

#[test]
fn a_request_that_waits_for_ever_or_never_stops_calling_does_not_finish() {
    let lock = "async function read() { while (!(await redis.set('lock', '1', { NX: true, EX: 9 }))) await sleep(5); RELEASE }";
    let two = json!({ "together": [{ "call": "read" }, { "call": "read" }] });
    let released = verdicts(&lock.replace("RELEASE", "await redis.del('lock');"), two.clone());
    assert_eq!((broken(&released), &released["cut"]), (BTreeSet::new(), &json!(true)));
    let ticking = "function read() { setTimeout(read, 9); }";
    for source in [&lock.replace("RELEASE", ""), "const read = () => new Promise(() => {});", ticking] {
        assert!(broken(&verdicts(source, two.clone())).contains("finishes"), "{source}");
    }
}

#[test]
fn random_values_differ_by_server_and_the_clock_stands_still() {
    let source = "async function read() { if (!(await redis.set(crypto.randomUUID() + Math.random(), '1', { NX: true, EX: 9 }))) throw new TypeError(); return [Date.now(), new Date()]; }";
    let check =
        checked(source, None, &json!({ "only": { "together": [{ "call": "read" }, { "call": "read" }] } }))
            .json();
    assert_eq!((broken(&check["trials"]["only"]), &check["readClock"]), (BTreeSet::new(), &json!(true)));
}

#[test]
fn a_search_that_is_cut_short_says_unknown() {
    let mut options = Options::COMMAND;
    options.cap.states = 5;
    let found = Check::new(&case("late-fill", "start"), None, &case_json("late-fill", "trials"), options)
        .unwrap()
        .finish()
        .unwrap()
        .json();
    let trial = &found["trials"]["one-writer"];
    assert_eq!(trial["complete"], false);
    assert_eq!(
        ["settles", "one-load"].map(|name| &trial["promises"][name]["verdict"]),
        ["unknown", "not-tried"]
    );
}

#[test]
fn examples_make_every_listed_trial_and_need_a_read() {
    let calls = "read('tea')\nread('jam')\nwrite('tea', { title: 'A' })\nawait write('tea', { title: 'B' });";
    let trials = examples::read("{ notes: [{ id: 'tea', title: 'Tea' }] }", calls).unwrap();
    let check = Check::new(&case("late-fill", "start"), None, &trials, Options::COMMAND).unwrap();
    // Two reads in turn, three with each write, two writes, twice, each fault, and a failed delete.
    assert_eq!(check.trials.len(), 2 + 12 + 2 + (2 + 4) + 12 + 4);
    let only_writes = examples::read("{}", "write('tea', {})").unwrap();
    assert_eq!(
        Check::new(&case("late-fill", "start"), None, &only_writes, Options::COMMAND).err().unwrap().code,
        "code.no-read"
    );
}

#[test]
fn each_starting_code_is_told_its_own_mistake_at_its_line() {
    let words = of_command();
    for (exercise, calls, title, line) in [
        (
            "first-delete",
            "read('tea')\nwrite('tea', { title: 'A' })",
            "A write leaves a key behind",
            "db.notes.save",
        ),
        (
            "save-first",
            "read('tea')\nwrite('tea', { title: 'A' })",
            "The delete comes before the save",
            "redis.del",
        ),
        (
            "late-fill",
            "read('tea')\nwrite('tea', { title: 'A' })",
            "A slow read stores old data",
            "redis.set",
        ),
        ("outage", "read('tea')", "A Redis error fails the read", "redis."),
        ("outage", "read('tea')", "A key has no TTL", "redis.set"),
        (
            "wrong-reader",
            "read('secret', 'editor')\nread('secret', 'guest')",
            "Different calls share one key",
            "redis.get",
        ),
    ] {
        let source = case(exercise, "start");
        let trials = examples::read(
            "{ notes: [{ id: 'tea', title: 'Tea' }, { id: 'secret', private: true }] }",
            calls,
        )
        .unwrap();
        let summary = present::of_own_code(&words, &checked(&source, None, &trials));
        let titles = Vec::from_iter(summary.entries.iter().map(|entry| &entry.title));
        let entry = summary
            .entries
            .iter()
            .find(|entry| entry.title.ends_with(title))
            .unwrap_or_else(|| panic!("{exercise}: {titles:?}"));
        assert!(
            source.lines().nth(entry.line as usize - 1).unwrap().contains(line),
            "{exercise}: {}",
            entry.title
        );
        assert!(summary.entries.is_sorted_by_key(|entry| entry.grade == Grade::Limit), "{titles:?}");
        assert!(!serde_json::to_string(&summary).unwrap().contains('⟦'), "{exercise}");
    }
}

#[test]
fn a_counter_that_starts_again_is_blamed_on_its_eviction() {
    let read =
        |file| std::fs::read_to_string(project(&format!("www/lesson/exercises/moved-note/{file}"))).unwrap();
    let check = checked(&read("counter.js"), None, &serde_json::from_str(&read("trials.json")).unwrap());
    let summary = present::of_own_code(&of_command(), &check);
    let cause = &summary.entries[0].cause;
    assert!(cause.starts_with("In this order, Redis had dropped the key `generation`."), "{cause}");
    assert!(!cause.contains("without deleting"), "{cause}");
}

#[test]
fn every_failure_of_every_case_is_worded_in_every_language() {
    for exercise in exercises() {
        for program in case_json(&exercise, "expected").as_object().unwrap().keys() {
            let options = Options { stop_at: Promise::ALL.into(), ..Options::PAGE };
            let check = Check::new(
                &case(&exercise, program),
                Some(&case(&exercise, "start")),
                &case_json(&exercise, "trials"),
                options,
            );
            let check = check.unwrap().finish().unwrap();
            for lesson in crate::content::LESSONS.iter() {
                let summary = serde_json::to_string(&present::of_own_code(&lesson.words, &check)).unwrap();
                assert!(!summary.contains('⟦'), "{exercise}/{program} in {}", lesson.language);
            }
        }
    }
}
