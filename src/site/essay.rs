//! The lesson's chapters and pieces as a column of prose. The live page shows one chapter at a time.

use super::{data, maps};
use crate::lesson::{Chapter, Kind, Lesson, Piece};
use crate::model::Named;
use maud::{Markup, html};

pub struct Essay<'a> {
    pub lesson: &'a Lesson,
    /// In the live lesson, pieces off the main path start folded.
    pub live: bool,
    pub figure: &'a dyn Fn(&Piece) -> Markup,
}

impl Essay<'_> {
    fn prose(&self, key: &str) -> Markup {
        let words = &self.lesson.words;
        html! { @if words.find(key).is_some() { div.prose { (words.html(key)) } } }
    }

    /// The lists whose order is not that of the chapters, as JSON.
    fn orders(&self) -> serde_json::Value {
        let ids = |pieces: Vec<&Piece>| Vec::from_iter(pieces.iter().map(|piece| piece.id.clone()));
        let parts =
            self.lesson.parts().map(|part| (["part-", &part[0].part].concat(), ids(part.iter().collect())));
        parts.chain([("questions".into(), ids(self.lesson.questions()))]).collect()
    }

    pub fn markup(&self) -> Markup {
        let lesson = self.lesson;
        html! {
            main #main .still[!self.live] data-orders=(self.orders()) {
                // The parts are lists of pieces too, which their addresses still show.
                @for part in lesson.parts().filter(|_| self.live) {
                    header.list-head id={ "part-" (part[0].part) } {
                        h1 { (lesson.words.get(&part[0].part_key("title"))) }
                        (self.prose(&part[0].part_key("intro")))
                    }
                }
                @for index in 0..lesson.chapters.len() { (self.chapter(index)) }
                @if self.live && maps::has_levels(lesson) { (maps::levels(lesson)) }
                (self.glossary())
            }
        }
    }

    fn chapter(&self, index: usize) -> Markup {
        let (lesson, words, chapter) = (self.lesson, &self.lesson.words, &self.lesson.chapters[index]);
        let (title, is_top) = (words.get(&chapter.key("title")), self.live || index == 0);
        html! {
            section.chapter.open[index == 0] id=(chapter.anchor()) {
                header.chapter-head {
                    @if index > 0 { p.eyebrow { (maps::place_of(lesson, index)) @if self.live { (maps::progress(lesson, chapter)) } } }
                    @if is_top { h1 { (title) } } @else { h2 { (title) } }
                    (self.prose(&chapter.key("intro")))
                }
                @for piece in lesson.listed(&chapter.main) { (self.piece(piece, chapter, is_top, false)) }
                @if self.live && lesson.chapters.len() > 1 { (maps::onward(lesson, index)) }
                @if !chapter.deeper.is_empty() { p.deeper { (words.get("site.deeper")) } }
                @for piece in lesson.listed(&chapter.deeper) { (self.piece(piece, chapter, is_top, true)) }
                @if self.live && !chapter.deeper.is_empty() { p.onward { (maps::next_link(lesson, index, "next-again")) } }
            }
        }
    }

    /// Its `data-` attributes are what the scripts pick lists by, and count progress from.
    fn piece(&self, piece: &Piece, chapter: &Chapter, under_h1: bool, is_deeper: bool) -> Markup {
        let (lesson, words) = (self.lesson, &self.lesson.words);
        let title = words.get(&piece.key("title"));
        let level = (piece.kind == Kind::Challenge && maps::has_levels(lesson))
            .then(|| maps::level_name(lesson, piece));
        let heading = html! {
            @if under_h1 { h2 data-level=[&level] { (title) } } @else { h3 data-level=[&level] { (title) } }
        };
        let is_first_of_part =
            lesson.in_reading_order().find(|other| other.part == piece.part) == Some(piece);
        let content = html! {
            @if self.live && data::is_later_prose(lesson, &piece.key("intro")) { div.prose data-prose="intro" data-later {} } @else { (self.prose(&piece.key("intro"))) }
            ((self.figure)(piece))
        };
        let (id, kind, task) = (&piece.id, piece.kind.name(), piece.kind.can_be_done().then_some(&piece.id));
        let (graded, lists) = (piece.kind.is_graded(), lesson.lists_of(piece).join(" "));
        let needs = (!piece.needs.is_empty()).then(|| piece.needs.join(" "));
        let (on_path, on_parts_path) = (!is_deeper && !chapter.extra, piece.main && !piece.added);
        html! {
            @if !self.live && is_first_of_part { span id={ "part-" (piece.part) } {} }
            @if self.live && is_deeper {
                details.piece id=(id) data-piece=(kind) data-task=[task] data-graded[graded] data-lists=(lists) data-needs=[needs] data-parts-path[on_parts_path] data-added[piece.added] {
                    summary {
                        (heading)
                        @if data::is_later_prose(lesson, &piece.key("teaser")) { span.teaser data-prose="teaser" {} }
                        @else if words.find(&piece.key("teaser")).is_some() { span.teaser { (words.html(&piece.key("teaser"))) } }
                    }
                    (content)
                }
            } @else {
                section.piece id=(id) data-piece=(kind) data-task=[task] data-graded[graded] data-lists=(lists) data-needs=[needs] data-parts-path[on_parts_path] data-added[piece.added] data-path[on_path] {
                    (heading) (content)
                }
            }
        }
    }

    fn glossary(&self) -> Markup {
        let words = &self.lesson.words;
        let ids: Vec<_> =
            words.0.keys().filter_map(|key| key.strip_prefix("term.")?.strip_suffix(".name")).collect();
        html! {
            @if !ids.is_empty() {
                section.chapter.glossary id=[self.lesson.piece("glossary").is_none().then_some("glossary")] {
                    @if self.live { h1 { (words.get("site.glossary")) } } @else { h2 { (words.get("site.glossary")) } }
                    dl.explanation {
                        @for id in ids {
                            dt id={ "term-" (id) } { (words.get(&["term.", id, ".name"].concat())) }
                            @let meaning = ["term.", id, ".meaning"].concat();
                            @if self.live && data::is_later_prose(self.lesson, &meaning) { dd data-prose=(meaning) {} } @else { dd { (words.get(&meaning)) } }
                        }
                    }
                }
            }
        }
    }
}
