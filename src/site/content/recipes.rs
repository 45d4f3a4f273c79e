//! The recipes' own files, so that the page shows what the tests ran.

use super::text::{Form, Texts};
use crate::lesson::Piece;
use crate::lesson::Recipe;

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../recipes/", $name)))),+] };
}

const RECIPES: [(&str, &[(&str, &str)]); 5] = [
    ("cache-aside", files!("cache-aside.js", "source.js", "example.js")),
    ("version-guard", files!("set-if-not-older.lua", "delete-and-mark.lua", "version-guard.js", "source.js")),
    ("lease", files!("set-if-leased.lua", "get-or-lease.lua", "lease.js")),
    ("single-flight", files!("single-flight.js")),
    ("generation", files!("generation.js", "get-or-start.lua")),
];

pub fn compile(piece: &Piece, texts: &mut Texts) -> Vec<Recipe> {
    for (id, _) in RECIPES {
        texts.take(&piece.key(&format!("recipe.{id}.title")), Form::Plain, None);
        texts.take(&piece.key(&format!("recipe.{id}.text")), Form::Block, None);
    }
    let owned = |(name, text): &(&str, &str)| (name.to_string(), text.to_string());
    RECIPES
        .iter()
        .map(|(id, files)| Recipe { id: id.to_string(), files: files.iter().map(owned).collect() })
        .collect()
}
