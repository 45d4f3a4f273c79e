//! Compiles one piece: checks what it claims, works out its answer keys, and takes its text.

use super::facts::{Facts, rows_at};
use super::mend::CheckedMend;
use super::source::Position;
use super::structure::{Claims, PieceFields, PieceSpec, PredictionSpec};
use super::text::{Form, Texts};
use crate::diagnosis::Fact;
use crate::http::browser::figure as http;
use crate::lesson::Challenge;
use crate::lesson::{Choice, GuidedStep, Kind, Piece};
use crate::lesson::{Complaint, Content, Guided, Mend, Question};
use crate::model::Named;
use crate::question::option_key;
use crate::run::Run;
use crate::traffic;
use crate::verdicts;
use crate::wire::{Document, Problem};
use crate::words::narrate;
use sha2::{Digest, Sha256};

const STEPS: std::ops::RangeInclusive<usize> = 3..=9;

pub fn compile(part: &str, spec: &PieceSpec, texts: &mut Texts) -> Piece {
    let fields = &spec.fields;
    let (id, needs) = (fields.id.clone(), fields.needs.clone());
    let piece = Piece {
        id,
        part: part.into(),
        main: fields.main,
        needs,
        added: fields.added,
        since: fields.since,
        content: Content::Prose,
    };
    let needs_run = matches!(fields.kind, Kind::Scenario | Kind::Lab | Kind::Complaint | Kind::Readiness)
        || !fields.run.is_empty();
    let end = needs_run.then(|| texts.facts_at_end(&fields.run, &spec.place)).flatten();
    let end = end.as_ref();

    texts.expect(&fields.expect, end, &spec.place);
    texts.take(&piece.key("title"), Form::Plain, end);
    texts.take_if_present(&piece.key("intro"), Form::Block, end);
    texts.take_if_present(&piece.key("teaser"), Form::Inline, end);
    texts.take_if_present(&piece.key("also"), Form::Plain, end);
    let mend = fields.mend.as_ref().zip(end).and_then(|(mend, end)| {
        texts.take(&piece.key("mend"), Form::Block, Some(end));
        let checked = CheckedMend::of(mend, end.run, texts.words.samples());
        Some(state_verdict(
            &piece,
            &checked.map_err(|problem| texts.source.report(&spec.place, problem)).ok()?,
            texts,
        ))
    });
    // A piece with a fault gets empty content. The fault has been reported, so the lesson is not built.
    let content = match fields.kind {
        Kind::Prose => Content::Prose,
        Kind::Scenario => Content::Scenario(Guided {
            mend,
            ..end.map(|end| scenario(spec, end, texts)).unwrap_or_default()
        }),
        Kind::Choice => Content::Choice(choice(&piece, spec, texts)),
        Kind::Challenge => Content::Challenge(challenge(&piece, spec, texts).unwrap_or_default()),
        Kind::Open => {
            texts.take(&piece.key("answer"), Form::Block, end);
            for check in &fields.checks {
                texts.take(&piece.key(&format!("check.{check}")), Form::Plain, end);
            }
            Content::Open { checks: fields.checks.clone() }
        }
        Kind::Artifact => {
            for finding in texts.findings(&spec.place) {
                for side in ["supports", "limit"] {
                    texts.take(&piece.key(&format!("field.{}.{side}", finding.path())), Form::Inline, end);
                }
            }
            Content::Artifact
        }
        Kind::Traffic => {
            let settings = traffic::Settings::read(&fields.settings.clone().into());
            Content::Traffic(
                settings.map_err(|problem| texts.source.report(&spec.place, problem)).unwrap_or_default(),
            )
        }
        Kind::Recipes => Content::Recipes(super::recipes::compile(&piece, texts)),
        Kind::Cdn => Content::Cdn(super::cdn::compile(&piece, spec, texts)),
        Kind::Complaint => {
            end.inspect(|end| check_complaint(&piece, spec, end, texts));
            Content::Complaint(Complaint { run: fields.run.clone(), unavailable: fields.unavailable.clone() })
        }
        Kind::Lab => Content::Lab { run: fields.run.clone(), mend },
        Kind::Readiness => Content::Readiness { run: fields.run.clone() },
        Kind::Comparison => Content::Comparison(Vec::new()),
        Kind::Checklist => Content::Checklist,
        Kind::Summary => Content::Summary,
        Kind::Notes => Content::Notes,
        Kind::Diagnosis => Content::Diagnosis,
        Kind::Selector => Content::Selector,
        Kind::Http => Content::Http,
        Kind::Own => Content::Own,
        Kind::Headers => Content::Headers,
        Kind::Exercise => Content::Exercise(super::exercise::compile(spec, texts)),
        Kind::OwnCode => Content::OwnCode(super::exercise::own_code(spec, texts)),
    };
    Piece { content, ..piece }
}

