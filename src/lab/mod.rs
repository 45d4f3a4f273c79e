//! The lab: any run, under any policy. This file holds its state; the others are its controls.

mod actions;
pub mod author;
pub mod check;
mod exchange;
mod switches;

use crate::host::shell::shell;
use crate::host::{dom, drafts, location};
use crate::lesson::address::Address;
use crate::lesson::{Content, Kind, Lesson, Mend, Piece};
use crate::model::Policy;
use crate::picture::Framing;
use crate::run::History;
use crate::run::{Action, MAX_ACTIONS, Run, Scenario};
use crate::stage::replay;
use crate::stage::view::{Detail, Shown, stage};
use crate::ui::widgets::*;
use crate::ui::{lesson, on_arrival, on_page, share, t, words};
use crate::wire::{Field, Problem, read_scenario, scenario_json};
use crate::words::narrate;
use leptos::prelude::*;
use maud::html;
use std::sync::{Arc, LazyLock};

/// The lab's run outlives its figure, since other chapters read it and send runs to it.
pub static LAB: LazyLock<Lab> = LazyLock::new(|| Lab::new(lesson()));

/// No figure is being built at this time, so none owns the lab's signals.
pub fn start() {
    let earlier = drafts::keep("lab", || LAB.has_work().then(|| scenario_json(&LAB.run().scenario)).into());
    if let Ok(scenario) = read_scenario(&Field::root(&earlier)) {
        LAB.state.update(|state| state.history.push(Run::play(scenario)));
    }
    LazyLock::force(&LAB);
}

pub fn take_over(run: Run) {
    shell().visit(&Address::new(lab_id(), "").fragment());
    LAB.load_covering(run, 0);
    dom::announce(t("lab.opened"));
}

/// A button that takes something from the lab, where the page has one.
pub fn lab_button(label: &'static str, take: impl Takes<Run>) -> AnyView {
    let Some(_) = on_page(Kind::Lab) else { return ().into_any() };
    button(label).on(move || take(Run::play(LAB.run().possible_only())))
}

fn lab_id() -> &'static str {
    lesson().piece_of(Kind::Lab).map_or("", |piece| &piece.id)
}

#[derive(Clone)]
struct State {
    history: History,
    /// The ledger row that the reader has gone back to.
    row: Option<usize>,
    /// The run as far as that row.
    earlier: Option<Arc<Run>>,
    /// The run before the switches were changed.
    replaced: Option<Arc<Run>>,
}

#[derive(Clone, Copy)]
pub struct Lab {
    state: RwSignal<State>,
    /// It is None for a run that is too long for a link.
    address: Memo<Option<Address>>,
    /// What the lab starts from, and Reset returns to.
    first: StoredValue<Scenario>,
    status: Status,
    /// How many number fields hold text that was refused. A search would silently run without it.
    refused_fields: RwSignal<usize>,
}

impl Lab {
    fn new(lesson: &Lesson) -> Self {
        let first = match lesson.piece_of(Kind::Lab).map(|piece| &piece.content) {
            Some(Content::Lab { run, .. }) => lesson.run(run).cut(0),
            _ => Scenario::default(),
        };
        let history = History::new(Run::play(first.clone()));
        let state = RwSignal::new(State { history, row: None, earlier: None, replaced: None });
        Self {
            state,
            address: Memo::new(move |_| {
                state.with(|state| Address::of_run(lab_id(), &state.history.present().scenario))
            }),
            first: StoredValue::new(first),
            status: Status::default(),
            refused_fields: RwSignal::new(0),
        }
    }

