//! A teacher's own challenge, from a link or a file.

use super::challenge;
use crate::challenge::figure::{own_text, own_title};
use crate::host::shell::shell;
use crate::host::{dom, drafts, location};
use crate::lesson::Challenge;
use crate::lesson::{Piece, address::Address};

use crate::ui::widgets::*;
use crate::ui::{on_arrival, share, t, words};
use crate::wire::{Document, Problem};
use leptos::prelude::*;
use maud::html;
use serde_json::Value;
use std::sync::Arc;

pub fn own(piece: &'static Piece) -> AnyView {
    let (status, opened) = (Status::default(), RwSignal::new((0, None::<Challenge>)));
    let show = move |read: Challenge| {
        if opened.with_untracked(|opened| opened.1.as_ref() != Some(&read)) {
            mark_opened(piece, &read);
            opened.update(|opened| *opened = (opened.0 + 1, Some(read)));
        }
    };
    let address = move || match opened.get().1 {
        Some(own) => Address::carrying(&piece.id, &own.json()),
        None => Some(Address::default()),
    };
    let open = move |json: Result<Value, Problem>| match json
        .and_then(|json| Challenge::solvable(&json, words().samples()))
    {
        Ok(read) => {
            status.clear();
            dom::announce(own_title(words(), &read));
            show(read);
            location::record(&untrack(address).unwrap_or(Address::new(&piece.id, "")));
        }
        Err(problem) => status.fail(&problem),
    };
    let earlier = drafts::keep(&piece.id, move || opened.get().1.map(|own| own.json()).into());
    _ = Challenge::read(&earlier).map(show);
    share::offer_address(&piece.id, address);
    on_arrival(&piece.id, move |address| {
        if !address.detail.is_empty() {
            open(address.data());
        }
    });
    let view = move |_| {
        let Some(own) = opened.get().1 else { return ().into_any() };
        let brief = html! { h3 dir="auto" { (own_title(words(), &own)) } div.prose { (own_text(&own)) } };
        group("own", vec![fixed("", brief), challenge(&own.own_id(), own)])
    };
    let file = file_input(
        t("own.file"),
        Arc::new(move |text| open(text.and_then(|text| Document::Challenge.parse(&text)))),
    );
    group(
        "",
        vec![
            status.view(),
            swap(move || opened.with(|opened| opened.0), view),
            group("card own-file", vec![file]),
        ],
    )
}

fn mark_opened(piece: &Piece, own: &Challenge) {
    if let Some(element) = dom::by_id(&piece.id) {
        _ = element.set_attribute("data-opened", "");
    }
    shell().count_as_task(&piece.id, &own.own_id());
}
