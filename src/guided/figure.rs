//! A guided scenario: its words at one position, a still of its stage, or all of it at once.

use super::Position;
use crate::lesson::{Guided, Piece};
use crate::picture::{Framing, Scene, picture};
use crate::question;
use crate::run::Run;
use crate::stage::code::{Extent, code};
use crate::stage::ledger::ledger;
use crate::stage::replay;
use crate::words::Words;
use maud::{Markup, html};

pub fn step(words: &Words, guided: &Guided, index: usize) -> Markup {
    html! {
        p.heading { (words.get(&guided.step_key(index, "heading"))) }
        (words.html(&guided.step_key(index, "text")))
    }
}

pub fn question(words: &Words, guided: &Guided, index: usize) -> Markup {
    html! {
        p.heading.question tabindex="-1" { span.tag { (words.get("guided.predict")) } " " (words.html(&guided.step_key(index, "question"))) }
    }
}

fn scene<'a>(words: &'a Words, guided: &Guided, run: &'a Run, step: usize) -> Scene<'a> {
    Scene::new(words, run, guided.step_start(step)..guided.steps[step].rows)
}

/// A plain scenario starts from its first step, without the rows that led there.
pub fn framing(words: &Words, guided: &Guided, run: &Run) -> Framing {
    Framing::around(
        &Scene::new(words, run, 0..run.rows.len()),
        if guided.plain { guided.steps[0].rows } else { 0 },
    )
}

/// Each choice is picked by the detail of the position that it leads to.
pub fn narration(words: &Words, guided: &Guided, now: Position) -> Markup {
    let prefix = guided.step_key(now.step + usize::from(now.asking), "");
    html! {
        @if now.asking {
            (question(words, guided, now.step + 1))
            div.options {
                @for (index, option) in guided.steps[now.step + 1].options.iter().enumerate() {
                    button data-pick=(now.answered(Some(index)).detail(guided)) {
                        (words.html(&question::option_key(&prefix, option, "text")))
                    }
                }
            }
            button.link data-pick=(now.answered(None).detail(guided)) { (words.get("guided.skip")) }
        } @else {
            @if let Some(option) = now.predicted { (question::rationale(words, &prefix, &guided.steps[now.step].options[option])) }
            (step(words, guided, now.step))
        }
    }
}

/// Unseen copies of every narration, which keep room for the tallest, so that the buttons below stay put.
/// Their words are in an attribute, where neither a search nor a screen reader finds an answer.
pub fn room_for_narration(words: &Words, guided: &Guided) -> Markup {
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
        @for now in Position::all(guided) {
            @let index = now.step + usize::from(now.asking);
            @let (key, options) = (|name| guided.step_key(index, name), &guided.steps[index].options);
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

/// The last step's button leads to the next piece, or else back to the first step.
pub fn last_label(words: &Words, next: Option<&Piece>) -> String {
    match next {
        Some(piece) => words.fill("stage.next-piece", &[("title", &words.get(&piece.key("title")))]),
        None => words.get("stage.again").into(),
    }
}

pub fn next_label<'a>(words: &'a Words, guided: &Guided, now: Position) -> &'a str {
    words.find(&guided.step_key(now.step + 1, "button")).unwrap_or(words.get("stage.next"))
}

/// The stage as the live page draws it, for the time before the wasm. `frames.js` follows its picks.
pub fn still(words: &Words, guided: &Guided, run: &Run, now: Position, following: Option<&Piece>) -> Markup {
    let (scene, count) = (scene(words, guided, run, now.step), guided.steps.len());
    let leads_to = |position: Option<Position>| position.map(|position| position.detail(guided));
    let (back, next) = (leads_to(now.back()), leads_to(now.next(guided)));
    html! {
        div.stage.with-code[!guided.plain] {
            div.scene { (picture(&scene, framing(words, guided, run))) }
            div.middle {
                div.telling { div.room { (room_for_narration(words, guided)) } div.narration { (narration(words, guided, now)) } }
                div.transport {
                    button data-pick=[&back] aria-disabled=[back.is_none().then_some("true")] { (words.get("stage.back")) }
                    @if now.step + 1 == count {
                        button.primary data-pick=(Position::default().detail(guided)) data-onward=[following.map(|piece| &piece.id)] data-again=(last_label(words, None)) { (last_label(words, following)) }
                    } @else {
                        button.primary data-pick=[&next] aria-disabled=[next.is_none().then_some("true")] { (next_label(words, guided, now)) }
                    }
                    div.scrub { p.meta { (words.fill("stage.position", &[("step", &(now.step + 1)), ("count", &count)])) } }
                }
            }
            @if !guided.plain { div.beside { (code(&scene, Extent::Played, None)) } }
            div.tabs {}
        }
        @if now.step + 1 == count { (ending(words, guided)) }
    }
}

pub fn ending(words: &Words, guided: &Guided) -> Markup {
    html! {
        div.ending {
            @for side in ["proves", "limit"] {
                div { p.name { (words.of("guided", side)) } (words.html(&guided.key(side))) }
            }
        }
    }
}

pub fn all_steps(words: &Words, guided: &Guided, run: &Run) -> Markup {
    let framing = framing(words, guided, run);
    html! {
        ol.steps {
            @for (index, each) in guided.steps.iter().enumerate() {
                li id={ (guided.id) "/" (each.id) } {
                    @if !each.options.is_empty() {
                        div.prediction {
                            (question(words, guided, index))
                            (question::answer_key(words, &guided.step_key(index, ""), &each.options, &|_| html! {}))
                        }
                    }
                    div { (step(words, guided, index)) }
                    (picture(&scene(words, guided, run, index), Framing { room: None, visible: usize::MAX, ..framing }))
                }
            }
        }
        (ending(words, guided))
        @if let Some(mend) = &guided.mend {
            div.mend {
                (words.html(&guided.key("mend")))
                (replay::comparison(words, run, &run.mended(mend.policy)))
                (words.html(&guided.key("mend-verdict")))
                @if let Some(defeat) = mend.counterexample.clone().map(Run::play) {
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
