//! What earlier releases stored still opens, and means what it did.

use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::check::{Cap, check};
use cache_lesson::lesson::Challenge;
use cache_lesson::lesson::address::Address;
use cache_lesson::lesson::{Content, progress::Progress};
use cache_lesson::model::Policy;
use cache_lesson::site::{self, Engine, content::compile};
use cache_lesson::teacher::Homework;
use cache_lesson::wire::{Field, Switch};
use cache_lesson::words::Words;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Release(u8);

const RELEASES: [Release; 2] = [Release(1), Release(2)];

impl Release {
    fn path(self, name: &str) -> PathBuf {
        project(&format!("tests/cases/release-{}/{name}", self.0))
    }

    fn stored(self, name: &str) -> Value {
        json_file(&self.path(name))
    }

    fn challenge(self) -> Challenge {
        Challenge::read(&self.stored("challenge.json")).unwrap()
    }

    /// The paths of the fields that a command gave. The first release stored none, so the second holds them.
    fn fields(self, command: &str) -> Vec<String> {
        let fields = match self.0 {
            1 => Release(2).stored("release-1.fields.json"),
            _ => self.stored("fields.json"),
        };
        serde_json::from_value(fields[command].clone()).unwrap()
    }
}

/// Leaves out fields that were added since. The items of an array share the array's path.
fn only(fields: &[String], value: &Value, path: &str) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| only(fields, item, path)).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter_map(|(name, member)| {
                let path = format!("{path}.{name}");
                fields.contains(&path).then(|| (name.clone(), only(fields, member, &path)))
            });
            Value::Object(kept.collect())
        }
        _ => value.clone(),
    }
}

fn digest(fields: &[String], output: &Value) -> String {
    cache_lesson::wire::fingerprint([only(fields, output, "").to_string().as_bytes()])
}

/// What a command gives today.
fn output(command: &str, scenario: &Value) -> Value {
    match command {
        "play" => report(&run(scenario)),
        _ => check(&run(scenario), Cap::COMMAND, cache_lesson::site::content::labels::of_command().samples())
            .json(),
    }
}

