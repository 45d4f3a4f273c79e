//! The wasm module that loads first. `boot.js` is the only caller of these.

use cache_lesson::ui::page;
use js_sys::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(lesson: &str, bridge: web_sys::EventTarget) {
    page::start(lesson, bridge);
}

#[wasm_bindgen]
pub fn play(scenario: &JsValue) -> Result<JsValue, Error> {
    page::play(scenario)
}

#[wasm_bindgen]
pub fn playable(scenario: &JsValue) -> Result<String, Error> {
    page::playable(scenario)
}

#[wasm_bindgen]
pub fn artifact() -> JsValue {
    page::artifact()
}

#[wasm_bindgen]
pub fn diagnose(facts: &JsValue) -> Result<JsValue, Error> {
    page::diagnose(facts)
}

#[wasm_bindgen]
pub fn release() -> String {
    cache_lesson::RELEASE.into()
}

fn main() {}
