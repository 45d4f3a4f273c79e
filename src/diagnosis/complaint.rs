//! A complaint: collect facts about a hidden run, name the cause and the action, then see the run.

use super::figure::{fact_table, typed};
use super::{Cause, Fact, Facts, Truth, observe};
use crate::host::{dom, drafts};
use crate::lesson::progress::{DONE, MISSED};
use crate::lesson::{Complaint, Piece};
use crate::model::Named;
use crate::stage::view::viewer;
use crate::ui::widgets::*;
use crate::ui::{lesson, progress, t, words};
use leptos::prelude::*;
use maud::{Markup, html};
use serde_json::{Value, json};

const UNDECIDED: &str = "undecided";
/// One for each cause, and two that are tempting.
const ACTIONS: [&str; 10] = [
    "purge",
    "entry-ahead",
    "wrong-key",
    "over-eviction",
    UNDECIDED,
    "stale-entry",
    "ttl",
    "cached-absence",
    "another-layer",
    "private-entry",
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Cause,
    Action,
    Solved,
}

#[derive(Clone, Default)]
struct Case {
    observed: Value,
    answer: &'static str,
    collected: Vec<Fact>,
    phase: Phase,
    chosen: String,
    /// Whether that choice was right, and why.
    reply: Option<(bool, String)>,
}

impl Case {
    /// A solved complaint comes back from its mark, so it leaves no draft.
    fn draft(&self) -> Value {
        let collected = Vec::from_iter(self.collected.iter().map(|fact| fact.name()));
        (self.phase != Phase::Solved)
            .then(|| json!({ "collected": collected, "hasCause": self.phase == Phase::Action }))
            .into()
    }

    fn resume(&mut self, draft: &Value) {
        self.collected = drafts::strings(&draft["collected"]).filter_map(Fact::from_name).collect();
        self.phase = if draft["hasCause"] == true { Phase::Action } else { Phase::Cause };
    }

    /// The reply to a cause, and whether it counts as a miss.
    fn judge_cause(&self, named: &str) -> (bool, String, bool) {
        let in_hand: Value =
            self.collected.iter().map(|fact| (fact.name(), self.observed[fact.name()].clone())).collect();
        let facts = Facts::read(&in_hand).unwrap_or_default();
        let uncollected = |cause: &Cause| {
            let mut missing = facts.judge(*cause).missing();
            missing.retain(|name| !self.collected.iter().any(|fact| fact.name() == *name));
            missing.iter().map(|name| words().of("fact", name)).collect::<Vec<_>>()
        };
        let collect = |labels: Vec<&str>| {
            (false, words().fill("complaint.collect-first", &[("facts", &labels.join("; "))]), false)
        };
        let say = |right, key, missed| (right, t(key).into(), missed);

        let Some(cause) = Cause::from_name(named) else {
            return match Cause::URGENCY.iter().map(uncollected).find(|labels| !labels.is_empty()) {
                _ if facts.leading_cause().is_some() => say(false, "complaint.decidable", true),
                Some(labels) => collect(labels),
                None => say(true, "complaint.undecidable", false),
            };
        };
        match facts.judge(cause) {
            Truth::Yes if named == self.answer => say(true, "complaint.supported", false),
            Truth::Yes => say(false, "complaint.not-first", false),
            Truth::No => say(false, "complaint.ruled-out", true),
            Truth::Unknown(_) if uncollected(&cause).is_empty() => say(false, "complaint.unknowable", true),
            Truth::Unknown(_) => collect(uncollected(&cause)),
        }
    }

    fn choose(&mut self, piece: &Piece, choice: &str) {
        let (right, why, missed) = match (self.phase, choice) {
            (Phase::Cause, _) => self.judge_cause(choice),
            _ if choice == self.answer => (true, t("complaint.fits").into(), false),
            (_, "purge" | "ttl") => (false, words().of("complaint.why", choice).into(), true),
            _ => {
                (false, words().fill("complaint.why.other", &[("cause", &words().of("cause", choice))]), true)
            }
        };
        if right {
            self.phase = if self.phase == Phase::Cause { Phase::Action } else { Phase::Solved };
        }
        if missed || self.phase == Phase::Solved {
            progress::mark(&piece.id, if missed { MISSED } else { DONE });
        }
        (self.chosen, self.reply) = (choice.into(), Some((right, why)));
        dom::announce_markup(&self.verdict());
    }

