//! Back, Next and the slider.

use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;

pub struct Transport {
    /// Positions run from 0 to `last`.
    pub at: Live<usize>,
    pub last: usize,
    pub back: AnyView,
    pub next: AnyView,
    /// It may stop short of where it is sent.
    pub scrub: Handler<usize>,
}

impl Transport {
    pub fn view(self) -> AnyView {
        let Self { at, last, back, next, scrub } = self;
        let (held, spoken, shown) = (at.clone(), at.clone(), at.clone());
        let position =
            move |at: usize| words().fill("stage.position", &[("step", &(at + 1)), ("count", &(last + 1))]);
        let slide = move |event| {
            scrub(event_target_value(&event).parse().unwrap_or(0));
            event_target::<web_sys::HtmlInputElement>(&event).set_value(&held().to_string());
        };
        let slider = view! {
            <input
                type="range"
                max=last.to_string()
                aria-label=t("stage.step")
                aria-valuetext=move || position(spoken())
                prop:value=move || at().to_string()
                on:input=slide
            />
        };
        group(
            "transport",
            views![back, next, group("scrub", views![slider, text("meta", move || position(shown()))])],
        )
    }
}
