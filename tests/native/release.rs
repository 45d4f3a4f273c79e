//! What earlier releases stored still opens, and means what it did.

use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::challenge::Challenge;
use cache_lesson::check::{Cap, check};
use cache_lesson::lesson::progress::{Book, DONE, FIXED};
use cache_lesson::lesson::{Words, address::Address};
use cache_lesson::model::Policy;
use cache_lesson::site::homework::{Homework, own_id};
use cache_lesson::site::{self, Engine, content::compile};
use cache_lesson::wire::{Field, Switch};
use serde_json::Value;

fn stored(name: &str) -> Value {
    json_file(&project("tests/cases/release-1").join(name))
}

fn challenge() -> Challenge {
    Challenge::read(&stored("challenge.json")).unwrap()
}

#[test]
fn a_run_plays_to_the_same_result() {
    assert_eq!(report(&run(&stored("run.json"))), stored("run.played.json"));
}

#[test]
fn scenarios_give_the_same_ledgers_traces_and_counts_of_states() {
    let digest = |output: Value| site::fingerprint([output.to_string().as_bytes()]);
    for case in stored("outputs.json").as_array().unwrap() {
        let played = run(&case["scenario"]);
        assert_eq!(digest(report(&played)), case["play"], "{case}");
        let found = check(&played, Cap::COMMAND, cache_lesson::command::words().samples());
        assert_eq!(digest(found.json()), case["check"], "{case}");
    }
}

#[test]
fn a_challenge_keeps_its_solutions_and_its_id() {
    let policy = |json| Switch::patch(Policy::default(), &Field::root(json)).unwrap();
    let fixes = stored("challenge.fixes.json");
    let fixes: Vec<_> = fixes.as_array().unwrap().iter().map(policy).collect();
    assert_eq!(challenge().solve(SAMPLES).unwrap(), fixes);
    assert_eq!(own_id(&challenge()), stored("stored.json")["ownId"]);
}

#[test]
fn a_challenge_with_many_reads_in_flight_still_opens() {
    assert_eq!(Challenge::solvable(&stored("crowded-challenge.json"), SAMPLES).err(), None);
}

#[test]
fn links_carry_the_same_run_and_challenge() {
    let link = |name: &str| Address::parse(stored("stored.json")["links"][name].as_str().unwrap());
    assert_eq!(link("run").run().unwrap(), run(&stored("run.json")).scenario);
    assert_eq!(Challenge::read(&link("challenge").data().unwrap()).unwrap(), challenge());
}

#[test]
fn every_piece_and_step_keeps_its_address() {
    for (id, steps) in stored("addresses.json").as_object().unwrap() {
        let piece = LESSONS[0].piece(id).unwrap_or_else(|| panic!("{id}"));
        for step in steps.as_array().unwrap() {
            assert!(piece.steps.iter().any(|each| each.id == *step), "{id}/{step}");
        }
    }
}

#[test]
fn suspend_data_opens() {
    let marks = Book::Marks.open(stored("stored.json")["suspendData"].as_str().unwrap()).unwrap();
    assert_eq!((marks.mark("question-fill"), marks.mark("challenge-late-fill") & FIXED), (DONE, FIXED));
}

#[test]
fn the_same_title_and_ticks_give_the_same_homework_id() {
    let then = &stored("stored.json")["homework"];
    let work = Homework {
        title: then["title"].as_str().unwrap().into(),
        pieces: serde_json::from_value(then["pieces"].clone()).unwrap(),
        own: vec![challenge()],
        ..Homework::default()
    };
    assert_eq!(work.from(&LESSONS[0]).id, then["id"]);
}

#[test]
fn a_lesson_folder_builds_with_its_own_labels_and_the_engines_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let zip = std::fs::File::open(project("tests/cases/release-1/lesson.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(folder.path()).unwrap();
    let controls = folder.path().join("ru/controls.toml");
    let edited = std::fs::read_to_string(&controls).unwrap().replace("\"Журнал\"", "\"Свой журнал\"");
    std::fs::write(controls, edited).unwrap();

    let built = compile(folder.path()).unwrap();
    assert_eq!(built.lessons[1].words.get("stage.ledger"), "Свой журнал");
    for (old, new) in built.lessons.iter().zip(LESSONS.iter()) {
        assert_eq!(old.words.get("check.not-tried"), new.words.get("check.not-tried"));
    }
    assert!(!built.warnings.is_empty());
    assert!(built.warnings.iter().all(|warning| warning.problem.code == "content.unused-label"));
    for (name, bytes) in site::files(&built.lessons, &Engine::new(Vec::new())) {
        assert!(!String::from_utf8_lossy(&bytes).contains(Words::MISSING), "{name}");
    }
}
