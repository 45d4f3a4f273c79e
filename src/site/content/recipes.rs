//! The recipes' own files, so that the page shows what the tests ran.

use super::text::{Form, Texts};
use crate::code::cause::Mistake;
use crate::code::{Check, Options, examples};
use crate::lesson::{Piece, Recipe, address::Address};
use crate::recipes::key;
use std::sync::LazyLock;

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

/// The recipes that need only what the code checker has, each with whether it stops a slow read from storing old data.
const CHECKED: [(&str, bool); 4] =
    [("cache-aside", false), ("single-flight", false), ("generation", true), ("lease", true)];
const TABLES: &str = "{ notes: [{ id: \"tea\", title: \"Tea note\" }] }\n";
const CALLS: &str = "getNote(\"tea\")\nsaveNote(\"tea\", { title: \"Coffee note\" })\ndeleteNote(\"tea\")\n";

/// Types are for the type checker, and would hide the code from a reader.
fn without_types(text: &str) -> String {
    let mut is_inside = false;
    let is_kept = |line: &&str| {
        let is_type = is_inside || line.trim_start().starts_with("/**");
        is_inside = is_type && !line.contains("*/");
        !is_type
    };
    text.split_inclusive('\n').filter(is_kept).collect::<String>().trim_start().into()
}

/// The recipe as the code checker takes it, with the bugs that the checker must not find in it.
fn link_to_check(module: &str, stops_late_fill: bool) -> String {
    let lines = module.split_inclusive('\n').filter(|line| !line.starts_with("import "));
    let source =
        String::from_iter(lines.map(|line| line.trim_start_matches("export "))).trim_start().to_owned();
    let trials = examples::read(TABLES, CALLS).expect("the examples are built in");
    let check = Check::new(&source, None, &trials, Options::OWN_CODE)
        .and_then(Check::finish)
        .expect("a recipe is a program");
    let mistakes =
        check.findings.iter().flat_map(|finding| &finding.failures).map(|failure| failure.cause().mistake);
    let bugs =
        Vec::from_iter(mistakes.filter(|mistake| {
            !mistake.is_common_limit() && (stops_late_fill || *mistake != Mistake::LateFill)
        }));
    assert!(
        bugs.is_empty() && check.findings.iter().all(|finding| finding.is_complete),
        "{bugs:?} in\n{source}"
    );
    let json = serde_json::json!({ "source": source, "tables": TABLES, "calls": CALLS });
    Address::carrying("", &json).expect("a recipe fits in a link").detail
}

pub fn compile(piece: &Piece, texts: &mut Texts) -> Vec<Recipe> {
    // The recipes are the same in every lesson and language, so they are checked once.
    static LINKS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
        let module =
            |id| without_types(RECIPES.iter().find(|recipe| recipe.0 == id).expect("it is listed").1[0].1);
        CHECKED.iter().map(|(id, stops)| (*id, link_to_check(&module(*id), *stops))).collect()
    });
    for (id, files) in RECIPES {
        texts.take(&key(piece, id, "title"), Form::Plain, None);
        texts.take(&key(piece, id, "text"), Form::Block, None);
        let link = LINKS.iter().filter(|link| link.0 == id).map(|link| ("link", link.1.clone()));
        for (name, text) in files.iter().map(|(name, text)| (*name, without_types(text))).chain(link) {
            texts.words.0.insert(key(piece, id, &["file.", name].concat()), text.into());
        }
    }
    RECIPES
        .iter()
        .map(|(id, files)| Recipe {
            id: id.to_string(),
            files: files.iter().map(|file| file.0.into()).collect(),
        })
        .collect()
}
