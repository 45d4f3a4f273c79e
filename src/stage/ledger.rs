//! The run as a table, with a row for each step.

use crate::markup::{Keyed, classes, elements};
use crate::model::{Caches, Named};
use crate::picture::{badge, breaches};
use crate::run::{Run, Watched};
use crate::wire::{action_json, clip};
use crate::words::{Words, narrate};
use maud::{Markup, html};
use std::ops::Range;

/// A live ledger draws one page of rows, so that a long run costs no more than a short one.
const PAGE: usize = 20;
const COLUMNS: [&str; 6] = ["row", "who", "step", "outcome", "source", "cached"];

/// The whole run, with nothing to pick.
pub fn ledger(words: &Words, run: &Run) -> Markup {
    let all = Ledger { words, run, total: run.rows.len(), chosen: None, page_at: None };
    html! {
        table.ledger aria-label=(words.get("stage.ledger")) {
            thead { (head(words)) }
            tbody { (elements("tr", &all.rows())) }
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
    fn shown(&self) -> Range<usize> {
        let Some(chosen) = self.chosen else { return 0..self.total };
        let start = self.page_at.unwrap_or(chosen).saturating_sub(1) / PAGE * PAGE;
        start.min(self.total)..self.total.min(start + PAGE)
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0 && self.run.skipped.is_empty()
    }

    /// The rows on show, each after any actions that were skipped just before it.
    pub fn rows(&self) -> Vec<Keyed> {
        let (Self { words, run, .. }, shown) = (*self, self.shown());
        let first_action = |index: usize| index.checked_sub(1).map_or(0, |before| run.rows[before].action);
        let mut rows = Vec::new();
        for index in shown.clone() {
            rows.extend(skipped(words, run, first_action(index)..run.rows[index].action));
            rows.push(self.row(index));
        }
        if shown.end == run.rows.len() {
            rows.extend(skipped(words, run, first_action(shown.end)..usize::MAX));
        }
        rows
    }

    fn row(&self, index: usize) -> Keyed {
        let (Self { words, run, chosen, .. }, row) = (*self, &self.run.rows[index]);
        let cells = html! {
            th scope="row" {
                @if chosen.is_some() {
                    button data-pick=(index + 1) aria-label=(words.fill("ledger.show", &[("row", &(index + 1))])) { (index + 1) }
                } @else { (index + 1) }
            }
            td { b { (row.step.who.label()) } }
            td { (words.of("step", row.step.name.name())) }
            td { (narrate::row(words, row)) (breaches(words, run, &run.rows[index..=index])) }
            td { (badge(Some(row.source_version))) }
            td { (badge(row.watched.version)) (whose(words, run, row.watched)) }
        };
        let class = classes(&[("ahead", chosen.is_some_and(|rows| index >= rows))]);
        Keyed {
            key: 2 * index,
            class,
            is_current: chosen == Some(index + 1),
            inside: cells.0,
            ..Keyed::default()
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

/// These rows have odd keys, and the rows of steps have even ones.
fn skipped(words: &Words, run: &Run, actions: Range<usize>) -> Vec<Keyed> {
    const MOST_SHOWN: usize = 10;
    let from = |action| run.skipped.partition_point(|skip| skip.0 < action);
    let skips = &run.skipped[from(actions.start)..from(actions.end)];
    let row = |(place, (action, refusal)): (usize, &(usize, _))| {
        let cell = html! {
            td colspan=(COLUMNS.len()) {
                @if place < MOST_SHOWN {
                    span.tag { (words.get("ledger.skipped")) } " "
                    code { (clip(&action_json(&run.scenario.actions[*action]).to_string())) } " "
                    (narrate::refusal(words, *refusal))
                } @else { (words.fill("picture.more", &[("value", &(skips.len() - MOST_SHOWN))])) }
            }
        };
        Keyed { key: 2 * action + 1, class: "skipped".into(), inside: cell.0, ..Keyed::default() }
    };
    skips.iter().take(MOST_SHOWN + 1).enumerate().map(row).collect()
}
