//! The lab's buttons: four in plain sight, and every other action of the model behind a fold.

use super::Lab;
use crate::challenge::figure::move_label;
use crate::lesson::Piece;
use crate::model::{Move, Named, Node, Part, Policy, Read, Site, Who, World};
use crate::picture::caption;
use crate::run::{Action, Context, Role, Row, Run, Text, View, Visibility};
use crate::ui::widgets::*;
use crate::ui::{t, words};
use crate::words::narrate;
use leptos::prelude::*;
use std::sync::Arc;

/// Who is asking, and with what title.
#[derive(Clone, Copy)]
pub struct Composer {
    role: RwSignal<usize>,
    node: RwSignal<usize>,
    view: RwSignal<usize>,
    direct: RwSignal<bool>,
    language: RwSignal<String>,
    tenant: RwSignal<String>,
    title: RwSignal<String>,
}

impl Default for Composer {
    fn default() -> Self {
        let usual = Context::default();
        Self {
            role: RwSignal::new(0),
            node: RwSignal::new(0),
            view: RwSignal::new(0),
            direct: RwSignal::new(false),
            language: RwSignal::new(usual.language.to_string()),
            tenant: RwSignal::new(usual.tenant.to_string()),
            title: RwSignal::default(),
        }
    }
}

impl Composer {
    pub fn reset(self) {
        let usual = Context::default();
        [self.role, self.node, self.view].iter().for_each(|choice| choice.set(0));
        self.direct.set(false);
        self.language.set(usual.language.to_string());
        self.tenant.set(usual.tenant.to_string());
        self.title.set(String::new());
    }

    fn node(self) -> Node {
        Node::ALL[self.node.get()]
    }

    fn context(self) -> Context {
        let part = |typed: RwSignal<String>| typed.get().trim().into();
        Context {
            role: Role::ALL[self.role.get()],
            language: part(self.language),
            tenant: part(self.tenant),
            view: View::ALL[self.view.get()],
        }
    }

    fn title_or(self, sample: &str) -> Text {
        let typed = self.title.get();
        if typed.trim().is_empty() { sample.into() } else { typed.into() }
    }

    fn read(self, slow: bool) -> Action {
        Action::Read { context: self.context(), node: self.node(), slow }
    }

    fn write(self, run: &Run, slow: bool) -> Action {
        Action::Write {
            title: self.title_or(words().samples().next_title(run)),
            node: self.node(),
            slow,
            direct: self.direct.get(),
        }
    }

    fn flip(self, run: &Run, slow: bool) -> Action {
        Action::Visibility {
            to: Visibility::of(!run.end.source.private),
            node: self.node(),
            slow,
            direct: self.direct.get(),
        }
    }
}

fn oldest_event(world: &World) -> u32 {
    world.events.first().map_or(0, |event| event.id)
}

/// Asks the model whether a move is possible, and shows its reason if not.
fn guarded(lab: Lab, status: Status, button: Button, chosen: fn(&World) -> Move) -> Button {
    button.explaining(status).unless(move || {
        let run = lab.base();
        let refusal = run.end.allows(&run.cast.rules, chosen(&run.end)).err();
        refusal.map(|refusal| narrate::refusal(words(), refusal))
    })
}

pub fn main_buttons(
    lab: Lab,
    composer: Composer,
    piece: &'static Piece,
    suggested: Arc<Run>,
    repair: Option<Policy>,
) -> AnyView {
    let status = lab.status;
    let act = move |action| lab.act(action, status);
    // The next of the suggested clicks, for as long as the reader's have had the same effects.
    let followed = Memo::new(move |_| {
        let (made, plan) = (lab.base(), &suggested.scenario);
        let effect = |row: &Row| (row.step.name, row.step.outcome, row.step.context, row.step.broken);
        let planned = suggested.rows.iter().take_while(|row| row.action < made.scenario.actions.len());
        let on_track = made.scenario.policy == plan.policy
            && made.scenario.actions.len() <= plan.actions.len()
            && made.rows.iter().map(effect).eq(planned.map(effect));
        on_track.then(|| plan.actions.get(made.scenario.actions.len()).map_or("lab.repair", label_key))
    });
    let nudged = move |button: Button, key| button.primary_while(move || followed.get() == Some(key));
    let main = move |key| nudged(button(t(key)), key);
    let flip = Button::labelled(move || {
        t(if lab.base().end.source.private { "lab.make-public" } else { "lab.make-private" }).into()
    });

    let buttons = vec![
        main("lab.read").on(move || act(composer.read(false))),
        main("lab.write").on(move || act(composer.write(&lab.base(), false))),
        guarded(lab, status, main("lab.deliver"), |world| Move::Deliver(oldest_event(world)))
            .on(move || act(Action::Deliver { event: oldest_event(&lab.base().end) })),
        nudged(flip, "lab.make-private").on(move || act(composer.flip(&lab.base(), false))),
    ];
    let nudge = live_status("nudge", move || match followed.get() {
        None | Some("lab.repair") => String::new(),
        Some(key) => words().fill("lab.nudge", &[("button", &t(key))]),
    });
    let offer = when(
        move || followed.get() == Some("lab.repair") && repair.is_some(),
        move || {
            let accept =
                button(t("lab.repair")).primary().on(move || lab.set_policy(repair.unwrap_or_default()));
            group(
                "mend",
                vec![
                    fixed("", words().html(&piece.key("mend"))),
                    accept,
                    fixed("", words().html(&piece.key("mend-verdict"))),
                ],
            )
        },
    );
    // The sentence changes height, so it goes below the buttons, which then stay under the finger.
    let narration = figure("outcome", move || caption(&lab.shown().scene()));
    group("", vec![group("main-actions", buttons), lab.status.view(), narration, nudge, offer])
}

