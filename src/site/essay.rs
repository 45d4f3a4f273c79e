//! The lesson's parts and pieces as a column of prose, and its table of contents.

use crate::lesson::{Lesson, Piece};
use crate::model::Named;
use maud::{Markup, html};

pub struct Essay<'a> {
    pub lesson: &'a Lesson,
    /// In the live lesson, pieces off the main path start folded.
    pub live: bool,
    /// To other pages, for the end of the contents.
    pub links: Markup,
}

impl Essay<'_> {
    fn prose(&self, key: &str) -> Markup {
        let words = &self.lesson.words;
        html! { @if words.find(key).is_some() { div.prose { (words.html(key)) } } }
    }

    pub fn markup(&self, figure: &dyn Fn(&Piece) -> Markup) -> Markup {
        let words = &self.lesson.words;
        html! {
            (self.contents())
            main #main .still[!self.live] {
                @for (index, pieces) in self.lesson.parts().enumerate() {
                    @let title = words.get(&pieces[0].part_key("title"));
                    section.part id={ "part-" (pieces[0].part) } {
                        @if index == 0 { h1 { (title) } } @else { h2 { (title) } }
                        (self.prose(&pieces[0].part_key("intro")))
                        @for piece in pieces { (self.piece(piece, index == 0, figure(piece))) }
                    }
                }
            }
        }
    }

    /// Its `data-` attributes are what the scripts pick embeds by, and count progress from.
    fn piece(&self, piece: &Piece, under_h1: bool, figure: Markup) -> Markup {
        let words = &self.lesson.words;
        let title = words.get(&piece.key("title"));
        let heading = html! { @if under_h1 { h2 { (title) } } @else { h3 { (title) } } };
        let content = html! { (self.prose(&piece.key("intro"))) (figure) };
        let (id, kind, task) = (&piece.id, piece.kind.name(), piece.kind.can_be_done().then_some(&piece.id));
        let graded = piece.kind.is_graded();
        html! {
            @if self.live && !piece.main {
                details.piece id=(id) data-piece=(kind) data-task=[task] data-graded[graded] {
                    summary { (heading) span.teaser { (words.html(&piece.key("teaser"))) } }
                    (content)
                }
            } @else {
                section.piece id=(id) data-piece=(kind) data-task=[task] data-graded[graded] { (heading) (content) }
            }
        }
    }

    fn contents(&self) -> Markup {
        let words = &self.lesson.words;
        html! {
            nav.contents aria-label=(words.get("site.contents")) {
                details { summary { (words.get("site.contents")) } }
                ol #contents .live[self.live] {
                    @for pieces in self.lesson.parts() {
                        li {
                            a href={ "#part-" (pieces[0].part) } { (words.get(&pieces[0].part_key("title"))) }
                            ol {
                                @for piece in pieces {
                                    li.aside[!piece.main] {
                                        a href={ "#" (piece.id) } {
                                            (words.get(&piece.key("title")))
                                            @if piece.kind.can_be_done() { span.done { " " (words.get("site.done")) } }
                                        }
                                    }
                                }
                            }
                        }
                    }
                    @if !self.links.0.is_empty() { li.elsewhere { (self.links) } }
                }
            }
        }
    }
}
