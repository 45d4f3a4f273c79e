//! The live figures. Each is a Leptos view mounted into a slot that the build left in the prose.
//!
//! `page`, `tools` and `teacher` are separate wasm modules. The files beside them are compiled into each.

mod menu;
pub mod page;
mod share;
mod stage;
pub mod teacher;
pub mod tools;
mod transport;
mod widgets;

use crate::host::{bridge, dom, location};
use crate::lesson::address::Address;
use crate::lesson::{Kind, Lesson, Piece, Words};
use crate::wire::{Problem, parse};
use leptos::prelude::*;
use std::sync::OnceLock;
use web_sys::{EventTarget, HtmlElement};

const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";

/// What every figure shares.
struct App {
    /// What came in the page, which serves the opening figure.
    first: Lesson,
    whole: OnceLock<Lesson>,
    /// Nothing animates, and scenarios show all their steps.
    calm: RwSignal<bool>,
    /// The address that the reader last arrived at.
    place: RwSignal<Address>,
}

static APP: OnceLock<App> = OnceLock::new();

fn app() -> &'static App {
    APP.get().expect("figures are mounted after start")
}

fn lesson() -> &'static Lesson {
    app().whole.get().unwrap_or(&app().first)
}

/// Takes in the rest of the lesson, which is downloaded after the page has started.
fn complete(rest: &str) {
    let mut whole = Lesson::from_json(parse(rest).unwrap_or_default());
    whole.words.0.extend(app().first.words.0.clone());
    _ = app().whole.set(whole);
}

fn words() -> &'static Words {
    &lesson().words
}

fn t(key: &str) -> &'static str {
    words().get(key)
}

/// Homework may have no lab, and an embed may have cut it from the page.
fn lab_id() -> &'static str {
    lesson().piece_of(Kind::Lab).map_or("", |piece| &piece.id)
}

fn error(problem: Problem) -> js_sys::Error {
    js_sys::Error::new(&words().problem(&problem))
}

fn begin(lesson: &str, target: EventTarget) {
    std::panic::set_hook(Box::new(|_| {
        if let Some(notice) = dom::by_id("crashed") {
            notice.set_hidden(false);
        }
    }));
    bridge::connect(target);
    dom::follow_reader();
    let wants_calm = || dom::wants("motion", "off", REDUCED_MOTION);
    APP.get_or_init(|| App {
        first: Lesson::from_json(parse(lesson).unwrap_or_default()),
        whole: OnceLock::new(),
        calm: RwSignal::new(wants_calm()),
        place: RwSignal::new(location::current()),
    });
    bridge::on("options", move || app().calm.set(wants_calm()));
    bridge::on("arrived", || app().place.set(location::current()));
    widgets::Status::follow_acts();
}

fn mount(parent: Option<HtmlElement>, view: Box<dyn FnOnce() -> AnyView>) {
    if let Some(parent) = parent {
        leptos::mount::mount_to(parent, view).forget();
    }
}

fn empty_slot(slot: &HtmlElement) {
    _ = slot.set_attribute("data-live", "");
    slot.set_text_content(None);
}

/// Fills the empty slots that match `filter`. A piece that is folded, or in another chapter, costs nothing.
fn mount_open_slots(filter: &str, figure: fn(&'static Piece, &str) -> AnyView) {
    for slot in dom::all(&[".open > :is(section, [open]):not([hidden]) :is(.piece > *, [open] > *)[data-slot]:not([data-live])", filter].concat()) {
        let Some(piece) = slot.get_attribute("data-slot").and_then(|id| lesson().piece(&id)) else {
            continue;
        };
        // The place in the address may have followed the reader's scrolling since they arrived.
        app().place.update_untracked(|place| *place = location::current());
        empty_slot(&slot);
        let tool = slot.get_attribute("data-tool").unwrap_or_default();
        mount(Some(slot), Box::new(move || figure(piece, &tool)));
    }
}

/// Calls `follow` whenever the reader arrives at an address within this piece.
fn on_arrival(piece: &'static Piece, follow: impl Fn(&Address) + Send + Sync + 'static) {
    widgets::effect(move || {
        let address = app().place.get();
        if address.piece == piece.id {
            untrack(|| follow(&address));
        }
    });
}
