//! The fragment of an address: `#PIECE`, `#PIECE/STEP`, or `#PIECE/1/DATA` for JSON in format 1.

use crate::run::Scenario;
use crate::wire::{Document, Field, Problem, clip, parse, read_scenario, scenario_json};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::Value;

const FORMAT: &str = "1";
/// Longer links are cut by some chat and mail programs.
const MOST_CHARACTERS: usize = 8_000;
/// No action is shorter than this once encoded, so a long run need not be encoded to be ruled out.
const SHORTEST_ACTION: usize = 18;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    pub piece: String,
    pub detail: String,
}

impl Address {
    pub fn new(piece: &str, detail: &str) -> Self {
        Self { piece: piece.into(), detail: detail.into() }
    }

    pub fn parse(fragment: &str) -> Self {
        let fragment = fragment.trim_start_matches('#');
        let (piece, detail) = fragment.split_once('/').unwrap_or((fragment, ""));
        Self::new(piece, detail)
    }

    pub fn fragment(&self) -> String {
        ["#", &self.piece, if self.detail.is_empty() { "" } else { "/" }, &self.detail].concat()
    }

    /// None when the data is too long for a link.
    pub fn carrying(piece: &str, data: &Value) -> Option<Self> {
        let detail = [FORMAT, "/", &BASE64.encode(data.to_string())].concat();
        (detail.len() <= MOST_CHARACTERS).then(|| Self { piece: piece.into(), detail })
    }

    pub fn data(&self) -> Result<Value, Problem> {
        let damaged = || Problem::new("link-damaged");
        let (format, data) = self.detail.split_once('/').ok_or_else(damaged)?;
        if format != FORMAT {
            return Err(Problem::new("link-format").with("value", clip(format)));
        }
        let bytes = BASE64.decode(data.trim_end_matches('=')).map_err(|_| damaged())?;
        parse(str::from_utf8(&bytes).map_err(|_| damaged())?)
            .map_err(|problem| if problem.code.starts_with("too-") { problem } else { damaged() })
    }

    /// The JSON in a whole link that somebody pasted.
    pub fn data_in(link: &str, wanted: Document) -> Result<Value, Problem> {
        match link.trim().split_once('#').map(|(_, fragment)| Self::parse(fragment)) {
            Some(address) if address.detail.contains('/') && !link.trim().starts_with('{') => address.data(),
            _ => wanted.parse(link),
        }
    }

    pub fn of_run(piece: &str, scenario: &Scenario) -> Option<Self> {
        let could_fit = scenario.actions.len() * SHORTEST_ACTION <= MOST_CHARACTERS;
        could_fit.then(|| Self::carrying(piece, &scenario_json(scenario)))?
    }

    pub fn run(&self) -> Result<Scenario, Problem> {
        read_scenario(&Field::root(&self.data()?))
    }
}
