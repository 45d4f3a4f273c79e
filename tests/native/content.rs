//! The build refuses a lesson that disagrees with its model.

use crate::command::command;
use crate::support::project;
use cache_lesson::lesson::Lesson;
use cache_lesson::site::content::compile;
use std::path::Path;
use std::sync::LazyLock;

pub static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| compile(&project("www/lesson")).unwrap().lessons);

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

/// The lesson with these edits: a file, some text in it, and its replacement. With no such text, a new file.
#[track_caller]
pub fn edited(edits: &[(&str, &str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&project("www/lesson"), folder.path());
    for (file, old, new) in edits {
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap_or_default();
        assert!(text.contains(old), "{file} has no {old}");
        std::fs::write(folder.path().join(file), text.replacen(old, new, 1)).unwrap();
    }
    folder
}

/// What `site` prints as it refuses the lesson with these edits, or else its missing engine.
#[track_caller]
pub fn complaints(edits: &[(&str, &str, &str)]) -> String {
    let folder = edited(edits);
    let (lesson, out) = (folder.path().to_str().unwrap(), folder.path().join("out"));
    let ran = command(&["site", "--lesson", lesson, "--engine", lesson, "--out", out.to_str().unwrap()], b"");
    assert_eq!(ran.status, 2);
    assert!(!out.exists() && !ran.error.contains('⟦'), "{}", ran.error);
    ran.error.replace(lesson, "")
}

#[test]
fn values_in_the_narration_come_from_the_run() {
    let words = &LESSONS[0].words;
    let narration = words.0.iter().filter(|(key, _)| key.starts_with("piece.late-fill-unguarded.step."));
    let narration: String = narration.map(|(_, text)| text.as_str().unwrap()).collect();
    assert!(narration.contains("“Tea note”") && !narration.contains('{'));
}

#[test]
fn narration_that_the_model_contradicts_fails_the_build() {
    let said = complaints(&[("runs/late-fill.json", "known-version", "unguarded")]);
    assert!(said.contains("r1.fill is rejected, but the model says accepted"), "{said}");
}

#[test]
fn an_answer_key_that_the_model_does_not_confirm_fails_the_build() {
    let said = complaints(&[(
        "runs/both-unavailable.json",
        "\"fill\"",
        "\"onCacheError\": \"default-record\", \"fill\"",
    )]);
    assert!(
        said.lines().any(|line| line.starts_with("/practice.toml:") && line.contains("It confirms")),
        "{said}"
    );
}

#[test]
fn every_problem_is_reported_at_once_with_file_and_line() {
    let said = complaints(&[
        ("lab.toml", "[[piece]]", "[[piece]]\ncolour = 1"),
        ("en/core.toml", "[part]", "[part]\nsubtitle = \"x\""),
        ("en/opening.toml", "{source.title}", "{source.name}"),
        ("core.toml", "at = \"r1.load\"", "at = \"r9.load\""),
    ]);
    let line_of = |file: &str, text: &str| {
        let content = std::fs::read_to_string(project("www/lesson").join(file)).unwrap();
        content.lines().position(|line| line.contains(text)).unwrap() + 1
    };
    for expected in [
        format!("/lab.toml:{}: unknown field `colour`", line_of("lab.toml", "[[piece]]") + 1),
        format!("/en/core.toml:{}: Nothing uses part.core.subtitle", line_of("en/core.toml", "[part]") + 1),
        format!(
            "/en/opening.toml:{}: There is no fact named source.name",
            line_of("en/opening.toml", "{source.title}")
        ),
        "The run has no row r9.load".into(),
    ] {
        assert!(said.contains(&expected), "{expected}\n{said}");
    }
}

#[test]
fn the_page_reads_back_exactly_what_the_build_wrote() {
    for lesson in LESSONS.iter() {
        assert!(serde_json::from_str::<Lesson>(&serde_json::to_string(lesson).unwrap()).unwrap() == *lesson);
    }
}

#[test]
fn a_file_that_cannot_be_parsed_is_the_only_problem_reported() {
    for (file, old, new, cause) in [
        ("en/core.toml", "title = \"", "title = “", "curly quote “"),
        ("ru/lab.toml", "\"\n", "”\n", "curly quote ”"),
        ("core.toml", "id = \"", "id = “", "curly quote “"),
        ("tr/red.toml", "[part]", "[part", ""),
        ("runs/late-fill.json", "\"policy\"", "“policy”", "curly one"),
    ] {
        let said = complaints(&[(file, old, new)]);
        assert!(said.starts_with(&format!("/{file}:")) && said.contains(cause), "{said}");
        assert!(said.trim_end().ends_with("Problems in the lesson: 1"), "{said}");
    }
}

#[test]
fn a_mistyped_title_draws_a_warning_and_the_lesson_itself_draws_none() {
    let said = complaints(&[("ru/titles.toml", "\"Cocoa note\"", "\"Cocao note\"")]);
    assert!(said.starts_with("/ru/titles.toml:3: warning:") && said.contains("Cocao note"), "{said}");
    assert_eq!(compile(&project("www/lesson")).unwrap().warnings, []);
}

#[test]
fn an_engine_from_another_release_is_refused() {
    let said = complaints(&[("page_bg.wasm", "", "cache-lesson 0.1.0;")]);
    assert!(said.contains("from another release"), "{said}");
    let said = complaints(&[("app_bg.wasm", "", cache_lesson::RELEASE)]);
    assert!(said.contains("app.js"), "{said}");
}
