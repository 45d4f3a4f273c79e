//! What a search found. "Holds" is never drawn without its limits.

#[cfg(feature = "app")]
pub mod view;

use crate::check::{Verdict, Verdicts};
use crate::model::{Named, Promise, Promises};
use crate::run::{Context, Limit, Limits, Run, View};
use crate::wire::clip;
use crate::words::{Words, narrate};
use maud::{Markup, html};

pub fn reader(words: &Words, context: &Context) -> String {
    let list = (context.view == View::List).then(|| words.get("view.list"));
    let parts = [words.of("role", context.role.name()), &context.language, &context.tenant];
    clip(&parts.into_iter().chain(list).collect::<Vec<_>>().join("/"))
}

/// The limits that are not zero, and the readers if they are not the usual one.
pub fn limits(words: &Words, limits: &Limits) -> String {
    const MOST_READERS: usize = 8;
    let counts = Limit::NAMES.iter().zip(limits.counts).filter(|(_, count)| *count > 0);
    let mut parts: Vec<_> =
        counts.map(|(name, count)| format!("{}\u{a0}{count}", words.of("limit", name))).collect();
    if limits.contexts != Limits::default().contexts {
        let readers = limits.contexts.iter().take(MOST_READERS).map(|context| reader(words, context));
        parts.push(words.fill("limit.contexts", &[("readers", &readers.collect::<Vec<_>>().join(", "))]));
    }
    if parts.is_empty() { words.get("say.none").into() } else { parts.join(" · ") }
}

/// How far the search went.
pub fn scope(words: &Words, verdicts: &Verdicts, within: &Limits) -> String {
    let key = if verdicts.complete { "check.complete" } else { "check.stopped" };
    words.fill(key, &[("states", &verdicts.states), ("limits", &limits(words, within))])
}

pub fn tag(words: &Words, verdict: Verdict) -> Markup {
    html! { span class={ "tag " (verdict.name()) } { (words.of("check.verdict", verdict.name())) } }
}

pub fn untried_tag(words: &Words) -> Markup {
    html! { span.tag.untried { (words.get("check.not-tried")) } }
}

/// A search's verdicts, with what it searched.
#[derive(Clone, Copy)]
pub struct Findings<'a> {
    pub verdicts: &'a Verdicts,
    pub checked: &'a Run,
    /// Promises that another design is known to break within the same limits.
    pub breakable: Promises,
    /// A run of the same design that is on screen. What it breaks never holds, whatever the limits were.
    pub witness: Option<&'a Run>,
}

impl<'a> Findings<'a> {
    pub fn of(verdicts: &'a Verdicts, checked: &'a Run) -> Self {
        Self { verdicts, checked, breakable: Promises::default(), witness: None }
    }

    /// The verdict that may be shown. None is "not tried".
    pub fn verdict(self, promise: Promise) -> Option<Verdict> {
        match self.verdicts.of(promise) {
            _ if self.is_witnessed(promise) => Some(Verdict::Broken),
            _ if self.wanting(promise).is_some() => None,
            verdict => Some(verdict),
        }
    }

    /// Whether the run on screen breaks a promise that the search did not.
    fn is_witnessed(self, promise: Promise) -> bool {
        self.verdicts.trace(promise).is_none() && self.witness.is_some_and(|run| run.broken().has(promise))
    }

    /// The limits that would put a promise to the test, where it holds only for want of them.
    pub fn wanting(self, promise: Promise) -> Option<Limits> {
        if let Some(witness) = self.witness.filter(|_| self.is_witnessed(promise)) {
            let mut repeated = witness.clone();
            repeated.scenario.limits = self.checked.scenario.limits.clone();
            // Wider limits repeat the run only in a search that starts where the run started.
            let can_repeat =
                |limits: &Limits| *limits != repeated.scenario.limits && self.checked.rows.is_empty();
            return repeated.limits_to_repeat(promise).filter(can_repeat);
        }
        let is_in_doubt = self.verdicts.of(promise) == Verdict::Holds && !self.breakable.has(promise);
        self.checked.limits_to_try(promise).filter(|_| is_in_doubt)
    }
}

/// What `wider` adds.
fn difference(words: &Words, within: &Limits, wider: &Limits) -> String {
    let raised = |at: usize| if wider.counts[at] > within.counts[at] { wider.counts[at] } else { 0 };
    let has_more_readers = wider.contexts != within.contexts;
    let contexts = if has_more_readers { wider.contexts.clone() } else { Limits::default().contexts };
    limits(words, &Limits { counts: std::array::from_fn(raised), contexts })
}

/// The kind of reader that `wider` adds, if it adds nothing else.
fn added_reader(within: &Limits, wider: &Limits) -> Option<&'static str> {
    let (usual, mut added) =
        (Context::default(), wider.contexts.iter().filter(|context| !within.contexts.contains(context)));
    let reader = added.next().filter(|_| added.next().is_none() && wider.counts == within.counts)?;
    let kinds = [
        ("editor", reader.role != usual.role),
        ("language", reader.language != usual.language),
        ("tenant", reader.tenant != usual.tenant),
        ("list", reader.view != usual.view),
    ];
    kinds.into_iter().find(|kind| kind.1).map(|kind| kind.0)
}

/// With `live`, a promise that is broken or was not tried can be picked by its name.
pub fn list(words: &Words, found: Findings, promises: &[Promise], live: bool) -> Markup {
    let (verdicts, within) = (found.verdicts, &found.checked.scenario.limits);
    html! {
        ul.verdicts {
            @for promise in verdicts.judged.iter().filter(|promise| promises.contains(promise)) {
                @let (name, wider) = (narrate::promise(words, promise), found.wanting(promise));
                @let more = wider.as_ref().map(|wider| difference(words, within, wider));
                @let offer = match (verdicts.trace(promise), &more) {
                    (Some(trace), _) => Some(words.fill("check.show", &[("moves", &trace.len())])),
                    (None, more) => more.as_ref().map(|more| match wider.as_ref().and_then(|wider| added_reader(within, wider)) {
                        Some(reader) => words.fill("check.also-try", &[("what", &words.of("check.reader", reader))]),
                        None => words.fill("check.try", &[("limits", more)]),
                    }),
                };
                li {
                    span { (name) }
                    @if let Some(offer) = offer.filter(|_| live) {
                        button.link data-pick=(promise.name()) { (offer) span.unseen { " (" (name) ")" } }
                    } @else if let Some(more) = &more {
                        span.meta { (words.fill("check.needs", &[("limits", more)])) }
                    }
                    @match found.verdict(promise) { Some(verdict) => (tag(words, verdict)), None => (untried_tag(words)) }
                    @if found.is_witnessed(promise) { p.meta { (words.get("check.witnessed")) } }
                }
            }
        }
        p.meta { (scope(words, verdicts, within)) }
    }
}
