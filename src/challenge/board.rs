//! A challenge's moves. Each request has a seat of its own, with its code and a button that stays put.

use super::Attack;
use super::figure::{move_label, move_parts};
use crate::model::{Issued, Read, Who};
use crate::picture::Scene;
use crate::run::{Action, Limit};
use crate::stage::code::lines_of;
use crate::words::{Words, narrate};
use maud::{Markup, html};

/// Seats that nobody needs yet are left out of a larger game.
const MOST_IDLE_SEATS: u32 = 3;

pub struct Board<'a> {
    pub words: &'a Words,
    pub attack: &'a Attack,
    /// The ids that the set-up had used.
    pub before: Issued,
    /// Each with the name that it is picked by.
    pub offers: &'a [(String, Action)],
    pub advised: Option<&'a Action>,
    pub last_pick: &'a str,
}

impl Board<'_> {
    fn seats(&self) -> Vec<Who> {
        let (world, left) = (&self.attack.run.end, self.attack.left());
        let writes = left.of(Limit::Writes) + left.of(Limit::Visibility) + left.of(Limit::DirectWrites);
        let readers = self.before.reads + 1..=world.issued.reads + left.of(Limit::Reads).min(MOST_IDLE_SEATS);
        let writers = self.before.writes + 1..=world.issued.writes + writes.min(MOST_IDLE_SEATS);
        let mut seats: Vec<_> = readers.map(Who::Read).chain(writers.map(Who::Write)).collect();
        seats.extend(
            world.reads.iter().map(Read::who).chain(world.writes.iter().map(|write| Who::Write(write.id))),
        );
        crate::model::sort_few(&mut seats, |seat| *seat);
        seats.dedup();
        seats
    }

    fn seat_of(&self, action: &Action) -> Who {
        let issued = self.attack.run.end.issued;
        match action {
            Action::Read { .. } => Who::Read(issued.reads + 1),
            Action::Write { .. } | Action::Visibility { .. } => Who::Write(issued.writes + 1),
            Action::Step { who, .. } | Action::Abort { who } => *who,
            _ => Who::Outside,
        }
    }

    fn buttons(&self, seat: Who) -> Markup {
        let run = &self.attack.run;
        html! {
            @for (name, action) in self.offers.iter().filter(|offer| self.seat_of(&offer.1) == seat) {
                // Focus stays with the request that has just moved, so Enter again takes its next step.
                @let goes_on = run.rows.last().is_some_and(|row| *action == Action::Step { who: row.step.who, until: None });
                @let whole = move_label(self.words, run, action);
                button.primary[self.advised == Some(action)] data-pick=(name) data-follows=[goes_on.then_some(self.last_pick)] aria-label=(whole) {
                    @if seat == Who::Outside { (whole) } @else { (move_parts(self.words, run, action).0) }
                }
            }
        }
    }

    fn seat(&self, scene: &Scene, who: Who) -> Markup {
        let world = &scene.world;
        let read = world.reads.iter().find(|read| read.who() == who).map(|read| read.at);
        let at = read.or(world.writes.iter().find(|write| Who::Write(write.id) == who).map(|write| write.at));
        let has_begun = match who {
            Who::Read(id) => id <= world.issued.reads,
            Who::Write(id) => id <= world.issued.writes,
            Who::Refresh(_) | Who::Event(_) | Who::Outside => true,
        };
        let idle = match (at, has_begun) {
            (Some(_), _) => "challenge.seat.blocked",
            (None, true) => "challenge.seat.ended",
            (None, false) => "challenge.seat.later",
        };
        let buttons = self.buttons(who);
        html! {
            div.seat.busy[at.is_some()] {
                p.who { (narrate::name(self.words, who)) }
                div.buttons { @if buttons.0.is_empty() { span.idle { (self.words.get(idle)) } } @else { (buttons) } }
                div.program lang="en" {
                    @for (position, text) in lines_of(scene, who) { code.next[at == Some(position)] { (text) } }
                }
            }
        }
    }

    pub fn markup(&self) -> Markup {
        let rows = self.attack.run.rows.len();
        let scene = Scene::new(self.words, &self.attack.run, rows..rows);
        html! {
            div.moves role="group" aria-label=(self.words.get("challenge.moves")) {
                @for who in self.seats() { (self.seat(&scene, who)) }
                div.buttons.others { (self.buttons(Who::Outside)) }
            }
        }
    }
}
