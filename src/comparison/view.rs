//! The comparison of designs, under the faults that the learner turns on.

use super::Fault;
use super::figure::{all_promises, table, telling_promises};
use super::staleness_table as staleness;
use crate::check::Verdicts;
use crate::host::drafts;
use crate::host::{dom, search::Progress};
use crate::lesson::Piece;
use crate::lesson::{Bound, Staleness};
use crate::model::{Named, Promise};
use crate::run::Run;
use crate::ui::widgets::*;
use crate::ui::{lesson, t, words};
use crate::verdicts::view::{Checker, TracePanel};
use leptos::prelude::*;

#[derive(Clone, Copy, Default)]
struct Comparison {
    faults: RwSignal<Vec<Fault>>,
    found: RwSignal<Vec<Verdicts>>,
    checker: Checker,
    trace: TracePanel,
}

impl Comparison {
    fn check_next_design(self) {
        let row = self.found.with_untracked(Vec::len);
        if let Some((_, policy)) = lesson().designs().get(row) {
            self.checker.start(Fault::trial(*policy, &self.faults.get_untracked()), move |verdicts| {
                self.found.update(|found| found.push(verdicts));
                self.check_next_design();
            });
        }
    }

    fn set(self, fault: Fault, on: bool) {
        self.faults.update(|faults| {
            faults.retain(|other| *other != fault);
            faults.extend(on.then_some(fault));
        });
        self.found.set(Vec::new());
        self.trace.close();
        self.check_next_design();
    }

    fn open(self, cell: &str) -> Option<()> {
        let (row, promise) = cell.split_once(' ')?;
        let row: usize = row.parse().ok()?;
        let trial = Fault::trial(lesson().designs().get(row)?.1, &self.faults.get());
        let trial = Run::play(words().titled(trial));
        let (found, promise) = (self.found.get().get(row)?.clone(), Promise::from_name(promise)?);
        if found.trace(promise).is_none() {
            let fault = Fault::that_tries(promise, trial.scenario.policy, &self.faults.get())?;
            self.set(fault, true);
            dom::announce(words().of("comparison.fault", fault.name()));
            return Some(());
        }
        self.trace.open(&trial, &found, promise, None);
        self.trace.go_to();
        Some(())
    }
}

fn bounds(designs: &'static [Staleness]) -> AnyView {
    let trace = TracePanel::default();
    let open = move |cell: String| {
        let mut cells = designs.iter().flat_map(|row| row.bounds.iter().map(move |bound| (row, bound)));
        let Some((row, Bound::Beyond(scenario))) = cell.parse().ok().and_then(|place| cells.nth(place))
        else {
            return;
        };
        let title = [words().of("preset", &row.design), ": ", t("staleness.unbounded")].concat();
        trace.show(title, Run::play(*scenario.clone()), 0, None);
        dom::focus_nearby(".bounds .trace .heading");
    };
    group("bounds", vec![picker("", || staleness::table(words(), designs, true), open), trace.view()])
}

pub fn comparison(piece: &'static Piece, designs: &'static [Staleness]) -> AnyView {
    let state = Comparison { checker: Checker::in_background(), ..Comparison::default() };
    let earlier = drafts::keep(&piece.id, move || state.faults.get().into_iter().map(Named::name).collect());
    state.faults.set(drafts::strings(&earlier).filter_map(Fault::from_name).collect());
    state.check_next_design();
    let toggle = |&fault: &Fault| {
        let is_on = move || state.faults.get().contains(&fault);
        checkbox(words().of("comparison.fault", fault.name()), is_on, move |on| state.set(fault, on))
    };
    let progress = move || match state.checker.progress.get() {
        Progress::Visited(states) => words().fill("check.progress", &[("states", &states)]),
        Progress::Failed => t("check.failed").into(),
        _ => t("comparison.hint").into(),
    };
    let stop_or_go = move || {
        let is_running = move || state.checker.is_running();
        Button::labelled(move || t(if is_running() { "check.stop" } else { "comparison.go-on" }).into())
            .on(move || if is_running() { state.checker.clear() } else { state.check_next_design() })
    };
    let is_unfinished = move || state.found.with(Vec::len) < lesson().designs().len();
    let shows_all = RwSignal::new(false);
    let parts = vec![
        fieldset(t("comparison.faults"), "buttons", Fault::ALL.iter().map(toggle).collect()),
        group("buttons quiet search-line", vec![text("meta", progress), when(is_unfinished, stop_or_go)]),
        picker(
            "",
            move || {
                let promises =
                    if shows_all.get() { all_promises() } else { telling_promises(&state.found.get()) };
                table(lesson(), &state.faults.get(), &state.found.get(), &promises, true)
            },
            move |cell| _ = state.open(&cell),
        ),
        checkbox(t("comparison.show-same"), move || shows_all.get(), move |on| shows_all.set(on)),
        state.trace.view(),
        bounds(designs),
    ];
    group("card", parts)
}
