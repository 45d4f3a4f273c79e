//! An exercise's goal, its failures and its solution, as markup.

use super::summary::{Entry, Summary};
use crate::lesson::{Exercise, Lesson};
use crate::picture::draw;
use crate::words::Words;
use maud::{Markup, html};

pub fn goal(words: &Words, exercise: &Exercise) -> Markup {
    html! { p.exercise-goal { b { (words.get("exercise.goal")) } " " (words.html(&exercise.key("goal"))) } }
}

/// A sentence in which backticks surround code. All of it stays text, since it quotes the learner's program.
pub fn sentence(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub fn explanation(words: &Words, entry: &Entry) -> Markup {
    html! {
        p.heading { (sentence(&entry.cause)) }
        @if let Some(answers) = &entry.answers {
            dl.answers-given {
                @for (label, answer) in ["exercise.got", "exercise.expected"].iter().zip(answers) { dt { (words.get(label)) } dd { code { (answer) } } }
            }
        }
        @if !entry.advice.is_empty() { p { (sentence(&entry.advice)) } }
    }
}

pub fn first_failure(words: &Words, summary: &Summary) -> Markup {
    html! {
        @if let Some((entry, last)) = summary.entries.iter().find_map(|entry| Some((entry, entry.moments.last()?))) {
            p.name { (entry.title) }
            p { (sentence(&entry.symptom)) }
            (explanation(words, entry))
            div.ordering { (draw::still(&last.drawing)) }
            details.fold { summary { (words.get("exercise.in-words")) } ol { @for moment in &entry.moments { li { (sentence(&moment.caption)) } } } }
        }
    }
}

/// Why the fix works, and what it costs.
pub fn reasons(words: &Words, exercise: &Exercise) -> Markup {
    html! { div.ending { @for side in ["why", "cost"] { div { p.name { (words.of("exercise", side)) } (words.html(&exercise.key(side))) } } } }
}

fn numbered(words: &Words, source: &str) -> Markup {
    html! {
        pre.listing.numbered lang="en" tabindex="0" role="group" aria-label=(words.get("exercise.code")) {
            @for line in source.split_inclusive('\n') { span { (crate::markup::highlighted(line)) } }
        }
    }
}

/// The whole exercise, for reading without script.
pub fn as_text(lesson: &Lesson, exercise: &Exercise) -> Markup {
    let words = &lesson.words;
    html! {
        (goal(words, exercise))
        div.pair { div { (numbered(words, &exercise.start)) } div { (words.html(&exercise.key("still"))) } }
        @if lesson.hints {
            details.fold { summary { (words.get("challenge.hints")) } @for hint in ["hint.1", "hint.2"] { p { (words.html(&exercise.key(hint))) } } }
        }
        @if lesson.solutions {
            details.fold {
                summary { (words.get("challenge.solution")) }
                @for chosen in exercise.solutions() { (numbered(words, &exercise.code_with(chosen))) }
                (reasons(words, exercise))
            }
        }
    }
}
