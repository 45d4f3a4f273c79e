//! What an input seems to be, so that the wrong file or link is called by its name.

use super::{Problem, parse};
use crate::model::{Named, named};
use serde_json::Value;

named! {
    /// Each is the message `document.NAME`.
    Document {
        Scenario = "scenario", Challenge = "challenge", Progress = "progress", Facts = "facts",
        Result = "result", OtherJson = "other-json", Link = "link", WebPage = "web-page", Zip = "zip",
        PlainText = "plain-text", Headers = "headers", Trials = "trials",
    }
}

const ZIP_START: &str = "PK\x03\x04";

/// UTF-8, or UTF-16 with its byte-order mark.
#[cfg(not(target_arch = "wasm32"))]
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Problem::new(if bytes.starts_with(ZIP_START.as_bytes()) { "zip" } else { "encoding" })),
    }
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}

impl Document {
    /// Fields that no other kind has at its top.
    fn telltales(self) -> &'static [&'static str] {
        match self {
            Self::Scenario => &["actions", "policy", "record", "limits", "goals"],
            Self::Challenge => &["scenario", "promise", "unlock"],
            Self::Progress => &["marks", "notes", "lesson"],
            Self::Facts => &["sourceVersion", "cacheVersion", "eventState", "key", "sourceId"],
            Self::Result => &["ledger", "promises", "causes", "selectedPolicy"],
            _ => &[],
        }
    }

    fn mistaken_for(self, wanted: Self) -> Problem {
        Problem::new("wrong-document").with("document", self.name()).with("wanted-document", wanted.name())
    }

    /// Refuses JSON that has none of this kind's fields, where it is another kind or lacks a format that this needs.
    pub fn expect(self, json: &Value) -> Result<(), Problem> {
        let fits = |kind: &Self| kind.telltales().iter().any(|name| json.get(name).is_some());
        let lacks_format = matches!(self, Self::Challenge | Self::Progress) && json.get("format").is_none();
        match Self::ALL.iter().copied().find(fits).or(lacks_format.then_some(Self::OtherJson)) {
            Some(other) if !fits(&self) => Err(other.mistaken_for(self)),
            _ => Ok(()),
        }
    }

    /// A glance, for a message that points to the header reader.
    pub fn is_headers(text: &str) -> bool {
        text.lines().take(100).any(|line| {
            let start = line.trim_start_matches(['<', ' ']).to_ascii_lowercase();
            ["http/", "cache-control", "age:", "expires:", "etag:"].iter().any(|sign| start.starts_with(sign))
        })
    }

    /// Parses any JSON, and names what is not JSON at all.
    pub fn parse(self, text: &str) -> Result<Value, Problem> {
        parse(text).map_err(|problem| {
            let start = text.trim_start_matches('\u{feff}').trim_start();
            let seems = match start.chars().next() {
                _ if !problem.code.starts_with("json") => return problem,
                Some('{' | '[') => return problem,
                _ if Self::is_headers(start) => Self::Headers,
                _ if start.lines().any(is_fence) && start.contains('{') => {
                    return Problem::new("json-fenced");
                }
                Some('<') => Self::WebPage,
                _ if start.starts_with(ZIP_START) => Self::Zip,
                _ if ["http:", "https:", "file:", "#"].iter().any(|sign| start.starts_with(sign)) => {
                    Self::Link
                }
                _ => Self::PlainText,
            };
            seems.mistaken_for(self)
        })
    }
}
