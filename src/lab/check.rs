//! The lab's design under every ordering, within limits that the learner sets.

use super::LAB;
use crate::host::dom;
use crate::model::{KeyPart, Named, Promise};
use crate::run::{Context, Limit, Limits, Scenario, View};
use crate::ui::widgets::on_change;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use crate::verdicts;
use crate::verdicts::view::Checker;
use crate::wire::{Field, read_scenario};
use crate::words::narrate;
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

fn edit_limits(edit: impl Fn(&mut Limits)) {
    LAB.edit_search(|scenario| edit(&mut scenario.limits));
}

fn goals() -> AnyView {
    let goals = || LAB.run().scenario.goals;
    let set_window = move |typed: Value| {
        let read = read_scenario(&Field::root(&json!({ "goals": { "maxStaleTicks": typed } })))?;
        LAB.edit_search(|scenario| scenario.goals.max_stale_ticks = read.goals.max_stale_ticks);
        Ok(())
    };
    let window = move || goals().max_stale_ticks.map(u64::from);
    let set_one_load = |on| LAB.edit_search(|scenario| scenario.goals.one_load = on);
    let controls = vec![
        number(t("check.window"), window, set_window, LAB.refused_fields),
        checkbox(t("check.one-load"), move || goals().one_load, set_one_load),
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

    fn reader(label: String, context: Context) -> AnyView {
        let listed = context.clone();
        let include = move |included| {
            edit_limits(|limits| {
                limits.contexts.retain(|other| *other != context);
                if included {
                    limits.contexts.push(context.clone());
                }
            });
        };
        checkbox(label, move || limits().contexts.contains(&listed), include)
    }

    /// Some usual readers, and every other one that the limits have held since this was opened.
    fn readers() -> AnyView {
        let usual = Context::default();
        let named = [
            ("check.usual-reader", usual.clone()),
            ("check.editor", usual.differing_in(KeyPart::Role)),
            ("check.language", usual.differing_in(KeyPart::Language)),
            ("check.tenant", usual.differing_in(KeyPart::Tenant)),
            ("check.list", Context { view: View::List, ..usual }),
        ];
        let offered = Memo::new(move |before: Option<&Vec<(String, Context)>>| {
            let first = || named.iter().map(|(key, reader)| (t(key).into(), reader.clone())).collect();
            let mut offered = before.cloned().unwrap_or_else(first);
            for reader in limits().contexts {
                if offered.iter().all(|each| each.1 != reader) {
                    offered.push((verdicts::reader(words(), &reader), reader));
                }
            }
            offered
        });
        let boxes =
            move || offered.get().into_iter().map(|(label, reader)| Self::reader(label, reader)).collect();
        swap(move || offered.with(Vec::len), move |_| fieldset(t("check.readers"), "buttons", boxes()))
    }

    pub fn controls(self) -> AnyView {
        let counts = move |limits: &[Limit]| limits.iter().map(|limit| self.count(*limit)).collect();
        let (requests, faults) = Limit::ALL.split_at(3);
        let more = move || group("", vec![group("form counts", counts(faults)), Self::readers(), goals()]);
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
    let (subject, checker) = (Subject::default(), Checker::default().witnessing(|| LAB.run()));
    let status = Status::default();
    let scenario = Memo::new(move |_| subject.scenario());
    on_change(scenario, move || checker.keep_only_for(&scenario.get()));
    let start = move || {
        checker.start(scenario.get(), move |found| {
            let broken = words().fill(
                "check.broken",
                &[("promises", &narrate::promises(words(), found.broken().union(LAB.run().broken())))],
            );
            dom::announce(
                &[broken, verdicts::scope(words(), &found, &scenario.get_untracked().limits)].join(" "),
            );
        });
    };
    let start_or_stop = move || if checker.is_running() { checker.stop() } else { start() };
    let widen = move |wider: Limits| {
        if let Some(obstacle) = LAB.obstacle() {
            return status.say(obstacle);
        }
        edit_limits(|limits| limits.clone_from(&wider));
        start();
    };
    let go =
        Button::labelled(move || t(if checker.is_running() { "check.stop" } else { "check.start" }).into());
    let obstacle = move || LAB.obstacle().filter(|_| !checker.is_running());
    let left = vec![
        note("", t("check.intro")),
        subject.controls(),
        go.primary().unless(obstacle).explaining(status).on(start_or_stop),
        status.view(),
    ];
    group(
        "card",
        vec![group("pair", vec![group("", left), checker.view(Promise::ALL, widen)]), checker.trace_view()],
    )
}
