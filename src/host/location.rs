//! The address, which `router.js` owns.

use super::shell::shell;
use crate::lesson::address::Address;
use leptos::prelude::window;

pub fn current() -> Address {
    Address::parse(&window().location().hash().unwrap_or_default())
}

/// Only following a link is a step that Back undoes.
pub fn record(address: &Address) {
    shell().record(&address.fragment());
}

/// This page at that address, without this reader's options.
pub fn link(address: &Address) -> String {
    let href = window().location().href().unwrap_or_default();
    [href.split(['?', '#']).next().unwrap_or_default(), &address.fragment()].concat()
}
