//! One language's text: read, given its values from the model, and rendered.

use super::facts::Facts;
use super::source::{Position, Source};
use super::structure::{Claims, Outline};
use super::terms::Terms;
use super::titles::Titles;
use super::{Runs, http, labels};
use crate::artifact;
use crate::artifact::Finding;
use crate::diagnosis::figure::typed;
use crate::http::browser::Console;
use crate::run::Run;
use crate::wire::Problem;
use crate::words::{Words, placeholders, substitute};
use pulldown_cmark::{Event, Options, Parser};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Text alone, for headings, labels and announcements.
    Plain,
    /// Markdown within one line.
    Inline,
    Block,
}

pub struct Texts<'a> {
    pub source: &'a Source,
    pub runs: &'a Runs,
    pub titles: &'a Titles,
    language: &'a str,
    /// The file in which a missing key belongs.
    file: String,
    unused: BTreeMap<String, (String, Position)>,
    /// The HTTP sequence that facts are being read from, if any.
    pub sequence: String,
    pub words: Words,
    terms: Terms,
    pub consoles: BTreeMap<String, Console>,
}

impl<'a> Texts<'a> {
    pub fn read(
        source: &'a Source,
        language: &'a str,
        outline: &Outline,
        runs: &'a Runs,
        titles: &'a Titles,
    ) -> Self {
        let mut words = labels::read(source, outline, language);
        let mut texts = Self {
            terms: Terms::read(source, language, &mut words),
            source,
            runs,
            titles,
            language,
            file: String::new(),
            unused: BTreeMap::new(),
            sequence: String::new(),
            words,
            consoles: BTreeMap::new(),
        };
        titles.in_samples(&mut texts.words);
        texts.consoles = http::play(source, &texts.words);
        for part in &outline.parts {
            for (key, text, place) in source.entries(&format!("{language}/{part}.toml")) {
                let key = match key.strip_prefix("part.") {
                    Some(field) => format!("part.{part}.{field}"),
                    None => format!("piece.{key}"),
                };
                texts.unused.insert(key, (text, place));
            }
        }
        if !outline.chapter.is_empty() {
            let chapters = source.entries(&format!("{language}/chapters.toml")).into_iter();
            texts.unused.extend(chapters.map(|(key, text, place)| (format!("chapter.{key}"), (text, place))));
        }
        texts
    }

    pub fn enter_file(&mut self, name: &str) {
        self.file = format!("{}/{name}.toml", self.language);
    }

    pub fn enter_part(&mut self, part: &str) {
        self.enter_file(part);
        self.take(&format!("part.{part}.title"), Form::Plain, None);
        self.take_if_present(&format!("part.{part}.intro"), Form::Block, None);
    }

    pub fn finish(self) -> Words {
        for (key, (_, place)) in &self.unused {
            self.source.report(place, Problem::new("content.unknown-key").with("key", as_written(key)));
        }
        self.words
    }

    pub fn take(&mut self, key: &str, form: Form, facts: Option<&Facts>) {
        if !self.take_if_present(key, form, facts) {
            let siblings = key.rsplit_once('.').map_or(key, |split| split.0);
            let near =
                self.unused.iter().find(|entry| entry.0.starts_with(siblings)).map(|entry| entry.1.1.clone());
            let problem = Problem::new("content.missing-text").with("key", as_written(key));
            self.source.report(&near.unwrap_or((self.file.clone(), 1)), problem);
        }
    }

    pub fn take_if_present(&mut self, key: &str, form: Form, facts: Option<&Facts>) -> bool {
        let Some((text, place)) = self.unused.remove(key) else { return false };
        let rendered = render(&text, form, &self.terms);
        let is_code = |at: usize| rendered[..at].rfind("<code>") > rendered[..at].rfind("</code>");
        let mut places = placeholders(&rendered).map(|(span, _)| span.start);
        let filled = substitute(&rendered, &mut |name| {
            let value = self.fact(name, facts, &place).unwrap_or_default();
            // An outcome is a word of the language, except where it is shown as code.
            let is_prose = !places.next().is_some_and(is_code) && !name.ends_with("title");
            let word = self.words.find(&["word.", &value].concat()).filter(|_| is_prose).unwrap_or(&value);
            if form == Form::Plain { word.into() } else { maud::html! { (word) }.0 }
        });
        self.words.0.insert(key.into(), filled.into());
        true
    }

    pub fn facts_at_end(&self, name: &str, place: &Position) -> Option<Facts<'a>> {
        let run = self.runs.get(name);
        if run.is_none() {
            self.source.report(place, Problem::new("content.unknown-run").with("run", name));
        }
        run.map(|run| Facts { run, now: run.last_moment() })
    }

    pub fn fact(&self, name: &str, facts: Option<&Facts>, place: &Position) -> Option<String> {
        let value = match name.split_once(':') {
            Some((run, fact)) => match self.consoles.get(run) {
                Some(console) => http::fact(console, fact),
                None => self.facts_at_end(run, place)?.get(fact),
            },
            None if name.starts_with("artifact.") => {
                let named = |finding: &Finding| name.strip_prefix("artifact.") == Some(&finding.path());
                self.findings(place).into_iter().find(named).map(|finding| typed(&finding.value))
            }
            None if !self.sequence.is_empty() => http::fact(&self.consoles[&self.sequence], name),
            None => facts.and_then(|facts| facts.get(name)),
        };
        if value.is_none() {
            self.source.report(place, Problem::new("content.unknown-fact").with("fact", name));
        }
        value
    }

    pub fn findings(&self, place: &Position) -> Vec<Finding> {
        let play = |name: &str| self.runs.get(name).cloned().unwrap_or_else(|| Run::play(Default::default()));
        artifact::findings(&play, &|name| self.words.of("artifact-text", name).into()).unwrap_or_else(|| {
            self.source.report(place, Problem::new("content.artifact"));
            Vec::new()
        })
    }

    /// The claims that the model contradicts.
    pub fn disagreements(&self, claims: &Claims, facts: Option<&Facts>, place: &Position) -> Vec<Problem> {
        let disagreement = |(name, claimed): (&String, &serde_json::Value)| {
            let claimed = self.titles.of(&typed(claimed)).to_owned();
            let actual = self.fact(name, facts, place).filter(|actual| *actual != claimed)?;
            Some(
                Problem::new("content.disagrees")
                    .with("fact", name)
                    .with("claimed", claimed)
                    .with("actual", actual),
            )
        };
        claims.iter().filter_map(disagreement).collect()
    }

    pub fn expect(&self, claims: &Claims, facts: Option<&Facts>, place: &Position) {
        for problem in self.disagreements(claims, facts, place) {
            self.source.report(place, problem);
        }
    }
}

fn as_written(key: &str) -> &str {
    key.strip_prefix("piece.").or(key.strip_prefix("chapter.")).unwrap_or(key)
}

fn render(text: &str, form: Form, terms: &Terms) -> String {
    if form == Form::Plain {
        return text.into();
    }
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(raw) | Event::InlineHtml(raw) => Some(Event::Text(raw)),
        Event::Start(pulldown_cmark::Tag::Paragraph) if form == Form::Inline => None,
        Event::End(pulldown_cmark::TagEnd::Paragraph) if form == Form::Inline => Some(Event::SoftBreak),
        other => Some(other),
    });
    let mut html = String::new();
    let events = if form == Form::Block { terms.link(events) } else { events.collect() };
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html.trim_end().into()
}
