//! Whether a policy keeps the promises that matter most, found by running it.

#[cfg(feature = "app")]
pub mod view;

use crate::comparison::Fault;
use crate::model::{Policy, Promise};
use crate::run::{Run, Scenario};
use crate::words::{Words, narrate};
use maud::{Markup, html};

pub const PROMISES: [Promise; 3] =
    [Promise::FreshRead, Promise::KeepsCurrentEntry, Promise::PrivateStaysPrivate];

pub fn trial(policy: Policy) -> Scenario {
    Fault::trial(policy, &[Fault::Withdrawal])
}

pub fn in_one_run(words: &Words, run: &Run) -> Markup {
    html! {
        ul.verdicts {
            @for promise in PROMISES {
                @let verdict = if run.broken().has(promise) { "broken" } else { "kept" };
                li { span { (narrate::promise(words, promise)) } span class={ "tag " (verdict) } { (words.of("readiness", verdict)) } }
            }
        }
        @if !run.skipped.is_empty() { p.meta { (words.fill("lab.skipped", &[("count", &run.skipped.len())])) } }
    }
}
