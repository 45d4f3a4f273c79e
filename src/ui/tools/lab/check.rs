//! The lab's design under every ordering, within limits that the learner sets.

use crate::figure::verdicts;
use crate::host::dom;
use crate::lesson::narrate;
use crate::model::{Named, Promise};
use crate::run::{Context, Limit, Limits, Role, Scenario, View};
use crate::ui::tools::{LAB, checker::Checker, on_change};
use crate::ui::widgets::*;
use crate::ui::{t, words};
use crate::wire::{Field, read_scenario};
use leptos::prelude::*;
use serde_json::{Value, json};

/// The lab's set-up and limits, from a starting point that is chosen here.
#[derive(Clone, Copy, Default)]
pub struct Subject {
    after_actions: RwSignal<bool>,
}

fn limits() -> Limits {
    LAB.run().scenario.limits.clone()
}

fn edit_limits(edit: impl FnOnce(&mut Limits)) {
    LAB.edit_search(|scenario| edit(&mut scenario.limits));
}

fn goals() -> AnyView {
    let goals = || LAB.run().scenario.goals;
    let status = Status::default();
    let set_window = move |text: String| {
        let typed = if text.trim().is_empty() {
            Value::Null
        } else {
            text.trim().parse::<u64>().map_or(text.into(), Value::from)
        };
        match read_scenario(&Field::root(&json!({ "goals": { "maxStaleTicks": typed } }))) {
            Ok(read) => {
                LAB.edit_search(|scenario| scenario.goals.max_stale_ticks = read.goals.max_stale_ticks)
            }
            Err(problem) => status.fail(&problem),
        }
    };
    let window = move || goals().max_stale_ticks.map_or(String::new(), |ticks| ticks.to_string());
    let set_one_load = |on| LAB.edit_search(|scenario| scenario.goals.one_load = on);
    let controls = vec![
        input(t("check.window"), Entry::Number, window, set_window),
        checkbox(t("check.one-load"), move || goals().one_load, set_one_load),
        status.view(),
    ];
    fieldset(t("check.goals"), "", controls)
}

impl Subject {
    pub fn scenario(self) -> Scenario {
        if self.after_actions.get() { LAB.run().possible_only() } else { LAB.run().scenario.setup() }
    }

    fn count(self, limit: Limit) -> AnyView {
        const USUAL_MOST: u32 = 6;
        let count = move || limits().of(limit);
        // A loaded scenario can ask for more than the menu offers.
        swap(
            move || count().max(USUAL_MOST) as usize,
            move |most| {
                let offered =
                    move || (0..=USUAL_MOST).chain(Some(most as u32).filter(|most| *most > USUAL_MOST));
                select(
                    words().of("limit", limit.name()),
                    offered().map(|count| count.to_string()).collect(),
                    move || count().min(USUAL_MOST + 1) as usize,
                    move |at| {
                        edit_limits(|limits| limits.counts[limit.index()] = offered().nth(at).unwrap_or(0))
                    },
                )
            },
        )
    }

    fn reader(self, label: &str, context: Context) -> AnyView {
        let listed = context.clone();
        let include = move |included| {
            edit_limits(|limits| {
                limits.contexts.retain(|other| *other != context);
                if included {
                    limits.contexts.push(context.clone());
                }
            });
        };
        checkbox(t(label), move || limits().contexts.contains(&listed), include)
    }

    pub fn controls(self) -> AnyView {
        let counts = move |limits: &[Limit]| limits.iter().map(|limit| self.count(*limit)).collect();
        let (requests, faults) = Limit::ALL.split_at(3);
        let more = move || {
            let readers = vec![
                self.reader("check.editor", Context { role: Role::Editor, ..Context::default() }),
                self.reader("check.language", Context { language: "tr".into(), ..Context::default() }),
                self.reader("check.tenant", Context { tenant: "other".into(), ..Context::default() }),
                self.reader("check.list", Context { view: View::List, ..Context::default() }),
            ];
            group(
                "",
                vec![
                    group("form counts", counts(faults)),
                    fieldset(t("check.readers"), "buttons", readers),
                    goals(),
                ],
            )
        };
        let after = checkbox(
            t("check.after"),
            move || self.after_actions.get(),
            move |on| self.after_actions.set(on),
        );
        fieldset(
            t("check.limits"),
            "",
            vec![group("form counts", counts(requests)), fold(t("check.more"), more), after],
        )
    }
}

pub fn panel() -> AnyView {
    let (subject, checker) = (Subject::default(), Checker::default());
    let scenario = Memo::new(move |_| subject.scenario());
    on_change(scenario, move || checker.keep_only_for(&scenario.get()));
    let start = move || {
        checker.start(scenario.get(), move |found| {
            let broken =
                words().fill("check.broken", &[("promises", &narrate::promises(words(), found.broken()))]);
            dom::announce(
                &[broken, verdicts::scope(words(), &found, &scenario.get_untracked().limits)].join(" "),
            );
        });
    };
    let start_or_stop = move || if checker.is_running() { checker.stop() } else { start() };
    let widen = move |wider| {
        edit_limits(|limits| *limits = wider);
        start();
    };
    let go =
        Button::labelled(move || t(if checker.is_running() { "check.stop" } else { "check.start" }).into());
    let left = vec![note("", t("check.intro")), subject.controls(), go.primary().on(start_or_stop)];
    group(
        "card",
        vec![group("pair", vec![group("", left), checker.view(Promise::ALL, widen)]), checker.trace_view()],
    )
}
