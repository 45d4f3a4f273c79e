//! Work in hand, which outlives its figure, a reload and a change of language, but not the tab. `drafts.js` stores it.

use super::shell::shell;
use crate::wire::parse;
use leptos::prelude::*;
use serde_json::Value;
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

pub fn keep_text(name: &str, signal: RwSignal<String>) {
    if let Value::String(earlier) = keep(name, move || signal.get().into()) {
        signal.set(earlier);
    }
}

/// Keeps a choice from a list, by its place there.
pub fn keep_number(name: &str, signal: RwSignal<usize>) {
    if let Some(earlier) = keep(name, move || signal.get().into()).as_u64() {
        signal.set(earlier as usize);
    }
}

pub fn collect() {
    DRAFTS.with_borrow_mut(|drafts| {
        drafts.retain(|draft| !draft.alive.is_disposed());
        drafts.iter().for_each(|draft| shell().set_draft(&draft.name, &untrack(&draft.read).to_string()));
    });
}
