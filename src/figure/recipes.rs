//! The recipes' files, as they are.

use crate::lesson::{Piece, Words};
use maud::{Markup, html};

/// A recipe's id, and each of its files' name and text.
pub type Recipe<'a> = (&'a str, Vec<(&'a str, &'a str)>);

pub fn of(piece: &Piece) -> Vec<Recipe<'_>> {
    let recipes = piece.data.as_object().into_iter().flatten();
    let files = |files| serde_json::Value::as_object(files).into_iter().flatten();
    recipes
        .map(|(id, list)| {
            (
                id.as_str(),
                files(list).map(|(name, text)| (name.as_str(), text.as_str().unwrap_or_default())).collect(),
            )
        })
        .collect()
}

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

pub fn all(words: &Words, piece: &Piece) -> Markup {
    html! {
        @for (id, files) in of(piece) {
            p.heading { (words.get(&key(piece, id, "title"))) }
            (words.html(&key(piece, id, "text")))
            @for (name, text) in files { details.fold { summary { code { (name) } } (file(name, text)) } }
        }
    }
}
