//! The lab's run as a link or a file, and back.

use super::Lab;
use crate::host::location;
use crate::stage::view::exported;
use crate::ui::widgets::*;
use crate::ui::{share, t};
use crate::wire::{MAX_BYTES, Problem, play_text};
use leptos::prelude::*;
use std::sync::Arc;

pub fn panel(lab: Lab) -> AnyView {
    let (status, pasted) = (Status::default(), RwSignal::new(String::new()));
    let load = move |text: Result<String, Problem>| match text.and_then(|text| play_text(&text)) {
        Ok(run) => {
            lab.load(run);
            status.say(t("lab.opened"));
        }
        Err(problem) => status.fail(&problem),
    };
    let link = swap(
        move || usize::from(lab.address.get().is_some()),
        move |fits| match fits {
            0 => note("meta", t("share.too-long")),
            _ => {
                let link =
                    move || lab.address.get().map(|address| location::link(&address)).unwrap_or_default();
                share::copyable(t("share.link"), t("share.copy-link"), Arc::new(link))
            }
        },
    );
    group(
        "stack",
        vec![
            link,
            share::copy_or_download("cache-run.json", move || exported(&lab.run())),
            file_input(t("share.file"), Arc::new(load)),
            refusing_long_pastes(MAX_BYTES, "too-large", bound(t("share.paste"), Entry::Lines, pasted)),
            group("buttons", vec![button(t("share.load")).on(move || load(Ok(pasted.get())))]),
            status.view(),
        ],
    )
}
