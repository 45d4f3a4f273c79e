//! The ways through the lesson: its contents, the map of chapters, each chapter's Next, and the map of levels.
//!
//! An element with `data-done-by` lists pieces. `contents.js` marks how many are done.

use crate::lesson::{Chapter, Kind, Lesson, Piece};
use maud::{Markup, html};

pub const LEVELS: &str = "challenges";

/// Homework is one chapter, and needs no map.
pub fn has_levels(lesson: &Lesson) -> bool {
    // A teacher's piece may have had the map's address first, and it keeps it.
    lesson.chapters.len() > 1 && lesson.piece_of(Kind::Challenge).is_some() && lesson.piece(LEVELS).is_none()
}

fn minutes(lesson: &Lesson, chapter: &Chapter) -> String {
    lesson.words.fill("site.minutes", &[("count", &lesson.minutes(&chapter.main))])
}

pub fn place_of(lesson: &Lesson, index: usize) -> String {
    let place =
        lesson.words.fill("site.chapter", &[("number", &index), ("count", &(lesson.chapters.len() - 1))]);
    [place, minutes(lesson, &lesson.chapters[index])].join(" · ")
}

fn tasks<'a>(lesson: &'a Lesson, chapter: &'a Chapter) -> Vec<&'a str> {
    lesson.listed(&chapter.main).filter(|piece| piece.can_be_done()).map(|piece| piece.id.as_str()).collect()
}

pub fn progress(lesson: &Lesson, chapter: &Chapter) -> Markup {
    let ids = tasks(lesson, chapter);
    html! {
        @if !ids.is_empty() { progress value="0" max=(ids.len()) data-done-by=(ids.join(" ")) aria-label=(lesson.words.get("site.progress")) {} }
    }
}

/// It shows once the chapter's main path is done.
fn chapter_mark(lesson: &Lesson, chapter: &Chapter) -> Markup {
    let ids = tasks(lesson, chapter);
    html! { @if !ids.is_empty() { span data-done-by=(ids.join(" ")) { span.done { " " (lesson.words.get("site.done")) } } } }
}

fn card(lesson: &Lesson, index: usize) -> Markup {
    let (words, chapter) = (&lesson.words, &lesson.chapters[index]);
    html! {
        li {
            a href={ "#" (chapter.anchor()) } { span.number { (index) } " " b { (words.get(&chapter.key("title"))) } (chapter_mark(lesson, chapter)) }
            p.eyebrow { (minutes(lesson, chapter)) (progress(lesson, chapter)) }
        }
    }
}

/// The end of a chapter's main path. The first chapter's has the map.
pub fn onward(lesson: &Lesson, index: usize) -> Markup {
    let (words, chapters) = (&lesson.words, &lesson.chapters);
    let next = chapters.get(index + 1);
    let is_finish = !chapters[index].extra && next.is_none_or(|next| next.extra);
    html! {
        div.onward {
            @if is_finish { p.finish { b { (words.get("site.finish")) } @if next.is_some() { " " (words.get("site.second-sitting")) } } }
            (next_link(lesson, index, "next"))
            @for (extra, label) in [(false, "site.the-lesson"), (true, "site.afterwards")].into_iter().filter(|_| index == 0) {
                @let cards = Vec::from_iter((1..chapters.len()).filter(|at| chapters[*at].extra == extra));
                @if !cards.is_empty() {
                    p.name { (words.get(label)) }
                    ol.map { @for at in cards { (card(lesson, at)) } }
                }
            }
        }
    }
}

/// To the next chapter, or from the last to the challenges.
pub fn next_link(lesson: &Lesson, index: usize, class: &str) -> Markup {
    let words = &lesson.words;
    let next = lesson.chapters.get(index + 1).map(|next| (next.anchor(), words.get(&next.key("title"))));
    let levels = || has_levels(lesson).then(|| (LEVELS.into(), words.get("site.challenges")));
    html! {
        @if let Some((anchor, title)) = next.or_else(levels) {
            a class=(class) href={ "#" (anchor) } { (words.fill("site.next-chapter", &[("title", &title)])) }
        }
    }
}

fn done_mark(lesson: &Lesson, piece: &Piece) -> Markup {
    html! { @if piece.can_be_done() { span.done { " " (lesson.words.get("site.done")) } } }
}

fn entries(lesson: &Lesson, ids: &[String]) -> Markup {
    html! {
        @for piece in lesson.listed(ids) {
            li {
                a href={ "#" (piece.id) } data-done-by=[piece.can_be_done().then_some(&piece.id)] {
                    (lesson.words.get(&piece.key("title")))
                    (done_mark(lesson, piece))
                }
            }
        }
    }
}

