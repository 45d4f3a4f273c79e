//! A guided scenario: narrated steps, with a prediction before the decisive one.

use super::Position;
use super::figure as markup;
use crate::host::shell::shell;
use crate::host::{dom, location};
use crate::lesson::Guided;
use crate::lesson::Mend;
use crate::lesson::address::Address;
use crate::lesson::progress::DONE;
use crate::picture::caption;
use crate::run::Run;
use crate::stage::replay;
use crate::stage::transport::Transport;
use crate::stage::view::{Detail, Shown, stage, take_over, viewer};
use crate::ui::progress;
use crate::ui::widgets::*;
use crate::ui::{context, lesson, on_arrival, t, words};
use leptos::prelude::*;
use maud::html;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Player {
    guided: &'static Guided,
    position: RwSignal<Position>,
    /// The furthest step that has been shown. The slider passes no question beyond it.
    reached: RwSignal<usize>,
    /// A ledger row that the reader has stepped aside to see.
    aside: RwSignal<Option<usize>>,
}

pub fn guided(guided: &'static Guided) -> AnyView {
    let player = Player {
        guided,
        position: RwSignal::default(),
        reached: RwSignal::default(),
        aside: RwSignal::default(),
    };
    // The reader may have been here before the wasm came, or before they left the chapter.
    let earlier = Address::parse(&shell().last_fragment_of(&guided.id));
    Position::parse(guided, &earlier.detail).inspect(|position| player.show(*position));
    on_arrival(&guided.id, move |address| {
        _ = Position::parse(guided, &address.detail).map(|position| player.show(position))
    });
    let run = Arc::new(lesson().run(&guided.run));
    swap(
        move || usize::from(context().calm.get()),
        move |calm| if calm == 1 { all_at_once(guided, run.clone()) } else { player.view(run.clone()) },
    )
}

fn all_at_once(guided: &'static Guided, run: Arc<Run>) -> AnyView {
    let steps = fixed("", markup::all_steps(words(), guided, &run));
    let done = button(t("guided.done"))
        .pressed(|| progress::has(&guided.id, DONE))
        .on(|| progress::mark(&guided.id, DONE));
    group(
        "card",
        vec![steps, group("buttons", vec![done, take_over(Arc::new(move || Shown::at_end(run.clone())))])],
    )
}

impl Player {
    fn show(self, position: Position) {
        self.position.set(position);
        self.reached.update(|reached| *reached = position.step.max(*reached));
        self.aside.set(None);
    }

    fn go(self, position: Position) {
        let guided = self.guided;
        self.show(position);
        if position.earns(guided) != 0 {
            progress::mark(&guided.id, position.earns(guided));
        }
        location::record(&Address::new(&guided.id, &position.detail(guided)));
        if position.asking {
            dom::announce_markup(&markup::question(words(), guided, position.step + 1));
            // Focus stops short of the options, so that a second Enter cannot answer the question unseen.
            return dom::focus_nearby(".narration .question");
        }
        let count =
            words().fill("stage.position", &[("step", &(position.step + 1)), ("count", &guided.steps.len())]);
        dom::announce_markup(&html! { (count) ": " (markup::narration(words(), guided, position)) });
    }

    fn scrub(self, wanted: usize) {
        let mut position = Position::at(wanted.min(self.reached.get()));
        while let Some(next) = position.next(self.guided).filter(|_| position.step < wanted) {
            position = next;
        }
        self.go(position);
    }

    fn transport(self) -> Transport {
        let Self { guided, position, .. } = self;
        let has_ended = move || position.get().step + 1 == guided.steps.len();
        // An embed or homework may lack the piece that follows.
        let following = lesson()
            .piece_after(&guided.id)
            .filter(|piece| context().included.iter().any(|each| each.id == piece.id));
        let next = Button::labelled(move || match has_ended() {
            true => markup::last_label(words(), following),
            false => markup::next_label(words(), guided, position.get()).into(),
        });
        let go_on = move || match (position.get().next(guided), following) {
            (Some(next), _) => self.go(next),
            (None, Some(piece)) => shell().visit(&Address::new(&piece.id, "").fragment()),
            (None, None) => self.go(Position::default()),
        };
        Transport {
            at: Arc::new(move || position.get().step),
            last: guided.steps.len() - 1,
            back: button(t("stage.back"))
                .unless(move || position.get().back().is_none().then(|| t("stage.at-start")))
                .on(move || position.get().back().into_iter().for_each(|back| self.go(back))),
            next: next.primary().unless(move || position.get().asking.then(|| t("guided.choose"))).on(go_on),
            scrub: Arc::new(move |step| self.scrub(step)),
        }
    }

    fn view(self, run: Arc<Run>) -> AnyView {
        let Self { guided, position, aside, .. } = self;
        let (whole, framing) = (run.clone(), markup::framing(words(), guided, &run));
        let shown: Live<Shown> = Arc::new(move || {
            let step = position.get().step;
            let total = guided.steps[step].rows;
            let rows = aside.get().map_or(guided.step_start(step)..total, |row| row - 1..row);
            Shown { run: run.clone(), rows, total, before: None }
        });
        let (narrated, announced) = (shown.clone(), shown.clone());
        let narration = picker(
            "narration",
            move || match aside.get() {
                Some(_) => caption(&narrated().scene()),
                None => markup::narration(words(), guided, position.get()),
            },
            move |detail| _ = Position::parse(guided, &detail).map(|next| self.go(next)),
        );
        let telling =
            group("telling", vec![fixed("room", markup::room_for_narration(words(), guided)), narration]);
        let step_aside = Arc::new(move |row| {
            position.set(Position::at(position.get().step));
            aside.set(Some(row));
            announced().announce();
        });
        let detail = if guided.plain { Detail::Plain } else { Detail::Story };
        let stage = stage(shown, detail, framing, vec![telling, self.transport().view()], step_aside);
        let has_ended = move || position.get().step + 1 == guided.steps.len();
        group("", vec![stage, when(has_ended, move || ending(guided, whole.clone()))])
    }
}

fn ending(guided: &'static Guided, run: Arc<Run>) -> AnyView {
    let mut parts = vec![fixed("", markup::ending(words(), guided))];
    if let Some(Mend { policy, counterexample }) = &guided.mend {
        let mended = run.mended(*policy);
        let replay = move || {
            let comparison = fixed("", replay::comparison(words(), &run, &mended));
            group("", vec![comparison, viewer(mended.clone(), usize::MAX, Some(run.scenario.policy))])
        };
        let mut mend = vec![fixed("", words().html(&guided.key("mend"))), fold(t("guided.mend"), replay)];
        mend.push(fixed("", words().html(&guided.key("mend-verdict"))));
        if let Some(defeat) = counterexample.clone().map(Run::play) {
            mend.push(fold(t("guided.counterexample"), move || viewer(defeat.clone(), 1, None)));
        }
        parts.push(group("mend", mend));
    }
    group("", parts)
}
