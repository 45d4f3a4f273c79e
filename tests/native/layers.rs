//! The folders of `src` form layers, with no cycle between them.

use crate::support::project;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn source_of(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// The first name of each path that starts with `crate::`, in a group or not.
fn modules_used(source: &str) -> BTreeSet<String> {
    let first_name = |path: &str| {
        path.trim_start()
            .split(|sign: char| !sign.is_alphanumeric() && sign != '_')
            .next()
            .unwrap()
            .to_owned()
    };
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(first_name).collect()
}

#[test]
fn no_modules_import_each_other() {
    let entries = std::fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap().path());
    let mut left: BTreeMap<_, _> = entries
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), modules_used(&source_of(&path))))
        .collect();
    assert!(left["picture"].contains("run") && left["app"].contains("lab"));
    while let Some(name) = left
        .iter()
        .find(|(name, used)| used.iter().all(|other| other == *name || !left.contains_key(other)))
        .map(|each| each.0.clone())
    {
        left.remove(&name);
    }
    assert_eq!(left, BTreeMap::new());
}

#[test]
fn drawing_knows_nothing_of_the_model() {
    for file in ["trace.rs", "draw.rs", "view.rs"] {
        let used = modules_used(&source_of(&project("src/picture").join(file)));
        assert!(used.iter().all(|name| ["markup", "ui"].contains(&name.as_str())), "{file}: {used:?}");
    }
}
