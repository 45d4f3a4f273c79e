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
