//! The one stage: picture, narration, code, ledger and JSON.

use super::code::{Extent, code};
use super::ledger_view::ledger_panel;
use super::transport::Transport;
use crate::host::{dom, files};
use crate::lesson::Kind;
use crate::markup::listing;
use crate::model::Policy;
use crate::picture::{Framing, Scene, caption, draw::Drawing, view::picture};
use crate::run::Run;
use crate::ui::widgets::*;
use crate::ui::{context, on_page, share, t, words};
use crate::wire::{Report, scenario_json};
use crate::words::narrate;
use leptos::prelude::*;
use maud::{Markup, html};
use std::ops::Range;
use std::sync::Arc;

/// What a stage shows. Everything on it is derived from this.
#[derive(Clone)]
pub struct Shown {
    pub run: Arc<Run>,
    /// The rows that have just happened.
    pub rows: Range<usize>,
    /// How much of the ledger may be seen without giving the ending away.
    pub total: usize,
    /// The policy that this run is being compared with.
    pub before: Option<Policy>,
}

impl Shown {
    pub fn at_row(run: Arc<Run>, rows: usize) -> Self {
        Self { rows: rows.saturating_sub(1)..rows, total: run.rows.len(), before: None, run }
    }

    /// At the end of a run, with all of its last action as what has just happened.
    pub fn at_end(run: Arc<Run>) -> Self {
        let last_action = run.rows.last().map_or(0, |row| row.action);
        let start = run.rows.partition_point(|row| row.action < last_action);
        Self { rows: start..run.rows.len(), total: run.rows.len(), before: None, run }
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(words(), &self.run, self.rows.clone())
    }