    /// Why the design cannot be searched yet, if it cannot.
    fn obstacle(self) -> Option<&'static str> {
        (self.refused_fields.get() > 0).then(|| t("check.field-refused"))
    }

    fn has_work(self) -> bool {
        self.first.with_value(|first| self.run().scenario != *first)
    }

    pub fn run(self) -> Arc<Run> {
        self.state.with(|state| state.history.present().clone())
    }

    pub fn policy(self) -> Policy {
        self.run().scenario.policy
    }

    fn shown(self) -> Shown {
        let (row, before) =
            self.state.with(|state| (state.row, state.replaced.as_ref().map(|run| run.scenario.policy)));
        Shown {
            before,
            ..row.map_or_else(|| Shown::at_end(self.run()), |row| Shown::at_row(self.run(), row))
        }
    }

    /// The run as far as the row being shown, which is where the next action goes.
    pub fn base(self) -> Arc<Run> {
        self.state.with(|state| state.earlier.clone()).unwrap_or_else(|| self.run())
    }

    fn change(self, edit: impl FnOnce(&mut History), replaced: Option<Arc<Run>>) {
        self.status.clear();
        self.state.update(|state| {
            edit(&mut state.history);
            (state.row, state.earlier, state.replaced) = (None, None, replaced);
        });
        self.record_address();
        self.shown().announce();
    }

    fn record_address(self) {
        location::record(&self.address.get().unwrap_or(Address::new(lab_id(), "")));
    }

    fn load(self, run: Run) {
        self.change(|history| history.push(run), None);
    }

    /// The checker's limits grow to cover the rows that are new, so that it tries what was just done.
    fn load_covering(self, mut run: Run, first_new_row: usize) {
        run.widen_limits(first_new_row);
        self.load(run);
    }

    /// Limits and goals are a part of the run, so its link and its file carry them.
    fn edit_search(self, edit: impl Fn(&mut Scenario)) {
        self.state.update(|state| {
            state.history.amend(edit);
            (state.row, state.earlier) = (None, None);
        });
        self.record_address();
    }

    /// A refusal is shown in `status`, which is beside the control that asked.
    fn act(self, action: Action, status: Status) {
        let base = self.base();
        if base.scenario.actions.len() >= MAX_ACTIONS {
            let problem = Problem::new("too-many").with("field", "actions").with("count", MAX_ACTIONS + 1);
            return status.fail(&problem.with("most", MAX_ACTIONS));
        }
        let next = base.then([action]);
        match next.skipped.get(base.skipped.len()) {
            Some(&(_, refusal)) => status.say(narrate::refusal(words(), refusal)),
            None => self.load_covering(next, base.rows.len()),
        }
    }

    pub fn set_policy(self, policy: Policy) {
        let before = self.run();
        if policy != before.scenario.policy {
            self.change(|history| history.push(Run::play(before.under(policy))), Some(before.clone()));
            dom::announce(&replay::summary(words(), &before, &self.run()));
        }
    }

    fn look_at(self, row: usize) {
        let row = Some(row).filter(|row| *row < self.run().rows.len());
        let earlier = row.map(|row| Arc::new(Run::play(self.run().cut(row))));
        self.state.update(|state| (state.row, state.earlier) = (row, earlier));
        self.shown().announce();
    }
}

pub fn lab(piece: &'static Piece, run: &str, mend: Option<&Mend>) -> AnyView {
    let lab = *LAB;
    share::offer_address(&piece.id, move || {
        if lab.has_work() { lab.address.get() } else { Some(Address::default()) }
    });
    on_arrival(&piece.id, move |address| match address.run() {
        _ if address.detail.is_empty() => {}
        Ok(scenario) if scenario == lab.run().scenario => {}
        Ok(scenario) => lab.load(Run::play(scenario)),
        Err(problem) => lab.status.fail(&problem),
    });

    let suggested = Arc::new(lesson().run(run));
    let composer = actions::Composer::default();
    let is_looking_back = move || lab.state.with(|state| state.row.is_some());
    let has_past = move || is_looking_back() || lab.state.with(|state| state.history.can_undo());
    let redo = move || button(t("lab.redo")).on(move || lab.change(History::redo, None));
    let history = vec![
        button(t("lab.undo")).unless(move || (!has_past()).then(|| t("lab.no-undo"))).on(move || {
            match is_looking_back() {
                true => lab.look_at(usize::MAX),
                false => lab.change(History::undo, None),
            }
        }),
        button(t("lab.reset")).on(move || {
            composer.reset();
            lab.load(Run::play(lab.first.get_value()));
        }),
        when(move || lab.state.with(|state| state.history.can_redo()), redo),
    ];
    let middle = vec![
        actions::main_buttons(lab, composer, piece, suggested, mend.map(|mend| mend.policy)),
        figure("", move || remarks(lab)),
        group("buttons quiet", history),
        fold(t("lab.more"), move || actions::further_actions(lab, composer)),
        fold(t("lab.switches"), move || switches::panel(lab)),
        fold(t("lab.share"), move || exchange::panel(lab)),
    ];
    stage(
        Arc::new(move || lab.shown()),
        Detail::Lab,
        Framing::OPEN,
        middle,
        Arc::new(move |row| lab.look_at(row)),
    )
}

fn remarks(lab: Lab) -> maud::Markup {
    let (row, replaced) = lab.state.with(|state| (state.row, state.replaced.clone()));
    let run = lab.run();
    html! {
        @if let Some(row) = row { p.meta { (words().fill("lab.earlier", &[("row", &row)])) } }
        @if !run.skipped.is_empty() { p.meta { (words().fill("lab.skipped", &[("count", &run.skipped.len())])) } }
        @if let Some(before) = replaced { (replay::comparison(words(), &before, &run)) }
    }
}
