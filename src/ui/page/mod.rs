//! The module that loads first: scenarios, questions and the learner's progress.

mod guided;
mod question;
mod review;
mod saved;
mod settings;

use super::widgets::*;
use super::{app, error, lesson, mount, t, words};
use crate::evidence::{self, diagnosis::diagnose_text, diagnosis::refuse_rounded};
use crate::host::api::{json_text, plain};
use crate::host::{bridge, dom};
use crate::lesson::{Kind, Piece};
use crate::wire::{Problem, Report, clip, parse, play_text};
use js_sys::Error;
use leptos::prelude::*;
use std::sync::LazyLock;
use wasm_bindgen::JsValue;

/// A message about the whole page. It and the two below are first used in `start`, where no figure owns them.
static NOTICE: LazyLock<RwSignal<String>> = LazyLock::new(RwSignal::default);
static LOST: LazyLock<RwSignal<String>> = LazyLock::new(RwSignal::default);
static SAVED: LazyLock<saved::Saved> = LazyLock::new(saved::Saved::default);

pub fn start(lesson: &str, target: web_sys::EventTarget) {
    super::begin(lesson, target);
    LazyLock::force(&NOTICE);
    LazyLock::force(&LOST);
    SAVED.open();

    mount(dom::by_id("settings").inspect(super::empty_slot), Box::new(settings::toggles));
    mount(
        dom::by_id("notices"),
        Box::new(|| {
            effect(review::mark_progress);
            effect(|| arrive(&app().place.get().piece));
            group("", vec![settings::notice(*NOTICE), settings::notice(*LOST)])
        }),
    );
    mount_slots();
    bridge::on("shown", mount_slots);
    bridge::offer("complete", |rest| {
        super::complete(&rest);
        untrack(review::mark_progress);
        mount_slots();
        String::new()
    });
}

fn mount_slots() {
    super::mount_open_slots(
        if app().whole.get().is_some() { ":not([data-tool])" } else { ":not([data-later])" },
        figure,
    );
}

fn figure(piece: &'static Piece, _tool: &str) -> AnyView {
    match piece.kind {
        Kind::Scenario => guided::guided(piece),
        Kind::Choice => question::choice(piece),
        Kind::Open => question::open(piece),

        Kind::Summary => review::summary(),
        Kind::Notes => review::notes(piece),
        Kind::Checklist => button(t("review.print")).on(|| dom::print_only(&piece.id)),
        _ => ().into_any(),
    }
}

/// A notice about one address goes at the next.
fn arrive(id: &str) {
    let notice = |id| words().problem(&Problem::new("link-place").with("value", clip(id)));
    // The one file may be showing its other page.
    let is_lost = !id.is_empty() && dom::by_id(id).is_none() && dom::by_id("lesson-data").is_some();
    LOST.set(if is_lost { notice(id) } else { String::new() });
}

pub fn play(scenario: &JsValue) -> Result<JsValue, Error> {
    let run = json_text(scenario).and_then(|text| play_text(&text)).map_err(error)?;
    Ok(plain(&Report::in_memory(&run).map_err(error)?))
}

/// A scenario as text that the checker's module is sure to accept.
pub fn playable(scenario: &JsValue) -> Result<String, Error> {
    json_text(scenario).and_then(|text| play_text(&text).map(|_| text)).map_err(error)
}

pub fn artifact() -> JsValue {
    plain(&evidence::artifact::document(&lesson().findings()))
}

pub fn diagnose(facts: &JsValue) -> Result<JsValue, Error> {
    let diagnosis = json_text(facts).and_then(|text| {
        refuse_rounded(&parse(&text)?)?;
        diagnose_text(&text, &|group, name| words().of(group, name).into())
    });
    Ok(plain(&diagnosis.map_err(error)?))
}
