//! The learner's marks and notes, as a value that figures can follow. `progress.js` owns and stores them.

use super::{context, lesson, t};
use crate::host::shell::shell;
use crate::lesson::progress::Progress;
use crate::wire::Problem;
use leptos::prelude::*;

pub fn refresh() {
    context().progress.set(serde_wasm_bindgen::from_value(shell().progress()).unwrap_or_default());
}

pub fn marks(id: &str) -> u8 {
    context().progress.with(|progress| progress.mark(id))
}

pub fn has(id: &str, bits: u8) -> bool {
    marks(id) & bits != 0
}

pub fn mark(id: &str, bits: u8) {
    shell().mark(id, bits);
}

pub fn note(id: &str) -> String {
    context().progress.with(|progress| progress.note(id).into())
}

pub fn write(id: &str, text: &str) {
    shell().write_note(id, text);
}

/// Whether an option was tried, or a box was ticked.
pub fn is_chosen(id: &str, option: &str) -> bool {
    !note(&[id, "/", option].concat()).is_empty()
}

pub fn choose(id: &str, option: &str, chosen: bool) {
    write(&[id, "/", option].concat(), if chosen { "yes" } else { "" });
}

/// Why progress is not being saved, as a sentence.
pub fn trouble() -> Option<&'static str> {
    context().progress.track();
    shell().trouble().map(|name| t(&["saved.", &name].concat()))
}

pub fn export() -> String {
    context().progress.with(|progress| progress.export(&lesson().id))
}

/// Adds to what is here, so an import loses nothing.
pub fn import(text: &str) -> Result<(), Problem> {
    let imported = Progress::import(&lesson().id, text)?;
    shell().add_progress(&serde_wasm_bindgen::to_value(&imported).unwrap_or_default());
    Ok(())
}
