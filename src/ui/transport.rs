//! Back, next, play, scrub, and take over in the lab.

use super::stage::Shown;
use super::widgets::*;
use super::{app, lab_id, t, words};
use crate::host::{bridge, dom};
use crate::wire::scenario_json;
use leptos::prelude::*;
use std::sync::Arc;

pub struct Transport {
    shown: Live<Shown>,
    at: Live<usize>,
    last: usize,
    go: Handler<usize>,
    pace: i32,
    /// What Next does and is called, which need not be one step on.
    pub next: Live<()>,
    pub next_label: Live<String>,
    /// Playing stops while this holds.
    pub waiting: Live<bool>,
}

impl Transport {
    /// Positions run from 0 to `last`. `pace` is the milliseconds that playing rests on each.
    pub fn new(shown: Live<Shown>, at: Live<usize>, last: usize, go: Handler<usize>, pace: i32) -> Self {
        let (here, onward) = (at.clone(), go.clone());
        let next = Arc::new(move || onward(here() + 1));
        Self {
            shown,
            at,
            last,
            go,
            pace,
            next,
            next_label: Arc::new(|| t("stage.next").into()),
            waiting: Arc::new(|| false),
        }
    }

    pub fn view(self) -> AnyView {
        let Self { shown, at, last, go, pace, next, next_label, waiting } = self;
        let at = Memo::new(move |_| at());
        let (playing, is_waiting) = (RwSignal::new(false), waiting.clone());

        let step = next.clone();
        let stops = waiting.clone();
        effect(move || {
            if !playing.get() {
                return;
            }
            if at.get() == last || stops() || app().calm.get() {
                return playing.set(false);
            }
            let step = step.clone();
            let timer = dom::after(pace, move || step());
            on_cleanup(move || window().clear_timeout_with_handle(timer));
        });

        let (back, scrub, rewind, first_step) = (go.clone(), go.clone(), go, next.clone());
        let play =
            Button::labelled(move || t(if playing.get() { "stage.pause" } else { "stage.play" }).into());
        let play = play.class("play").on(move || {
            playing.set(!playing.get());
            match playing.get() {
                true if at.get() == last => rewind(0),
                true if !waiting() => first_step(),
                _ => {}
            }
        });
        let position =
            move || words().fill("stage.position", &[("step", &(at.get() + 1)), ("count", &(last + 1))]);
        let slider = view! {
            <input
                type="range"
                max=last.to_string()
                aria-label=t("stage.step")
                aria-valuetext=position
                prop:value=move || at.get().to_string()
                on:input=move |event| scrub(event_target_value(&event).parse().unwrap_or(0))
            />
        };
        varying(
            Arc::new(move || if is_waiting() { "transport waiting" } else { "transport" }),
            views![
                button(t("stage.back"))
                    .unless(move || (at.get() == 0).then(|| t("stage.at-start")))
                    .on(move || back(at.get() - 1)),
                Button::labelled(move || next_label())
                    .primary()
                    .unless(move || (at.get() == last).then(|| t("stage.at-end")))
                    .on(move || next()),
                play,
                group("scrub", views![slider, text("meta", position), take_over(shown)]),
            ],
        )
    }
}

/// A button that carries the moment on a stage into the lab, where the page has one.
pub fn take_over(shown: Live<Shown>) -> AnyView {
    let Some(_) = dom::by_id(lab_id()) else { return ().into_any() };
    button(t("stage.take-over")).class("link").on(move || {
        let Shown { run, rows, .. } = shown();
        dom::by_id(lab_id()).inspect(dom::reveal);
        bridge::call("openInLab", &scenario_json(&run.cut(rows.end)).to_string());
    })
}
