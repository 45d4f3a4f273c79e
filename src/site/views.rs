//! The live page shows one view at a time. Each has a small file of its markup and its figures' frames.

use super::essay::{self, Essay};
use super::page::Page;
use super::{File, Site, maps, sharing, stills};
use crate::lesson::{Chapter, Kind, Lesson, Piece};
use crate::model::Named;
use maud::{Markup, html};
use serde_json::{Value, json};

/// The views that an address can open, the first chapter first.
pub fn names(lesson: &Lesson) -> Vec<String> {
    let levels = maps::has_levels(lesson).then(|| maps::LEVELS.into());
    lesson.chapters.iter().map(Chapter::anchor).chain(levels).chain(["glossary".into()]).collect()
}

pub fn frames_of(lesson: &Lesson, chapter: &Chapter) -> Value {
    lesson.listed(chapter.ids()).map(|piece| (&piece.id, stills::frames(lesson, piece))).collect()
}

impl Site<'_> {
    pub(super) fn chapter(&self, lesson: &Lesson, index: usize) -> Markup {
        Essay { lesson, live: true, figure: &|piece| self.slot(lesson, piece) }.chapter(index)
    }

    pub(super) fn view_files(&self, lesson: &Lesson) -> Vec<File> {
        let file = |name: &str, markup: Markup, frames: Value| {
            (
                format!("view.{name}.{}.json", lesson.language),
                json!({ "html": markup.0, "frames": frames }).to_string().into_bytes(),
            )
        };
        let later = lesson.chapters.iter().enumerate().skip(1);
        let mut files = Vec::new();
        for (index, chapter) in later {
            // A link to another kind of piece must wait for the wasm anyway, so the steps have a file of their own.
            let steps = frames_of(lesson, chapter);
            let still = |(id, frames): (&String, &Value)| (id.clone(), json!({ "": frames[""] }));
            files.push(file(
                &chapter.anchor(),
                self.chapter(lesson, index),
                steps.as_object().into_iter().flatten().map(still).collect(),
            ));
            files.push(file(&[&chapter.anchor(), "-steps"].concat(), Markup::default(), steps));
        }
        files.extend(maps::has_levels(lesson).then(|| file(maps::LEVELS, maps::levels(lesson), json!({}))));
        files.push(file("glossary", essay::glossary(lesson, true), json!({})));
        files.push(file("parts", essay::part_heads(lesson), json!({})));
        files
    }

    fn slot(&self, lesson: &Lesson, piece: &Piece) -> Markup {
        let words = &lesson.words;
        let as_text = self.link(Page::ReadAll, lesson, &["#", &piece.id].concat(), "site.as-text");
        let placeholder = html! { p.placeholder { (words.get("site.figure-loading")) " " (as_text) } };
        // The lesson's first figure is in the page itself, so that it shows before any script has come.
        let is_opening = lesson.in_reading_order().next() == Some(piece) && piece.guided().is_some();
        html! {
            @if piece.kind() != Kind::Prose {
                div.slot.plain[piece.guided().is_some_and(|guided| guided.plain)] data-slot=(piece.id) data-kind=(piece.kind().name()) data-words=[own_words(lesson, piece)] {
                    @if is_opening { (stills::still(lesson, piece)) } @else { (placeholder) }
                }
                (sharing::buttons(words, piece, self.for_teachers))
            }
            @if piece.is_level() && maps::has_levels(lesson) { (maps::next_level(lesson, piece)) }
            @if piece.kind() == Kind::Lab {
                // A challenge that is made here opens in the piece for teachers' own challenges.
                @let can_author = lesson.piece_of(Kind::Own).is_some();
                @for tool in ["check"].into_iter().chain(can_author.then_some("author")) {
                    details.fold.lab-tool {
                        summary { (words.of(tool, "title")) }
                        div.slot data-slot=(piece.id) data-tool=(tool) { (placeholder) }
                    }
                }
            }
        }
    }
}

/// The words that only this piece's figure shows, as JSON.
fn own_words(lesson: &Lesson, piece: &Piece) -> Option<Value> {
    let own = lesson.words.0.iter().filter(|(key, _)| super::lesson_files::belongs_to(key, piece));
    Some(own.map(|(key, text)| (key, text.clone())).collect::<Value>()).filter(|words| *words != json!({}))
}
