//! What every live figure shares: the lesson, the reader's place and progress, and the controls.

mod button;
mod fields;
pub mod menu;
pub mod progress;
pub mod share;
mod status;
pub mod widgets;
pub mod writer;

use crate::host::shell::shell;
use crate::host::{dom, location};
use crate::lesson::address::Address;
use crate::lesson::progress::Progress;
use crate::lesson::{Kind, Lesson, Piece};
use crate::run::Run;
use crate::words::Words;
use leptos::prelude::*;
use std::sync::OnceLock;

pub struct Context {
    lesson: Lesson,
    /// An embed or a list has only some of the lesson's pieces.
    pub included: Vec<Included>,
    /// Nothing animates, and scenarios show all their steps.
    pub calm: RwSignal<bool>,
    /// The address that the reader last arrived at.
    place: RwSignal<Address>,
    progress: RwSignal<Progress>,
    pub open_in_lab: fn(Run),
}

#[derive(serde::Deserialize)]
pub struct Included {
    pub id: String,
    /// Whether it is on this page's main path.
    pub path: bool,
}

static CONTEXT: OnceLock<Context> = OnceLock::new();

pub fn start(lesson: Lesson, open_in_lab: fn(Run)) {
    CONTEXT.get_or_init(|| Context {
        lesson,
        included: serde_wasm_bindgen::from_value(shell().pieces()).unwrap_or_default(),
        calm: RwSignal::new(shell().is_calm()),
        place: RwSignal::new(location::current()),
        progress: RwSignal::default(),
        open_in_lab,
    });
    progress::refresh();
    dom::follow_reader();
    status::follow_acts();
}

pub fn context() -> &'static Context {
    CONTEXT.get().expect("figures are mounted after the start")
}

pub fn lesson() -> &'static Lesson {
    &context().lesson
}

pub fn words() -> &'static Words {
    &lesson().words
}

pub fn t(key: &str) -> &'static str {
    words().get(key)
}

/// The piece of this kind, unless homework or an embed has left it out.
pub fn on_page(kind: Kind) -> Option<&'static Piece> {
    lesson().piece_of(kind).filter(|piece| context().included.iter().any(|each| each.id == piece.id))
}

pub fn arrived() {
    status::count_act();
    context().place.set(location::current());
}

/// The address may have followed the reader's scrolling since they arrived. A new figure starts from the present one.
pub fn catch_up_with_address() {
    context().place.update_untracked(|place| *place = location::current());
}

/// Calls `follow` whenever the reader arrives at an address within this piece.
pub fn on_arrival(id: &'static str, follow: impl Fn(&Address) + Send + Sync + 'static) {
    widgets::effect(move || {
        let address = context().place.get();
        if address.piece == id {
            untrack(|| follow(&address));
        }
    });
}
