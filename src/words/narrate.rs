//! Puts a run's steps, results and switches into sentences.

use super::Words;
use crate::model::{ContextId, Named, Note, Policy, Promise, Promises, Refusal, Step, StepName, Who};
use crate::run::{Cast, ReadRecord, Row, Run};
use crate::wire::{Switch, clip};
use serde_json::Value;

pub fn version(number: Option<u32>) -> String {
    number.map_or("–".into(), |number| format!("v{number}"))
}

/// A request or event in words, as in "Reader 2". Ids belong to the ledger and the JSON.
pub fn name(words: &Words, who: Who) -> String {
    let (kind, number) = match who {
        Who::Read(id) => ("who.read", id),
        Who::Refresh(id) => ("who.refresh", id),
        Who::Write(id) => ("who.write", id),
        Who::Event(id) => ("who.event", id),
        Who::Outside => return String::new(),
    };
    words.fill(kind, &[("number", &number)])
}

/// A reader, by what sets them apart from the run's others.
pub fn reader(words: &Words, cast: &Cast, id: ContextId) -> String {
    let (own, all) = (cast.context(id), cast.contexts());
    let parts = [
        all.iter().any(|other| other.role != own.role).then(|| words.of("role", own.role.name())),
        all.iter().any(|other| other.language != own.language).then_some(&*own.language),
        all.iter().any(|other| other.tenant != own.tenant).then_some(&*own.tenant),
        all.iter().any(|other| other.view != own.view).then(|| words.of("view", own.view.name())),
    ];
    clip(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// What one row did, as the ledger says it, without a full stop.
pub fn row(words: &Words, row: &Row) -> String {
    told(words, row, &|who, _| who.label())
}

/// `call` is told whether the sentence has its own noun for the party, as in "Event 2".
fn told(words: &Words, row: &Row, call: &dyn Fn(Who, bool) -> String) -> String {
    let Step { who, name, outcome, note, .. } = row.step;
    let mut what = words.fill(
        &["row.", name.name(), ".", outcome.name()].concat(),
        &[
            ("who", &call(who, name == StepName::Begin || matches!(who, Who::Event(_)))),
            ("version", &version(row.step.version)),
            ("known", &version(Some(row.known_version))),
            ("removed", &row.step.removed),
        ],
    );
    if let Some(note) = note {
        let refresh = if let Note::Refreshes(id) = note { Who::Refresh(id) } else { who };
        what = words
            .fill(&["row.and.", note.name()].concat(), &[("what", &what), ("who", &call(refresh, true))]);
    }
    // The steps that only a design with tiers has name their cache themselves.
    use StepName::{Deliver, Evict, Fill, Invalidate, Lookup, Purge, Update};
    match row.tier.filter(|_| [Lookup, Fill, Invalidate, Update, Deliver, Evict, Purge].contains(&name)) {
        Some(cache) => words.fill("row.and.in-cache", &[("what", &what), ("cache", &cache)]),
        None => what,
    }
}

/// What a read came to, without a full stop.
pub fn result(words: &Words, run: &Run, read: &ReadRecord) -> String {
    let commit = read.returned.map(|record| record.commit);
    words.fill(
        &["result.", read.status.map_or("pending", Named::name)].concat(),
        &[
            ("who", &name(words, Who::Read(read.id))),
            ("title", &clip(run.cast.title(commit.map_or(0, |commit| commit.title)))),
            ("version", &version(commit.map(|commit| commit.version))),
        ],
    )
}

/// The latest of `rows` rows, without a full stop.
/// When `whole` is set, a step that ends a read is told as that read's result.
fn latest(words: &Words, run: &Run, rows: usize, whole: bool) -> String {
    let Some(last) = rows.checked_sub(1).map(|at| &run.rows[at]) else {
        return words.get("say.start").into();
    };
    let Step { who, status, returned, broken, .. } = last.step;
    match who {
        Who::Read(id) if status.is_some() && (whole || !broken.is_empty()) => {
            result(words, run, &ReadRecord { id, status, returned, ..ReadRecord::default() })
        }
        _ => told(words, last, &|who, has_noun| {
            if has_noun { who.label()[1..].into() } else { name(words, who) }
        }),
    }
}

pub fn headline(words: &Words, run: &Run, rows: usize, whole: bool) -> String {
    words.fill("say.plain", &[("what", &latest(words, run, rows, whole))])
}

/// The headline for screen readers, with what the row broke in the same sentence.
pub fn announcement(words: &Words, run: &Run, rows: usize, whole: bool) -> String {
    let broken = rows.checked_sub(1).map(|at| run.rows[at].step.broken).unwrap_or_default();
    let broken = run.scenario.goals.failures(broken);
    let key = if broken.is_empty() { "say.plain" } else { "say.broken" };
    words.fill(key, &[("what", &latest(words, run, rows, whole)), ("promises", &promises(words, broken))])
}

pub fn promise(words: &Words, promise: Promise) -> &str {
    words.of("promise", promise.name())
}

pub fn promises(words: &Words, set: Promises) -> String {
    if set.is_empty() {
        return words.get("say.none").into();
    }
    set.iter().map(|each| promise(words, each)).collect::<Vec<_>>().join(", ")
}

/// Why a step broke a promise.
pub fn reason(words: &Words, run: &Run, step: &Step, broken: Promise) -> String {
    let label = |context| reader(words, &run.cast, context);
    let name = match step.denied_for {
        Some(_) if broken == Promise::FreshRead => "stale-denial",
        Some(_) if broken == Promise::RightReader => "foreign-denial",
        Some(_) | None => broken.name(),
    };
    let built_for = step.returned.map(|record| record.built_for).or(step.denied_for);
    words.fill(
        &["reason.", name].concat(),
        &[
            ("reader", &label(step.context)),
            ("builtFor", &label(built_for.unwrap_or(0))),
            ("ticks", &run.scenario.goals.max_stale_ticks.unwrap_or(0)),
        ],
    )
}

pub fn refusal(words: &Words, refusal: Refusal) -> &str {
    words.of("refusal", refusal.name())
}

/// A switch's value in plain words.
pub fn setting(words: &Words, switch: Switch, value: &Value) -> String {
    let named = |name: &str| words.get(&["value.", switch.name(), ".", name].concat());
    match value {
        Value::String(name) => named(name).into(),
        Value::Number(ticks) => {
            words.fill(&["value.", switch.name(), ".ticks"].concat(), &[("ticks", ticks)])
        }
        Value::Array(parts) if !parts.is_empty() => {
            let between = if switch == Switch::Write { " → " } else { " + " };
            parts.iter().filter_map(Value::as_str).map(named).collect::<Vec<_>>().join(between)
        }
        _ => named("none").into(),
    }
}

/// The switches that differ, each with its new value.
pub fn switches(words: &Words, before: Policy, after: Policy) -> String {
    let describe = |switch: Switch| {
        [words.of("switch", switch.name()), ": ", &setting(words, switch, &switch.value(after))].concat()
    };
    Switch::differing(before, after).into_iter().map(describe).collect::<Vec<_>>().join("; ")
}
