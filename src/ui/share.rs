//! Getting text out of the page.

use super::t;
use super::widgets::*;
use crate::host::files;
use crate::lesson::address::Address;
use leptos::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

thread_local! {
    static ADDRESSES: RefCell<HashMap<&'static str, Live<Option<Address>>>> = RefCell::default();
}

/// Tells the Share menu what a mounted piece holds: an address, or None for work that is too long for one.
pub fn offer_address(piece: &'static str, address: impl Reads<Option<Address>>) {
    ADDRESSES.with_borrow_mut(|addresses| addresses.insert(piece, Arc::new(address)));
    on_cleanup(move || _ = ADDRESSES.with_borrow_mut(|addresses| addresses.remove(piece)));
}

/// It is empty for a piece that holds no work.
pub fn fragment_of(piece: &str) -> Option<String> {
    let Some(address) = ADDRESSES.with_borrow(|addresses| addresses.get(piece).cloned()) else {
        return Some(String::new());
    };
    untrack(|| address())
        .map(|address| if address.detail.is_empty() { String::new() } else { address.fragment() })
}

pub fn copy(label: &'static str, status: Status, content: Live<String>) -> AnyView {
    button(label).on(move || {
        files::copy(&content(), move |worked| {
            status.say(t(if worked { "share.copied" } else { "share.copy-failed" }))
        });
    })
}

pub fn copy_or_download(file_name: &'static str, json: impl Reads<String>) -> AnyView {
    fn boxed(file_name: &'static str, json: Live<String>) -> AnyView {
        let status = Status::default();
        let copy = copy(t("share.copy"), status, json.clone());
        let download = button(t("share.download")).on(move || files::download(file_name, json().as_bytes()));
        group("buttons", vec![copy, download, status.view()])
    }
    boxed(file_name, Arc::new(json))
}

/// Text to copy by hand as well as by button, since a frame may have no clipboard.
pub fn copyable(label: &'static str, copy_label: &'static str, content: Live<String>) -> AnyView {
    let (status, shown) = (Status::default(), content.clone());
    let field = input(label, Entry::ReadOnly, move || shown(), |_| {});
    group("copyable", vec![field, copy(copy_label, status, content), status.view()])
}
