//! The glossary, and the links to it where a term recurs.

use super::source::Source;
use crate::words::{Words, placeholders};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::collections::{HashMap, HashSet};

/// More would turn a paragraph into a thicket of links.
const MOST_IN_A_TEXT: usize = 3;

/// Each term's id, by the forms that it takes in a text.
pub struct Terms(HashMap<String, String>);

impl Terms {
    /// Adds each term's name and meaning to the words, under `term.ID`.
    pub fn read(source: &Source, language: &str, words: &mut Words) -> Self {
        let (file, mut forms) = (format!("{language}/terms.toml"), HashMap::new());
        for (key, text, _) in if source.has(&file) { source.entries(&file) } else { Vec::new() } {
            match key.strip_suffix(".forms") {
                Some(id) => forms.extend(text.split(',').map(|form| (form.trim().to_owned(), id.to_owned()))),
                None => _ = words.0.insert(["term.", &key].concat(), text.into()),
            }
        }
        Self(forms)
    }

    /// Links each term's first use. One in bold is being defined there, and needs no link.
    pub fn link<'a>(&self, events: impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
        let (mut linked, mut met, mut depth, mut links) = (Vec::new(), HashSet::new(), 0, 0);
        for event in events {
            match &event {
                Event::Start(Tag::Strong | Tag::Link { .. } | Tag::TableHead | Tag::CodeBlock(_)) => {
                    depth += 1
                }
                Event::End(TagEnd::Strong | TagEnd::Link | TagEnd::TableHead | TagEnd::CodeBlock) => {
                    depth -= 1
                }
                _ => {}
            }
            let Event::Text(text) = &event else {
                linked.push(event);
                continue;
            };
            let (mut done, mut at) = (0, 0);
            for piece in
                text.split_inclusive(|character: char| !character.is_alphanumeric() && character != '-')
            {
                let word = piece.trim_end_matches(|character: char| !character.is_alphanumeric());
                // A term of two words wins over its first word.
                let mut ends = text[at..]
                    .char_indices()
                    .filter(|each| !each.1.is_alphanumeric() && each.1 != '-')
                    .map(|each| at + each.0)
                    .chain([text.len()]);
                let pair = ends
                    .nth(1)
                    .map(|end| &text[at..end])
                    .filter(|pair| self.0.contains_key(&pair.to_lowercase()));
                let word = pair.unwrap_or(word);
                let is_free = at >= done && placeholders(text).all(|(span, _)| !span.contains(&at));
                let term = self.0.get(&word.to_lowercase()).filter(|id| is_free && met.insert(*id));
                if let Some(id) = term.filter(|_| depth == 0 && links < MOST_IN_A_TEXT) {
                    let link = maud::html! { a.term href={ "#term-" (id) } { (word) } };
                    linked.extend([
                        Event::Text(text[done..at].to_owned().into()),
                        Event::InlineHtml(link.0.into()),
                    ]);
                    (done, links) = (at + word.len(), links + 1);
                }
                at += piece.len();
            }
            linked.push(Event::Text(text[done..].to_owned().into()));
        }
        linked
    }
}
