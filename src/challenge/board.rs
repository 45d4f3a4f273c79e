//! A challenge's moves. Each request has a seat of its own, with its code and a button that stays put.

use super::Attack;
use super::figure::{move_label, move_parts};
use crate::model::{Issued, Read, Who};
use crate::picture::Scene;
use crate::run::{Action, Limit};
use crate::stage::code::lines_of;
use crate::words::Words;
use maud::html;

/// Seats that nobody needs yet are left out of a larger game.
const MOST_IDLE_SEATS: u32 = 3;

#[derive(Clone, PartialEq)]
pub struct Offer {
    pub action: Action,
    /// The words on its button, and the same words with the name of its request.
    pub label: String,
    pub whole_label: String,
}

#[derive(Clone, PartialEq)]
pub struct Seat {
    pub who: Who,
    pub is_busy: bool,
    /// This is the key of the words that stand in for the buttons while there are none.
    pub idle: &'static str,
    /// This is markup.
    pub program: String,
    pub offers: Vec<(String, Offer)>,
}

pub struct Board<'a> {
    pub words: &'a Words,
    pub attack: &'a Attack,
    /// The ids that the set-up had used.
    pub before: Issued,
    /// Each move has a name that it keeps from turn to turn.
    pub offers: &'a [(String, Action)],
}

impl Board<'_> {
    fn requests(&self) -> Vec<Who> {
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

    pub fn offers(&self, seat: Who) -> Vec<(String, Offer)> {
        let run = &self.attack.run;
        let offer = |(name, action): &(String, Action)| {
            let whole_label = move_label(self.words, run, action);
            let label = if seat == Who::Outside {
                whole_label.clone()
            } else {
                move_parts(self.words, run, action).0
            };
            (name.clone(), Offer { action: action.clone(), label, whole_label })
        };
        self.offers.iter().filter(|offer| self.seat_of(&offer.1) == seat).map(offer).collect()
    }

    fn seat(&self, scene: &Scene, who: Who) -> Seat {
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
        let program = html! { @for (position, text) in lines_of(scene, who) { code.next[at == Some(position)] { (text) } } };
        Seat { who, is_busy: at.is_some(), idle, program: program.0, offers: self.offers(who) }
    }

    pub fn seats(&self) -> Vec<(String, Seat)> {
        let rows = self.attack.run.rows.len();
        let scene = Scene::new(self.words, &self.attack.run, rows..rows);
        self.requests().into_iter().map(|who| (who.label(), self.seat(&scene, who))).collect()
    }
}
