//! The JSON that `boot.js` hands to the wasm, in two instalments.
//!
//! The first comes in the page, and serves the first parts' main path. The second is downloaded when
//! the learner comes near anything else. Prose that is already in the HTML is in neither.

use crate::lesson::{Lesson, Piece};
use maud::{Markup, PreEscaped};
use serde_json::json;

/// Groups of messages that only the build uses.
const BUILD_ONLY: [&str; 5] = ["site", "part", "embed", "teacher", "homework"];
/// The opening and the part after it.
const FIRST_PARTS: usize = 2;
/// Groups of messages that only tools use.
const FOR_TOOLS: [&str; 15] = [
    "lab",
    "move",
    "preset",
    "author",
    "own",
    "limit",
    "check",
    "challenge",
    "comparison",
    "diagnosis",
    "fact",
    "complaint",
    "readiness",
    "selector",
    "http",
];

pub fn is_later(lesson: &Lesson, piece: &Piece) -> bool {
    let is_early = piece.main && lesson.parts().take(FIRST_PARTS).any(|part| part[0].part == piece.part);
    piece.kind.is_tool() || !is_early
}

#[derive(PartialEq)]
enum Instalment {
    Never,
    First,
    Later,
}

fn instalment(lesson: &Lesson, key: &str) -> Instalment {
    match *key.split('.').collect::<Vec<_>>() {
        ["piece", _, "title" | "intro" | "teaser"] => Instalment::Never,
        ["piece", id, ..] if lesson.piece(id).is_some_and(|piece| is_later(lesson, piece)) => {
            Instalment::Later
        }
        [group, ..] if BUILD_ONLY.contains(&group) => Instalment::Never,
        [group, ..] if FOR_TOOLS.contains(&group) => Instalment::Later,
        _ => Instalment::First,
    }
}

fn only(lesson: &Lesson, wanted: Instalment) -> Lesson {
    let mut part = lesson.clone();
    part.words.0.retain(|key, _| instalment(lesson, key) == wanted);
    part
}

pub fn first(lesson: &Lesson) -> String {
    json!(only(lesson, Instalment::First)).to_string()
}

pub fn later(lesson: &Lesson) -> String {
    json!(only(lesson, Instalment::Later).words).to_string()
}

pub fn whole(lesson: &Lesson) -> String {
    json!(lesson).to_string()
}

pub fn later_file(lesson: &Lesson) -> String {
    format!("words.{}.json", lesson.language)
}

/// These two sequences are all that can end or derail a script element.
pub fn in_script(json: &str) -> Markup {
    PreEscaped(json.replace("</", "<\\/").replace("<!", "\\u003c!"))
}
