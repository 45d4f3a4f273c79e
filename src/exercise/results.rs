//! A check of some code: its button, its progress, its findings, and the ordering that fails.

use super::figure::{explanation, sentence};
use super::summary::{Entry, Grade, Moment, Request, Summary};
use crate::host::{dom, shell::shell};
use crate::picture::view::picture;
use crate::stage::transport::Transport;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;
use maud::{Markup, html};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy)]
pub struct Results {
    /// The request that a check would make now, as JSON.
    request: Memo<String>,
    /// The last summary, with the request that it answers.
    found: RwSignal<Option<Arc<(String, Summary)>>>,
    /// While a check runs, this says how far it has got.
    progress: RwSignal<Option<String>>,
    /// It counts the checks, so that news from an abandoned one is dropped.
    ticket: RwSignal<usize>,
    is_stopping: RwSignal<bool>,
    /// The entry whose ordering is open, and the row of it. No row means the end.
    open: RwSignal<Option<usize>>,
    row: RwSignal<Option<usize>>,
}

impl Results {
    pub fn new(request: impl Reads<Request>) -> Self {
        let (found, progress, ticket, is_stopping, open, row) = Default::default();
        let request: Live<Request> = Arc::new(request);
        let request = Memo::new(move |_| serde_json::to_string(&request()).unwrap_or_default());
        let results = Self { request, found, progress, ticket, is_stopping, open, row };
        on_change(request, move || {
            results.ticket.update(|ticket| *ticket += 1);
            results.progress.set(None);
        });
        results
    }

    fn is_current(self) -> bool {
        self.found.with(|found| {
            found.as_ref().is_some_and(|found| self.request.with(|request| found.0 == *request))
        })
    }

    /// A failure stays on show while the code is being changed. Anything else would then be untrue.
    fn with_summary<T>(self, read: impl FnOnce(&Summary) -> T) -> Option<T> {
        self.found
            .get()
            .filter(|found| self.is_current() || found.1.grade == Grade::Failed)
            .map(|found| read(&found.1))
    }

    /// It is None unless the summary is about the code as it stands.
    pub fn with_current<T>(self, read: impl FnOnce(&Summary) -> T) -> Option<T> {
        self.with_summary(read).filter(|_| self.is_current())
    }

    pub fn clear(self) {
        self.found.set(None);
    }

    fn with_entry<T>(self, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        self.with_summary(|summary| summary.entries.get(self.open.get()?).map(read)).flatten()
    }

    fn with_moment<T: Default>(self, read: impl FnOnce(&Moment) -> T) -> T {
        let read = |entry: &Entry| {
            self.row.get().and_then(|row| entry.moments.get(row)).or(entry.moments.last()).map(read)
        };
        self.with_entry(read).flatten().unwrap_or_default()
    }

    /// The line to mark in the editor, its label, and whether it is at fault.
    pub fn marked_line(self) -> (u32, String, bool) {
        let marked = |summary: &Summary| match self.row.get() {
            Some(_) => self.with_moment(|moment| (moment.line, moment.who.clone(), false)),
            None => (self.with_entry(|entry| entry.line).unwrap_or(summary.line), String::new(), true),
        };
        self.with_current(marked).unwrap_or_default()
    }

    fn start(self, on_pass: Live<()>) {
        self.ticket.update(|ticket| *ticket += 1);
        let (ticket, request) = (self.ticket.get(), self.request.get());
        let is_wanted = move || self.ticket.try_get_untracked() == Some(ticket);
        self.is_stopping.set(false);
        self.progress.set(Some(t("exercise.loading").into()));
        let on_progress = Closure::<dyn Fn(usize, usize, usize) -> bool>::new(
            move |done: usize, count: usize, states: usize| {
                if is_wanted() {
                    self.progress.set(Some(words().fill(
                        "exercise.progress",
                        &[("trial", &count.min(done + 1)), ("count", &count), ("states", &states)],
                    )));
                }
                is_wanted() && !self.is_stopping.get_untracked()
            },
        );
        let asked = request.clone();
        let on_end = Closure::once_into_js(move |summary: JsValue| {
            if !is_wanted() {
                return;
            }
            let not_loaded = || Summary {
                grade: Grade::Refused,
                headline: t("check.failed").into(),
                ..Summary::default()
            };
            let summary = serde_wasm_bindgen::from_value(summary).unwrap_or_else(|_| not_loaded());
            if summary.grade == Grade::Passed {
                on_pass();
            }
            let first = summary
                .entries
                .iter()
                .position(|entry| entry.grade == Grade::Failed && !entry.moments.is_empty());
            dom::announce(
                &[&summary.headline[..], first.map_or("", |first| &summary.entries[first].cause)]
                    .join(" ")
                    .replace('`', ""),
            );
            self.progress.set(None);
            self.open.set(first);
            self.row.set(None);
            self.found.set(Some(Arc::new((asked, summary))));
            dom::reveal_nearby(".findings > .verdict");
        });
        shell().check_code(&request, &on_progress.into_js_value(), &on_end);
    }

