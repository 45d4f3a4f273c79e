//! The facts that someone investigating the end of a run could gather.

use super::Fact;
use crate::model::{KeyPart, Named, Policy, StepName, Who};
use crate::run::{Cast, Context, Run, Scenario, Visibility};
use serde_json::Value;

/// About the last read's reader and node, or the default ones. Facts in `withheld` are left out.
pub fn observe(run: &Run, withheld: &[String]) -> Value {
    let (end, cast) = (run.last_moment(), &run.cast);
    let read = end.last_read.unwrap_or_default();
    let slot = cast.rules.slot(read.cache, read.context);
    let entry = end.world.entry(slot).map(|entry| entry.record);
    let version = |version: Option<u32>| version.map_or("none".into(), Value::from);

    let pending = end.world.events.iter().rfind(|event| event.cache == read.cache);
    let consumed = run.rows.iter().enumerate().filter(|(_, row)| {
        matches!(row.step.name, StepName::Deliver | StepName::Drop) && row.step.cache == read.cache
    });
    let consumed = consumed.max_by_key(|(_, row)| row.step.who);
    let consumed =
        consumed.filter(|(_, row)| pending.is_none_or(|event| Who::Event(event.id) < row.step.who));
    let (event_state, event_version, removed) = match (consumed, pending) {
        (Some((index, row)), _) => {
            let held = |rows| run.moment(rows).world.entry(slot).map(|entry| entry.record.commit.version);
            let state = if row.step.name == StepName::Drop { "lost" } else { "delivered" };
            (state, row.step.version, held(index).filter(|_| held(index + 1).is_none()))
        }
        (None, Some(event)) => ("pending", Some(event.version), None),
        (None, None) => ("none", None, None),
    };

    let value = |fact| match fact {
        Fact::SourceId => (*run.scenario.record.id).into(),
        Fact::SourceVersion => end.world.source.version.into(),
        Fact::Key => cast.key(read.context).into(),
        Fact::CacheVersion if entry.is_some_and(|record| record.is_absence()) => "not-found".into(),
        Fact::CacheVersion => version(entry.map(|record| record.commit.version)),
        Fact::EventState => event_state.into(),
        Fact::Visibility => Visibility::of(end.world.source.private).name().into(),
        Fact::ExpectedKey => expected_key(run, cast.context(read.context)).into(),
        Fact::BuiltFor => entry.map_or("none".into(), |record| cast.context(record.built_for).label()).into(),
        Fact::Reader => cast.context(read.context).label().into(),
        Fact::EventVersion => version(event_version),
        Fact::RemovedVersion => version(removed),
        Fact::Ttl | Fact::DeletedKey => Value::Null,
    };
    let available = Fact::of_a_run().iter().filter(|fact| !withheld.iter().any(|name| name == fact.name()));
    available.map(|fact| (fact.name(), value(*fact))).collect()
}

/// The reader's key, had it included every part in which this run's readers differ.
fn expected_key(run: &Run, reader: &Context) -> String {
    let mut key = run.scenario.policy.key;
    for row in run.rows.iter().filter(|row| matches!(row.step.who, Who::Read(_))) {
        let other = run.cast.context(row.step.context);
        let differs =
            [other.role != reader.role, other.language != reader.language, other.tenant != reader.tenant];
        for (part, differs) in KeyPart::ALL.iter().zip(differs) {
            key = key.with(*part, key.has(*part) || differs);
        }
    }
    let policy = Policy { key, ..run.scenario.policy };
    let mut cast =
        Cast::new(&Scenario { record: run.scenario.record.clone(), policy, ..Scenario::default() });
    let context = cast.context_id(reader);
    cast.key(context)
}
