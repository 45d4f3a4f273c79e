//! Looking back: what is done, what to revisit, and the learner's notes.

use crate::host::dom;
use crate::host::shell::shell;
use crate::lesson::progress::{DONE, MISSED};
use crate::lesson::{Content, Piece};
use crate::ui::progress;
use crate::ui::widgets::*;
use crate::ui::{context, lesson, share, t, words};
use crate::wire::Problem;
use maud::{Markup, html};
use std::sync::Arc;

/// The pieces on this page that have something to finish, each with whether it is on the main path.
fn tasks() -> impl Iterator<Item = (&'static Piece, bool)> {
    let included = context().included.iter().filter_map(|each| Some((lesson().piece(&each.id)?, each.path)));
    included.filter(|(piece, _)| piece.can_be_done())
}

fn finishable() -> impl Iterator<Item = &'static Piece> {
    tasks().map(|task| task.0)
}

fn link(piece: &Piece) -> Markup {
    html! { a href={ "#" (piece.id) } { (t(&piece.key("title"))) } }
}

/// The scenario that shows a question's right answer.
fn teacher_of(piece: &Piece) -> Option<&'static Piece> {
    let Content::Choice(question) = &piece.content else { return None };
    let run = &question.options.iter().find(|option| option.right)?.run;
    finishable().find(|piece| piece.guided().is_some_and(|guided| guided.run == *run))
}

pub fn print_button(piece: &'static Piece) -> AnyView {
    button(t("review.print")).on(|| dom::print_only(&piece.id))
}

pub fn summary() -> AnyView {
    figure("card", || {
        let missed: Vec<_> = finishable().filter(|piece| progress::has(&piece.id, MISSED)).collect();
        let path: Vec<_> = tasks().filter(|task| task.1).map(|task| task.0).collect();
        let next = finishable().find(|piece| path.contains(piece) && !progress::has(&piece.id, DONE));
        html! {
            @for (label, main) in [("review.main", true), ("review.rest", false)] {
                @let pieces = || finishable().filter(|piece| path.contains(piece) == main);
                @let (done, count) = (pieces().filter(|piece| progress::has(&piece.id, DONE)).count(), pieces().count());
                @if count > 0 {
                    label.tally { (words().fill(label, &[("done", &done), ("count", &count)])) progress value=(done) max=(count) {} }
                }
            }
            p.name { (t("review.revisit")) }
            @if missed.is_empty() { p { (t("review.nothing-missed")) } } @else {
                ul {
                    @for piece in missed {
                        li { (link(piece)) @if let Some(scenario) = teacher_of(piece) { " · " (t("review.see")) " " (link(scenario)) } }
                    }
                }
            }
            @match next { Some(piece) => p { (t("review.next")) " " (link(piece)) }, None if !path.is_empty() => p { b { (t("review.finished")) } }, None => {} }
        }
    })
}

pub fn notes(piece: &'static Piece) -> AnyView {
    let status = Status::default();
    let import = move |text: Result<String, Problem>| match text.and_then(|text| progress::import(&text)) {
        Ok(()) => status.say(t("saved.imported")),
        Err(problem) => status.fail(&problem),
    };
    let key = |name| [if shell().is_in_lms() { "saved.in-lms." } else { "saved." }, name].concat();
    let erase = move || {
        let confirm = button(t(&key("erase-now"))).on(move || {
            shell().erase_progress();
            status.say(t(&key("erased")));
        });
        group("", vec![note("", t(&key("erase-warning"))), confirm])
    };
    group(
        "card stack",
        vec![
            input(
                t("saved.notes"),
                Entry::Lines,
                || progress::note(&piece.id),
                |text| progress::write(&piece.id, &text),
            ),
            text("status", || progress::trouble().unwrap_or_default().into()),
            fieldset(
                t("saved.export"),
                "",
                vec![share::copy_or_download("cache-lesson-notes.json", progress::export)],
            ),
            file_input(t("saved.import"), Arc::new(import)),
            fold(t(&key("erase")), erase),
            status.view(),
        ],
    )
}
