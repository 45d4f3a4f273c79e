//! A guided scenario: narrated steps, with a prediction before the decisive one.

use super::SAVED;
use crate::figure::{guided as markup, picture::caption, replay};
use crate::host::{dom, location};
use crate::lesson::progress::{DONE, MISSED};
use crate::lesson::{Piece, Position, address::Address};
use crate::run::Run;
use crate::ui::stage::{Detail, Shown, stage, take_over, viewer};
use crate::ui::transport::Transport;
use crate::ui::widgets::*;
use crate::ui::{app, lesson, on_arrival, t, words};
use leptos::prelude::*;
use maud::html;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Guided {
    piece: &'static Piece,
    position: RwSignal<Position>,
    /// The furthest step that has been shown. The slider passes no question beyond it.
    reached: RwSignal<usize>,
    /// A ledger row that the reader has stepped aside to see.
    aside: RwSignal<Option<usize>>,
}

pub fn guided(piece: &'static Piece) -> AnyView {
    let guided = Guided {
        piece,
        position: RwSignal::default(),
        reached: RwSignal::default(),
        aside: RwSignal::default(),
    };
    // The opening figure may have been played before the wasm came.
    let played =
        dom::by_id(&piece.id).and_then(|element| element.get_attribute("data-played")).unwrap_or_default();
    played
        .split(' ')
        .filter_map(|detail| Position::parse(piece, detail))
        .for_each(|position| guided.achieve(position));
    if let Some(position) = Some(app().place.get_untracked()).filter(|place| place.piece == piece.id) {
        Position::parse(piece, &position.detail).inspect(|position| guided.show(*position));
    }
    on_arrival(piece, move |address| {
        _ = Position::parse(piece, &address.detail).map(|position| guided.show(position))
    });
    let run = Arc::new(lesson().run(&piece.run));
    swap(
        move || usize::from(app().calm.get()),
        move |calm| if calm == 1 { all_at_once(piece, run.clone()) } else { guided.view(run.clone()) },
    )
}

fn all_at_once(piece: &'static Piece, run: Arc<Run>) -> AnyView {
    let steps = fixed("", markup::all_steps(words(), piece, &run));
    let done =
        button(t("guided.done")).pressed(|| SAVED.has(&piece.id, DONE)).on(|| SAVED.mark(&piece.id, DONE));
    group(
        "card",
        vec![steps, group("buttons", vec![done, take_over(Arc::new(move || Shown::at_end(run.clone())))])],
    )
}

impl Guided {
    fn show(self, position: Position) {
        self.position.set(position);
        self.reached.update(|reached| *reached = position.step.max(*reached));
        self.aside.set(None);
    }

    fn achieve(self, position: Position) {
        let piece = self.piece;
        self.show(position);
        if position.predicted.is_some_and(|option| !piece.steps[position.step].options[option].right) {
            SAVED.mark(&piece.id, MISSED);
        }
        if position.step + 1 == piece.steps.len() {
            SAVED.mark(&piece.id, DONE);
        }
    }

    fn go(self, position: Position) {
        let piece = self.piece;
        self.achieve(position);
        location::record(&Address::new(&piece.id, &position.detail(piece)));
        if position.asking {
            dom::announce_markup(&markup::question(words(), piece, position.step + 1));
            // Focus stops short of the options, so that a second Enter cannot answer the question unseen.
            return dom::focus_nearby(".narration .question");
        }
        let count =
            words().fill("stage.position", &[("step", &(position.step + 1)), ("count", &piece.steps.len())]);
        // Spaces keep the paragraphs from running together when they are spoken.
        let spoken = markup::narration(words(), piece, position).0.replace("</p>", " </p>");
        dom::announce_markup(&html! { (count) ": " (maud::PreEscaped(spoken)) });
    }

    fn scrub(self, wanted: usize) {
        let mut position = Position::at(wanted.min(self.reached.get()));
        while let Some(next) = position.next(self.piece).filter(|_| position.step < wanted) {
            position = next;
        }
        self.go(position);
    }

    fn transport(self) -> Transport {
        let Self { piece, position, .. } = self;
        let at_end = move || t(if position.get().asking { "guided.choose" } else { "stage.at-end" });
        let next = Button::labelled(move || markup::next_label(words(), piece, position.get()).into());
        Transport {
            at: Arc::new(move || position.get().step),
            last: piece.steps.len() - 1,
            back: button(t("stage.back"))
                .unless(move || position.get().back().is_none().then(|| t("stage.at-start")))
                .on(move || position.get().back().into_iter().for_each(|back| self.go(back))),
            next: next
                .primary()
                .unless(move || position.get().next(piece).is_none().then(at_end))
                .on(move || position.get().next(piece).into_iter().for_each(|next| self.go(next))),
            scrub: Arc::new(move |step| self.scrub(step)),
        }
    }

    fn view(self, run: Arc<Run>) -> AnyView {
        let Self { piece, position, aside, .. } = self;
        let (whole, framing) = (run.clone(), markup::framing(words(), piece, &run));
        let shown: Live<Shown> = Arc::new(move || {
            let step = position.get().step;
            let total = piece.steps[step].rows;
            let rows = aside.get().map_or(piece.step_start(step)..total, |row| row - 1..row);
            Shown { run: run.clone(), rows, total, before: None }
        });
        let (narrated, announced) = (shown.clone(), shown.clone());
        let narration = picker(
            "narration",
            move || match aside.get() {
                Some(_) => caption(&narrated().scene()),
                None => markup::narration(words(), piece, position.get()),
            },
            move |detail| _ = Position::parse(piece, &detail).map(|next| self.go(next)),
        );
        let telling =
            group("telling", vec![fixed("room", markup::room_for_narration(words(), piece)), narration]);
        let step_aside = Arc::new(move |row| {
            position.set(Position::at(position.get().step));
            aside.set(Some(row));
            announced().announce();
        });
        let detail = if piece.plain { Detail::Plain } else { Detail::Story };
        let stage = stage(shown, detail, framing, vec![telling, self.transport().view()], step_aside);
        let has_ended = move || position.get().step + 1 == piece.steps.len();
        group("", vec![stage, when(has_ended, move || ending(piece, whole.clone()))])
    }
}

fn ending(piece: &'static Piece, run: Arc<Run>) -> AnyView {
    let mut parts = vec![fixed("", markup::ending(words(), piece))];
    if let Some(mended) = piece.mended(&run) {
        let replay = move || {
            let comparison = fixed("", replay::comparison(words(), &run, &mended));
            group("", vec![comparison, viewer(mended.clone(), usize::MAX, Some(run.scenario.policy))])
        };
        let mut mend = vec![fixed("", words().html(&piece.key("mend"))), fold(t("guided.mend"), replay)];
        mend.push(fixed("", words().html(&piece.key("mend-verdict"))));
        if let Some(defeat) = piece.counterexample() {
            mend.push(fold(t("guided.counterexample"), move || viewer(defeat.clone(), 1, None)));
        }
        parts.push(group("mend", mend));
    }
    group("", parts)
}
