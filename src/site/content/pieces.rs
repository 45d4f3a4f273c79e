//! Compiles one piece: checks what it claims, works out its answer keys, and takes its text.

use super::facts::{Facts, rows_at};
use super::mend::Mend;
use super::source::Place;
use super::structure::{Claims, PieceSpec, PredictionSpec};
use super::text::{Form, Texts};
use crate::challenge::Challenge;
use crate::evidence::diagnosis::Fact;
use crate::figure::question::option_key;
use crate::figure::{http, verdicts};
use crate::lesson::{Choice, GuidedStep, Kind, Piece, narrate};
use crate::model::Named;
use crate::run::Run;
use crate::traffic;
use crate::wire::{Document, Problem, scenario_json};
use sha2::{Digest, Sha256};

const STEPS: std::ops::RangeInclusive<usize> = 3..=9;

pub fn compile(part: &str, spec: &PieceSpec, texts: &mut Texts) -> Piece {
    let fields = &spec.fields;
    let mut piece = Piece {
        id: fields.id.clone(),
        part: part.into(),
        kind: fields.kind,
        main: fields.main,
        needs: fields.needs.clone(),
        added: fields.added,
        run: fields.run.clone(),
        plain: fields.plain,
        ..Piece::default()
    };
    let needs_run = matches!(piece.kind, Kind::Scenario | Kind::Lab | Kind::Complaint | Kind::Readiness)
        || !piece.run.is_empty();
    let end = needs_run.then(|| texts.facts_at_end(&piece.run, &spec.place)).flatten();
    let end = end.as_ref();

    texts.expect(&fields.expect, end, &spec.place);
    texts.take(&piece.key("title"), Form::Plain, end);
    texts.take_if_present(&piece.key("intro"), Form::Block, end);
    texts.take_if_present(&piece.key("teaser"), Form::Inline, end);
    if let (Some(mend), Some(end)) = (&fields.mend, end) {
        texts.take(&piece.key("mend"), Form::Block, Some(end));
        piece.mend = mend.policy.clone();
        match Mend::of(mend, end.run, texts.words.samples()) {
            Ok(checked) => state_verdict(&mut piece, &checked, texts),
            Err(problem) => texts.source.report(&spec.place, problem),
        }
    }
    match (piece.kind, end) {
        (Kind::Scenario, Some(end)) => scenario(&mut piece, spec, end, texts),
        (Kind::Choice, _) => choice(&mut piece, spec, texts),
        (Kind::Challenge, _) => challenge(&mut piece, spec, texts),
        (Kind::Open, _) => {
            piece.items = fields.checks.clone();
            texts.take(&piece.key("answer"), Form::Block, end);
            for check in &fields.checks {
                texts.take(&piece.key(&format!("check.{check}")), Form::Plain, end);
            }
        }
        (Kind::Artifact, _) => {
            for finding in texts.findings(&spec.place) {
                for side in ["supports", "limit"] {
                    texts.take(&piece.key(&format!("field.{}.{side}", finding.path())), Form::Inline, end);
                }
            }
        }
        (Kind::Traffic, _) => match traffic::Settings::read(&fields.settings.clone().into()) {
            Ok(settings) => piece.data = settings.json(),
            Err(problem) => texts.source.report(&spec.place, problem),
        },
        (Kind::Recipes, _) => super::recipes::compile(&mut piece, texts),
        (Kind::Cdn, _) => super::cdn::compile(&mut piece, spec, texts),
        (Kind::Complaint, Some(end)) => complaint(&mut piece, spec, end, texts),
        _ => {}
    }
    piece
}

fn complaint(piece: &mut Piece, spec: &PieceSpec, end: &Facts, texts: &mut Texts) {
    piece.items = spec.fields.unavailable.clone();
    for name in piece.items.iter().filter(|name| Fact::from_name(name).is_none()) {
        texts.source.report(&spec.place, Problem::new("content.unknown-key").with("key", name));
    }
    texts.take(&piece.key("reveal"), Form::Block, Some(end));
    let actual = piece.diagnosis(end.run).map_or("undecided", Named::name);
    if actual != spec.fields.cause {
        let problem =
            Problem::new("content.disagrees").with("fact", "cause").with("claimed", &spec.fields.cause);
        texts.source.report(&spec.place, problem.with("actual", actual));
    }
}

fn locate(texts: &Texts, run: &Run, at: &str, place: &Place) -> usize {
    rows_at(run, at).unwrap_or_else(|| {
        texts.source.report(place, Problem::new("content.unknown-row").with("at", at));
        run.rows.len()
    })
}

