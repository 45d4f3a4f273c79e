//! Work in hand, which outlives its figure, a reload and a change of language, but not the tab. `drafts.js` stores it.

use super::{api::plain, shell::shell};
use crate::wire::parse;
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::cell::RefCell;

struct Draft {
    name: String,
    read: Box<dyn Fn() -> Value>,
    /// It is disposed with the figure, which then has no signals left to read.
    alive: StoredValue<()>,
}

thread_local! {
    static DRAFTS: RefCell<Vec<Draft>> = const { RefCell::new(Vec::new()) };
}

/// Returns the draft that was left earlier, or null. `read` is asked for it when the chapter or the page is left.
pub fn keep(name: &str, read: impl Fn() -> Value + 'static) -> Value {
    DRAFTS.with_borrow_mut(|drafts| {
        drafts.push(Draft { name: name.into(), read: Box::new(read), alive: StoredValue::new(()) })
    });
    shell().draft(name).and_then(|json| parse(&json).ok()).unwrap_or_default()
}

pub fn keep_signal<T: Serialize + DeserializeOwned + Send + Sync + 'static>(name: &str, signal: RwSignal<T>) {
    let earlier = keep(name, move || signal.with(|value| json!(value)));
    _ = serde_wasm_bindgen::from_value(plain(&earlier)).map(|earlier| signal.set(earlier));
}

/// The strings of a list in a draft.
pub fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub fn collect() {
    DRAFTS.with_borrow_mut(|drafts| {
        drafts.retain(|draft| !draft.alive.is_disposed());
        drafts.iter().for_each(|draft| shell().set_draft(&draft.name, &untrack(&draft.read).to_string()));
    });
}