    pub fn button(self, on_pass: impl Reads<()>) -> AnyView {
        let (is_running, on_pass): (_, Live<()>) =
            (move || self.progress.with(Option::is_some), Arc::new(on_pass));
        let stop = move || button(t("check.stop")).on(move || self.is_stopping.set(true));
        // Stop is a button of its own, so that a double tap on Check does not stop the check.
        let check = button(t("exercise.check")).primary().on(move || {
            if !is_running() {
                self.start(on_pass.clone());
            }
        });
        group("buttons", vec![check, when(is_running, stop)])
    }

    fn entry(self, index: usize, entry: &Entry) -> Markup {
        let (class, sign) = match entry.grade {
            Grade::Passed => ("passed", "✓"),
            Grade::Failed | Grade::Refused => ("failed", "✕"),
            Grade::Limit => ("limit", "!"),
            Grade::Unknown => ("unknown", "?"),
        };
        let inside = html! {
            span.sign role="img" aria-label=(words().of("exercise.grade", class)) { (sign) }
            span { b { (entry.title) } @if !entry.symptom.is_empty() { " " span.symptom { (sentence(&entry.symptom)) } } }
        };
        html! {
            li class=(class) {
                @if entry.moments.is_empty() { div { (inside) } } @else { button data-pick=(index) aria-pressed=(self.open.get() == Some(index)) { (inside) } }
            }
        }
    }

    /// `comment` goes straight under the verdict.
    pub fn findings(self, comment: impl Reads<Markup>) -> AnyView {
        let markup = move |summary: &Summary| {
            let entries = |are_limits| {
                summary
                    .entries
                    .iter()
                    .enumerate()
                    .filter(move |each| (each.1.grade == Grade::Limit) == are_limits)
            };
            html! {
                p.verdict.right[summary.grade == Grade::Passed].wrong[summary.grade != Grade::Passed] {
                    @if !self.is_current() { (t("exercise.outdated")) " " }
                    @if summary.grade == Grade::Refused { (sentence(&summary.headline)) } @else { strong { (summary.headline) } }
                }
                (comment())
                @for are_limits in [false, true].into_iter().filter(|each| entries(*each).next().is_some()) {
                    @if are_limits { p.name { (t("exercise.own.limits")) } }
                    ul.trials { @for (index, entry) in entries(are_limits) { (self.entry(index, entry)) } }
                }
                @for note in &summary.notes { p.meta { (note) } }
            }
        };
        let open = move |index: String| {
            self.open.set(index.parse().ok());
            self.row.set(None);
            dom::focus_nearby(".ordering .explanation-of-failure");
        };
        let progress = text("searching", move || self.progress.get().unwrap_or_default());
        group(
            "",
            vec![progress, picker("findings", move || self.with_summary(&markup).unwrap_or_default(), open)],
        )
    }

    fn walk(self, last: usize) -> AnyView {
        let at = move || self.row.get().unwrap_or(last);
        let go = move |row: usize| {
            self.row.set(Some(row));
            dom::announce(&self.with_moment(|moment| moment.caption.replace('`', "")));
        };
        // At the end, the main button starts the ordering again from its first step.
        let next =
            Button::labelled(move || t(if at() == last { "exercise.walk" } else { "stage.next" }).into());
        let transport = Transport {
            at: Arc::new(at),
            last,
            back: button(t("stage.back"))
                .unless(move || (at() == 0).then(|| t("stage.at-start")))
                .on(move || go(at() - 1)),
            next: next.primary().on(move || go(if at() == last { 0 } else { at() + 1 })),
            scrub: Arc::new(go),
        };
        let why = move || html! { div.explanation-of-failure tabindex="-1" { (self.with_entry(|entry| explanation(words(), entry)).unwrap_or_default()) } };
        let caption = move || self.with_moment(|moment| html! { p { (sentence(&moment.caption)) } });
        group(
            "ordering",
            vec![
                figure("", why),
                picture(Box::new(move |_| self.with_moment(|moment| moment.drawing.clone()))),
                transport.view(),
                figure("outcome", caption),
            ],
        )
    }

    /// It asks for a check until the code as it stands has had one.
    pub fn invitation(self) -> Markup {
        html! { @if !self.is_current() { p.waiting-for-check { (t("exercise.before-check")) } } }
    }

    /// The open failure's ordering. `otherwise` fills its place when there is none.
    pub fn ordering(self, otherwise: impl Reads<Markup> + Clone) -> AnyView {
        let rows = move || self.with_entry(|entry| entry.moments.len()).unwrap_or(0);
        swap(rows, move |rows| {
            rows.checked_sub(1).map_or_else(|| figure("", otherwise.clone()), |last| self.walk(last))
        })
    }
}