/// `settings` go at its end.
pub fn contents(lesson: &Lesson, live: bool, settings: Markup) -> Markup {
    let words = &lesson.words;
    html! {
        nav.contents aria-label=(words.get("site.contents")) {
            details { summary { (words.get("site.contents")) } }
            ol #contents .live[live] {
                @for (index, chapter) in lesson.chapters.iter().enumerate() {
                    li.here[index == 0] {
                        a href={ "#" (chapter.anchor()) } {
                            @if index == 0 { (words.get("site.start")) } @else { (index) ". " (words.get(&chapter.key("title"))) }
                            (chapter_mark(lesson, chapter))
                        }
                        ol {
                            (entries(lesson, &chapter.main))
                            @if !chapter.deeper.is_empty() {
                                li.aside { details { summary { (words.get("site.deeper")) } ol { (entries(lesson, &chapter.deeper)) } } }
                            }
                        }
                    }
                }
                li.elsewhere { (settings) }
            }
        }
    }
}

/// Its chapter and its place there, as in 2-1, so that the main path skips no number.
fn level_number(lesson: &Lesson, piece: &Piece) -> String {
    let chapter =
        lesson.chapters.iter().take_while(|chapter| chapter.ids().all(|id| *id != piece.id)).count();
    let levels = lesson.listed(lesson.chapters[chapter].ids()).filter(|each| each.is_level());
    format!("{chapter}-{}", levels.take_while(|level| level.id != piece.id).count() + 1)
}

pub fn level_name(lesson: &Lesson, piece: &Piece) -> String {
    lesson.words.fill("site.level", &[("number", &level_number(lesson, piece))])
}

/// It shows once this level is solved.
pub fn next_level(lesson: &Lesson, piece: &Piece) -> Markup {
    let words = &lesson.words;
    html! {
        p.next-level data-done-by=(piece.id) {
            // A learner on the main path stays on it.
            @if let Some(next) = lesson.piece_after(&piece.id).filter(|_| lesson.chapters.iter().any(|chapter| chapter.main.contains(&piece.id))) {
                a href={ "#" (next.id) } { (words.fill("stage.next-piece", &[("title", &words.get(&next.key("title")))])) } " · "
            } @else if let Some(next) = lesson.levels().into_iter().skip_while(|level| level.id != piece.id).nth(1) {
                a href={ "#" (next.id) } { (words.fill("site.next-level", &[("title", &words.get(&next.key("title")))])) } " · "
            }
            a href={ "#" (LEVELS) } { (words.get("site.all-levels")) }
        }
    }
}

fn level(lesson: &Lesson, piece: &Piece) -> Markup {
    let words = &lesson.words;
    let par = |challenge: &crate::lesson::Challenge| {
        challenge
            .check(challenge.scenario.policy, words.samples())
            .trace(challenge.promise)
            .map_or(0, <[_]>::len)
    };
    let difficulty = piece.challenge().map(par).map(|par| 1 + usize::from(par > 7) + usize::from(par > 9));
    // The story links to its report, whose address names the project.
    let report = words.get(&piece.key("intro")).split_once("https://github.com/");
    let project = report.and_then(|(_, path)| path.match_indices('/').nth(1).map(|(end, _)| &path[..end]));
    html! {
        li data-done-by=(piece.id) {
            a href={ "#" (piece.id) } { span.number { (level_number(lesson, piece)) } " " b { (words.get(&piece.key("title"))) } }
            p.eyebrow {
                @match difficulty {
                    Some(stars) => span.difficulty data-stars=("★".repeat(stars)) { (words.of("site.difficulty", &stars.to_string())) },
                    None => span.tag { (words.get("exercise.in-code")) },
                }
                @if let Some(project) = project { " · " code { (project) } }
                span.done { " " (words.get("site.solved")) }
            }
        }
    }
}

pub fn levels(lesson: &Lesson) -> Markup {
    let words = &lesson.words;
    let rules = lesson
        .piece_of(Kind::Challenge)
        .map(|piece| piece.part_key("intro"))
        .filter(|key| words.find(key).is_some());
    html! {
        section.chapter id=(LEVELS) {
            header.chapter-head {
                h1 { (words.get("site.challenges")) }
                @if let Some(rules) = rules { div.prose { (words.html(&rules)) } }
            }
            (level_lists(lesson))
        }
    }
}

fn level_lists(lesson: &Lesson) -> Markup {
    html! {
        @for chapter in &lesson.chapters {
            @let levels = Vec::from_iter(lesson.listed(chapter.ids()).filter(|piece| piece.is_level()));
            @if !levels.is_empty() {
                p.name { (lesson.words.get(&chapter.key("title"))) }
                ol.map { @for piece in levels { (level(lesson, piece)) } }
            }
        }
    }
}
