//! The run as a table, with a row for each step.

use super::{PAGE, badge, breaches, window};
use crate::lesson::{Words, narrate};
use crate::model::{Caches, Named};
use crate::run::{Run, Watched};
use crate::wire::{action_json, clip};
use maud::{Markup, html};
use std::ops::Range;

const COLUMNS: [&str; 6] = ["row", "who", "step", "outcome", "source", "cached"];

/// The whole run, with nothing to pick.
pub fn ledger(words: &Words, run: &Run) -> Markup {
    let all = Ledger { words, run, total: run.rows.len(), chosen: None, page_at: None };
    html! {
        table.ledger aria-label=(words.get("stage.ledger")) {
            thead { (head(words)) }
            tbody { @for place in 0..=all.total { (all.line(place)) } }
        }
    }
}

/// The first `total` rows of a run. With `chosen`, a page of them, each of which can be picked.
#[derive(Clone, Copy)]
pub struct Ledger<'a> {
    pub words: &'a Words,
    pub run: &'a Run,
    pub total: usize,
    pub chosen: Option<usize>,
    /// A row of the page that the reader has turned to, away from the chosen one.
    pub page_at: Option<usize>,
}

impl Ledger<'_> {
    /// A page's rows, and then the actions that were skipped after the last.
    pub const LINES: usize = PAGE + 1;

    fn shown(&self) -> Range<usize> {
        self.chosen.map_or(0..self.total, |rows| window(self.total, self.page_at.unwrap_or(rows)))
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0 && self.run.skipped.is_empty()
    }

    /// The row at this place on the page, after any actions that were skipped just before it.
    pub fn line(&self, place: usize) -> Markup {
        let (Self { words, run, chosen, .. }, shown) = (*self, self.shown());
        let index = shown.start + place;
        if index > shown.end {
            return html! {};
        }
        let first_action = index.checked_sub(1).map_or(0, |before| run.rows[before].action);
        html! {
            @if index == run.rows.len() { (skipped(words, run, first_action..usize::MAX)) }
            @if index < shown.end {
                @let row = &run.rows[index];
                (skipped(words, run, first_action..row.action))
                tr.ahead[chosen.is_some_and(|rows| index >= rows)] aria-current=[(chosen == Some(index + 1)).then_some("true")] {
                    th scope="row" {
                        @if chosen.is_some() {
                            button data-pick=(index + 1) aria-label=(words.fill("ledger.show", &[("row", &(index + 1))])) { (index + 1) }
                        } @else { (index + 1) }
                    }
                    td { b { (row.step.who.label()) } }
                    td { code { (row.step.name.name()) } }
                    td { (narrate::row(words, row)) (breaches(words, run, &run.rows[index..=index])) }
                    td { (badge(Some(row.source_version))) }
                    td { (badge(row.watched.version)) (whose(words, run, row.watched)) }
                }
            }
        }
    }

    /// The way to the other pages, or word that there are no rows.
    pub fn foot(&self) -> Markup {
        let (words, shown) = (self.words, self.shown());
        html! {
            @if self.is_empty() { p.empty { (words.get("ledger.empty")) } }
            @if shown.len() < self.total {
                p.buttons {
                    @if shown.start > 0 {
                        button data-pick="earlier" { (words.get("ledger.earlier")) }
                    }
                    @if shown.end < self.total { button data-pick="later" { (words.get("ledger.later")) } }
                }
            }
        }
    }

    /// A row of the page before or after this one.
    pub fn turned(&self, later: bool) -> usize {
        if later { self.shown().end + 1 } else { self.shown().start }
    }
}

/// Where the run has more than one entry, the column says which it shows.
fn whose(words: &Words, run: &Run, Watched { context, cache, built_for, .. }: Watched) -> Markup {
    let (cast, has_caches) = (&run.cast, run.scenario.policy.caches != Caches::Shared);
    html! {
        @if cast.has_several_contexts() { " " small { (narrate::reader(words, cast, built_for.unwrap_or(context))) } }
        @if has_caches { " " small { code { (cast.cache_name(cache)) } } }
    }
}

pub fn head(words: &Words) -> Markup {
    html! { tr { @for column in COLUMNS { th scope="col" { (words.of("ledger", column)) } } } }
}

fn skipped(words: &Words, run: &Run, actions: Range<usize>) -> Markup {
    const MOST_SHOWN: usize = 10;
    let from = |action| run.skipped.partition_point(|skip| skip.0 < action);
    let skips = &run.skipped[from(actions.start)..from(actions.end)];
    html! {
        @for (index, refusal) in skips.iter().take(MOST_SHOWN) {
            tr.skipped {
                td colspan=(COLUMNS.len()) {
                    span.tag { (words.get("ledger.skipped")) } " "
                    code { (clip(&action_json(&run.scenario.actions[*index]).to_string())) } " "
                    (narrate::refusal(words, *refusal))
                }
            }
        }
        @if skips.len() > MOST_SHOWN {
            tr.skipped { td colspan=(COLUMNS.len()) { (words.fill("picture.more", &[("value", &(skips.len() - MOST_SHOWN))])) } }
        }
    }
}
