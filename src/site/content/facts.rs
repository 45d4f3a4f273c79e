//! The named values of a run that text and answer keys may use.

use crate::artifact::audit::Sample;
use crate::model::{Named, Promise, Promises, Site, Who};
use crate::run::{Moment, Run, Visibility};
use crate::wire::event_state;

pub struct Facts<'a> {
    pub run: &'a Run,
    pub now: Moment,
}

fn shown(value: Option<impl ToString>) -> Option<String> {
    Some(value.map_or("none".into(), |value| value.to_string()))
}

fn listed(promises: Promises) -> Option<String> {
    shown((!promises.is_empty()).then(|| promises.names().join(", ")))
}

impl Facts<'_> {
    /// None if there is no such fact. A fact without a value is `none`.
    pub fn get(&self, name: &str) -> Option<String> {
        let (now, cast) = (&self.now, &self.run.cast);
        let world = &now.world;
        let (subject, field) = name.split_once('.').unwrap_or((name, ""));
        match (Who::from_label(subject), subject, field) {
            (Some(Who::Read(id)), ..) => self.of_read(id, field),
            (Some(Who::Event(id)), ..) => self.of_event(id, field),
            (_, "cache" | "a", _) => self.of_cache(0, field),
            (_, "shared", _) => self.of_cache(cast.rules.cache_named(Site::Shared)?, field),
            (_, "b", _) => self.of_cache(1, field),
            (_, "source", "version") => shown(Some(world.source.version)),
            (_, "source", "title") => shown(Some(cast.title(world.source.title))),
            (_, "source", "visibility") => shown(Some(Visibility::of(world.source.private).name())),
            (_, "source", "loads") => shown(Some(now.loads)),
            (_, "source", "probes") => shown(Some(now.probes)),
            (_, "replica", "version") => shown(Some(world.replica.version)),
            (_, "app", "title") => {
                let returned = now.last_read.and_then(|read| read.returned).map(|record| record.commit.title);
                shown(now.edited_title.or(returned).map(|title| cast.title(title)))
            }
            (_, "audit" | "gap", _) => {
                let sample = Sample::of(self.run, subject == "audit");
                match field {
                    "xml" => Some(sample.xml),
                    "matches" => shown(Some(sample.matches)),
                    "conclusion" => shown(Some(sample.conclusion.name())),
                    _ => None,
                }
            }
            (_, "clock", "") => shown(Some(world.clock)),
            (_, "ttl", "") => shown(cast.rules.policy.ttl),
            (_, "broken", "") => listed(now.broken),
            _ => shown(Some(if now.broken.has(Promise::from_name(name)?) { "broken" } else { "kept" })),
        }
    }

    fn of_read(&self, id: u32, field: &str) -> Option<String> {
        let (read, cast) = (self.now.reads.iter().find(|read| read.id == id)?, &self.run.cast);
        let record = read.returned;
        match field {
            "status" => shown(Some(read.status.map_or("pending", Named::name))),
            "cache" => shown(read.lookup.map(Named::name)),
            "fill" => shown(read.fill.map(Named::name)),
            "title" => shown(record.map(|record| cast.title(record.commit.title))),
            "version" => shown(record.map(|record| record.commit.version)),
            "candidate" => shown(read.candidate),
            "age" => shown(read.age),
            "key" => shown(Some(cast.key(read.context))),
            "reader" => shown(Some(cast.context(read.context).label())),
            "builtFor" => shown(record.map(|record| cast.context(record.built_for).label())),
            "fields" => shown(record.map(|record| cast.fields(&record))),
            "broken" => listed(read.broken),
            _ => None,
        }
    }

    fn of_event(&self, id: u32, field: &str) -> Option<String> {
        let outcome = *self.now.events.get((id as usize).checked_sub(1)?)?;
        let pending = self.now.world.events.iter().find(|event| event.id == id).map(|event| event.version);
        let seen = self.run.rows.iter().find(|row| row.step.who == Who::Event(id));
        match field {
            "state" => shown(Some(event_state(outcome))),
            "version" => shown(pending.or(seen.and_then(|row| row.step.version))),
            _ => None,
        }
    }

    fn of_cache(&self, cache: u8, field: &str) -> Option<String> {
        let (world, cast) = (&self.now.world, &self.run.cast);
        let entry = world.entry(cast.rules.slot(cache, 0));
        match field {
            "version" => shown(entry.map(|entry| entry.record.commit.version)),
            "title" => shown(entry.and_then(|entry| cast.title_of(&entry.record))),
            "age" => shown(entry.map(|entry| world.clock - entry.aged_from)),
            "key" => shown(Some(cast.key(0))),
            "known" => shown(Some(world.known[cache as usize])),
            "entries" => shown(Some(world.entries.iter().filter(|entry| entry.slot.cache == cache).count())),
            _ => None,
        }
    }
}

/// How many rows have happened at `start`, `r1.load`, `purge` or `tick#2`.
pub fn rows_at(run: &Run, at: &str) -> Option<usize> {
    if at == "start" {
        return Some(0);
    }
    let (at, nth) = at.split_once('#').unwrap_or((at, "1"));
    let (who, step) = at.split_once('.').unwrap_or(("", at));
    let mut matching =
        (1..).zip(&run.rows).filter(|(_, row)| row.step.who.label() == who && row.step.name.name() == step);
    matching.nth(nth.parse::<usize>().ok()?.checked_sub(1)?).map(|(rows, _)| rows)
}
