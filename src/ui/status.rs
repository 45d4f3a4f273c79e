//! A line that says what an action came to.

use super::widgets::effect;
use crate::host::dom;
use crate::wire::Problem;
use leptos::html;
use leptos::prelude::*;
use std::sync::LazyLock;

/// Counts the reader's presses, entries and arrivals, anywhere on the page.
static ACTS: LazyLock<ArcRwSignal<usize>> = LazyLock::new(ArcRwSignal::default);

pub fn count_act() {
    ACTS.update(|acts| *acts += 1);
}

pub fn follow_acts() {
    for (name, selector) in [("click", "button"), ("input", "*")] {
        dom::listen(&document(), name, move |event| {
            _ = dom::closest(&event, selector).inspect(|_| count_act())
        });
    }
}

/// A line that shows and announces what an action came to. It goes at the next action, which may make it untrue.
#[derive(Clone, Copy, Default)]
pub struct Status(RwSignal<(String, usize)>);

impl Status {
    pub fn say(self, message: &str) {
        dom::announce(message);
        self.0.set((message.into(), ACTS.get_untracked()));
    }

    pub fn fail(self, problem: &Problem) {
        self.say(&super::words().problem(problem));
    }

    pub fn clear(self) {
        self.0.set(Default::default());
    }

    pub fn view(self) -> AnyView {
        let message = Memo::new(move |_| match self.0.get() {
            (message, act) if !message.is_empty() && act == ACTS.get() => message,
            _ => String::new(),
        });
        let line = NodeRef::<html::P>::new();
        effect(move || {
            if message.with(|message| !message.is_empty()) {
                line.get_untracked().inspect(|line| dom::reveal(line));
            }
        });
        view! { <p class="status" node_ref=line>{move || message.get()}</p> }.into_any()
    }
}
