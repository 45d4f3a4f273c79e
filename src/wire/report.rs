//! The result of `play`. It borrows the run's text, so a long title is not copied for each read.

use super::Problem;
use crate::model::{Named, Note, Outcome, Step, Who};
use crate::run::{Row, Run};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report<'a> {
    reads: Vec<ReadJson<'a>>,
    events: Vec<EventJson>,
    source: SourceJson,
    entries: Vec<EntryJson<'a>>,
    broken: Vec<&'static str>,
    ledger: Vec<RowJson>,
}

#[derive(Serialize)]
struct ReadJson<'a> {
    id: String,
    status: &'static str,
    cache: Option<&'static str>,
    fill: Option<&'static str>,
    title: Option<&'a str>,
    version: Option<u32>,
    broken: Vec<&'static str>,
}

#[derive(Serialize)]
struct EventJson {
    id: String,
    state: &'static str,
}

#[derive(Serialize)]
struct SourceJson {
    version: u32,
    loads: u32,
    probes: u32,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    cache: &'static str,
    key: Key<'a>,
    title: Option<&'a str>,
    version: u32,
}

/// Joined only while it is compared or written, since every key repeats the record's id.
struct Key<'a>(Vec<&'a str>);

impl Key<'_> {
    /// Keys of one run agree up to their role and share the id, so the id never decides their order.
    fn without_id(&self, id_at: usize) -> String {
        let has_id = self.0[0] == "article";
        [&self.0[..id_at], &self.0[id_at + usize::from(has_id)..]].concat().join(":")
    }
}

impl Serialize for Key<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.join(":"))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowJson {
    action: usize,
    who: Option<String>,
    step: &'static str,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refresh: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache: Option<&'static str>,
    version: Option<u32>,
    status: Option<&'static str>,
    stored: bool,
    removed: u32,
    source_version: u32,
    cached_version: Option<u32>,
    known_version: u32,
    broken: Vec<&'static str>,
}

impl RowJson {
    fn of(row: &Row) -> Self {
        let Step { who, name, outcome, note, version, status, removed, broken, .. } = row.step;
        Self {
            action: row.action,
            who: (who != Who::Outside).then(|| who.label()),
            step: name.name(),
            outcome: outcome.name(),
            note: note.map(Note::name),
            refresh: if let Some(Note::Refreshes(id)) = note { Some(Who::Refresh(id).label()) } else { None },
            cache: row.tier,
            version,
            status: status.map(Named::name),
            stored: row.step.has_stored(),
            removed,
            source_version: row.source_version,
            cached_version: row.cached_version,
            known_version: row.known_version,
            broken: broken.names(),
        }
    }
}

pub fn event_state(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "pending",
        Some(Outcome::Done) => "dropped",
        Some(outcome) => outcome.name(),
    }
}

impl<'a> Report<'a> {
    pub fn of(run: &'a Run) -> Self {
        let (end, cast) = (run.last_moment(), &run.cast);
        let reads = end.reads.iter().map(|read| ReadJson {
            id: Who::Read(read.id).label(),
            status: read.status.map_or("pending", Named::name),
            cache: read.lookup.map(Named::name),
            fill: read.fill.map(Named::name),
            title: read.returned.map(|record| cast.title(record.commit.title)),
            version: read.returned.map(|record| record.commit.version),
            broken: read.broken.names(),
        });
        let events = (1..)
            .zip(&end.events)
            .map(|(id, outcome)| EventJson { id: Who::Event(id).label(), state: event_state(*outcome) });
        let entries = end.world.entries.iter().map(|entry| EntryJson {
            cache: cast.cache_name(entry.slot.cache),
            key: Key(cast.key_parts(entry.record.built_for)),
            title: cast.title_of(&entry.record),
            version: entry.record.commit.version,
        });
        let mut entries: Vec<_> = entries.collect();
        let id_at = 1 + usize::from(cast.rules.policy.key.has(crate::model::KeyPart::Role));
        entries.sort_by_cached_key(|entry| (entry.cache, entry.key.without_id(id_at)));

        Self {
            reads: reads.collect(),
            events: events.collect(),
            source: SourceJson { version: end.world.source.version, loads: end.loads, probes: end.probes },
            entries,
            broken: end.broken.names(),
            ledger: run.rows.iter().map(RowJson::of).collect(),
        }
    }

    /// For callers that must hold the whole result: every read repeats its title.
    pub fn in_memory(run: &'a Run) -> Result<Self, Problem> {
        const MOST_BYTES: u64 = 256 << 20;
        let repeats = u64::from(run.end.issued.reads) + run.end.entries.len() as u64;
        if repeats * run.cast.longest_text() as u64 > MOST_BYTES {
            return Err(Problem::new("result-too-large"));
        }
        Ok(Self::of(run))
    }
}
