//! The recipes' own files, so that the page shows what the tests ran.

use super::text::{Form, Texts};
use crate::lesson::Piece;
use serde_json::Value;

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

pub fn compile(piece: &mut Piece, texts: &mut Texts) {
    for (id, _) in RECIPES {
        texts.take(&piece.key(&format!("recipe.{id}.title")), Form::Plain, None);
        texts.take(&piece.key(&format!("recipe.{id}.text")), Form::Block, None);
    }
    piece.data =
        RECIPES.into_iter().map(|(id, files)| (id, Value::from_iter(files.iter().copied()))).collect();
}
