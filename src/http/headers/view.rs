//! The box for a response's headers.

use super::EXAMPLE;
use super::figure::reading;
use crate::host::{dom, drafts};
use crate::http::headers;
use crate::lesson::Kind;
use crate::ui::widgets::*;
use crate::ui::{on_page, t, words};
use leptos::prelude::*;
use maud::html;
use std::sync::LazyLock;

/// None until somebody pastes, here or in the diagnosis.
static PASTED: LazyLock<ArcRwSignal<Option<String>>> = LazyLock::new(ArcRwSignal::default);

/// A link to the reader, where the page has one. It takes this text along.
pub fn link(text: impl Reads<String>) -> AnyView {
    let Some(piece) = on_page(Kind::Headers) else { return ().into_any() };
    let link = || html! { p { a href={ "#" (piece.id) } data-pick="" { (t("headers.open")) } } };
    picker("", link, move |_| {
        if headers::read(&text()).is_ok() {
            PASTED.set(Some(text()));
        }
    })
}

pub fn reader() -> AnyView {
    let text = || PASTED.get().unwrap_or_else(|| EXAMPLE.into());
    let read = Memo::new(move |_| headers::read(&text()));
    let earlier = drafts::keep("headers", move || {
        PASTED.get().and(read.get().ok()).map(|response| response.without_secrets()).into()
    });
    if PASTED.with_untracked(Option::is_none) {
        PASTED.set(earlier.as_str().map(String::from));
    }
    let result = move || match read.get() {
        Ok(response) => reading(words(), &response),
        Err(_) if text().trim().is_empty() => html! { p.meta { (t("headers.waiting")) } },
        Err(problem) => html! { p.status { (words().problem(&problem)) } },
    };
    let drawn = Memo::new(move |_| result().0);
    Effect::watch(
        move || drawn.get(),
        |markup, _, _| dom::announce_markup(&maud::PreEscaped(markup.clone())),
        false,
    );
    let clear = button(t("diagnosis.clear")).on(|| {
        PASTED.set(Some(String::new()));
        dom::focus_nearby(".pasting textarea");
    });
    let form = vec![
        refusing_long_pastes(
            headers::MOST_BYTES,
            "headers.too-large",
            input(t("headers.box"), Entry::Lines, text, |text| PASTED.set(Some(text))),
        ),
        group("buttons quiet", vec![clear]),
        note("meta", t("headers.stays")),
    ];
    group(
        "card",
        vec![group(
            "pair",
            vec![group("pasting editor", form), figure("", move || maud::PreEscaped(drawn.get()))],
        )],
    )
}
