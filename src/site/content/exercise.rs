//! Reads an exercise's folder, and proves that its starting code and wrong edits fail and that its fixes pass.

use super::source::Source;
use super::structure::PieceSpec;
use super::text::{Form, Texts};
use crate::code::trial::Trials;
use crate::code::{Check, Options, Promise, examples, present};
use crate::exercise::{figure, summary::Grade};
use crate::lesson::{Content, Edit, Exercise, Lesson, OwnCode};
use crate::model::Named;
use crate::wire::{Document, Problem};
use sha2::{Digest, Sha256};

const MOST_EDITS: usize = 8;

/// The editor has only one kind of line ending.
fn read(spec: &PieceSpec, source: &Source, name: &str) -> String {
    let text = source.read(&format!("{}/{name}", spec.fields.file)).unwrap_or_default();
    [text.replace("\r\n", "\n").trim_end(), "\n"].concat()
}

pub fn compile(spec: &PieceSpec, texts: &mut Texts) -> Exercise {
    let (fields, source) = (&spec.fields, texts.source);
    let start = read(spec, source, "start.js");
    let trials = Document::Trials.parse(&read(spec, source, "trials.json")).and_then(|json| {
        match Trials::read(&json)? {
            Trials::Named(_) => Ok(json),
            Trials::Examples(..) => Err(Problem::new("code.no-trials")),
        }
    });
    let trials = trials
        .map_err(|problem| source.report(&(format!("{}/trials.json", fields.file), 1), problem))
        .unwrap_or_default();
    let listed = fields.fixes.iter().map(|id| (id, true)).chain(fields.wrong.iter().map(|id| (id, false)));
    let mut edits = Vec::from_iter(
        listed
            .map(|(id, is_fix)| Edit::between(id, is_fix, &start, &read(spec, source, &format!("{id}.js")))),
    );
    // Their order owes nothing to the author's, so it does not give the fix away.
    edits.sort_by_cached_key(|edit| Sha256::digest([&fields.id[..], &edit.id].concat()));
    let overlaps = |one: &Edit| {
        edits.iter().any(|other| {
            other.id != one.id && one.lines.start < other.lines.end && other.lines.start < one.lines.end
        })
    };
    if fields.fixes.is_empty() || edits.len() > MOST_EDITS || fields.combine && edits.iter().any(overlaps) {
        source.report(&spec.place, Problem::new("content.edits").with("most", MOST_EDITS));
    }
    for goal in fields.goals.iter().filter(|goal| Promise::from_name(goal).is_none()) {
        source.report(&spec.place, Problem::new("content.unknown-key").with("key", goal));
    }
    let (id, goals) = (fields.id.clone(), fields.goals.clone());
    let exercise = Exercise {
        id,
        start,
        trials,
        goals,
        forbids_cut: fields.forbid_cut,
        edits,
        combines: fields.combine,
    };
    for (name, form) in [
        ("goal", Form::Inline),
        ("hint.1", Form::Inline),
        ("hint.2", Form::Inline),
        ("why", Form::Block),
        ("cost", Form::Block),
    ] {
        texts.take(&exercise.key(name), form, None);
    }
    for edit in &exercise.edits {
        texts.take(&exercise.key(&format!("edit.{}.text", edit.id)), Form::Inline, None);
        if !exercise.combines {
            texts.take(&exercise.key(&format!("edit.{}.why", edit.id)), Form::Inline, None);
        }
    }
    for name in exercise.trials.as_object().into_iter().flat_map(|trials| trials.keys()) {
        texts.take(&exercise.key(&["trial.", name].concat()), Form::Plain, None);
    }
    exercise
}

pub fn own_code(spec: &PieceSpec, texts: &mut Texts) -> OwnCode {
    let [source, tables, calls] =
        ["start.js", "tables.txt", "calls.txt"].map(|name| read(spec, texts.source, name));
    OwnCode { source, tables, calls }
}

/// Also gives each language a still of the starting code's first failure, since the teacher's packer has no interpreter.
pub fn prove(spec: &PieceSpec, lessons: &mut [Lesson], source: &Source) {
    let proof = match lessons[0].piece(&spec.fields.id).map(|piece| piece.content.clone()) {
        Some(Content::Exercise(exercise)) => prove_exercise(&exercise, lessons),
        Some(Content::OwnCode(own)) => examples::read(&own.tables, &own.calls)
            .and_then(|trials| Check::new(&own.source, None, &trials, Options::PAGE).map(drop)),
        _ => Ok(()),
    };
    proof.unwrap_or_else(|problem| source.report(&spec.place, problem));
}

fn prove_exercise(exercise: &Exercise, lessons: &mut [Lesson]) -> Result<(), Problem> {
    let solutions = exercise.solutions();
    // Edits that combine are each tried against the whole solution: every fix is needed, and every wrong edit spoils it.
    let others = (0..exercise.edits.len())
        .map(|bit| if exercise.combines { solutions[0] ^ 1 << bit } else { 1 << bit });
    let mut choices = Vec::from_iter([0].into_iter().chain(others).chain(solutions.iter().copied()));
    choices.sort_unstable();
    choices.dedup();
    for chosen in choices {
        let check = present::check_exercise(exercise, &exercise.code_with(chosen))?.finish()?;
        let (summary, is_solution) =
            (present::of_exercise(&lessons[0].words, exercise, &check), solutions.contains(&chosen));
        if summary.grade != if is_solution { Grade::Passed } else { Grade::Failed } {
            let edits = (0..)
                .zip(&exercise.edits)
                .filter(|(bit, _)| chosen & 1 << bit != 0)
                .map(|(_, edit)| edit.id.as_str());
            let problem =
                Problem::new(if is_solution { "content.fix-fails" } else { "content.wrong-passes" });
            return Err(problem.with("edits", Vec::from_iter(["start"].into_iter().chain(edits)).join(" + ")));
        }
        for lesson in lessons.iter_mut().filter(|_| chosen == 0) {
            let still =
                figure::first_failure(&lesson.words, &present::of_exercise(&lesson.words, exercise, &check));
            lesson.words.0.insert(exercise.key("still"), still.0.into());
        }
    }
    Ok(())
}
