//! The checker as a wasm module of its own, compiled for speed where the others are compiled for size.

use cache_lesson::check::{self, Cap};
use cache_lesson::run::Samples;
use cache_lesson::wire::play_text;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Search(check::Search);

#[wasm_bindgen]
impl Search {
    /// Undefined for a scenario that does not play. Callers have checked it, and can word the problem.
    pub fn begin(scenario: &str, in_background: bool) -> Option<Self> {
        Some(Self(check::Search::new(
            &play_text(scenario).ok()?,
            if in_background { Cap::BACKGROUND } else { Cap::PAGE },
        )))
    }

    pub fn advance(&mut self, work: usize) -> bool {
        self.0.advance(work)
    }

    pub fn states(&self) -> usize {
        self.0.states()
    }

    pub fn verdicts(&self, titles: &str, edit: &str) -> String {
        self.0.verdicts(Samples { titles, edit }).json().to_string()
    }
}

fn main() {}
