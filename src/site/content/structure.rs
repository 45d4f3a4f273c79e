//! The language-free files, as an author writes them.

use super::source::{Position, Source, line_at};
use crate::lesson::{Chapter, Kind};
use crate::wire::Problem;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashSet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Facts, and the values that they are said to have.
pub type Claims = Map<String, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
    pub format: std::num::NonZeroU32,
    pub id: String,
    /// Folders of text, the default first.
    pub languages: Vec<String>,
    pub parts: Vec<String>,
    pub designs: Value,
    /// Without any, each part is a chapter.
    #[serde(default)]
    pub chapter: Vec<Chapter>,
    #[serde(default)]
    pub routes: BTreeMap<String, Vec<String>>,
    #[serde(default, rename = "earlier-path")]
    pub earlier_path: Vec<String>,
    #[serde(default, rename = "earlier-lists")]
    pub earlier_lists: BTreeMap<String, Vec<String>>,
}

impl Outline {
    const FORMAT: u32 = 1;

    pub fn problem(&self) -> Option<Problem> {
        let unfit = |ids: &[String]| {
            let fits = |id: &String| is_plain(id) && ids.iter().filter(|other| *other == id).count() == 1;
            if ids.is_empty() { Some(String::new()) } else { ids.iter().find(|id| !fits(id)).cloned() }
        };
        if self.format.get() > Self::FORMAT {
            return Some(Problem::new("newer-format").with("value", self.format));
        }
        let chapters: Vec<_> = self.chapter.iter().map(|chapter| chapter.id.clone()).collect();
        let lists = [std::slice::from_ref(&self.id), &self.languages, &self.parts];
        let id =
            lists.into_iter().chain(Some(&chapters[..]).filter(|ids| !ids.is_empty())).find_map(unfit)?;
        Some(Problem::new("content.id").with("id", id))
    }
}

fn is_plain(id: &str) -> bool {
    !id.is_empty()
        && id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PieceFields {
    pub id: String,
    pub kind: Kind,
    pub main: bool,
    pub needs: Vec<String>,
    pub added: bool,
    pub since: Option<u32>,
    pub goals: Vec<String>,
    pub fixes: Vec<String>,
    pub wrong: Vec<String>,
    pub combine: bool,
    #[serde(rename = "forbid-cut")]
    pub forbid_cut: bool,
    pub run: String,
    pub plain: bool,
    pub expect: Claims,
    pub step: Vec<Spanned<StepSpec>>,
    pub mend: Option<MendSpec>,
    pub option: Vec<Spanned<OptionSpec>>,
    pub shows: Vec<String>,
    pub checks: Vec<String>,
    pub cause: String,
    pub file: String,
    pub unavailable: Vec<String>,
    pub settings: Map<String, Value>,
    pub tour: Vec<Spanned<TourSpec>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TourSpec {
    pub id: String,
    #[serde(default)]
    pub setup: Vec<String>,
    pub steps: Vec<String>,
    #[serde(default)]
    pub expect: Claims,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StepSpec {
    pub id: String,
    pub at: String,
    #[serde(default)]
    pub expect: Claims,
    pub predict: Option<PredictionSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PredictionSpec {
    pub fact: String,
    pub options: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MendSpec {
    /// For a fault that takes more reads than a search has by default.
    pub reads: Option<u32>,
    pub promise: String,
    pub policy: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionSpec {
    pub id: String,
    pub run: String,
    pub at: Option<String>,
    pub claims: Claims,
}

pub struct PieceSpec {
    pub fields: PieceFields,
    pub place: Position,
    file_text: String,
}

impl PieceSpec {
    pub fn place_of<T>(&self, inner: &Spanned<T>) -> Position {
        (self.place.0.clone(), line_at(&self.file_text, inner.span().start))
    }
}

/// Reads each piece by itself, so that one mistake does not hide the next.
pub fn read_part(source: &Source, part: &str) -> Vec<PieceSpec> {
    let file = format!("{part}.toml");
    let text = source.read(&file).unwrap_or_default();
    let table = DeTable::parse(&text).map_err(|error| source.report_syntax(&file, &text, &error));
    let mut specs = Vec::new();
    for (name, value) in table.map(Spanned::into_inner).unwrap_or_default() {
        let place_of = |span: std::ops::Range<usize>| (file.clone(), line_at(&text, span.start));
        let (DeValue::Array(pieces), "piece") = (value.into_inner(), name.get_ref().as_ref()) else {
            source.report(
                &place_of(name.span()),
                Problem::new("content.unknown-key").with("key", name.get_ref()),
            );
            continue;
        };
        for piece in pieces {
            let place = place_of(piece.span());
            match PieceFields::deserialize(piece.into_deserializer()) {
                Ok(fields) => specs.push(PieceSpec { fields, place, file_text: text.clone() }),
                Err(error) => source.report_fields(&file, &text, &error),
            }
        }
    }
    specs
}

/// The page has addresses, lists or elements of its own with these names.
const RESERVED_IDS: &[&str] = &[
    "outline",
    "first-frames",
    "notice-texts",
    "embed-dialog",
    "challenges",
    "glossary",
    "questions",
    "read-all",
    "main",
    "contents",
    "settings",
    "notices",
    "announcer",
];
const RESERVED_PREFIXES: [&str; 4] = ["chapter-", "part-", "route-", "term-"];

/// Ids become addresses and parts of keys, so they are plain and never repeat among siblings.
pub fn check_ids<'a>(source: &Source, specs: impl Iterator<Item = &'a PieceSpec>) {
    let mut seen = HashSet::new();
    let mut check = |scope: &str, id: &str, place: &Position| {
        if !is_plain(id) || !seen.insert([scope, "/", id].concat()) {
            source.report(place, Problem::new("content.id").with("id", id));
        }
    };
    for spec in specs {
        let PieceFields { id, step, option, .. } = &spec.fields;
        check("", id, &spec.place);
        if RESERVED_IDS.contains(&id.as_str())
            || RESERVED_PREFIXES.iter().any(|prefix| id.starts_with(prefix))
        {
            source.warn(&spec.place, Problem::new("content.reserved-id").with("id", id));
        }
        step.iter().for_each(|step| check(id, &step.get_ref().id, &spec.place_of(step)));
        option.iter().for_each(|option| check(id, &option.get_ref().id, &spec.place_of(option)));
    }
}
