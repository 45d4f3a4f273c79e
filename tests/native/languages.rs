//! Every language says everything, and a new one needs only files.

use crate::content::{LESSONS, complaints, copy_folder};
use crate::support::project;
use cache_lesson::lesson::{Content, Piece};
use cache_lesson::site::content::{compile, labels, parity::placeholder_problem};
use cache_lesson::site::{self, Engine};
use std::collections::BTreeSet;

#[test]
fn the_engine_has_every_label_in_every_language() {
    let english = labels::built_in("en");
    for language in ["ru", "tr"].map(labels::built_in) {
        assert_eq!(BTreeSet::from_iter(language.keys()), BTreeSet::from_iter(english.keys()));
        for (key, text) in &language {
            assert_eq!(
                placeholder_problem(key, english[key].as_str().unwrap(), text.as_str().unwrap()),
                None
            );
        }
    }
}

#[test]
fn a_missing_text_fails_the_build() {
    let said = complaints(&[("ru/lab.toml", "\nmend =", "\n# mend =")]);
    assert!(
        said.lines().any(|line| line.starts_with("/ru/lab.toml:") && line.contains("lab.mend")),
        "{said}"
    );
}

#[test]
fn a_placeholder_that_differs_fails_the_build() {
    let own_label = ("tr/checker.toml", "", "check.progress = \"{moves}\"");
    let said = complaints(&[own_label, ("ru/opening.toml", "{source.title}", "x")]);
    for (file, placeholder) in [("/tr/checker.toml:", "{states}"), ("/ru/opening.toml:", "{source.title}")] {
        assert!(said.lines().any(|line| line.starts_with(file) && line.contains(placeholder)), "{said}");
    }
}

#[test]
fn a_lesson_from_a_later_release_is_refused() {
    let said = complaints(&[("lesson.toml", "format = 1", "format = 2")]);
    assert!(said.starts_with("/lesson.toml:") && said.contains("newer"), "{said}");
}

#[test]
fn translations_share_the_answer_keys_and_leave_no_prose_in_english() {
    let (english, translations) = LESSONS.split_first().unwrap();
    assert_eq!(translations.len(), 2);
    for lesson in translations {
        let options = |piece: &Piece| match &piece.content {
            Content::Choice(question) => question.options.clone(),
            _ => Vec::new(),
        };
        assert!(lesson.pieces.iter().map(options).eq(english.pieces.iter().map(options)));
        // People search in English, so search terms are not translated.
        let is_prose = |key: &str| {
            !key.starts_with("code.")
                && !key.ends_with(".also")
                && !key.contains(".file.")
                && english.words.get(key).split(' ').count() > 5
        };
        let copied = english
            .words
            .0
            .keys()
            .filter(|key| is_prose(key) && lesson.words.get(key) == english.words.get(key));
        assert_eq!(copied.collect::<Vec<_>>(), [""; 0], "{}", lesson.language);
    }
}

#[test]
fn a_new_language_needs_only_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&project("www/lesson"), folder.path());
    copy_folder(&project("www/lesson/tr"), &folder.path().join("az"));
    let outline = folder.path().join("lesson.toml");
    let text = std::fs::read_to_string(&outline).unwrap();
    std::fs::write(&outline, text.replace(r#""ru", "tr""#, r#""az""#)).unwrap();

    std::fs::write(folder.path().join("az/controls.toml"), "stage.next = \"İrəli\"").unwrap();
    let built = compile(folder.path()).unwrap();
    assert_eq!(["next", "back"].map(|name| built.lessons[1].words.of("stage", name)), ["İrəli", "Back"]);
    let is_missed = |key: &str| built.warnings.iter().any(|warning| warning.problem.args[0].1 == key);
    assert!(is_missed("stage.back") && !is_missed("stage.next"));
    let files = site::files(&built.lessons, &Engine::new(Vec::new()));
    let text_of = |name: &str| String::from_utf8_lossy(&files.iter().find(|file| file.0 == name).unwrap().1);
    assert!(text_of("index.az.html").contains(r#"<html lang="az">"#));
    assert!(text_of("read-all.html").contains(r#"href="read-all.az.html""#));
}
