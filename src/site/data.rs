//! The JSON that `boot.js` hands to the wasm, in two instalments.
//!
//! The first comes in the page, and serves the opening figure. The second is downloaded when the
//! learner opens anything else, and has the other chapters' prose, stills and styles too.

use super::{maps, stills};
use crate::evidence::artifact;
use crate::lesson::{Kind, Lesson, Piece};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

/// Groups of messages that only the build uses.
const BUILD_ONLY: [&str; 8] = ["site", "part", "chapter", "term", "word", "embed", "teacher", "homework"];
/// Groups of messages that the opening figure does without.
const FOR_LATER: &[&str] = &[
    "traffic",
    "staleness",
    "headers",
    "cdn",
    "recipes",
    "refusal",
    "switch",
    "value",
    "replay",
    "review",
    "artifact",
    "cause",
    "lab",
    "lines",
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

/// Groups of messages that tell of a run's steps. The first instalment has those of the opening's run.
const OF_STEPS: [&str; 4] = ["row", "arrow", "step", "code"];

pub fn is_later(lesson: &Lesson, piece: &Piece) -> bool {
    !piece.plain || piece.mend.is_object() || stills::opening(lesson) != Some(piece)
}

/// The page itself has only the first chapter's prose, and the terms that this links to.
pub fn is_later_prose(lesson: &Lesson, key: &str) -> bool {
    let first = || lesson.listed(lesson.chapters[0].ids());
    match *key.split('.').collect::<Vec<_>>() {
        ["piece", id, "intro" | "teaser"] => {
            lesson.words.find(key).is_some() && first().all(|piece| piece.id != id)
        }
        ["term", id, "meaning"] => {
            let link = ["#term-", id, "\""].concat();
            let prefixes: Vec<_> =
                first().map(|piece| piece.key("")).chain(["chapter.".into(), "part.".into()]).collect();
            let mut keys =
                lesson.words.0.keys().filter(|key| prefixes.iter().any(|prefix| key.starts_with(prefix)));
            !keys.any(|key| lesson.words.get(key).contains(&link))
        }
        _ => false,
    }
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
        ["promise", "meaning", ..]
        | ["error", "challenge" | "headers" | "doctype" | "xml" | "xpath" | "xpath-costly", ..] => {
            Instalment::Later
        }
        [group, ..] if BUILD_ONLY.contains(&group) => Instalment::Never,
        [group, ..] if FOR_LATER.contains(&group) => Instalment::Later,
        _ => Instalment::First,
    }
}

/// Found by marking each message with a character of its own, and drawing all that the figure can show.
fn unsaid_in_opening(lesson: &Lesson) -> Vec<String> {
    let is_of_steps = |key: &&String| key.split('.').next().is_some_and(|group| OF_STEPS.contains(&group));
    let marks: Vec<_> = lesson.words.0.keys().filter(is_of_steps).zip('\u{f0000}'..).collect();
    let mut marked = lesson.words.clone();
    for (key, mark) in &marks {
        marked.0[*key] = format!("{mark}{}{mark}", lesson.words.get(key)).into();
    }
    let said = stills::opening(lesson)
        .map(|piece| stills::all_said(&marked, &lesson.run(&piece.run)))
        .unwrap_or_default();
    marks.into_iter().filter(|(_, mark)| !said.contains(*mark)).map(|(key, _)| key.clone()).collect()
}

fn only(lesson: &Lesson, wanted: Instalment) -> Lesson {
    let mut part = lesson.clone();
    let unsaid = unsaid_in_opening(lesson);
    part.words.0.retain(|key, _| {
        wanted == if unsaid.contains(key) { Instalment::Later } else { instalment(lesson, key) }
    });
    part
}

/// It has the pieces that the opening figure leads to, and the runs that `cacheLesson.artifact` plays.
pub fn first(lesson: &Lesson) -> String {
    let mut first = Lesson { chapters: Vec::new(), routes: Vec::new(), ..only(lesson, Instalment::First) };
    let opening = stills::opening(lesson);
    first.pieces.retain(|piece| opening == Some(piece) || matches!(piece.kind, Kind::Lab | Kind::Artifact));
    let runs = artifact::RUNS.into_iter().chain(opening.map(|piece| piece.run.as_str()));
    first.runs = runs.map(|name| (name, lesson.runs[name].clone())).collect();
    json!(first).to_string()
}

pub fn later(lesson: &Lesson, styles: &str) -> String {
    let mut later = json!(only(lesson, Instalment::Later));
    later["stills"] = lesson.pieces.iter().map(|piece| (&piece.id, stills::still(lesson, piece).0)).collect();
    let words = &lesson.words;
    let markup = |key: &str| {
        if key.starts_with("term.") { html! { (words.get(key)) }.0 } else { words.get(key).into() }
    };
    later["prose"] =
        words.0.keys().filter(|key| is_later_prose(lesson, key)).map(|key| (key, markup(key))).collect();
    later["prose"][maps::LEVELS] = maps::level_lists(lesson).0.into();
    later["styles"] = styles.into();
    later.to_string()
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
