//! The lab's design under every ordering, within limits that the learner sets.

use crate::figure::verdicts;
use crate::host::dom;
use crate::lesson::narrate;
use crate::model::{Named, Promise};
use crate::run::{Context, Limit, Limits, Role, Scenario};
use crate::ui::tools::{LAB, checker::Checker, on_change};
use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;

/// The lab's set-up and limits, from a starting point that is chosen here.
#[derive(Clone, Copy, Default)]
pub struct Subject {
    after_actions: RwSignal<bool>,
}

fn limits() -> Limits {
    LAB.run().scenario.limits.clone()
}

fn edit_limits(edit: impl FnOnce(&mut Limits)) {
    let mut limits = limits();
    edit(&mut limits);
    LAB.set_limits(limits);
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
            ];
            group(
                "",
                vec![group("form counts", counts(faults)), fieldset(t("check.readers"), "buttons", readers)],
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
        LAB.set_limits(wider);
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
