//! The recipes' own files, so that the page shows what the tests ran.

use super::text::{Form, Texts};
use crate::lesson::Piece;
use crate::lesson::Recipe;

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../../../recipes/", $name)))),+] };
}

const RECIPES: [(&str, &[(&str, &str)]); 5] = [
    (
        "cache-aside",
        files!(
            "cache-aside.js",
            "cache-aside.test.js",
            "setup.js",
            "client.js",
            "example.js",
            "python/cache_aside.py",
            "python/test_cache_aside.py",
            "python/services.py",
            "python/client.py",
            "python/example.py"
        ),
    ),
    (
        "generation",
        files!(
            "generation.js",
            "generation.test.js",
            "setup.js",
            "client.js",
            "python/generation.py",
            "python/test_generation.py",
            "python/services.py",
            "python/client.py"
        ),
    ),
    (
        "single-flight",
        files!(
            "single-flight.js",
            "single-flight.test.js",
            "setup.js",
            "client.js",
            "python/single_flight.py",
            "python/test_single_flight.py",
            "python/services.py",
            "python/client.py"
        ),
    ),
    (
        "version-guard",
        files!(
            "version-guard.js",
            "set-if-not-older.lua",
            "delete-and-mark.lua",
            "version-guard.test.js",
            "setup.js",
            "client.js",
            "python/version_guard.py",
            "python/test_version_guard.py",
            "python/services.py",
            "python/client.py"
        ),
    ),
    (
        "lease",
        files!(
            "lease.js",
            "lease.test.js",
            "setup.js",
            "client.js",
            "python/lease.py",
            "python/test_lease.py",
            "python/services.py",
            "python/client.py"
        ),
    ),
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