    pub fn announce(&self) {
        dom::announce(&narrate::announcement(words(), &self.run, self.rows.end, self.rows.len() > 1));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// No code beside the narration.
    Plain,
    Story,
    Challenge,
    /// A line of code for every switch, and the ledger open.
    Lab,
}

const PANELS: [&str; 3] = ["code", "ledger", "json"];

/// `middle` holds the narration and the controls. `pick` is given the ledger row that the reader chose.
pub fn stage(
    shown: Live<Shown>,
    detail: Detail,
    framing: Framing,
    middle: Vec<AnyView>,
    pick: Handler<usize>,
) -> AnyView {
    let pictured = shown.clone();
    let draw = move |most: usize| {
        Drawing::of(&pictured().scene().trace(Framing { visible: most.min(framing.visible), ..framing }))
    };
    let mut parts = vec![picture(Box::new(draw)), group("middle", middle)];
    if detail == Detail::Story {
        let shown = shown.clone();
        parts.push(figure("beside", move || code_of(&shown(), detail)));
    }
    let open = RwSignal::new(if detail == Detail::Lab { 1 } else { PANELS.len() });
    let tab = |(index, name): (usize, &&'static str)| {
        let (name, is_open) = (*name, move || open.get() == index);
        let tab = button(words().of("stage", name))
            .class(if name == "code" { "code-tab" } else { "" })
            .pressed(is_open);
        tab.on(move || open.set(if is_open() { PANELS.len() } else { index }))
    };
    let onward = (detail != Detail::Lab).then(|| take_over(shown.clone()));
    parts.push(group("tabs", PANELS.iter().enumerate().map(tab).chain(onward).collect()));
    parts.push(swap(move || open.get(), move |index| panel(index, shown.clone(), detail, pick.clone())));
    let class = match detail {
        Detail::Plain => "stage",
        Detail::Story => "stage with-code",
        Detail::Challenge => "stage game",
        Detail::Lab => "stage bench",
    };
    group(class, parts)
}

/// A button that carries the moment on a stage into the lab, where the page has one.
pub fn take_over(shown: Live<Shown>) -> AnyView {
    let Some(_) = on_page(Kind::Lab) else { return ().into_any() };
    button(t("stage.take-over")).class("link").on(move || {
        let Shown { run, rows, .. } = shown();
        (context().open_in_lab)(Run::play(run.cut(rows.end)));
    })
}

fn code_of(shown: &Shown, detail: Detail) -> Markup {
    let extent = match detail {
        Detail::Plain | Detail::Story => Extent::Played,
        Detail::Challenge => Extent::Allowed,
        Detail::Lab => Extent::Everything,
    };
    code(&shown.scene(), extent, shown.before)
}

fn panel(index: usize, shown: Live<Shown>, detail: Detail, pick: Handler<usize>) -> AnyView {
    match PANELS.get(index).copied() {
        Some("code") => figure("panel code-panel", move || code_of(&shown(), detail)),
        Some("ledger") => ledger_panel(shown, pick),
        Some(_) => json_panel(shown),
        None => ().into_any(),
    }
}

/// A scenario that the command plays to the same result.
pub fn exported(run: &Run) -> String {
    format!("{:#}\n", scenario_json(&run.possible_only()))
}

fn json_panel(shown: Live<Shown>) -> AnyView {
    const MOST_BYTES: usize = 20_000;
    let so_far = move || {
        let Shown { run, rows, .. } = shown();
        Run::play(Run::play(run.cut(rows.end)).possible_only())
    };
    let (for_export, for_result, status) = (so_far.clone(), so_far.clone(), Status::default());
    let download_result = move || match Report::in_memory(&for_result()) {
        Ok(report) => {
            files::download("cache-result.json", &serde_json::to_vec_pretty(&report).unwrap_or_default())
        }
        Err(problem) => status.fail(&problem),
    };
    let artifact = on_page(Kind::Artifact);
    let to_artifact = html! { @if let Some(piece) = artifact { p.meta { a href={ "#" (piece.id) } { (t("stage.to-artifact")) } } } };
    let listings = move || {
        let run = so_far();
        // The writer stops when the buffer is full, so a long run costs no more than a short one.
        let mut buffer = vec![0; MOST_BYTES];
        let mut rest = &mut buffer[..];
        let complete = serde_json::to_writer_pretty(&mut rest, &Report::of(&run)).is_ok();
        let length = MOST_BYTES - rest.len();
        let whole = exported(&run);
        let scenario: String = whole.chars().take(MOST_BYTES).collect();
        html! {
            div.pair {
                @for (name, json) in [("stage.scenario", &*scenario), ("stage.result", &String::from_utf8_lossy(&buffer[..length]))] {
                    div { p.name { (t(name)) } (listing(t(name), json)) }
                }
            }
            @if !complete || scenario.len() < whole.len() { p.meta { (t("stage.json-cut")) } }
        }
    };
    group(
        "panel",
        vec![
            figure("", listings),
            fixed("", to_artifact),
            share::copy_or_download("cache-run.json", move || exported(&for_export())),
            group("buttons", vec![button(t("stage.download-result")).on(download_result), status.view()]),
        ],
    )
}

/// A finished run that the reader walks through row by row.
pub fn viewer(run: Run, rows: usize, before: Option<Policy>) -> AnyView {
    let framing = Framing::around(&Scene::new(words(), &run, 0..run.rows.len()), 0);
    let (last, run) = (run.rows.len(), Arc::new(run));
    let at = RwSignal::new(rows.min(last));
    let shown: Live<Shown> = Arc::new(move || Shown { before, ..Shown::at_row(run.clone(), at.get()) });
    let (narrated, announced) = (shown.clone(), shown.clone());
    let go: Handler<usize> = Arc::new(move |rows| {
        at.set(rows);
        announced().announce();
    });
    let step = |name, end: usize, why, go: Handler<usize>| {
        let (is_next, control) = (end > 0, button(t(name)).unless(move || (at.get() == end).then(|| t(why))));
        control
            .primary_while(move || is_next)
            .on(move || go(if is_next { at.get() + 1 } else { at.get() - 1 }))
    };
    let transport = Transport {
        at: Arc::new(move || at.get()),
        last,
        back: step("stage.back", 0, "stage.at-start", go.clone()),
        next: step("stage.next", last, "stage.at-end", go.clone()),
        scrub: go.clone(),
    };
    // The sentence changes height, so it goes below the buttons, which then stay under the finger.
    let middle = vec![transport.view(), figure("narration outcome", move || caption(&narrated().scene()))];
    stage(shown, Detail::Story, framing, middle, go)
}
