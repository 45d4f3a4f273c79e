//! Work in hand, which outlives a reload or a change of language but not the tab. `drafts.js` stores it.

use super::bridge;
use crate::wire::parse;
use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::prelude::*;

/// Returns the draft that an earlier page left, or null. `read` is asked for it when this page is left.
pub fn keep(name: &str, read: impl Fn() -> Value + 'static) -> Value {
    fn boxed(name: &str, read: Box<dyn Fn() -> Value>) -> Value {
        // A figure that has been replaced has no signals left to read.
        let alive = StoredValue::new(());
        let text = move || alive.try_get_value().map(|()| untrack(&read).to_string());
        let reader = Closure::<dyn Fn() -> Option<String>>::new(text).into_js_value();
        parse(&bridge::call_with("draft", &name.into(), &reader)).unwrap_or_default()
    }
    boxed(name, Box::new(read))
}

pub fn keep_text(name: &str, signal: RwSignal<String>) {
    if let Value::String(earlier) = keep(name, move || signal.get().into()) {
        signal.set(earlier);
    }
}
