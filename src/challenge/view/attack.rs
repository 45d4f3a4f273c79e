//! Break it: the moves on offer, the count against par, and hints.

use super::Task;
use crate::challenge::board::{Board, Offer, Seat};
use crate::challenge::figure::{goal, move_label, rules};
use crate::challenge::{Attack, Hint};
use crate::host::{dom, drafts};
use crate::lesson::progress::BROKE;
use crate::model::Who;
use crate::picture::{Framing, caption};
use crate::run::{Action, History, Limits, Run};
use crate::stage::view::{Detail, Shown, stage};
use crate::ui::widgets::*;
use crate::ui::{lesson, t, words};
use crate::verdicts;
use crate::wire::action_json;
use crate::words::narrate;
use leptos::prelude::*;
use maud::{Markup, html};
use std::collections::HashMap;
use std::sync::Arc;

const WRITTEN_HINTS: [&str; 2] = ["hint.1", "hint.2"];

#[derive(Clone, Copy)]
struct Game {
    task: &'static Task,
    history: RwSignal<History>,
    /// A ledger row that the learner has stepped aside to see.
    aside: RwSignal<Option<usize>>,
    hints_read: RwSignal<usize>,
    /// The checker's advice for the present position, once asked for.
    advice: RwSignal<Option<Hint>>,
}

/// Each move with a name that it keeps from turn to turn, so that focus can stay on it.
fn named_offers(attack: &Attack) -> Vec<(String, Action)> {
    let mut counts = HashMap::new();
    let name = |action: Action| {
        let stem =
            [action_json(&action)["do"].as_str().unwrap_or_default(), &action.target().label()].concat();
        let twins: &mut usize = counts.entry(stem.clone()).and_modify(|twins| *twins += 1).or_default();
        (format!("{stem}-{twins}"), action)
    };
    attack.offers(words().samples()).into_iter().map(name).collect()
}

impl Game {
    fn attack(self) -> Attack {
        self.task.opening.at(self.history.with(|history| Run::clone(history.present())))
    }

    fn shown(self) -> Shown {
        let run = self.attack().run;
        let rows = self.aside.get().unwrap_or(run.rows.len());
        Shown::at_row(Arc::new(run), rows)
    }

    fn change(self, edit: &dyn Fn(&mut History)) {
        self.history.update(edit);
        self.aside.set(None);
        self.advice.set(None);
        let attack = self.attack();
        let mut said = narrate::announcement(words(), &attack.run, attack.run.rows.len(), false);
        if attack.has_won() {
            self.task.achieve(BROKE);
            said = [said, self.victory()].join(" ");
        }
        dom::announce(&said);
    }

    /// Makes again the moves that this tab had made. They go by name, since titles differ by language.
    fn resume(self) {
        let earlier = drafts::keep(&[&self.task.id, "/break"].concat(), move || {
            let (made, mut attack) = (self.attack().run, self.task.opening.clone());
            let moves = made.scenario.actions[attack.run.scenario.actions.len()..].iter();
            let name_of = |action: &Action| {
                let name = named_offers(&attack).into_iter().find(|offer| offer.1 == *action);
                attack = attack.then(action.clone());
                name.map(|offer| offer.0)
            };
            moves.map_while(name_of).collect()
        });
        for name in drafts::strings(&earlier) {
            let Some((_, action)) = named_offers(&self.attack()).into_iter().find(|offer| offer.0 == name)
            else {
                break;
            };
            self.history.update(|history| history.push(history.present().then([action])));
        }
    }

    fn par(self) -> usize {
        self.task.before.trace(self.task.challenge.promise).map_or(0, <[_]>::len)
    }

    fn victory(self) -> String {
        let moves = self.attack().moves_made();
        let key = if moves == self.par() { "challenge.won-at-par" } else { "challenge.won" };
        words().fill(key, &[("moves", &moves), ("par", &self.par())])
    }

    fn with_board<T>(self, read: impl FnOnce(Board) -> T) -> T {
        let (attack, before) = (&self.attack(), self.task.opening.run.end.issued);
        read(Board { words: words(), attack, before, offers: &named_offers(attack) })
    }

    fn button(self, offer: Memo<Offer>) -> AnyView {
        let is_advised =
            move || matches!(self.advice.get(), Some(Hint::Next(next, _)) if next == offer.get().action);
        Button::labelled(move || offer.get().label)
            .attribute("aria-label", move || Some(offer.get().whole_label))
            .primary_while(is_advised)
            .on(move || self.take(offer.get().action))
    }

    fn take(self, action: Action) {
        self.change(&|history| history.push(history.present().then([action.clone()])));
    }