fn check_complaint(piece: &Piece, spec: &PieceSpec, end: &Facts, texts: &mut Texts) {
    let unavailable = &spec.fields.unavailable;
    for name in unavailable.iter().filter(|name| Fact::from_name(name).is_none()) {
        texts.source.report(&spec.place, Problem::new("content.unknown-key").with("key", name));
    }
    texts.take(&piece.key("reveal"), Form::Block, Some(end));
    let actual = crate::diagnosis::Facts::cause_of(end.run, unavailable).map_or("undecided", Named::name);
    if actual != spec.fields.cause {
        let problem =
            Problem::new("content.disagrees").with("fact", "cause").with("claimed", &spec.fields.cause);
        texts.source.report(&spec.place, problem.with("actual", actual));
    }
}

fn locate(texts: &Texts, run: &Run, at: &str, place: &Position) -> usize {
    rows_at(run, at).unwrap_or_else(|| {
        texts.source.report(place, Problem::new("content.unknown-row").with("at", at));
        run.rows.len()
    })
}

fn scenario(spec: &PieceSpec, end: &Facts, texts: &mut Texts) -> Guided {
    let PieceFields { id, run, plain, .. } = &spec.fields;
    let mut guided = Guided { id: id.clone(), run: run.clone(), plain: *plain, ..Guided::default() };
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
        guided.steps.push(GuidedStep { id: step.id.clone(), rows, options: Vec::new() });

        texts.expect(&step.expect, Some(&here), &place);
        texts.take(&guided.step_key(index, "heading"), Form::Plain, Some(&here));
        texts.take(&guided.step_key(index, "text"), Form::Block, Some(&here));
        texts.take_if_present(&guided.step_key(index, "button"), Form::Plain, Some(&here));
        if let Some(predict) = step.predict.as_ref().filter(|_| index > 0) {
            let prefix = guided.step_key(index, "");
            guided.steps[index].options = prediction(predict, &prefix, [&before, &here], &place, texts);
        }
        before = here;
    }

    let predictions = guided.steps.iter().filter(|step| !step.options.is_empty()).count();
    if !STEPS.contains(&guided.steps.len()) || predictions != 1 {
        texts.source.report(&spec.place, Problem::new("content.scenario-shape"));
    }
    texts.take(&guided.key("proves"), Form::Block, Some(end));
    texts.take(&guided.key("limit"), Form::Block, Some(end));
    guided
}

fn state_verdict(piece: &Piece, mend: &CheckedMend, texts: &mut Texts) -> Mend {
    let words = &texts.words;
    let defeat = mend.verdicts.counterexample(&mend.checked, mend.promise);
    let key = if defeat.is_some() { "check.mend-fails" } else { "check.mend-holds" };
    let verdict = maud::html! {
        p.checked {
            strong { (words.fill(key, &[("promise", &narrate::promise(words, mend.promise))])) }
            }
        @if defeat.is_none() {
            details.fold { summary { (words.get("check.what-was-tried")) } p { (verdicts::scope(words, &mend.verdicts, &mend.checked.scenario.limits)) } }
        }
    };
    texts.words.0.insert(piece.key("mend-verdict"), verdict.0.into());
    Mend { policy: mend.checked.scenario.policy, counterexample: defeat.map(|run| run.scenario) }
}

fn challenge(piece: &Piece, spec: &PieceSpec, texts: &mut Texts) -> Option<Challenge> {
    for (name, form) in
        [("hint.1", Form::Inline), ("hint.2", Form::Inline), ("broke", Form::Block), ("fixed", Form::Block)]
    {
        texts.take(&piece.key(name), form, None);
    }
    let text = texts.source.read(&spec.fields.file)?;
    let read =
        Document::Challenge.parse(&text).and_then(|json| Challenge::solvable(&json, texts.words.samples()));
    let report =
        |problem| texts.source.report(&(spec.fields.file.clone(), super::line_of(&problem, &text)), problem);
    let read = read.map_err(report).ok()?;
    Some(Challenge { scenario: texts.titles.in_scenario(read.scenario), ..read })
}

fn prediction(
    spec: &PredictionSpec,
    prefix: &str,
    [before, here]: [&Facts; 2],
    place: &Position,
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

fn choice(piece: &Piece, spec: &PieceSpec, texts: &mut Texts) -> Question {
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
    for section in &spec.fields.shows {
        if !texts.findings(&spec.place).iter().any(|finding| finding.section == section) {
            texts.source.report(&spec.place, Problem::new("content.unknown-key").with("key", section));
        }
    }
    Question { options: answer_key(options, &prefix, &spec.place, texts), shows: spec.fields.shows.clone() }
}

/// Insists on one right option, and puts them in an order that owes nothing to the author's.
fn answer_key(mut options: Vec<Choice>, prefix: &str, place: &Position, texts: &Texts) -> Vec<Choice> {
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
