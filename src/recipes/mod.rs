//! The recipes' files, as the page shows them.

#[cfg(feature = "app")]
pub mod view;

use crate::lesson::{Piece, Recipe};
use crate::markup::highlighted;
use crate::words::Words;
use maud::{Markup, html};

/// The first recipes are the choices that the page opens with.
pub const MAIN_CHOICES: usize = 3;

pub fn key(piece: &Piece, recipe: &str, name: &str) -> String {
    piece.key(&["recipe.", recipe, ".", name].concat())
}

pub fn text_of<'a>(words: &'a Words, piece: &Piece, recipe: &str, name: &str) -> &'a str {
    words.get(&key(piece, recipe, &["file.", name].concat()))
}

pub fn file(name: &str, text: &str) -> Markup {
    html! { pre.listing.recipe lang="en" tabindex="0" role="group" aria-label=(name) { (highlighted(text)) } }
}

pub fn all(words: &Words, piece: &Piece, recipes: &[Recipe]) -> Markup {
    html! {
        @for Recipe { id, files } in recipes {
            p.heading { (words.get(&key(piece, id, "title"))) }
            (words.html(&key(piece, id, "text")))
            @for name in files { details.fold { summary { code { (name) } } (file(name, text_of(words, piece, id, name))) } }
        }
    }
}
