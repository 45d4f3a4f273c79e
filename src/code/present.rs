//! Words a check's findings for the page: an exercise's trials, or the bugs in a learner's own code.

use super::cause::{Cause, Mistake};
use super::protocol::Outcome;
use super::steps::Event;
use super::{Check, Failure, Finding, Options, Promise, brief, picture};
use crate::exercise::summary::{Entry, Grade, Summary};
use crate::lesson::Exercise;
use crate::model::Named;
use crate::wire::Problem;
use crate::words::Words;

/// Every exercise asks for these, besides its own goals.
const ALWAYS: [Promise; 6] = [
    Promise::FreshRead,
    Promise::RightAnswer,
    Promise::Answers,
    Promise::Finishes,
    Promise::Saves,
    Promise::Hits,
];

fn required(exercise: &Exercise) -> Vec<Promise> {
    Promise::ALL
        .iter()
        .copied()
        .filter(|promise| {
            ALWAYS.contains(promise) || exercise.goals.iter().any(|goal| goal == promise.name())
        })
        .collect()
}

pub fn check_exercise(exercise: &Exercise, source: &str) -> Result<Check, Problem> {
    Check::new(
        source,
        Some(&exercise.start),
        &exercise.trials,
        Options { stop_at: required(exercise), ..Options::PAGE },
    )
}

fn shown(words: &Words, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returned(value) => brief::shortened(&value.to_string(), 160),
        Outcome::Threw(thrown) => {
            words.fill("exercise.an-error", &[("error", &brief::shortened(&thrown.message, 80))])
        }
    }
}

/// What the read got and what it should have got.
fn answers(words: &Words, failure: &Failure) -> Option<[String; 2]> {
    let got = &failure.ordering.steps.last()?.ended.iter().find(|ended| Some(ended.0) == failure.request)?.1;
    Some(match (got, failure.expected.as_ref()?) {
        (Outcome::Returned(got), Outcome::Returned(right)) => {
            brief::difference(got, right).map(|value| shown(words, &Outcome::Returned(value)))
        }
        (got, right) => [got, right].map(|outcome| shown(words, outcome)),
    })
}

fn explained(words: &Words, title: String, failure: &Failure, cause: &Cause) -> Entry {
    let ordering = &failure.ordering;
    let label =
        |request: Option<usize>| request.map(|index| ordering.requests[index].0.label()).unwrap_or_default();
    let evicted = ordering
        .steps
        .iter()
        .find(|step| step.event == Event::Evict)
        .and_then(|step| step.evicted.as_deref());
    let changed = Vec::from_iter(cause.changed_keys.iter().map(|key| brief::token(key))).join(", ");
    let fill = |key: &str| {
        let (call, other) = (label(failure.request), label(cause.other));
        words.fill(
            key,
            &[
                ("call", &call),
                ("other", &other),
                ("key", &brief::token(&cause.key)),
                ("line", &cause.line),
                ("save", &cause.save_line),
                ("store", &cause.store_line),
                ("changed", &changed),
                ("generation", &brief::token(&cause.generation_key)),
                ("evicted", &brief::token(evicted.unwrap_or_default())),
                ("error", &brief::shortened(&cause.error, 120)),
            ],
        )
    };
    let main = ["exercise.cause.", cause.mistake.name()].concat();
    let sentences = match (cause.mistake, evicted) {
        // The shortest failure needed the eviction, so that comes first. A counter that starts again fails this way.
        (Mistake::NotDeleted, Some(_)) => [Some("exercise.was-evicted"), Some("exercise.old-key-used"), None],
        (Mistake::NotDeleted, None) => [
            Some(&*main),
            (!changed.is_empty()).then_some("exercise.changed-instead"),
            (!cause.generation_key.is_empty()).then_some("exercise.has-generation"),
        ],
        _ => [Some(&*main), evicted.map(|_| "exercise.was-evicted"), None],
    };
    Entry {
        title,
        grade: Grade::Failed,
        symptom: fill(
            &[
                "exercise.symptom.",
                if cause.mistake == Mistake::SharedKey { "shared-key" } else { failure.promise.name() },
            ]
            .concat(),
        ),
        cause: Vec::from_iter(sentences.iter().flatten().map(|key| fill(key))).join(" "),
        advice: String::new(),
        answers: answers(words, failure),
        line: cause.line,
        moments: picture::moments(words, failure, cause),
    }
}

fn tried(words: &Words, check: &Check) -> String {
    words.fill("exercise.tried", &[("trials", &check.findings.len()), ("states", &check.states())])
}

fn cut_note(words: &Words, check: &Check) -> Option<String> {
    check.findings.iter().any(|finding| finding.is_cut).then(|| words.get("exercise.some-cut").into())
}