    /// A seat outlives its buttons, so focus stays with a request, and Enter again takes its next step.
    fn seat(self, seat: Memo<Seat>) -> AnyView {
        let buttons = each(move || seat.get().offers, move |offer| self.button(offer));
        let idle = move || seat.with(|seat| if seat.offers.is_empty() { t(seat.idle) } else { "" }.into());
        view! {
            <div class=move || if seat.get().is_busy { "seat busy" } else { "seat" }>
                {fixed("who", html! { (narrate::name(words(), seat.get().who)) })}
                {group("buttons", vec![buttons, text("idle", idle)])}
                <div class="program" lang="en" inner_html=move || seat.get().program></div>
            </div>
        }
        .into_any()
    }

    fn moves(self) -> AnyView {
        let seats = each(move || self.with_board(|board| board.seats()), move |seat| self.seat(seat));
        let others = each(
            move || self.with_board(|board| board.offers(Who::Outside)),
            move |offer| self.button(offer),
        );
        let tally = move || {
            let attack = self.attack();
            let left =
                verdicts::limits(words(), &Limits { counts: attack.left().counts, ..Limits::default() });
            html! {
                p.meta { (words().fill("challenge.tally", &[("moves", &attack.moves_made()), ("par", &self.par()), ("left", &left)])) }
                @if attack.offers(words().samples()).is_empty() { p.status { (t("challenge.no-moves")) } }
            }
        };
        let board = view! {
            <div class="moves" role="group" aria-label=t("challenge.moves")>{seats}{group("buttons others", vec![others])}</div>
        };
        group("", views![board, figure("", tally)])
    }

    fn win(self) -> AnyView {
        let verdict =
            move || html! { p { strong { (self.victory()) } } (self.task.said("broke").unwrap_or_default()) };
        let onward = button(t("challenge.now-fix")).primary().on(move || {
            self.task.fixing.set(true);
            dom::focus_nearby(".fixing .heading");
        });
        group("", vec![figure("verdict right", verdict), onward])
    }

    fn unread_hint(self) -> Option<Markup> {
        self.task.said(WRITTEN_HINTS.get(self.hints_read.get())?)
    }

    fn advice_text(self) -> Option<String> {
        Some(match self.advice.get()? {
            Hint::Next(action, moves) => {
                let label = move_label(words(), &self.attack().run, &action);
                words().fill("challenge.next-move", &[("move", &label), ("moves", &moves)])
            }
            Hint::NoWay => t("challenge.no-way").into(),
            Hint::TooLarge => t("challenge.too-far").into(),
        })
    }

    fn hint(self) {
        if let Some(written) = self.unread_hint() {
            self.hints_read.update(|read| *read += 1);
            return dom::announce_markup(&written);
        }
        self.advice.set(Some(self.attack().hint(words().samples())));
        dom::announce(&self.advice_text().unwrap_or_default());
    }

    fn hints(self) -> Markup {
        let read = WRITTEN_HINTS[..self.hints_read.get()].iter().filter_map(|name| self.task.said(name));
        html! {
            @if !self.attack().has_won() {
                @for written in read { p.status { (written) } }
                @if let Some(advice) = self.advice_text() { p.status.advice { (advice) } }
            }
        }
    }
}

pub fn view(task: &'static Task) -> AnyView {
    let start = task.opening.run.clone();
    let game = Game {
        task,
        history: RwSignal::new(History::new(start.clone())),
        aside: RwSignal::new(None),
        hints_read: RwSignal::new(0),
        advice: RwSignal::new(None),
    };
    game.resume();
    drafts::keep_signal(&[&task.id, "/hints"].concat(), game.hints_read);
    effect(move || {
        if !task.has(BROKE) && untrack(|| game.attack().has_won()) {
            game.history.set(History::new(task.opening.run.clone()));
            game.aside.set(None);
        }
    });
    let shown: Live<Shown> = Arc::new(move || game.shown());
    let mut controls = vec![
        button(t("lab.undo"))
            .unless(move || (!game.history.with(History::can_undo)).then(|| t("lab.no-undo")))
            .on(move || game.change(&History::undo)),
        button(t("challenge.restart")).on(move || game.change(&|history| history.push(start.clone()))),
    ];
    if lesson().hints {
        let label = move || {
            t(if game.unread_hint().is_some() { "challenge.hint" } else { "challenge.advise" }).into()
        };
        let won = move || game.attack().has_won().then(|| t("challenge.already-won"));
        controls.push(Button::labelled(label).unless(won).on(move || game.hint()));
    }

    let middle = vec![
        figure("outcome", move || caption(&game.shown().scene())),
        group(
            "",
            vec![swap(
                move || game.attack().has_won().into(),
                move |won| if won == 1 { game.win() } else { game.moves() },
            )],
        ),
        group("buttons quiet", controls),
        figure("", move || game.hints()),
    ];
    let step_aside = Arc::new(move |row| {
        game.aside.set(Some(row));
        game.shown().announce();
    });
    group(
        "",
        vec![
            fixed("goal", goal(words(), &task.challenge)),
            stage(shown, Detail::Challenge, Framing::OPEN, middle, step_aside),
            fold(t("challenge.rules-fold"), move || fixed("", rules(words(), &task.challenge))),
        ],
    )
}
