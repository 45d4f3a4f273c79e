//! The recipes' files, as they are.

#[cfg(feature = "app")]
pub mod view;

use crate::lesson::{Piece, Recipe};
use crate::words::Words;
use maud::{Markup, html};

pub fn key(piece: &Piece, recipe: &str, name: &str) -> String {
    piece.key(&["recipe.", recipe, ".", name].concat())
}

/// Comments that give reasons stand out, and those that give types stand back.
pub fn file(name: &str, text: &str) -> Markup {
    html! {
        pre.listing.recipe lang="en" tabindex="0" role="group" aria-label=(name) {
            @for line in text.split_inclusive('\n') {
                @match line.trim_start().get(..2) {
                    Some("//" | "--") => span.reason { (line) },
                    Some("/*" | "* " | "*/") => span.types { (line) },
                    _ => (line),
                }
            }
        }
    }
}

pub fn all(words: &Words, piece: &Piece, recipes: &[Recipe]) -> Markup {
    html! {
        @for Recipe { id, files } in recipes {
            p.heading { (words.get(&key(piece, id, "title"))) }
            (words.html(&key(piece, id, "text")))
            @for (name, text) in files { details.fold { summary { code { (name) } } (file(name, text)) } }
        }
    }
}
