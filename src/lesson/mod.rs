//! The lesson in one language, as the build hands it to the page, and the formats that a learner keeps.

pub mod address;
mod challenge;
mod chapters;
mod exercise;
mod piece;
pub mod progress;
pub mod traffic;

pub use challenge::Challenge;
pub use chapters::Chapter;
pub use exercise::{Edit, Exercise, OwnCode};
pub use piece::*;

use crate::model::Policy;
use crate::run::{Run, Scenario};
use crate::words::Words;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub id: String,
    pub language: String,
    /// They are in the order of their parts.
    pub pieces: Vec<Piece>,
    pub chapters: Vec<Chapter>,
    /// Lists of pieces, by the minutes that they take.
    pub routes: Vec<(String, Vec<String>)>,
    /// The main path of the second release. Whoever finished that has finished.
    pub earlier_path: Vec<String>,
    /// The same for chapters and routes, by their names in an address.
    pub earlier_lists: Vec<(String, Vec<String>)>,
    pub runs: BTreeMap<String, Scenario>,
    /// Well-known policies, by name.
    pub designs: Vec<(String, Policy)>,
    pub words: Words,
    /// Homework can leave the hints and the solutions out.
    pub hints: bool,
    pub solutions: bool,
    /// Whether it opens in its first language, whatever the browser prefers.
    pub pins_language: bool,
}

impl Lesson {
    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    pub fn piece_of(&self, kind: Kind) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.kind() == kind)
    }

    pub fn parts(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|one, other| one.part == other.part)
    }

    /// The build has played every run that a piece names, so this cannot miss.
    pub fn run(&self, name: &str) -> Run {
        Run::play(self.runs.get(name).cloned().unwrap_or_default())
    }

    pub fn designs(&self) -> Vec<(&str, Policy)> {
        self.designs.iter().map(|(name, policy)| (name.as_str(), *policy)).collect()
    }
}
