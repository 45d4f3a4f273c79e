//! Reads a lesson folder, plays its runs, and compiles it for each language.

pub mod advice;
mod cdn;
mod chapters;
mod exercise;
mod facts;
mod http;
pub mod labels;
mod mend;
pub mod parity;
mod pieces;
mod recipes;
mod source;
mod staleness;
mod structure;
mod terms;
mod text;
mod titles;

pub use source::Fault;

use crate::lesson::Lesson;
use crate::run::Run;
use crate::wire::{Field, Problem, Switch, play_text};
use source::Source;
use std::collections::BTreeMap;
use std::path::Path;
use structure::{Outline, PieceSpec};
use text::Texts;
use titles::Titles;

type Runs = BTreeMap<String, Run>;

pub struct Compiled {
    /// In each language.
    pub lessons: Vec<Lesson>,
    pub warnings: Vec<Fault>,
}

/// Fails with everything that is wrong with the lesson.
pub fn compile(folder: &Path) -> Result<Compiled, Vec<Fault>> {
    let source = Source::new(folder);
    let Some(outline) = source.table::<Outline>("lesson.toml") else {
        let [faults, _] = source.into_findings();
        return Err(faults);
    };
    if let Some(problem) = outline.problem() {
        return Err(vec![Fault { place: ("lesson.toml".into(), 1), problem }]);
    }
    let mut designs = Vec::new();
    for (name, design) in Field::root(&outline.designs).members().unwrap_or_default() {
        match Switch::patch(Default::default(), &design) {
            Ok(policy) => designs.push((name.to_owned(), policy)),
            Err(problem) => source.report(&("lesson.toml".into(), 1), problem),
        }
    }
    let runs = play_runs(&source);
    let parts: Vec<(&str, Vec<PieceSpec>)> =
        outline.parts.iter().map(|part| (part.as_str(), structure::read_part(&source, part))).collect();
    structure::check_ids(&source, parts.iter().flat_map(|part| &part.1));

    let lessons = outline.languages.iter().map(|language| {
        let titles = Titles::read(&source, language);
        let retitled = |(name, run): (&String, &Run)| {
            (name.clone(), Run::play(titles.in_scenario(run.scenario.clone())))
        };
        let runs: Runs = runs.iter().map(retitled).collect();
        let mut texts = Texts::read(&source, language, &outline, &runs, &titles);
        let mut pieces = Vec::new();
        for (part, specs) in &parts {
            texts.enter_part(part);
            pieces.extend(specs.iter().map(|spec| pieces::compile(part, spec, &mut texts)));
        }
        titles.warn_of_unused(&source);
        Lesson {
            id: outline.id.clone(),
            language: language.into(),
            chapters: chapters::compile(&outline, &pieces, &mut texts),
            routes: outline.routes.clone().into_iter().collect(),
            earlier_path: outline.earlier_path.clone(),
            earlier_lists: outline.earlier_lists.clone().into_iter().collect(),
            pieces,
            runs: runs.iter().map(|(name, run)| (name.clone(), run.scenario.clone())).collect(),
            designs: designs.clone(),
            words: texts.finish(),
            hints: true,
            solutions: true,
            pins_language: false,
        }
    });
    let mut lessons: Vec<_> = lessons.collect();
    parity::check(&source, &outline);
    advice::check(&source, &labels::of_command());
    // These searches are slow, so they wait until the rest of the lesson has no fault.
    if !source.has_faults() {
        parts.iter().flat_map(|part| &part.1).for_each(|spec| exercise::prove(spec, &mut lessons, &source));
    }
    let [faults, warnings] = source.into_findings();
    if !faults.is_empty() {
        return Err(faults);
    }
    lessons.iter_mut().for_each(staleness::add);
    Ok(Compiled { lessons, warnings })
}

fn play_runs(source: &Source) -> Runs {
    let mut runs = Runs::new();
    for file in source.list("runs") {
        let Some(name) = file.strip_suffix(".json") else { continue };
        let path = format!("runs/{file}");
        let Some(text) = source.read(&path) else { continue };
        match play_text(&text) {
            Ok(run) => _ = runs.insert(name.into(), run),
            Err(problem) => source.report_garbled(&(path, line_of(&problem, &text)), problem),
        }
    }
    runs
}

/// Of a problem in a JSON file: where the parser stopped, or where the value at fault first stands.
fn line_of(problem: &Problem, text: &str) -> usize {
    let arg = |name| problem.args.iter().find(|arg| arg.0 == name).map(|arg| arg.1.as_str());
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let holds_value = |value| text.lines().position(|line| squeezed(line).contains(&squeezed(value)));
    let found = arg("value").and_then(holds_value).map(|index| index + 1);
    arg("line").and_then(|line| line.parse().ok()).or(found).unwrap_or(1)
}
