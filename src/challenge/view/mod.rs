//! A challenge's two halves, and what the learner has done of them.

mod attack;
mod fix;
pub mod own;

use super::Attack;
use crate::check::Verdicts;
use crate::host::drafts;
use crate::lesson::Challenge;
use crate::lesson::progress::{BROKE, DONE, FIXED};
use crate::ui::widgets::*;
use crate::ui::{progress, t, words};
use leptos::prelude::*;
use maud::{Markup, html};

/// What both halves need.
struct Task {
    id: String,
    challenge: Challenge,
    /// Of the design as it starts.
    before: Verdicts,
    opening: Attack,
    fixing: RwSignal<bool>,
    marks: Memo<u8>,
}

impl Task {
    /// A teacher's own challenge has no such text.
    fn said(&self, name: &str) -> Option<Markup> {
        let key = ["piece.", &self.id, ".", name].concat();
        words().find(&key).map(|_| words().html(&key))
    }

    fn has(&self, half: u8) -> bool {
        self.marks.get() & half != 0
    }

    fn achieve(&self, half: u8) {
        let halves = progress::marks(&self.id) | half;
        progress::mark(&self.id, if halves & (BROKE | FIXED) == BROKE | FIXED { half | DONE } else { half });
    }
}

pub fn challenge(id: &str, challenge: Challenge) -> AnyView {
    let before = challenge.check(challenge.scenario.policy, words().samples());
    let own_id = id.to_owned();
    let marks = Memo::new(move |_| progress::marks(&own_id));
    let task: &'static Task = Box::leak(Box::new(Task {
        id: id.into(),
        opening: Attack::on(&challenge),
        challenge,
        before,
        fixing: RwSignal::new(false),
        marks,
    }));
    drafts::keep_signal(id, task.fixing);
    // A half that loses its mark starts again, so that the screen never shows a win that earned nothing.
    Effect::watch(
        move || marks.get(),
        |now, before, _| {
            if before.is_some_and(|before| before & !now != 0) {
                task.fixing.set(false);
            }
        },
        false,
    );
    let tab = |(name, half): (&'static str, u8)| {
        let label = move || html! { (words().of("challenge", name)) @if task.has(half) { " " span.tag.holds { (t("challenge.done")) } } };
        Button::showing(label)
            .named(name.into())
            .pressed(move || task.fixing.get() == (half == FIXED))
            .on(move || task.fixing.set(half == FIXED))
    };
    // Both halves stay built, so that going to and fro loses nothing.
    let half = |fixing: bool, content: AnyView| {
        view! { <div hidden=move || task.fixing.get() != fixing>{content}</div> }.into_any()
    };
    group(
        "challenge",
        vec![
            group("halves", [("break", BROKE), ("fix", FIXED)].map(tab).into()),
            half(false, attack::view(task)),
            half(true, fix::view(task)),
        ],
    )
}
