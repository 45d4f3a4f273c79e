//! The theme and motion toggles, and notices about the whole page.

use crate::host::{bridge, dom, storage};
use crate::ui::widgets::*;
use crate::ui::{REDUCED_MOTION, t};
use leptos::prelude::*;

const DARK: &str = "(prefers-color-scheme: dark)";

fn toggle(
    label: &'static str,
    option: &'static str,
    [off, on]: [&'static str; 2],
    query: &'static str,
) -> AnyView {
    let state = RwSignal::new(dom::wants(option, on, query));
    bridge::on("options", move || state.set(dom::wants(option, on, query)));
    if let Some(media) = dom::media(query) {
        dom::listen(&media, "change", |_| bridge::notify("options"));
    }
    button(label).class("toggle").pressed(move || state.get()).on(move || {
        let value = if state.get() { off } else { on };
        dom::set_option(option, value);
        storage::remember_option(option, value);
        bridge::notify("options");
    })
}

pub fn toggles() -> AnyView {
    let calm = toggle(t("settings.calm"), "motion", ["on", "off"], REDUCED_MOTION);
    group("buttons", vec![calm, toggle(t("settings.dark"), "theme", ["light", "dark"], DARK)])
}

pub fn notice(message: RwSignal<String>) -> AnyView {
    when(
        move || !message.get().is_empty(),
        move || {
            let dismiss = button(t("settings.dismiss")).on(move || message.set(String::new()));
            view! { <div role="alert">{group("notice", vec![text("", move || message.get()), dismiss])}</div> }
                .into_any()
        },
    )
}
