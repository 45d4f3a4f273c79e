//! Change events. They arrive late, twice, out of order or never.

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Event {
    pub cache: CacheId,
    pub version: u32,
    pub id: u32,
}

impl Event {
    pub(super) fn step(&self, name: StepName) -> Step {
        let step = Step::new(Who::Event(self.id), name, Outcome::Done);
        Step { cache: self.cache, version: Some(self.version), ..step }
    }
}

impl World {
    pub(super) fn event_index(&self, id: u32) -> Option<usize> {
        self.events.binary_search_by_key(&id, |event| event.id).ok()
    }

    pub(super) fn queue_event(&mut self, cache: CacheId, version: u32) {
        self.issued.events += 1;
        self.events.push(Event { cache, version, id: self.issued.events });
    }

    /// Returns whether the design has events to queue.
    pub(super) fn publish(&mut self, policy: &Policy, version: u32) -> bool {
        if policy.events != Events::None {
            policy.caches.firsts().for_each(|cache| self.queue_event(cache, version));
        }
        policy.events != Events::None
    }

    pub(super) fn deliver(&mut self, rules: &Rules, event: Event) -> Step {
        let policy = &rules.policy;
        let here = |entry: &Entry| entry.slot.cache == event.cache;
        let goes = |entry: &Entry| {
            here(entry)
                && rules.reaches(policy.reach, entry.record.built_for)
                && (policy.events == Events::EvictAlways || entry.record.commit.version < event.version)
        };
        let current = |entry: &Entry| self.is_current(&entry.record);

        let mut step = Step { position: Some(0), ..event.step(StepName::Deliver) };
        step.outcome = if self.entries.iter().any(|entry| goes(entry) && current(entry)) {
            step.broken.add(Promise::KeepsCurrentEntry, true);
            Outcome::RemovedCurrent
        } else if self.entries.iter().any(goes) {
            Outcome::RemovedStale
        } else if !self.entries.iter().any(here) {
            Outcome::NothingToRemove
        } else if self.entries.iter().any(|entry| here(entry) && !current(entry)) {
            Outcome::KeptStale
        } else {
            Outcome::KeptCurrent
        };
        self.notify(rules, event.cache, event.version, policy.reach);
        step.removed = self.remove_where(goes);
        step
    }
}
