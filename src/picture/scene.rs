//! A run at one moment, and the sentences that go beside its picture.

use crate::model::World;
use crate::run::{Row, Run};
use crate::words::{Words, narrate};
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

/// The sentence for the latest row, with the reason for anything that it broke.
pub fn caption(scene: &Scene) -> Markup {
    let end = scene.rows.end;
    html! {
        p.heading { (narrate::headline(scene.words, scene.run, end, scene.rows.len() > 1)) }
        (breaches(scene.words, scene.run, &scene.run.rows[end.saturating_sub(1)..end]))
    }
}
