//! Options and their rationales.

#[cfg(feature = "app")]
pub mod view;

use crate::lesson::Choice;
use crate::words::Words;
use maud::{Markup, html};

/// `prefix` is the key of the question or step, with its final dot.
pub fn option_key(prefix: &str, option: &Choice, field: &str) -> String {
    [prefix, "option.", &option.id, ".", field].concat()
}

pub fn rationale(words: &Words, prefix: &str, option: &Choice) -> Markup {
    let verdict = if option.right { "right" } else { "wrong" };
    html! {
        p class={ "verdict " (verdict) } {
            strong { (words.of("question", verdict)) } " " (words.html(&option_key(prefix, option, "why")))
        }
    }
}

pub fn option_list(words: &Words, prefix: &str, options: &[Choice]) -> Markup {
    html! { ol.lettered { @for option in options { li { (words.html(&option_key(prefix, option, "text"))) } } } }
}

/// The options, then every rationale behind a fold, for reading without script.
pub fn answer_key(
    words: &Words,
    prefix: &str,
    options: &[Choice],
    evidence: &dyn Fn(&Choice) -> Markup,
) -> Markup {
    html! {
        (option_list(words, prefix, options))
        details.fold {
            summary { (words.get("question.answers")) }
            ol.lettered { @for option in options { li { (rationale(words, prefix, option)) (evidence(option)) } } }
        }
    }
}
