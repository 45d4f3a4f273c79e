//! Markup that only shows things. The live page and "Read all scenarios" draw the same figures.
//!
//! Maud escapes every value, so users' text stays text. An element with `data-pick` is a choice
//! that the live page listens for.

pub mod artifact;
pub mod board;
pub mod cdn;
pub mod challenge;
pub mod code;
pub mod comparison;
pub mod diagnosis;
mod diagram;
pub mod guided;
pub mod headers;
mod heads;
pub mod http;
pub mod ledger;
pub mod picture;
pub mod question;
pub mod readiness;
pub mod recipes;
pub mod replay;
pub mod staleness;
pub mod traffic;
pub mod verdicts;

use crate::lesson::{Words, narrate};
use crate::model::World;
use crate::run::{Row, Run};
use maud::{Markup, html};
use std::ops::Range;

/// A run at one moment.
pub struct Scene<'a> {
    pub words: &'a Words,
    pub run: &'a Run,
    pub world: World,
    /// The rows that have just happened. The moment is their end.
    pub rows: Range<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(words: &'a Words, run: &'a Run, rows: Range<usize>) -> Self {
        let end = rows.end.min(run.rows.len());
        Self { words, run, world: run.world_after(end), rows: rows.start.min(end)..end }
    }

    pub fn recent(&self) -> &'a [Row] {
        &self.run.rows[self.rows.clone()]
    }

    pub fn so_far(&self) -> &'a [Row] {
        &self.run.rows[..self.rows.end]
    }
}

/// A version has one colour and one label wherever a copy of it sits. Version 0 is grey.
fn colour(version: u32) -> u32 {
    const COLOURS: u32 = 6;
    version.checked_sub(1).map_or(0, |index| index % COLOURS + 1)
}

pub fn badge(version: Option<u32>) -> Markup {
    html! {
        @match version {
            Some(number) => span class={ "badge v" (colour(number)) } { (narrate::version(version)) },
            None => (narrate::version(None)),
        }
    }
}

/// The promises that these rows broke, each with its reason.
pub fn breaches(words: &Words, run: &Run, rows: &[Row]) -> Markup {
    html! {
        @for row in rows {
            @let failures = run.scenario.goals.failures(row.step.broken);
            @if failures != row.step.broken {
                @let (promises, ticks) = (narrate::promises(words, row.step.broken.without(failures)), run.scenario.goals.max_stale_ticks);
                p.allowed { (words.fill("say.allowed", &[("ticks", &ticks.unwrap_or(0)), ("promises", &promises)])) }
            }
            @for promise in failures.iter() {
                p.breach {
                    strong { (words.fill("say.breaks", &[("promise", &narrate::promise(words, promise))])) }
                    " " (narrate::reason(words, run, &row.step, promise))
                }
            }
        }
    }
}

/// Text that may be wider or taller than its box, which the keyboard must be able to scroll.
pub fn listing(label: &str, text: &str) -> Markup {
    html! { pre.listing tabindex="0" role="group" aria-label=(label) { (text) } }
}

const PAGE: usize = 40;

/// The stretch of rows that a ledger draws, so that a long run costs no more than a short one.
pub fn window(total: usize, rows: usize) -> Range<usize> {
    let start = rows.saturating_sub(1) / PAGE * PAGE;
    start.min(total)..total.min(start + PAGE)
}
