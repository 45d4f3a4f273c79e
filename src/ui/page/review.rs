//! Looking back: what is done, what to revisit, and the learner's notes.

use super::{SAVED, saved::is_in_lms};
use crate::host::dom;
use crate::lesson::progress::{DONE, MISSED};
use crate::lesson::{Kind, Piece};
use crate::ui::widgets::*;
use crate::ui::{lesson, share, t, words};
use crate::wire::Problem;
use leptos::prelude::*;
use maud::{Markup, html};
use std::sync::Arc;

/// Those on this page, in its order. An embed has only some of the lesson's.
fn pieces_matching(selector: &str) -> Vec<&'static Piece> {
    dom::all(selector).iter().filter_map(|element| lesson().piece(&element.id())).collect()
}

fn finishable() -> impl Iterator<Item = &'static Piece> {
    pieces_matching(".piece[data-task]").into_iter()
}

/// Ticks off the contents and the maps.
pub fn mark_progress() {
    for element in dom::all("[data-done-by]") {
        let given = |name| element.get_attribute(name).filter(|value| !value.is_empty());
        let ids = given("data-done-by").or(given("href")).unwrap_or_default();
        let done = ids.split(' ').filter(|id| SAVED.has(id.trim_start_matches('#'), DONE)).count();
        _ = element.toggle_attribute_with_force("data-done", done == ids.split(' ').count());
        if element.tag_name() == "PROGRESS" {
            _ = element.set_attribute("value", &done.to_string());
        }
    }
}

fn link(piece: &Piece) -> Markup {
    let heading = dom::all(&format!("[id='{}'] :is(h2, h3)", piece.id));
    html! { a href={ "#" (piece.id) } { (heading.first().and_then(|heading| heading.text_content()).unwrap_or_default()) } }
}

/// The scenario that shows a question's right answer.
fn teacher_of(question: &Piece) -> Option<&'static Piece> {
    let run = &question.options.iter().find(|option| option.right)?.run;
    finishable().find(|piece| piece.kind == Kind::Scenario && piece.run == *run)
}

pub fn summary() -> AnyView {
    figure("card", || {
        let missed: Vec<_> = finishable().filter(|piece| SAVED.has(&piece.id, MISSED)).collect();
        let path = pieces_matching(".piece[data-path]");
        let next = finishable().find(|piece| path.contains(piece) && !SAVED.has(&piece.id, DONE));
        html! {
            @for (label, main) in [("review.main", true), ("review.rest", false)] {
                @let pieces = || finishable().filter(|piece| path.contains(piece) == main);
                @let (done, count) = (pieces().filter(|piece| SAVED.has(&piece.id, DONE)).count(), pieces().count());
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
            @match next { Some(piece) => p { (t("review.next")) " " (link(piece)) }, None if finishable().any(|piece| path.contains(&piece)) => p { b { (t("review.finished")) } }, None => {} }
        }
    })
}

pub fn notes(piece: &'static Piece) -> AnyView {
    let status = Status::default();
    let import = move |text: Result<String, Problem>| match text.and_then(|text| SAVED.import(&text)) {
        Ok(()) => status.say(t("saved.imported")),
        Err(problem) => status.fail(&problem),
    };
    let key = |name| [if is_in_lms() { "saved.in-lms." } else { "saved." }, name].concat();
    let erase = move || {
        let confirm = button(t(&key("erase-now"))).on(move || {
            SAVED.erase();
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
                || SAVED.note(&piece.id),
                |text| SAVED.write(&piece.id, &text),
            ),
            text("status", || SAVED.trouble().unwrap_or_default().into()),
            fieldset(
                t("saved.export"),
                "",
                vec![share::copy_or_download("cache-lesson-notes.json", || SAVED.export())],
            ),
            file_input(t("saved.import"), Arc::new(import)),
            fold(t(&key("erase")), erase),
            status.view(),
        ],
    )
}
