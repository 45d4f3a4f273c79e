//! Cuts a lesson into the files that a page fetches, so that a first visit downloads only what it needs.

use super::{File, as_json};
use crate::lesson::{Content, Kind, Lesson, Piece};

/// Whether only this piece's figure, or another of its kind, shows these words. They travel with the figure's slot.
pub fn belongs_to(key: &str, piece: &Piece) -> bool {
    const OF_ANY_PIECE: [&str; 18] = [
        "step",
        "option",
        "proves",
        "mend",
        "mend-verdict",
        "hint",
        "broke",
        "fixed",
        "goal",
        "edit",
        "why",
        "cost",
        "reveal",
        "recipe",
        "tour",
        "field",
        "answer",
        "check",
    ];
    let Some((group, rest)) = key.split_once('.') else { return false };
    match (group, piece.kind()) {
        ("piece", kind) => {
            let name =
                rest.strip_prefix(&piece.id).and_then(|path| path.strip_prefix('.')?.split('.').next());
            name.is_some_and(|name| OF_ANY_PIECE.contains(&name) || name == "limit" && kind == Kind::Scenario)
        }
        ("cdn" | "http", Kind::Cdn | Kind::Http)
        | ("complaint", Kind::Complaint)
        | ("comparison" | "staleness", Kind::Comparison)
        | ("selector", Kind::Selector)
        | ("traffic", Kind::Traffic) => true,
        _ => false,
    }
}

/// Only the interpreter words its findings, so these come in its own file.
fn is_interpreters(key: &str) -> bool {
    const GROUPS: [&str; 7] = ["symptom", "cause", "mistake", "advice", "arrow", "step", "picture"];
    match *key.split('.').collect::<Vec<_>>() {
        ["exercise", group, _] => GROUPS.contains(&group),
        ["error", "code", ..] | ["piece", _, "trial", _] => true,
        _ => false,
    }
}

pub fn interpreters_file(lesson: &Lesson) -> File {
    let words =
        lesson.words.0.iter().filter(|word| is_interpreters(word.0)).map(|(key, text)| (key, text.clone()));
    let exercises = Vec::from_iter(lesson.pieces.iter().filter_map(|piece| match &piece.content {
        Content::Exercise(exercise) => Some(exercise),
        _ => None,
    }));
    let json = serde_json::json!({ "words": words.collect::<serde_json::Value>(), "exercises": exercises });
    (format!("interpreter.{}.json", lesson.language), json.to_string().into_bytes())
}

/// The app reads this. It leaves out what comes in each view's own file, or in the interpreter's.
pub fn lesson_file(lesson: &Lesson) -> File {
    let mut lean = lesson.clone();
    let is_in_views = |key: &str| match *key.split('.').collect::<Vec<_>>() {
        ["piece" | "chapter", _, "intro" | "teaser" | "also" | "still"] => true,
        [group, ..] => ["site", "part", "term", "word", "embed", "teacher"].contains(&group),
        [] => false,
    };
    lean.words.0.retain(|key, _| {
        !is_in_views(key)
            && !is_interpreters(key)
            && !lesson.pieces.iter().any(|piece| belongs_to(key, piece))
    });
    lean.earlier_lists.clear();
    for piece in &mut lean.pieces {
        if let Content::Exercise(exercise) = &mut piece.content {
            exercise.trials.take();
        }
    }
    (format!("lesson.{}.json", lesson.language), as_json(&lean))
}
