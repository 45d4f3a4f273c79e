//! Turns a chosen file's bytes into text. The library's tables are large, so it is a wasm module of its own.

use wasm_bindgen::prelude::*;

/// Throws the code of its problem.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    cache_lesson::wire::decode(bytes).map_err(|problem| problem.code)
}

fn main() {}
