//! The records' titles in one language. Runs and expectations give them in the lesson's first.

use super::source::{Position, Source};
use crate::run::{Action, Scenario};
use crate::wire::Problem;
use crate::words::Words;
use std::cell::Cell;
use std::collections::BTreeMap;

struct Translation {
    title: String,
    place: Position,
    is_used: Cell<bool>,
}

pub struct Titles(BTreeMap<String, Translation>);

impl Titles {
    pub fn read(source: &Source, language: &str) -> Self {
        let file = format!("{language}/titles.toml");
        let entries = if source.has(&file) { source.entries(&file) } else { Vec::new() };
        let translation =
            |(key, title, place)| (key, Translation { title, place, is_used: Cell::new(false) });
        Self(entries.into_iter().map(translation).collect())
    }

    pub fn of<'a>(&'a self, title: &'a str) -> &'a str {
        self.0.get(title).inspect(|found| found.is_used.set(true)).map_or(title, |found| &found.title)
    }

    /// A mistyped original leaves the real one untranslated.
    pub fn warn_of_unused(&self, source: &Source) {
        for (original, translation) in self.0.iter().filter(|each| !each.1.is_used.get()) {
            source.warn(&translation.place, Problem::new("content.unused-title").with("value", original));
        }
    }

    pub fn in_scenario(&self, mut scenario: Scenario) -> Scenario {
        let written = scenario.actions.iter_mut().filter_map(|action| match action {
            Action::Write { title, .. } | Action::Mutate { title } => Some(title),
            _ => None,
        });
        for title in written.chain([&mut scenario.record.title]) {
            *title = self.of(title).into();
        }
        scenario
    }

    pub fn in_samples(&self, words: &mut Words) {
        for key in ["sample.first", "sample.titles", "sample.edit"] {
            let titles: Vec<_> = words.get(key).split(", ").map(|title| self.of(title)).collect();
            let translated = titles.join(", ");
            words.0.insert(key.into(), translated.into());
        }
    }
}
