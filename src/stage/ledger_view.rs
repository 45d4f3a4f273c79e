//! The live ledger, which shows one page of a run's rows.

use super::ledger::{Ledger, head};
use super::view::Shown;
use crate::host::dom;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;

/// A ledger that is off screen waits this long after an action, so that the picture is drawn first.
const WAIT_MILLISECONDS: i32 = 150;

pub fn ledger_panel(shown: Live<Shown>, pick: Handler<usize>) -> AnyView {
    let (drawn, is_on_screen) = (RwSignal::new(shown()), RwSignal::new(true));
    // Turning a page leaves the run where it is. The page follows the run again as soon as that moves.
    let page_at = RwSignal::new(None);
    Effect::new(move |waiting: Option<Option<i32>>| {
        waiting.flatten().inspect(|timer| window().clear_timeout_with_handle(*timer));
        let latest = shown();
        let draw = move || _ = (drawn.try_set(latest), page_at.try_set(None));
        if is_on_screen.get_untracked() {
            draw();
            return None;
        }
        Some(dom::after(WAIT_MILLISECONDS, draw))
    });
    let page = Page { shown: drawn, at: page_at };
    let choose = move |event: web_sys::MouseEvent| match dom::picked(&event).map(|name| (name.parse(), name))
    {
        Some((Ok(row), _)) => pick(row),
        Some((Err(_), name)) => page_at.set(Some(page.read(|ledger| ledger.turned(name == "later")))),
        None => {}
    };
    let table = view! {
        <table class="ledger" aria-label=t("stage.ledger") hidden=move || page.read(|ledger| ledger.is_empty())>
            <thead inner_html=head(words()).0></thead>
            <tbody>{keyed("tr", move || page.read(|ledger| ledger.rows()))}</tbody>
        </table>
    };
    let foot = figure("", move || page.read(|ledger| ledger.foot()));
    watched("panel", is_on_screen, views![view! { <div on:click=choose>{table}{foot}</div> }])
}

#[derive(Clone, Copy)]
struct Page {
    shown: RwSignal<Shown>,
    at: RwSignal<Option<usize>>,
}

impl Page {
    fn read<T>(self, read: impl FnOnce(Ledger) -> T) -> T {
        let Shown { run, rows, total, .. } = self.shown.get();
        read(Ledger { words: words(), run: &run, total, chosen: Some(rows.end), page_at: self.at.get() })
    }
}