    fn verdict(&self) -> Markup {
        let Some((right, why)) = &self.reply else { return html! {} };
        html! { strong { (t(if *right { "question.right" } else { "question.wrong" })) } " " (why) }
    }

    fn was_right(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| reply.0)
    }

    fn question(&self) -> Markup {
        let heading = match self.phase {
            Phase::Cause => "complaint.name-cause",
            Phase::Action => "complaint.name-action",
            Phase::Solved => "complaint.solved",
        };
        html! {
            // Focus must not move on to the right action, which shares its cause's name.
            @if self.was_right() { div.feedback data-follows=(self.chosen) tabindex="-1" { p.verdict.right { (self.verdict()) } } }
            p.name { (t(heading)) }
            @if self.phase != Phase::Cause { p.heading { (words().of("cause", self.answer)) } }
            @if self.phase == Phase::Solved { p { (words().of("complaint.action", self.answer)) } }
        }
    }
}

fn options(piece: &'static Piece, case: RwSignal<Case>) -> AnyView {
    let causes = [Cause::NAMES, &[UNDECIDED]].concat();
    let (labels, names) = match case.with(|case| case.phase) {
        Phase::Cause => ("cause", &causes[..]),
        Phase::Action => ("complaint.action", &ACTIONS[..]),
        Phase::Solved => ("", &[][..]),
    };
    let option = |&name: &&'static str| {
        let missed = move || case.with(|case| !case.was_right() && case.chosen == name);
        let control = button(words().of(labels, name))
            .named(name.into())
            .attribute("class", move || missed().then_some("wrong"))
            .on(move || case.update(|case| case.choose(piece, name)));
        [control, when(missed, move || figure("verdict wrong", move || case.with(Case::verdict)))]
    };
    group("options", names.iter().flat_map(option).collect())
}

pub fn complaint(piece: &'static Piece, complaint: &Complaint) -> AnyView {
    let run = lesson().run(&complaint.run);
    let answer = Facts::cause_of(&run, &complaint.unavailable).map_or(UNDECIDED, Named::name);
    let untouched = Case { observed: observe(&run, &complaint.unavailable), answer, ..Case::default() };
    let (case, afresh) = (RwSignal::new(untouched.clone()), untouched.clone());
    let is_done = Memo::new(|_| progress::has(&piece.id, DONE));
    let earlier = drafts::keep(&piece.id, move || case.with(Case::draft));
    case.update(|case| case.resume(&earlier));
    // The mark may come from an earlier visit, another tab or an import, and may be erased.
    effect(move || match (is_done.get(), case.with_untracked(|case| case.phase == Phase::Solved)) {
        (true, false) => {
            case.set(Case { phase: Phase::Solved, collected: Fact::of_a_run().into(), ..untouched.clone() })
        }
        (false, true) => case.set(untouched.clone()),
        _ => {}
    });
    let facts = move || {
        case.with(|case| {
            html! {
                p.name { (t("complaint.collect-facts")) }
                (fact_table(words(), &case.observed, &|fact| case.collected.contains(&fact)))
            }
        })
    };
    let collect = move |name: String| {
        case.update(|case| {
            case.collected.extend(Fact::from_name(&name));
            let value = Some(typed(&case.observed[&name])).filter(|value| !value.is_empty());
            dom::announce(
                &[words().of("fact", &name), ": ", value.as_deref().unwrap_or(t("complaint.unavailable"))]
                    .concat(),
            );
        });
    };
    let question = group(
        "",
        vec![
            figure("", move || case.with(Case::question)),
            swap(move || case.with(|case| case.phase as usize), move |_| options(piece, case)),
        ],
    );
    let reveal = move || {
        let afresh = afresh.clone();
        group(
            "",
            vec![
                fixed("feedback", words().html(&piece.key("reveal"))),
                viewer(run.clone(), usize::MAX, None),
                group(
                    "buttons quiet",
                    vec![button(t("challenge.restart")).on(move || case.set(afresh.clone()))],
                ),
            ],
        )
    };
    let solved = move || case.with(|case| case.phase == Phase::Solved);
    group("card", vec![group("pair", vec![picker("", facts, collect), question]), when(solved, reveal)])
}
