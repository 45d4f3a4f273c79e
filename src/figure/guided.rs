//! A guided scenario: its words at one position, a still of its stage, or all of it at once.

use super::{
    Scene,
    code::{Extent, code},
    ledger::ledger,
    picture::{Framing, picture},
    question, replay,
};
use crate::lesson::{Piece, Position, Words};
use crate::run::Run;
use maud::{Markup, html};

pub fn step(words: &Words, piece: &Piece, index: usize) -> Markup {
    html! {
        p.heading { (words.get(&piece.step_key(index, "heading"))) }
        (words.html(&piece.step_key(index, "text")))
    }
}

pub fn question(words: &Words, piece: &Piece, index: usize) -> Markup {
    html! {
        p.heading.question tabindex="-1" { span.tag { (words.get("guided.predict")) } " " (words.html(&piece.step_key(index, "question"))) }
    }
}

fn scene<'a>(words: &'a Words, piece: &Piece, run: &'a Run, step: usize) -> Scene<'a> {
    Scene::new(words, run, piece.step_start(step)..piece.steps[step].rows)
}

/// A plain scenario starts from its first step, without the rows that led there.
pub fn framing(words: &Words, piece: &Piece, run: &Run) -> Framing {
    Framing::around(
        &Scene::new(words, run, 0..run.rows.len()),
        if piece.plain { piece.steps[0].rows } else { 0 },
    )
}

/// Each choice is picked by the detail of the position that it leads to.
pub fn narration(words: &Words, piece: &Piece, now: Position) -> Markup {
    let prefix = piece.step_key(now.step + usize::from(now.asking), "");
    html! {
        @if now.asking {
            (question(words, piece, now.step + 1))
            div.options {
                @for (index, option) in piece.steps[now.step + 1].options.iter().enumerate() {
                    button data-pick=(now.answered(Some(index)).detail(piece)) {
                        (words.html(&question::option_key(&prefix, option, "text")))
                    }
                }
            }
            button.link data-pick=(now.answered(None).detail(piece)) { (words.get("guided.skip")) }
        } @else {
            @if let Some(option) = now.predicted { (question::rationale(words, &prefix, &piece.steps[now.step].options[option])) }
            (step(words, piece, now.step))
        }
    }
}

/// Unseen copies of every narration, which keep room for the tallest, so that the buttons below stay put.
/// Their words are in an attribute, where neither a search nor a screen reader finds an answer.
pub fn room_for_narration(words: &Words, piece: &Piece) -> Markup {
    let ghost = |class: &str, keys: &[String]| {
        let without_tags = |key: &String| {
            words
                .get(key)
                .split('<')
                .map(|run| run.split_once('>').map_or(run, |tag| tag.1))
                .collect::<String>()
        };
        html! { p class=(class) data-ghost=(keys.iter().map(without_tags).collect::<Vec<_>>().join(" ")) {} }
    };
    html! {
        @for now in Position::all(piece) {
            @let index = now.step + usize::from(now.asking);
            @let (key, options) = (|name| piece.step_key(index, name), &piece.steps[index].options);
            @let of_option = |option, name| question::option_key(&key(""), option, name);
            div.ghost aria-hidden="true" {
                @if now.asking {
                    (ghost("heading", &["guided.predict".into(), key("question")]))
                    div.options { @for option in options { (ghost("option", &[of_option(option, "text")])) } }
                    (ghost("skipping", &["guided.skip".into()]))
                } @else {
                    @if let Some(option) = now.predicted { (ghost("reply", &["question.wrong".into(), of_option(&options[option], "why")])) }
                    (ghost("heading", &[key("heading")])) (ghost("", &[key("text")]))
                }
            }
        }
    }
}

pub fn next_label<'a>(words: &'a Words, piece: &Piece, now: Position) -> &'a str {
    if now.step + 1 == piece.steps.len() {
        return words.get("stage.end");
    }
    words.find(&piece.step_key(now.step + 1, "button")).unwrap_or(words.get("stage.next"))
}

/// The stage as the live page draws it, for the time before the wasm. `opening.js` follows its picks.
pub fn still(words: &Words, piece: &Piece, run: &Run, now: Position) -> Markup {
    let (scene, count) = (scene(words, piece, run, now.step), piece.steps.len());
    let leads_to = |position: Option<Position>| position.map(|position| position.detail(piece));
    let (back, next) = (leads_to(now.back()), leads_to(now.next(piece)));
    html! {
        div.stage.with-code[!piece.plain] {
            div.scene { (picture(&scene, framing(words, piece, run))) }
            div.middle {
                div.telling { div.room { (room_for_narration(words, piece)) } div.narration { (narration(words, piece, now)) } }
                div.transport {
                    button data-pick=[&back] aria-disabled=[back.is_none().then_some("true")] { (words.get("stage.back")) }
                    button.primary data-pick=[&next] aria-disabled=[next.is_none().then_some("true")] { (next_label(words, piece, now)) }
                    div.scrub { p.meta { (words.fill("stage.position", &[("step", &(now.step + 1)), ("count", &count)])) } }
                }
            }
            @if !piece.plain { div.beside { (code(&scene, Extent::Played, None)) } }
            div.tabs {}
        }
        @if now.step + 1 == count { (ending(words, piece)) }
    }
}

pub fn ending(words: &Words, piece: &Piece) -> Markup {
    html! {
        div.ending {
            @for side in ["proves", "limit"] {
                div { p.name { (words.of("guided", side)) } (words.html(&piece.key(side))) }
            }
        }
    }
}

pub fn all_steps(words: &Words, piece: &Piece, run: &Run) -> Markup {
    let framing = framing(words, piece, run);
    html! {
        ol.steps {
            @for (index, guided) in piece.steps.iter().enumerate() {
                li id={ (piece.id) "/" (guided.id) } {
                    @if !guided.options.is_empty() {
                        div.prediction {
                            (question(words, piece, index))
                            (question::answer_key(words, &piece.step_key(index, ""), &guided.options, &|_| html! {}))
                        }
                    }
                    div { (step(words, piece, index)) }
                    (picture(&scene(words, piece, run, index), Framing { room: None, ..framing }))
                }
            }
        }
        (ending(words, piece))
        @if let Some(mended) = piece.mended(run) {
            div.mend {
                (words.html(&piece.key("mend")))
                (replay::comparison(words, run, &mended))
                (words.html(&piece.key("mend-verdict")))
                @if let Some(defeat) = piece.counterexample() {
                    details.fold { summary { (words.get("guided.counterexample")) } (ledger(words, &defeat)) }
                }
            }
        }
        details.fold {
            summary { (words.get("guided.code-and-ledger")) }
            (code(&Scene::new(words, run, 0..0), Extent::Played, None))
            (ledger(words, run))
        }
    }
}
