//! The few things that can be done to a cache's contents.

use super::*;

/// An index into [`Caches::names`].
pub type CacheId = u8;

/// One key in one cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    pub cache: CacheId,
    pub key: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub slot: Slot,
    pub record: Projection,
    /// The tick that its age is counted from.
    pub aged_from: u32,
}

impl Entry {
    pub fn is_expired(&self, policy: &Policy, now: u32) -> bool {
        policy.ttl.is_some_and(|ttl| u64::from(now - self.aged_from) >= ttl)
    }

    /// Whether it has expired, and any grace has run out too.
    fn is_spent(&self, policy: &Policy, now: u32) -> bool {
        let grace = if policy.keeps_expired() { policy.grace } else { Some(0) };
        policy.ttl.zip(grace).is_some_and(|(ttl, grace)| u64::from(now - self.aged_from) >= ttl + grace)
    }
}

impl World {
    pub(super) fn entry_index(&self, slot: Slot) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&slot, |entry| entry.slot)
    }

    pub fn entry(&self, slot: Slot) -> Option<&Entry> {
        self.entry_index(slot).ok().map(|at| &self.entries[at])
    }

    pub fn entries_in(&self, cache: CacheId) -> &[Entry] {
        let start_of = |cache| self.entries.partition_point(|entry| entry.slot.cache < cache);
        &self.entries[start_of(cache)..start_of(cache + 1)]
    }

    /// Returns false for an entry that is too old to keep. It has still replaced the one before it.
    pub(super) fn store(&mut self, policy: &Policy, entry: Entry) -> bool {
        let slot = entry.slot;
        match self.entry_index(slot) {
            Ok(at) => self.entries[at] = entry,
            Err(at) => self.entries.insert(at, entry),
        }
        if self.held == Held::Entry(slot) {
            self.held = Held::Copy;
        }
        !entry.is_spent(policy, self.clock) || self.remove_where(|entry| entry.slot == slot) == 0
    }

    /// Returns how many entries went.
    pub(super) fn remove_where(&mut self, goes: impl Fn(&Entry) -> bool) -> u32 {
        let before = self.entries.len();
        self.entries.retain(|entry| !goes(entry));
        if matches!(self.held, Held::Entry(slot) if self.entry(slot).is_none()) {
            self.held = Held::Copy;
        }
        (before - self.entries.len()) as u32
    }

    pub(super) fn remove_spent(&mut self, policy: &Policy) -> u32 {
        let now = self.clock;
        self.remove_where(|entry| entry.is_spent(policy, now))
    }

    /// Tells a cache that something changed. It learns the version, and so do the reads under way that this reaches.
    pub(super) fn notify(&mut self, rules: &Rules, cache: CacheId, version: u32, reach: Reach) {
        let known = &mut self.known[cache as usize];
        *known = version.max(*known);
        for read in self.reads.iter_mut().filter(|read| rules.reaches(reach, read.context)) {
            read.leases &= !read.lease_in(rules, cache);
            if read.cache == cache {
                read.flight.close(&rules.policy);
                read.overtaken |=
                    rules.goals.one_load && read.at > rules.position_of(ReadOp::Lookup(Tier::First));
            }
        }
    }

    pub(super) fn invalidate(&mut self, rules: &Rules, cache: CacheId, version: u32, reach: Reach) -> u32 {
        self.notify(rules, cache, version, reach);
        self.remove_where(|entry| entry.slot.cache == cache && rules.reaches(reach, entry.record.built_for))
    }
}
