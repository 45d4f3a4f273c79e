//! The run as a sequence diagram. A version on its way to the cache is a slanting arrow,
//! from the row where it left the source to the row where it arrived, so a race is a crossing.

use super::window;
use crate::lesson::{Words, narrate};
use crate::model::{Named, Outcome, Step, StepName, Who};
use crate::run::{Row, Run};
use maud::{Markup, html};

const APPLICATION: i32 = 130;
const CACHE: i32 = 240;
const SOURCE: i32 = 370;
const WIDTH: i32 = 420;
const ROW_HEIGHT: i32 = 26;

type Point = (i32, i32);

fn y(index: usize) -> i32 {
    (index as i32 + 2) * ROW_HEIGHT - ROW_HEIGHT / 2
}

pub fn timeline(words: &Words, run: &Run, total: usize, chosen: usize) -> Markup {
    let rows = &run.rows[window(total, chosen)];
    let current = chosen.checked_sub(window(total, chosen).start + 1);
    let height = y(rows.len());
    html! {
        svg.timeline viewBox={ "0 0 " (WIDTH) " " (height) } role="img" aria-label=(words.get("stage.timeline-text")) {
            @if let Some(index) = current {
                rect.current x="0" y=(y(index) - ROW_HEIGHT / 2) width=(WIDTH) height=(ROW_HEIGHT) rx="5" {}
            }
            @for (lane, name) in [(APPLICATION, "application"), (CACHE, "cache"), (SOURCE, "source")] {
                text.name x=(lane) y="15" { (words.of("picture", name)) }
                path.lane d={ "M" (lane) " 22V" (height) } {}
            }
            @for (index, row) in rows.iter().enumerate() {
                text.broke[!row.step.broken.is_empty()] x="6" y=(y(index) + 4) {
                    (row.step.who.label()) " " (row.step.name.name()) @if !row.step.broken.is_empty() { " ✕" }
                }
                (mark(rows, index))
            }
        }
        p.meta { (words.get("stage.timeline-key")) }
    }
}

fn mark(rows: &[Row], index: usize) -> Markup {
    let step = rows[index].step;
    let at = |lane| (lane, y(index));
    let left_source = |same: &dyn Fn(&Step) -> bool| {
        (SOURCE, rows[..index].iter().rposition(|row| same(&row.step)).map_or(ROW_HEIGHT, y))
    };
    let (from, to) = match step.name {
        StepName::Lookup | StepName::LookupShared
            if matches!(step.outcome, Outcome::Hit | Outcome::Expired) =>
        {
            (at(CACHE), at(APPLICATION))
        }
        StepName::Lookup | StepName::LookupShared | StepName::Mutate if step.outcome != Outcome::OwnCopy => {
            (at(APPLICATION), at(CACHE))
        }
        StepName::Probe | StepName::Load | StepName::Reload => (at(SOURCE), at(APPLICATION)),
        StepName::Commit => (at(APPLICATION), at(SOURCE)),
        StepName::Invalidate | StepName::InvalidateLocal | StepName::Update
            if step.outcome != Outcome::Nothing
                && (step.version.is_none() || step.outcome == Outcome::Drafted) =>
        {
            (at(APPLICATION), at(CACHE))
        }
        StepName::Fill | StepName::FillShared
            if !rows[..index]
                .iter()
                .any(|row| row.step.who == step.who && row.step.name == StepName::Load) =>
        {
            (at(APPLICATION), at(CACHE))
        }
        StepName::Fill
        | StepName::FillShared
        | StepName::Invalidate
        | StepName::InvalidateLocal
        | StepName::Update
            if step.outcome != Outcome::Nothing =>
        {
            (
                left_source(&|earlier| {
                    earlier.who == step.who && [StepName::Load, StepName::Commit].contains(&earlier.name)
                }),
                at(CACHE),
            )
        }
        StepName::Deliver => (
            left_source(&|earlier| earlier.name == StepName::Commit && earlier.version == step.version),
            at(CACHE),
        ),
        _ => {
            let lane = match (step.name, step.outcome) {
                (StepName::Mutate, _) => APPLICATION,
                _ if !matches!(step.who, Who::Event(_) | Who::Outside) => APPLICATION,
                (StepName::Replicate, _) | (_, Outcome::Source) => SOURCE,
                _ => CACHE,
            };
            return html! { circle cx=(lane) cy=(y(index)) r="4" {} };
        }
    };
    arrow(from, to, &step)
}

fn arrow(from: Point, to: Point, step: &Step) -> Markup {
    let stopped =
        matches!(step.outcome, Outcome::Rejected | Outcome::Failed | Outcome::Error | Outcome::SourceDown);
    let back = if to.0 > from.0 { -1 } else { 1 };
    let slanting = from.1 != to.1;
    let colour = step.version.map_or(0, super::colour);
    html! {
        g class={ "arrow v" (colour) @if slanting { " slanting" } } {
            path d={ "M" (from.0) " " (from.1) "L" (to.0 + back * 9) " " (to.1) } {}
            @if stopped {
                path d={ "M" (to.0 - 5) " " (to.1 - 5) "l10 10m0 -10l-10 10" } {}
            } @else {
                path.head d={ "M" (to.0) " " (to.1) "l" (back * 9) " -4v8z" } {}
            }
            @if step.version.is_some() {
                text x=(if slanting { to.0 - 18 } else { to.0 + back * 26 }) y=(to.1 + if slanting { 4 } else { -4 }) {
                    (narrate::version(step.version))
                }
            }
        }
    }
}
