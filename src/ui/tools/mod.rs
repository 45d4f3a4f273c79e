//! The module that loads on demand. It reaches the learner's progress over the bridge.

mod artifact;
mod cdn;
mod challenge;
mod checker;
mod comparison;
mod complaint;
mod diagnosis;
pub mod headers;
mod http;
mod lab;
mod own;
mod readiness;
mod recipes;
mod selector;
mod traffic;
mod writer;

use super::lesson;
use super::widgets::{Reads, Takes, button, effect};
use crate::challenge::Challenge;
use crate::host::{bridge, dom};
use crate::lesson::progress::{Book, Sheet};
use crate::lesson::{Kind, Piece};
use crate::run::Run;

use leptos::prelude::*;
use std::sync::LazyLock;

/// It is first used in `start`, where no figure owns it.
static LAB: LazyLock<lab::Lab> = LazyLock::new(|| lab::Lab::new(lesson()));

pub fn start(lesson: &str, rest: &str, target: web_sys::EventTarget) {
    super::begin(lesson, target);
    super::complete(rest);
    LAB.open();
    let mount_slots = || super::mount_open_slots("[data-tool]", figure);
    mount_slots();
    bridge::on("shown", mount_slots);
}

fn figure(piece: &'static Piece, tool: &str) -> AnyView {
    match piece.kind {
        Kind::Lab if tool == "check" => lab::check::panel(),
        Kind::Lab if tool == "author" => lab::author::panel(),
        Kind::Lab => lab::lab(piece),
        Kind::Artifact => artifact::artifact(piece),
        Kind::Own => own::own(piece),
        Kind::Challenge => {
            challenge::challenge(&piece.id, Challenge::read(&piece.challenge).unwrap_or_default())
        }
        Kind::Comparison => comparison::comparison(piece),
        Kind::Traffic => traffic::traffic(piece),
        Kind::Recipes => recipes::recipes(piece),
        Kind::Cdn => cdn::console(piece),
        Kind::Headers => headers::reader(),
        Kind::Diagnosis => diagnosis::form(),
        Kind::Complaint => complaint::complaint(piece),
        Kind::Readiness => readiness::readiness(piece),
        Kind::Selector => selector::selector(),
        Kind::Http => http::console(),
        _ => ().into_any(),
    }
}

/// A button that takes something from the lab, where the page has one.
fn lab_button(label: &'static str, take: impl Takes<Run>) -> AnyView {
    let Some(_) = dom::by_id(super::lab_id()) else { return ().into_any() };
    button(label).on(move || take(Run::play(LAB.run().possible_only())))
}

/// A value from the other module, read again at each of its events.
fn following<T: PartialEq + Send + Sync + 'static>(event: &str, read: impl Reads<T>) -> Memo<T> {
    let changes = RwSignal::new(0_usize);
    bridge::on(event, move || changes.update(|count| *count += 1));
    Memo::new(move |_| {
        changes.track();
        read()
    })
}

/// Runs `act` at the start, and again whenever the value changes.
fn on_change<T: Send + Sync + 'static>(value: Memo<T>, act: impl Reads<()>) {
    effect(move || {
        // A memo that is only tracked is never computed, and so never changes.
        value.with(|_| ());
        act();
    });
}

fn marks() -> Sheet {
    Book::Marks.open(&bridge::call("marks", "")).unwrap_or_default()
}

fn mark(id: &str, mark: u64) {
    let mut marks = Sheet::default();
    marks.set(id, mark.into());
    bridge::call("addMarks", &Book::Marks.stored(&marks));
}
