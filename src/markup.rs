//! Small parts of markup that every figure may use.
//!
//! Maud escapes every value, so users' text stays text. An element with `data-pick` is a choice that the live page listens for.

use maud::{Markup, PreEscaped, html};

/// One element of a list. The live page keeps the element for as long as its key is in the list.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Keyed {
    pub key: usize,
    pub class: String,
    pub style: String,
    pub is_current: bool,
    /// This is markup that Maud has escaped.
    pub inside: String,
}

/// A list as plain markup, for the pages that the build writes.
pub fn elements(tag: &str, list: &[Keyed]) -> Markup {
    html! {
        @for Keyed { class, style, inside, .. } in list {
            (PreEscaped(["<", tag].concat()))
            @for (name, value) in [("class", class), ("style", style)] {
                @if !value.is_empty() { " " (name) (PreEscaped("=\"")) (value) (PreEscaped("\"")) }
            }
            (PreEscaped([">", inside, "</", tag, ">"].concat()))
        }
    }
}

/// Joins the names of the classes that apply.
pub fn classes(names: &[(&str, bool)]) -> String {
    let applying = names.iter().filter(|(name, applies)| *applies && !name.is_empty());
    applying.map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

/// Text that may be wider or taller than its box, which the keyboard must be able to scroll.
pub fn listing(label: &str, text: &str) -> Markup {
    html! { pre.listing tabindex="0" role="group" aria-label=(label) { (text) } }
}

/// Colours pseudocode, JavaScript or Python, one line at a time. A full parser would be larger than the lesson.
pub fn highlighted(code: &str) -> Markup {
    const KEYWORDS: &str = "and as async await catch const def else except export finally for from function if import in is let new not on or raise return throw try while with";
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut rest = code;
    let tokens = std::iter::from_fn(|| {
        let (first, line) = (rest.chars().next()?, rest.lines().next().unwrap_or_default());
        let (class, length) = match first {
            _ if first == '#' || rest.starts_with("//") => ("tok-comment", line.len()),
            '"' | '\'' | '`' => ("tok-string", line[1..].find(first).map_or(line.len(), |end| end + 2)),
            _ if is_word(first) => {
                let word = rest.split(|letter| !is_word(letter)).next().unwrap_or_default();
                let class =
                    if KEYWORDS.split(' ').any(|keyword| keyword == word) { "tok-keyword" } else { "" };
                (if first.is_ascii_digit() { "tok-number" } else { class }, word.len())
            }
            _ => ("", first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some((class, token))
    });
    html! { @for (class, token) in tokens { @if class.is_empty() { (token) } @else { span class=(class) { (token) } } } }
}
