//! The lesson's chapters and pieces as a column of prose. The live page shows one chapter at a time.

use super::maps;
use crate::lesson::{Kind, Lesson, Piece};
use crate::model::Named;
use maud::{Markup, html};

pub struct Essay<'a> {
    pub lesson: &'a Lesson,
    /// In the live lesson, pieces off the main path start folded.
    pub live: bool,
    pub figure: &'a dyn Fn(&Piece) -> Markup,
}

fn prose(lesson: &Lesson, key: &str) -> Markup {
    html! { @if lesson.words.find(key).is_some() { div.prose { (lesson.words.html(key)) } } }
}

/// The parts are lists of pieces too, and each shows under one of these.
pub fn part_heads(lesson: &Lesson) -> Markup {
    html! {
        @for part in lesson.parts() {
            header.list-head id={ "part-" (part[0].part) } {
                h1 { (lesson.words.get(&part[0].part_key("title"))) }
                (prose(lesson, &part[0].part_key("intro")))
            }
        }
    }
}

impl Essay<'_> {
    pub fn chapter(&self, index: usize) -> Markup {
        let (lesson, words, chapter) = (self.lesson, &self.lesson.words, &self.lesson.chapters[index]);
        let (title, is_top) = (words.get(&chapter.key("title")), self.live || index == 0);
        html! {
            section.chapter id=(chapter.anchor()) {
                header.chapter-head {
                    @if index > 0 { p.eyebrow { (maps::place_of(lesson, index)) @if self.live { (maps::progress(lesson, chapter)) } } }
                    @if is_top { h1 { (title) } } @else { h2 { (title) } }
                    (prose(lesson, &chapter.key("intro")))
                }
                @for piece in lesson.listed(&chapter.main) { (self.piece(piece, is_top, false)) }
                @if self.live && lesson.chapters.len() > 1 { (maps::onward(lesson, index)) }
                @if !chapter.deeper.is_empty() { p.deeper { (words.get("site.deeper")) } }
                @for piece in lesson.listed(&chapter.deeper) { (self.piece(piece, is_top, true)) }
                @if self.live && !chapter.deeper.is_empty() { p.onward { (maps::next_link(lesson, index, "next-again")) } }
            }
        }
    }

    fn piece(&self, piece: &Piece, under_h1: bool, is_deeper: bool) -> Markup {
        let (lesson, words) = (self.lesson, &self.lesson.words);
        let title = words.get(&piece.key("title"));
        let level = (is_deeper && piece.is_level() && maps::has_levels(lesson))
            .then(|| maps::level_name(lesson, piece));
        let heading = html! {
            @if under_h1 { h2 data-level=[&level] { (title) } } @else { h3 data-level=[&level] { (title) } }
        };
        let is_first_of_part =
            lesson.in_reading_order().find(|other| other.part == piece.part) == Some(piece);
        let (mut intro, figure) = (prose(lesson, &piece.key("intro")), (self.figure)(piece));
        if piece.kind() == Kind::Checklist {
            intro = super::review::with_code(lesson, &intro.0);
        }
        let content = html! {
            @if let Some(names) = words.find(&piece.key("also")) { p.also { (words.fill("site.also", &[("names", &names)])) } }
            // A challenge opens on its goal and its board.
            @if self.live && piece.kind() == Kind::Challenge { (figure) div.story { p.name { (words.get("site.story")) } (intro) } } @else { (intro) (figure) }
        };
        let (id, kind) = (&piece.id, piece.kind().name());
        html! {
            @if !self.live && is_first_of_part { span id={ "part-" (piece.part) } {} }
            @if self.live && is_deeper {
                details.piece id=(id) data-piece=(kind) {
                    summary {
                        (heading)
                        @if words.find(&piece.key("teaser")).is_some() { span.teaser { (words.html(&piece.key("teaser"))) } }
                    }
                    (content)
                }
            } @else {
                section.piece id=(id) data-piece=(kind) { (heading) (content) }
            }
        }
    }
}

pub fn glossary(lesson: &Lesson, is_alone: bool) -> Markup {
    let words = &lesson.words;
    let ids: Vec<_> =
        words.0.keys().filter_map(|key| key.strip_prefix("term.")?.strip_suffix(".name")).collect();
    html! {
        @if !ids.is_empty() {
            section.chapter.glossary id=[lesson.piece("glossary").is_none().then_some("glossary")] {
                @if is_alone { h1 { (words.get("site.glossary")) } } @else { h2 { (words.get("site.glossary")) } }
                dl.explanation {
                    @for id in ids {
                        dt id={ "term-" (id) } { (words.get(&["term.", id, ".name"].concat())) }
                        dd { (words.get(&["term.", id, ".meaning"].concat())) }
                    }
                }
            }
        }
    }
}
