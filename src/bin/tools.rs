//! The wasm module that loads on demand. `boot.js` is the only caller of these.

use cache_lesson::ui::tools;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(lesson: &str, rest: &str, bridge: web_sys::EventTarget) {
    tools::start(lesson, rest, bridge);
}

#[wasm_bindgen]
pub fn headers(text: &JsValue) -> Result<JsValue, js_sys::Error> {
    tools::headers::report(text)
}

fn main() {}
