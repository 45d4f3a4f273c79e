//! A lesson's files, and the faults found in them.

use crate::wire::{Problem, curly_quote, decode};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use toml::de::{DeTable, DeValue};

/// A file within the lesson's folder, and a line in it.
pub type Position = (String, usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub place: Position,
    pub problem: Problem,
}

/// A key, its text, and where it stands.
pub type Entry = (String, String, Position);

pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// A TOML document's values by dotted key, each with its line. What is not a string is None.
pub fn flatten(text: &str) -> Result<Vec<(String, Option<String>, usize)>, toml::de::Error> {
    fn walk(text: &str, prefix: &str, table: &DeTable, found: &mut Vec<(String, Option<String>, usize)>) {
        for (name, value) in table {
            let key = [prefix, name.get_ref()].concat();
            match value.get_ref() {
                DeValue::Table(inner) => walk(text, &(key + "."), inner, found),
                other => {
                    let string = other.as_str().map(|string| string.trim().replace("\r\n", "\n"));
                    found.push((key, string, line_at(text, value.span().start)));
                }
            }
        }
    }
    let mut found = Vec::new();
    walk(text, "", DeTable::parse(text)?.get_ref(), &mut found);
    Ok(found)
}

pub struct Source {
    folder: PathBuf,
    faults: RefCell<Vec<Fault>>,
    /// Files that could not be read at all. Most other faults then follow from these, and would bury them.
    garbled: RefCell<Vec<Fault>>,
    warnings: RefCell<Vec<Fault>>,
}

/// A fault of structure is met again in each language, and listed once.
fn list_once(list: &RefCell<Vec<Fault>>, place: &Position, problem: Problem) {
    let fault = Fault { place: place.clone(), problem };
    if !list.borrow().contains(&fault) {
        list.borrow_mut().push(fault);
    }
}

fn toml_fault(file: &str, text: &str, error: &toml::de::Error) -> Fault {
    let line = line_at(text, error.span().map_or(0, |span| span.start));
    let problem = match error.span().and_then(|span| curly_quote(text, span.start)) {
        Some(quote) => Problem::new("content.curly-quote").with("value", quote),
        None => Problem::new("content.toml").with("reason", error.message()),
    };
    Fault { place: (file.into(), line), problem }
}

impl Source {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            faults: RefCell::default(),
            garbled: RefCell::default(),
            warnings: RefCell::default(),
        }
    }

    pub fn report(&self, place: &Position, problem: Problem) {
        list_once(&self.faults, place, problem);
    }

    pub fn report_garbled(&self, place: &Position, problem: Problem) {
        list_once(&self.garbled, place, problem);
    }

    pub fn warn(&self, place: &Position, problem: Problem) {
        list_once(&self.warnings, place, problem);
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.borrow().is_empty() || !self.garbled.borrow().is_empty()
    }

    pub fn has_fault(&self, file: &str, problem: &Problem) -> bool {
        self.faults.borrow().iter().any(|fault| fault.place.0 == file && fault.problem == *problem)
    }

    /// For TOML that is well formed, but has the wrong fields.
    pub fn report_fields(&self, file: &str, text: &str, error: &toml::de::Error) {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        self.report(&(file.into(), line), Problem::new("content.toml").with("reason", error.message()));
    }

    pub fn report_syntax(&self, file: &str, text: &str, error: &toml::de::Error) {
        let Fault { place, problem } = toml_fault(file, text, error);
        self.report_garbled(&place, problem);
    }

    /// The faults and the warnings, each by place.
    pub fn into_findings(self) -> [Vec<Fault>; 2] {
        let is_garbled = !self.garbled.borrow().is_empty();
        [if is_garbled { self.garbled } else { self.faults }, self.warnings].map(|list| {
            let mut list = list.into_inner();
            list.sort_by(|one, other| one.place.cmp(&other.place));
            list
        })
    }

    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).exists()
    }

    /// Names in a subfolder, in order, without hidden files.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.join(folder)).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
        names.sort();
        names
    }

    pub fn read(&self, file: &str) -> Option<String> {
        let bytes = std::fs::read(self.folder.join(file));
        let text = bytes.map_err(|error| Problem::new("content.unreadable").with("reason", error));
        text.and_then(|bytes| decode(&bytes))
            .map_err(|problem| self.report_garbled(&(file.into(), 1), problem))
            .ok()
    }

    pub fn table<T: DeserializeOwned>(&self, file: &str) -> Option<T> {
        let text = self.read(file)?;
        toml::from_str(&text).map_err(|error| self.report_syntax(file, &text, &error)).ok()
    }

    /// The texts in a file, by dotted key.
    pub fn entries(&self, file: &str) -> Vec<Entry> {
        let text = self.read(file).unwrap_or_default();
        let entries = flatten(&text).map_err(|error| self.report_syntax(file, &text, &error));
        let strings = entries.unwrap_or_default().into_iter().filter_map(|(key, string, line)| {
            let place = (file.to_owned(), line);
            if string.is_none() {
                self.report(&place, Problem::new("content.not-text").with("key", &key));
            }
            Some((key, string?, place))
        });
        strings.collect()
    }
}
