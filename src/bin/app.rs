//! The Leptos app. `www/script/app.js` is the only caller of these functions, and declares their types.

use cache_lesson::host::{drafts, shell::Shell, shell::shell};
use cache_lesson::{app, ui, wire::parse, words::Words};
use js_sys::Error;
use leptos::prelude::Set;
use wasm_bindgen::prelude::*;

/// Freeing it unmounts the figure.
#[wasm_bindgen]
pub struct Figure {
    _mounted: Box<dyn std::any::Any>,
}

#[wasm_bindgen]
pub fn start(lesson: JsValue, host: Shell) -> Result<(), JsValue> {
    app::start(lesson, host)
}

#[wasm_bindgen]
pub fn mount(slot: web_sys::HtmlElement, piece: &str, tool: &str, words: &str) -> Figure {
    ui::words().extend(Words::new(parse(words).unwrap_or_default()));
    Figure { _mounted: app::mount(slot, piece, tool) }
}

#[wasm_bindgen]
pub fn arrived() {
    ui::arrived();
}

#[wasm_bindgen(js_name = progressChanged)]
pub fn progress_changed() {
    ui::progress::refresh();
}

#[wasm_bindgen(js_name = optionsChanged)]
pub fn options_changed() {
    ui::context().calm.set(shell().is_calm());
}

#[wasm_bindgen(js_name = collectDrafts)]
pub fn collect_drafts() {
    drafts::collect();
}

#[wasm_bindgen(js_name = fragmentToShare)]
pub fn fragment_to_share(piece: &str) -> Option<String> {
    ui::share::fragment_of(piece)
}

#[wasm_bindgen(js_name = searchRequest)]
pub fn search_request(scenario: &JsValue) -> Result<JsValue, Error> {
    app::search_request(scenario)
}

#[wasm_bindgen]
pub fn play(scenario: &JsValue) -> Result<JsValue, Error> {
    app::play(scenario)
}

#[wasm_bindgen]
pub fn artifact() -> JsValue {
    app::artifact()
}

#[wasm_bindgen]
pub fn diagnose(facts: &JsValue) -> Result<JsValue, Error> {
    app::diagnose(facts)
}

#[wasm_bindgen]
pub fn headers(text: &JsValue) -> Result<JsValue, Error> {
    app::headers(text)
}

#[wasm_bindgen]
pub fn release() -> String {
    cache_lesson::RELEASE.into()
}

fn main() {}