fn scenario(piece: &mut Piece, spec: &PieceSpec, end: &Facts, texts: &mut Texts) {
    let run = end.run;
    let mut before = Facts { run, now: run.moment(0) };
    for (index, spanned) in spec.fields.step.iter().enumerate() {
        let (step, place) = (spanned.get_ref(), spec.place_of(spanned));
        let rows = locate(texts, run, &step.at, &place);
        let is_last = index + 1 == spec.fields.step.len();
        if rows < before.now.rows || (is_last && rows < run.rows.len()) {
            texts.source.report(&place, Problem::new("content.step-order").with("at", &step.at));
        }
        let here = Facts { run, now: run.moment(rows) };
        piece.steps.push(GuidedStep { id: step.id.clone(), rows, options: Vec::new() });

        texts.expect(&step.expect, Some(&here), &place);
        texts.take(&piece.step_key(index, "heading"), Form::Plain, Some(&here));
        texts.take(&piece.step_key(index, "text"), Form::Block, Some(&here));
        texts.take_if_present(&piece.step_key(index, "button"), Form::Plain, Some(&here));
        if let Some(predict) = step.predict.as_ref().filter(|_| index > 0) {
            let prefix = piece.step_key(index, "");
            piece.steps[index].options = prediction(predict, &prefix, [&before, &here], &place, texts);
        }
        before = here;
    }

    let predictions = piece.steps.iter().filter(|step| !step.options.is_empty()).count();
    if !STEPS.contains(&piece.steps.len()) || predictions != 1 {
        texts.source.report(&spec.place, Problem::new("content.scenario-shape"));
    }
    texts.take(&piece.key("proves"), Form::Block, Some(end));
    texts.take(&piece.key("limit"), Form::Block, Some(end));
}

fn state_verdict(piece: &mut Piece, mend: &Mend, texts: &mut Texts) {
    let words = &texts.words;
    let defeat = mend.verdicts.counterexample(&mend.checked, mend.promise);
    let key = if defeat.is_some() { "check.mend-fails" } else { "check.mend-holds" };
    let verdict = maud::html! {
        p.checked {
            strong { (words.fill(key, &[("promise", &narrate::promise(words, mend.promise))])) }
            @if defeat.is_none() { " " (verdicts::scope(words, &mend.verdicts, &mend.checked.scenario.limits)) }
        }
    };
    texts.words.0.insert(piece.key("mend-verdict"), verdict.0.into());
    piece.counterexample = defeat.map(|run| scenario_json(&run.scenario)).into();
}

fn challenge(piece: &mut Piece, spec: &PieceSpec, texts: &mut Texts) {
    for (name, form) in
        [("hint.1", Form::Inline), ("hint.2", Form::Inline), ("broke", Form::Block), ("fixed", Form::Block)]
    {
        texts.take(&piece.key(name), form, None);
    }
    let Some(text) = texts.source.read(&spec.fields.file) else { return };
    match Document::Challenge.parse(&text).and_then(|json| Challenge::solvable(&json, texts.words.samples()))
    {
        Ok(read) => {
            piece.challenge = Challenge { scenario: texts.titles.in_scenario(read.scenario), ..read }.json()
        }
        Err(problem) => {
            texts.source.report(&(spec.fields.file.clone(), super::line_of(&problem, &text)), problem)
        }
    }
}

fn prediction(
    spec: &PredictionSpec,
    prefix: &str,
    [before, here]: [&Facts; 2],
    place: &Place,
    texts: &mut Texts,
) -> Vec<Choice> {
    texts.take(&format!("{prefix}question"), Form::Inline, Some(before));
    let mut options = Vec::new();
    for (id, value) in &spec.options {
        let claim = Claims::from_iter([(spec.fact.clone(), value.clone())]);
        let right = texts.disagreements(&claim, Some(here), place).is_empty();
        let option = Choice { id: id.clone(), right, ..Choice::default() };
        texts.take(&option_key(prefix, &option, "text"), Form::Inline, Some(before));
        texts.take(&option_key(prefix, &option, "why"), Form::Inline, Some(here));
        options.push(option);
    }
    answer_key(options, prefix, place, texts)
}

fn choice(piece: &mut Piece, spec: &PieceSpec, texts: &mut Texts) {
    let prefix = piece.key("");
    let mut options = Vec::new();
    for spanned in &spec.fields.option {
        let (given, place) = (spanned.get_ref(), spec.place_of(spanned));
        let log = texts.consoles.get(&given.run).map(|console| http::log(&texts.words, console));
        texts.sequence = if log.is_some() { given.run.clone() } else { String::new() };
        let end = log.is_none().then(|| texts.facts_at_end(&given.run, &place)).flatten();
        let rows = end
            .as_ref()
            .map_or(0, |end| given.at.as_ref().map_or(end.now.rows, |at| locate(texts, end.run, at, &place)));
        let right = texts.disagreements(&given.claims, end.as_ref(), &place).is_empty();
        let option = Choice { id: given.id.clone(), right, run: given.run.clone(), rows };
        for field in ["text", "why"] {
            texts.take(&option_key(&prefix, &option, field), Form::Inline, end.as_ref());
        }
        if let Some(log) = log {
            texts.words.0.insert(option_key(&prefix, &option, "evidence"), log.0.into());
        }
        options.push(option);
    }
    texts.sequence.clear();
    piece.options = answer_key(options, &prefix, &spec.place, texts);

    piece.items = spec.fields.shows.clone();
    for section in &piece.items {
        if !texts.findings(&spec.place).iter().any(|finding| finding.section == section) {
            texts.source.report(&spec.place, Problem::new("content.unknown-key").with("key", section));
        }
    }
}

/// Insists on one right option, and puts them in an order that owes nothing to the author's.
fn answer_key(mut options: Vec<Choice>, prefix: &str, place: &Place, texts: &Texts) -> Vec<Choice> {
    let right = options.iter().filter(|option| option.right).count();
    if right != 1 || options.len() < 2 {
        texts.source.report(
            place,
            Problem::new("content.answer-key").with("right", right).with("count", options.len()),
        );
    }
    options.sort_by_cached_key(|option| Sha256::digest([prefix, &option.id].concat()));
    options
}
