//! One picture of the present and how it came about: a lane for each party, and a line for each step.
//!
//! Places are custom properties that the styles turn into lengths, so text keeps its size at any width.

use super::diagram::{Band, Diagram, Holder, Line, Point};
use super::{Scene, colour};
use crate::lesson::narrate;
use crate::model::{Outcome, Who};
use maud::{Markup, html};

#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// Rows before this one are the story's given, and are not drawn.
    pub first_row: usize,
    /// The lines to keep room for, so that nothing below moves as the run grows. None fits what is there.
    pub room: Option<usize>,
    /// A write may yet come, so its lane is there from the start.
    pub awaits_writers: bool,
}

impl Framing {
    /// For a run that is open-ended.
    pub const OPEN: Self = Self { first_row: 0, room: Some(usize::MAX), awaits_writers: true };

    /// With room for all of a run that is known.
    pub fn around(whole: &Scene, first_row: usize) -> Self {
        Self {
            first_row,
            room: Some(Diagram::of(whole, first_row, false).lines.len()),
            awaits_writers: false,
        }
    }
}

fn band(Band { holder, at, version, state, from, to }: &Band) -> Markup {
    let kind = match holder {
        Holder::Entry(_) | Holder::Store(_) => "",
        Holder::Outage(_) => "outage",
        Holder::Request(Who::Event(_)) => "event",
        Holder::Request(_) => "request",
    };
    html! {
        i class={ "band v" (version.map_or(0, colour)) " " (kind) " " (state) @if to.is_none() { " lasting" } }
            style={ "--x:" (at.x) ";--t:" (at.track) ";--y:" (from) @if let Some(to) = to { ";--to:" (to) } } {}
    }
}

fn line(line: &Line, lanes: usize, writes: u32) -> Markup {
    let (left, right) = if line.from.x <= line.to.x { (line.from, line.to) } else { (line.to, line.from) };
    let step = line.step.map(|step| step.0);
    let is_stopped = step.is_some_and(|step| {
        use Outcome::{Defaulted, Error, Failed, Rejected, SourceDown};
        [Rejected, Failed, Error, SourceDown, Defaulted].contains(&step.outcome)
    });
    let shape = match () {
        () if left.x == right.x && left.x > lanes => "remark before",
        () if left.x == right.x => "remark",
        () if left == line.from => "arrow",
        () => "arrow leftward",
    };
    // A label is longer than a short arrow, and must not leave the picture.
    let anchor = if left.x == 1 {
        "from-left"
    } else if right.x + 1 == 2 * lanes {
        "from-right"
    } else {
        ""
    };
    let place = |Point { x, track }| format!("--x:{x};--t:{track}");
    html! {
        div.beat.now[line.step.is_some_and(|step| step.1)].broke[step.is_some_and(|step| !step.broken.is_empty())].aside[step.is_none()] {
            div class={ (shape) " " (anchor) " v" (step.and_then(|step| step.version).map_or(0, colour)) @if is_stopped { " stopped" } }
                style={ (place(left)) ";--x2:" (right.x) ";--t2:" (right.track) } { span { (line.label) } }
            @if let Some((at, step)) = line.sender.zip(step) {
                b style=(place(at)) {
                    @match step.who {
                        Who::Write(_) if writes == 1 => {}
                        Who::Read(id) | Who::Write(id) => (id),
                        Who::Refresh(_) | Who::Event(_) | Who::Outside => "↻",
                    }
                }
            }
        }
    }
}

pub fn picture(scene: &Scene, framing: Framing) -> Markup {
    const MOST_ROOM: usize = 99;
    let diagram = Diagram::of(scene, framing.first_row, framing.awaits_writers);
    let (lanes, room) = (diagram.parties.len(), framing.room.unwrap_or(diagram.lines.len()).min(MOST_ROOM));
    html! {
        div.picture.crowded[lanes > 5] style={ "--lanes:" (lanes) ";--room:" (room) } {
            div.heads { @for party in &diagram.parties { (scene.head(*party)) } }
            // The sentence beside it, and the ledger, say all of this in words.
            div.lanes aria-hidden="true" {
                div {
                    @for each in &diagram.bands { (band(each)) }
                    @for each in &diagram.lines { (line(each, lanes, scene.run.end.issued.writes)) }
                    @if diagram.lines.is_empty() && room > 2 { p.legend { (scene.words.get("picture.legend")) } }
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
        (super::breaches(scene.words, scene.run, &scene.run.rows[end.saturating_sub(1)..end]))
    }
}
