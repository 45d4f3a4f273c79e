//! The address bar and its history.

use super::bridge;
use crate::lesson::address::Address;
use leptos::prelude::{untrack, window};
use wasm_bindgen::JsValue;

pub fn current() -> Address {
    Address::parse(&window().location().hash().unwrap_or_default())
}

/// Only following a link is a step that Back undoes.
pub fn record(address: &Address) {
    let Ok(history) = window().history() else { return };
    _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address.fragment()));
    bridge::notify("place");
}

/// This page at that address, without this reader's options.
pub fn link(address: &Address) -> String {
    let href = window().location().href().unwrap_or_default();
    [href.split(['?', '#']).next().unwrap_or_default(), &address.fragment()].concat()
}

/// Tells the Embed dialog what a piece holds: an address, or None for work that is too long for one.
pub fn offer_to_embed(piece: &str, address: impl Fn() -> Option<Address> + 'static) {
    bridge::offer(&["fragmentOf:", piece].concat(), move |_| match untrack(&address) {
        Some(address) if address.detail.is_empty() => String::new(),
        Some(address) => address.fragment(),
        None => "too-long".into(),
    });
}
