//! Every language has every text of the first, with the same placeholders.

use super::source::Source;
use super::structure::Outline;
use crate::wire::Problem;
use crate::words::placeholders;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn check(source: &Source, outline: &Outline) {
    let optional = ["chapters", "terms"]
        .into_iter()
        .filter(|name| source.has(&format!("{}/{name}.toml", outline.languages[0])));
    for part in outline.parts.iter().map(String::as_str).chain(optional) {
        let first = source.entries(&format!("{}/{part}.toml", outline.languages[0]));
        let model = first.into_iter().map(|(key, text, _)| (key, text)).collect();
        for language in &outline.languages[1..] {
            compare(source, &format!("{language}/{part}.toml"), &model);
        }
    }
}

pub fn placeholder_problem(key: &str, original: &str, translation: &str) -> Option<Problem> {
    let [wanted, found] = [original, translation].map(|text| {
        let names: BTreeSet<_> = placeholders(text).map(|(_, name)| format!("{{{name}}}")).collect();
        format!("[{}]", Vec::from_iter(names).join(" "))
    });
    let problem = Problem::new("content.placeholders").with("key", key);
    (wanted != found).then(|| problem.with("wanted", wanted).with("found", found))
}

fn compare(source: &Source, file: &str, model: &BTreeMap<String, String>) {
    let given = source.entries(file);
    let report = |line: usize, problem: Problem| {
        if !source.has_fault(file, &problem) {
            source.report(&(file.into(), line), problem);
        }
    };
    for (key, text, (_, line)) in &given {
        let problem = match model.get(key) {
            None => Some(Problem::new("content.unknown-key").with("key", key)),
            Some(original) => placeholder_problem(key, original, text),
        };
        problem.into_iter().for_each(|problem| report(*line, problem));
    }
    for key in model.keys().filter(|key| !given.iter().any(|entry| entry.0 == **key)) {
        let table = key.split('.').next();
        let near = given.iter().find(|entry| entry.0.split('.').next() == table);
        report(near.map_or(1, |entry| entry.2.1), Problem::new("content.missing-text").with("key", key));
    }
}
