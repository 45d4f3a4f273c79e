//! Reads back the lesson that the build wrote into the page.
//!
//! A derived reader would add a tenth to the download, to report errors that cannot happen here.

use super::{Chapter, Choice, GuidedStep, Kind, Lesson, Piece, Words};
use crate::model::Named;
use serde_json::Value;

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn list<T>(value: &Value, read: fn(&Value) -> T) -> Vec<T> {
    value.as_array().map_or(&[][..], Vec::as_slice).iter().map(read).collect()
}

impl Lesson {
    pub fn from_json(mut json: Value) -> Self {
        Self {
            id: text(&json["id"]),
            language: text(&json["language"]),
            pieces: list(&json["pieces"], piece),
            chapters: list(&json["chapters"], chapter),
            routes: list(&json["routes"], |route| (text(&route[0]), list(&route[1], text))),
            runs: json["runs"].take(),
            designs: json["designs"].take(),
            words: Words::new(json["words"].take()),
            hints: json["hints"] == true,
            solutions: json["solutions"] == true,
            pins_language: json["pins_language"] == true,
        }
    }
}

fn piece(json: &Value) -> Piece {
    Piece {
        id: text(&json["id"]),
        part: text(&json["part"]),
        kind: Kind::from_name(&text(&json["kind"])).unwrap_or_default(),
        main: json["main"] == true,
        needs: list(&json["needs"], text),
        added: json["added"] == true,
        run: text(&json["run"]),
        plain: json["plain"] == true,
        steps: list(&json["steps"], step),
        options: list(&json["options"], choice),
        items: list(&json["items"], text),
        mend: json["mend"].clone(),
        counterexample: json["counterexample"].clone(),
        challenge: json["challenge"].clone(),
        data: json["data"].clone(),
    }
}

fn chapter(json: &Value) -> Chapter {
    Chapter {
        id: text(&json["id"]),
        main: list(&json["main"], text),
        deeper: list(&json["deeper"], text),
        extra: json["extra"] == true,
    }
}

fn step(json: &Value) -> GuidedStep {
    GuidedStep { id: text(&json["id"]), rows: number(&json["rows"]), options: list(&json["options"], choice) }
}

fn choice(json: &Value) -> Choice {
    Choice {
        id: text(&json["id"]),
        right: json["right"] == true,
        run: text(&json["run"]),
        rows: number(&json["rows"]),
    }
}
