//! Every sentence and label of one language, by dotted key.

pub mod narrate;

use crate::run::{Samples, Scenario};
use crate::wire::Problem;
use maud::{Markup, PreEscaped};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

pub type Args<'a> = &'a [(&'a str, &'a dyn Display)];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Words(pub Map<String, Value>, #[serde(skip)] OnceLock<Box<Words>>);

impl Words {
    /// Stands in for a message that does not exist. Tests look for it on every page.
    pub const MISSING: &str = "⟦?⟧";

    pub fn new(words: Value) -> Self {
        Self(if let Value::Object(map) = words { map } else { Map::new() }, OnceLock::new())
    }

    /// Adds words that came later. Those that are already lent out stay where they are.
    pub fn extend(&self, more: Self) {
        if more.0.keys().any(|key| self.find(key).is_none()) {
            let last = std::iter::successors(Some(self), |words| words.1.get().map(Box::as_ref)).last();
            _ = last.map(|last| last.1.set(Box::new(more)));
        }
    }

    pub fn find(&self, key: &str) -> Option<&str> {
        self.0.get(key).map_or_else(|| self.1.get()?.find(key), Value::as_str)
    }

    pub fn get(&self, key: &str) -> &str {
        self.find(key).unwrap_or(Self::MISSING)
    }

    /// The message `GROUP.NAME`.
    pub fn of(&self, group: &str, name: &str) -> &str {
        self.get(&[group, ".", name].concat())
    }

    pub fn fill(&self, key: &str, args: Args) -> String {
        substitute(self.get(key), &mut |name| {
            let value = args.iter().find(|arg| arg.0 == name);
            value.map_or(Self::MISSING.into(), |arg| arg.1.to_string())
        })
    }

    /// Lesson text, which the build rendered from Markdown. Nothing that a user typed comes this way.
    pub fn html(&self, key: &str) -> Markup {
        PreEscaped(self.get(key).into())
    }

    pub fn samples(&self) -> Samples<'_> {
        Samples { titles: self.get("sample.titles"), edit: self.get("sample.edit") }
    }

    /// A scenario about the default record, with that record's title in this language.
    pub fn titled(&self, mut scenario: Scenario) -> Scenario {
        scenario.record.title = self.get("sample.first").into();
        scenario
    }

    /// A promise or a kind of document is called by its label, as it is everywhere else.
    pub fn problem(&self, problem: &Problem) -> String {
        let worded = |name, value| match name {
            "promise" => self.of(name, value),
            "document" | "wanted-document" => self.of("document", value),
            _ => value,
        };
        let values: Vec<_> = problem.args.iter().map(|(name, value)| (*name, worded(*name, value))).collect();
        let args: Vec<_> = values.iter().map(|(name, value)| (*name, value as &dyn Display)).collect();
        self.fill(&["error.", &problem.code].concat(), &args)
    }
}

/// Where each `{name}` or `{name|form|form}` stands. Other braces, as in a JSON example, are ordinary text.
pub fn placeholders(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(open, _)| {
        let inside = text[open + 1..].split_once('}')?.0;
        let name = inside.split('|').next()?;
        let is_name = !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".:-".contains(&byte));
        is_name.then(|| (open..open + inside.len() + 2, name))
    })
}

/// Two forms are for one and for any other count. Three are Russian's: for 1, for 2 to 4, and for the rest.
fn plural<'a>(forms: &[&'a str], count: u64) -> &'a str {
    let is_teen = (11..=14).contains(&(count % 100));
    match (forms, count % 10) {
        ([one, _, _], 1) if !is_teen => one,
        ([_, few, _], 2..=4) if !is_teen => few,
        ([one, _], _) if count == 1 => one,
        _ => forms.last().unwrap_or(&""),
    }
}

/// Replaces placeholders in one pass, so a value that looks like a placeholder stays as it is.
pub fn substitute(text: &str, value_of: &mut dyn FnMut(&str) -> String) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (span, name) in placeholders(text) {
        let (value, forms) =
            (value_of(name), Vec::from_iter(text[span.start..span.end - 1].split('|').skip(1)));
        result += &text[done..span.start];
        result += if forms.is_empty() { &value } else { plural(&forms, value.parse().unwrap_or(0)) };
        done = span.end;
    }
    result + &text[done..]
}
