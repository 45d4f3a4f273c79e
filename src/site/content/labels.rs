//! Labels and pseudocode belong to the engine. A lesson folder may override any of them.

use super::parity::placeholder_problem;
use super::source::{Source, flatten};
use super::structure::Outline;
use crate::wire::Problem;
use crate::words::Words;
use serde_json::{Map, Value};

const FILES: [&str; 8] = [
    "messages.toml",
    "controls.toml",
    "tools.toml",
    "checker.toml",
    "teacher.toml",
    "http.toml",
    "advice.toml",
    "exercise.toml",
];
const PSEUDOCODE: &str = "pseudocode.toml";
const DESIGN_NAME: &str = "preset.";

macro_rules! label_files {
    ($language:literal) => {
        label_files!($language, "messages", "controls", "tools", "checker", "teacher", "http", "advice", "exercise")
    };
    ($language:literal, $($file:literal),+) => {
        ($language, [$(include_str!(concat!("../../../www/labels/", $language, "/", $file, ".toml"))),+])
    };
}

const BUILT_IN: [(&str, [&str; FILES.len()]); 3] =
    [label_files!("en"), label_files!("ru"), label_files!("tr")];

pub fn parsed(files: &[&str]) -> Map<String, Value> {
    let entries = files.iter().flat_map(|file| flatten(file).expect("built-in wording is TOML"));
    entries.map(|(key, text, _)| (key, text.into())).collect()
}

/// Empty for a language that the engine lacks.
pub fn built_in(language: &str) -> Map<String, Value> {
    BUILT_IN.iter().find(|each| each.0 == language).map(|each| parsed(&each.1)).unwrap_or_default()
}

pub fn pseudocode() -> Map<String, Value> {
    parsed(&[include_str!("../../../www/labels/pseudocode.toml")])
}

/// The folder's labels, over the engine's in that language, over the engine's English.
pub(super) fn read(source: &Source, outline: &Outline, language: &str) -> Words {
    let (english, code) = (built_in("en"), pseudocode());
    let mut own = built_in(language);
    let files = FILES.iter().map(|file| format!("{language}/{file}")).chain([PSEUDOCODE.into()]);
    for (key, text, place) in files.filter(|file| source.has(file)).flat_map(|file| source.entries(&file)) {
        if let Some(wanted) = english.get(&key).and_then(Value::as_str) {
            placeholder_problem(&key, wanted, &text)
                .inspect(|problem| source.report(&place, problem.clone()));
        } else if !code.contains_key(&key) && !key.starts_with(DESIGN_NAME) {
            source.warn(&place, Problem::new("content.unused-label").with("key", &key));
            continue;
        }
        own.insert(key, text.into());
    }
    let place = (format!("{language}/controls.toml"), 1);
    for name in outline.designs.as_object().into_iter().flat_map(Map::keys) {
        let key = [DESIGN_NAME, name].concat();
        if !own.contains_key(&key) && !english.contains_key(&key) {
            source.report(&place, Problem::new("content.missing-text").with("key", key));
        }
    }
    for key in english.keys().filter(|key| !own.contains_key(*key)) {
        source.warn(&(language.into(), 1), Problem::new("content.english-label").with("key", key));
    }
    Words::new(english.into_iter().chain(code).chain(own).collect())
}

/// The command speaks English.
pub fn of_command() -> Words {
    let own = parsed(&[include_str!("../../../www/command.toml")]);
    Words::new([built_in("en"), pseudocode(), own].into_iter().flatten().collect())
}
