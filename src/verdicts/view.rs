//! A search that runs beside the page: its progress, its verdicts and their traces.

use super::Findings;
use crate::check::Verdicts;
use crate::host::dom;
use crate::host::search::{self, Progress};
use crate::model::{Named, Policy, Promise};
use crate::run::{Limits, Run, Scenario};
use crate::stage::view::viewer;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use crate::verdicts;
use crate::words::narrate;
use leptos::prelude::*;
use maud::html;
use std::sync::Arc;

/// A place for one counterexample at a time.
#[derive(Clone, Copy, Default)]
pub struct TracePanel(RwSignal<(usize, Option<Arc<Counterexample>>)>);

struct Counterexample {
    title: String,
    run: Run,
    /// The rows before the first move.
    setup: usize,
    before: Option<Policy>,
}

impl TracePanel {
    /// `before` is the design that this one is being compared with.
    pub fn open(self, checked: &Run, found: &Verdicts, promise: Promise, before: Option<Policy>) {
        let Some(run) = found.counterexample(checked, promise) else { return };
        let moves = run.rows.len() - checked.rows.len();
        let title = words()
            .fill("check.trace", &[("promise", &narrate::promise(words(), promise)), ("moves", &moves)]);
        self.show(title, run, checked.rows.len(), before);
    }

    pub fn show(self, title: String, run: Run, setup: usize, before: Option<Policy>) {
        let shown = Counterexample { title, run, setup, before };
        self.0.update(|trace| *trace = (trace.0 + 1, Some(Arc::new(shown))));
    }

    pub fn close(self) {
        self.0.set((0, None));
    }

    /// Takes the keyboard and the eye to the trace, which may be below the screen.
    pub fn go_to(self) {
        dom::focus_nearby(".trace .heading");
    }

    pub fn view(self) -> AnyView {
        let content = move |_| match self.0.get().1 {
            None => ().into_any(),
            Some(shown) => group(
                "trace",
                vec![
                    fixed("", html! { p.heading tabindex="-1" { (shown.title) } }),
                    viewer(shown.run.clone(), shown.setup + 1, shown.before),
                ],
            ),
        };
        swap(move || self.0.with(|trace| trace.0), content)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Checker {
    /// Counts searches, so that news from an abandoned one is dropped.
    ticket: RwSignal<usize>,
    subject: RwSignal<Scenario>,
    stopping: RwSignal<bool>,
    pub progress: RwSignal<Progress>,
    trace: TracePanel,
    in_background: bool,
    /// A run of the checked design that is on screen beside the verdicts.
    witness: Option<Signal<Arc<Run>>>,
}

impl Checker {
    /// For searches that start by themselves, which must not keep one that was asked for waiting.
    pub fn in_background() -> Self {
        Self { in_background: true, ..Self::default() }
    }

    pub fn witnessing(self, run: impl Reads<Arc<Run>>) -> Self {
        Self { witness: Some(Signal::derive(run)), ..self }
    }

    /// None until a search has ended.
    pub fn with_findings<T>(self, read: impl FnOnce(Findings) -> T) -> Option<T> {
        let (found, checked) = (self.verdicts()?, Run::play(self.subject.get()));
        let witness = self.witness.map(|run| run.get());
        Some(read(Findings { witness: witness.as_deref(), ..Findings::of(&found, &checked) }))
    }

    /// Withdraws whatever was found about another scenario.
    pub fn keep_only_for(self, scenario: &Scenario) {
        if self.subject.with_untracked(|subject| subject != scenario) {
            self.clear();
        }
    }

    pub fn clear(self) {
        self.ticket.update(|ticket| *ticket += 1);
        self.progress.set(Progress::Idle);
        self.trace.close();
    }

    pub fn start(self, scenario: Scenario, then: impl Takes<Verdicts>) {
        self.clear();
        let ticket = self.ticket.get_untracked();
        self.stopping.set(false);
        self.progress.set(Progress::Visited(0));
        let report = move |progress: Progress| {
            if self.ticket.try_get_untracked() != Some(ticket) {
                return false;
            }
            self.progress.set(progress.clone());
            if let Progress::Ended(found) = progress {
                then(found);
            }
            !self.stopping.get_untracked()
        };
        search::start(
            &search::request(&scenario, words().samples(), self.in_background),
            std::rc::Rc::new(report),
        );
        self.subject.set(scenario);
    }

    pub fn stop(self) {
        self.stopping.set(true);
    }

    pub fn is_running(self) -> bool {
        self.progress.with(|progress| matches!(progress, Progress::Visited(_)))
    }

    pub fn verdicts(self) -> Option<Verdicts> {
        if let Progress::Ended(found) = self.progress.get() { Some(found) } else { None }
    }

    /// `widen` is given the limits that would try a promise which the reader picked.
    pub fn view(self, promises: &'static [Promise], widen: impl Takes<Limits>) -> AnyView {
        let markup = move || match self.progress.get() {
            Progress::Idle => html! {},
            Progress::Visited(states) => {
                html! { p.searching { (words().fill("check.progress", &[("states", &states)])) } }
            }
            Progress::Ended(_) => {
                self.with_findings(|found| verdicts::list(words(), found, promises, true)).unwrap_or_default()
            }
            Progress::Failed => html! { p.status { (t("check.failed")) } },
        };
        picker("", markup, move |name| {
            let Some((found, promise)) = self.verdicts().zip(Promise::from_name(&name)) else { return };
            let checked = Run::play(self.subject.get());
            if let Some(wider) = self.with_findings(|found| found.wanting(promise)).flatten() {
                return widen(wider);
            }
            self.trace.open(&checked, &found, promise, None);
            self.trace.go_to();
        })
    }

    /// Searches the same scenario again within other limits.
    pub fn widen(self, limits: Limits) {
        self.start(Scenario { limits, ..self.subject.get() }, |_| {});
    }

    pub fn trace_view(self) -> AnyView {
        self.trace.view()
    }
}