/// The JSON pointer of every object, however deep.
fn objects_in(value: &Value, pointer: &str) -> Vec<String> {
    let within = |name: &str, inner: &Value| objects_in(inner, &format!("{pointer}/{name}"));
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| within(&index.to_string(), item)).collect()
        }
        Value::Object(members) => {
            members.iter().flat_map(|(name, member)| within(name, member)).chain([pointer.into()]).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_run_plays_to_the_same_result() {
    for release in RELEASES {
        let played = only(&release.fields("play"), &output("play", &release.stored("run.json")), "");
        assert_eq!(played, release.stored("run.played.json"), "{release:?}");
    }
}

#[test]
fn scenarios_give_the_same_ledgers_traces_and_counts_of_states() {
    for release in RELEASES {
        for command in ["play", "check"] {
            let fields = release.fields(command);
            for case in release.stored("outputs.json").as_array().unwrap() {
                let today = output(command, &case["scenario"]);
                assert_eq!(digest(&fields, &today), case[command], "{release:?} {command} {case}");
            }
        }
    }
}

#[test]
fn an_output_may_gain_a_field_anywhere_but_may_not_change_or_lose_one() {
    for release in RELEASES {
        for (command, deepest) in [("play", "/ledger/0"), ("check", "/trace/0")] {
            let (fields, cases) = (release.fields(command), release.stored("outputs.json"));
            let outputs = cases.as_array().unwrap().iter();
            let (then, stored) = outputs
                .map(|case| (only(&fields, &output(command, &case["scenario"]), ""), &case[command]))
                .find(|(then, _)| objects_in(then, "").iter().any(|pointer| pointer.ends_with(deepest)))
                .unwrap();
            for pointer in objects_in(&then, "") {
                let passes_with = |name: &str, value: Option<Value>| {
                    let mut edited = then.clone();
                    let object = edited.pointer_mut(&pointer).unwrap().as_object_mut().unwrap();
                    match value {
                        Some(value) => object.insert(name.into(), value),
                        None => object.shift_remove(name),
                    };
                    digest(&fields, &edited) == *stored
                };
                let place = format!("{release:?} {command} {pointer}");
                assert!(passes_with("added", Some(json!({ "version": 1 }))), "{place}");
                for name in then.pointer(&pointer).unwrap().as_object().unwrap().keys() {
                    assert!(!passes_with(name, Some(json!("changed"))), "{place}/{name} changed");
                    assert!(!passes_with(name, None), "{place}/{name} is missing");
                }
            }
        }
    }
}

#[test]
fn a_challenge_keeps_its_solutions_and_its_id() {
    for release in RELEASES {
        let policy = |json: &Value| Switch::patch(Policy::default(), &Field::root(json)).unwrap();
        let fixes = release.stored("challenge.fixes.json");
        let fixes: Vec<_> = fixes.as_array().unwrap().iter().map(policy).collect();
        assert_eq!(release.challenge().solve(SAMPLES).unwrap(), fixes, "{release:?}");
        assert_eq!(release.challenge().own_id(), release.stored("stored.json")["ownId"], "{release:?}");
    }
}

#[test]
fn a_challenge_with_many_reads_in_flight_still_opens() {
    for release in RELEASES {
        let crowded = release.stored("crowded-challenge.json");
        assert_eq!(Challenge::solvable(&crowded, SAMPLES).err(), None, "{release:?}");
    }
}

#[test]
fn links_carry_the_same_run_and_challenge() {
    for release in RELEASES {
        let stored = release.stored("stored.json");
        let link = |name: &str| Address::parse(stored["links"][name].as_str().unwrap());
        assert_eq!(link("run").run().unwrap(), run(&release.stored("run.json")).scenario, "{release:?}");
        let challenge = Challenge::read(&link("challenge").data().unwrap()).unwrap();
        assert_eq!(challenge, release.challenge(), "{release:?}");
    }
}

#[test]
fn every_piece_and_step_keeps_its_address() {
    for release in RELEASES {
        for (id, steps) in release.stored("addresses.json").as_object().unwrap() {
            let piece = LESSONS[0].piece(id).unwrap_or_else(|| panic!("{release:?} {id}"));
            for step in steps.as_array().unwrap() {
                assert!(
                    piece.guided().unwrap().steps.iter().any(|each| each.id == *step),
                    "{release:?} {id}/{step}"
                );
            }
        }
    }
}

#[test]
fn every_prediction_and_answer_keeps_its_options() {
    for (address, options) in Release(2).stored("options.json").as_object().unwrap() {
        let Address { piece, detail } = Address::parse(address);
        let piece = LESSONS[0].piece(&piece).unwrap_or_else(|| panic!("{address}"));
        let today = match &piece.content {
            Content::Choice(question) => Some(&question.options),
            _ => {
                piece.guided().unwrap().steps.iter().find(|step| step.id == detail).map(|step| &step.options)
            }
        };
        for option in options.as_array().unwrap() {
            assert!(today.into_iter().flatten().any(|each| each.id == *option), "{address}/{option}");
        }
    }
}

#[test]
fn exported_progress_imports_whole() {
    for release in RELEASES {
        let text = std::fs::read_to_string(release.path("progress.json")).unwrap();
        let exported = Progress::import(&LESSONS[0].id, &text).unwrap().export(&LESSONS[0].id);
        assert_eq!(exported, text, "{release:?}");
    }
}

#[test]
fn the_same_title_and_ticks_give_the_same_homework_id() {
    let assert_same_id = |then: &Value, own: Vec<Challenge>| {
        let work = Homework {
            title: then["title"].as_str().unwrap().into(),
            pieces: serde_json::from_value(then["pieces"].clone()).unwrap(),
            own,
            ..Homework::default()
        };
        assert_eq!(work.from(&LESSONS[0]).id, then["id"], "{then}");
    };
    for release in RELEASES {
        assert_same_id(&release.stored("stored.json")["homework"], vec![release.challenge()]);
    }
    for then in Release(2).stored("homework.json").as_array().unwrap() {
        assert_same_id(then, Vec::new());
    }
}

#[test]
fn a_lesson_folder_builds_with_its_own_labels_and_the_engines_new_ones() {
    for release in RELEASES {
        let folder = tempfile::tempdir().unwrap();
        let zip = std::fs::File::open(release.path("lesson.zip")).unwrap();
        zip::ZipArchive::new(zip).unwrap().extract(folder.path()).unwrap();
        // Only the first release's folder held every label, including those that the engine has retired.
        let has_labels = release == Release(1);
        let controls = folder.path().join("ru/controls.toml");
        let labels = match has_labels {
            true => std::fs::read_to_string(&controls).unwrap(),
            false => "[stage]\nledger = \"Журнал\"\n".into(),
        };
        std::fs::write(controls, labels.replace("\"Журнал\"", "\"Свой журнал\"")).unwrap();

        let built = compile(folder.path()).unwrap();
        assert_eq!(built.lessons[1].words.get("stage.ledger"), "Свой журнал", "{release:?}");
        for (old, new) in built.lessons.iter().zip(LESSONS.iter()) {
            assert_eq!(old.words.get("check.not-tried"), new.words.get("check.not-tried"), "{release:?}");
        }
        assert_eq!(!built.warnings.is_empty(), has_labels, "{release:?}");
        assert!(built.warnings.iter().all(|warning| warning.problem.code == "content.unused-label"));
        for (name, bytes) in site::files(&built.lessons, &Engine::new(Vec::new())) {
            assert!(!String::from_utf8_lossy(&bytes).contains(Words::MISSING), "{release:?} {name}");
        }
    }
}