pub fn of_exercise(words: &Words, exercise: &Exercise, check: &Check) -> Summary {
    let entry = |(index, (name, _)): (usize, &(String, _))| {
        let title = words.get(&exercise.key(&["trial.", name].concat())).to_owned();
        let plain = |grade, key: &str| Entry {
            title: title.clone(),
            grade,
            symptom: words.find(key).unwrap_or_default().into(),
            ..Entry::default()
        };
        let Some(finding) = check.findings.get(index) else {
            return plain(Grade::Unknown, "exercise.not-reached");
        };
        match required(exercise).into_iter().find_map(|promise| finding.failure(promise)) {
            Some(failure) => explained(words, title.clone(), failure, &failure.cause()),
            None if finding.is_cut && exercise.forbids_cut => plain(Grade::Failed, "exercise.too-many-calls"),
            None if !finding.is_complete => plain(Grade::Unknown, "exercise.unfinished"),
            None => plain(Grade::Passed, ""),
        }
    };
    let entries: Vec<_> = check.trials.iter().enumerate().map(entry).collect();
    let count = |grade| entries.iter().filter(|entry| entry.grade == grade).count();
    let (grade, key) = match (count(Grade::Failed), count(Grade::Unknown)) {
        (0, 0) => (Grade::Passed, "exercise.passed"),
        (0, _) => (Grade::Unknown, "exercise.unknown"),
        _ => (Grade::Failed, "exercise.failed"),
    };
    let headline = words.fill(key, &[("failed", &count(Grade::Failed)), ("count", &entries.len())]);
    let notes = [Some(tried(words, check)), cut_note(words, check)]
        .into_iter()
        .flatten()
        .filter(|_| grade == Grade::Passed)
        .collect();
    Summary { grade, headline, entries, notes, ..Summary::default() }
}

/// Failures with one cause are one entry, which shows the simplest of them.
pub fn of_own_code(words: &Words, check: &Check) -> Summary {
    const MOST_ENTRIES: usize = 12;
    let mut groups: Vec<(Cause, &Failure)> = Vec::new();
    for failure in check.findings.iter().flat_map(|finding: &Finding| &finding.failures) {
        let cause = failure.cause();
        // One write can forget several keys, and each of those is a bug of its own.
        let name = |cause: &Cause| {
            (
                cause.mistake,
                cause.line,
                if cause.mistake == Mistake::NotDeleted { cause.store_line } else { 0 },
            )
        };
        if groups.iter().all(|group| name(&group.0) != name(&cause)) {
            groups.push((cause, failure));
        }
    }
    groups.sort_by_key(|(cause, _)| (cause.mistake.is_common_limit(), cause.mistake, cause.line));
    // The limits are the same lesson at every line, so each is told once.
    groups.dedup_by(|one, other| one.0.mistake.is_common_limit() && one.0.mistake == other.0.mistake);
    let bugs = groups.iter().filter(|group| !group.0.mistake.is_common_limit()).count();
    let entry = |(cause, failure): &(Cause, &Failure)| {
        let name = words.of("exercise.mistake", cause.mistake.name());
        let title = if cause.line == 0 {
            name.into()
        } else {
            words.fill("exercise.at-line", &[("line", &cause.line), ("what", &name)])
        };
        Entry {
            grade: if cause.mistake.is_common_limit() { Grade::Limit } else { Grade::Failed },
            advice: words.of("exercise.advice", cause.mistake.name()).into(),
            ..explained(words, title, failure, cause)
        }
    };
    let entries = groups[..bugs].iter().take(MOST_ENTRIES).chain(&groups[bugs..]).map(entry).collect();
    let unfinished = check.trials.len() - check.findings.iter().filter(|finding| finding.is_complete).count();
    let (grade, key) = match (bugs, unfinished) {
        (0, 0) => (Grade::Passed, "exercise.own.no-bugs"),
        (0, _) => (Grade::Unknown, "exercise.own.unknown"),
        _ => (Grade::Failed, "exercise.own.bugs"),
    };
    let program = &check.world.programs[0];
    let of_kind = |kind| {
        let mut calls = Vec::from_iter(
            check
                .trials
                .iter()
                .flat_map(|trial| trial.1.requests())
                .filter(|request| request.kind == Some(kind))
                .map(|request| request.call.as_str()),
        );
        calls.sort_unstable();
        calls.dedup();
        if calls.is_empty() { words.get("say.none").into() } else { calls.join(", ") }
    };
    let notes = [
        (bugs > MOST_ENTRIES).then(|| words.fill("exercise.own.more", &[("count", &MOST_ENTRIES)])),
        Some(words.fill(
            "exercise.own.kinds",
            &[("reads", &of_kind(super::trial::Kind::Read)), ("writes", &of_kind(super::trial::Kind::Write))],
        )),
        Some(match unfinished {
            0 => tried(words, check),
            _ => words
                .fill("exercise.own.unfinished", &[("count", &unfinished), ("trials", &check.trials.len())]),
        }),
        cut_note(words, check),
        program.read_clock.then(|| words.get("exercise.own.read-clock").into()),
        program.set_timer.then(|| words.get("exercise.own.set-timer").into()),
        Some(words.get("exercise.own.not-tried").into()),
    ];
    Summary {
        grade,
        headline: words.fill(key, &[("count", &bugs)]),
        entries,
        notes: notes.into_iter().flatten().collect(),
        ..Summary::default()
    }
}

pub fn of_problem(words: &Words, problem: &Problem) -> Summary {
    let line =
        problem.args.iter().find(|arg| arg.0 == "line").and_then(|arg| arg.1.parse().ok()).unwrap_or(0);
    Summary { grade: Grade::Refused, headline: worded(words, problem), line, ..Summary::default() }
}

/// A problem with a program, after its line if that is known.
pub fn worded(words: &Words, problem: &Problem) -> String {
    match problem.args.iter().find(|arg| arg.0 == "line" && arg.1 != "0" && problem.code.starts_with("code."))
    {
        Some((_, line)) => {
            words.fill("exercise.at-line", &[("line", line), ("what", &words.problem(problem))])
        }
        None => words.problem(problem),
    }
}