fn label_key(action: &Action) -> &'static str {
    match action {
        Action::Write { .. } => "lab.write",
        Action::Deliver { .. } => "lab.deliver",
        Action::Visibility { .. } => "lab.make-private",
        _ => "lab.read",
    }
}

pub fn further_actions(lab: Lab, composer: Composer) -> AnyView {
    let slow_status = Status::default();
    let act = move |action| lab.act(action, slow_status);
    let slow = vec![
        button(t("lab.slow-read")).on(move || act(composer.read(true))),
        button(t("lab.slow-write")).on(move || act(composer.write(&lab.base(), true))),
        button(t("lab.slow-visibility")).on(move || act(composer.flip(&lab.base(), true))),
    ];
    let in_flight = each(
        move || in_flight(&lab.base().end),
        move |who| {
            let control = move |action: Action| {
                let taken = action.clone();
                Button::labelled(move || move_label(words(), &lab.base(), &action))
                    .on(move || act(taken.clone()))
            };
            element("p", "buttons", actions_on(who.get()).into_iter().map(control).collect())
        },
    );
    let status = Status::default();
    let act = move |action| lab.act(action, status);
    let shared_tier = move || {
        let evict = move || act(Action::Evict { context: composer.context(), node: Site::Shared });
        let purge = move || act(Action::Purge { node: Site::Shared });
        group(
            "buttons",
            vec![button(t("lab.evict-shared")).on(evict), button(t("lab.purge-shared")).on(purge)],
        )
    };
    let faults = vec![
        button(t("lab.tick")).on(move || act(Action::Tick)),
        guarded(lab, status, button(t("lab.replicate")), |_| Move::Replicate)
            .on(move || act(Action::Replicate)),
        guarded(lab, status, button(t("lab.evict")), |_| Move::Evict(0, Site::A))
            .on(move || act(Action::Evict { context: composer.context(), node: composer.node().into() })),
        guarded(lab, status, button(t("lab.purge")), |_| Move::Purge(Site::A))
            .on(move || act(Action::Purge { node: composer.node().into() })),
        guarded(lab, status, button(t("lab.mutate")), |_| Move::Mutate(0))
            .on(move || act(Action::Mutate { title: composer.title_or(t("sample.edit")) })),
        when(move || lab.policy().has_tiers(), shared_tier),
        outage(lab, status, Part::Cache),
        outage(lab, status, Part::Source),
        status.view(),
    ];
    let choice = |label, options, signal: RwSignal<usize>| {
        select(t(label), options, move || signal.get(), move |index| signal.set(index))
    };
    let who = vec![
        choice(
            "lab.role",
            Role::NAMES.iter().map(|role| words().of("role", role).into()).collect(),
            composer.role,
        ),
        choice("lab.node", Node::NAMES.iter().map(|node| node.to_string()).collect(), composer.node),
        choice(
            "lab.view",
            View::NAMES.iter().map(|view| words().of("view", view).into()).collect(),
            composer.view,
        ),
        bound(t("lab.language"), Entry::Line, composer.language),
        bound(t("lab.tenant"), Entry::Line, composer.tenant),
        bound(t("lab.title"), Entry::Line, composer.title),
        checkbox(t("lab.direct"), move || composer.direct.get(), move |on| composer.direct.set(on)),
    ];
    group(
        "",
        vec![
            fieldset(
                t("lab.slow"),
                "",
                vec![note("meta", t("lab.slow-hint")), group("buttons", slow), in_flight, slow_status.view()],
            ),
            fieldset(t("lab.faults"), "buttons", faults),
            fieldset(t("lab.who"), "form", who),
        ],
    )
}

fn outage(lab: Lab, status: Status, of: Part) -> AnyView {
    let act = move |action| lab.act(action, status);
    let is_up = move || lab.base().end.is_up(of);
    Button::labelled(move || words().of(if is_up() { "lab.outage" } else { "lab.recover" }, of.name()).into())
        .on(move || act(if is_up() { Action::Outage { of } } else { Action::Recover { of } }))
}

/// The requests in flight and the pending events, each with its label.
fn in_flight(world: &World) -> Vec<(String, Who)> {
    const MOST_SHOWN: usize = 12;
    let reads = world.reads.iter().map(Read::who).take(MOST_SHOWN);
    let writes = world.writes.iter().map(|write| Who::Write(write.id)).take(MOST_SHOWN);
    let events = world.events.iter().map(|event| Who::Event(event.id)).take(MOST_SHOWN);
    reads.chain(writes).chain(events).map(|who| (who.label(), who)).collect()
}

fn actions_on(who: Who) -> Vec<Action> {
    let (step, finish) = (Action::Step { who, until: None }, Action::Finish { who });
    match who {
        Who::Read(_) | Who::Refresh(_) | Who::Outside => vec![step, finish],
        Who::Write(_) => vec![step, finish, Action::Abort { who }],
        Who::Event(event) => {
            vec![Action::Deliver { event }, Action::Drop { event }, Action::Duplicate { event }]
        }
    }
}
