//! Everything that can change.

use super::*;

pub type TitleId = u32;
pub type ContextId = u32;

/// The record as one commit left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Commit {
    /// Counts commits. Only the promises use it, so they stay truthful when versions tie.
    pub number: u32,
    /// What the simulated system sees.
    pub version: u32,
    pub private: bool,
    pub title: TitleId,
}

impl Commit {
    /// Stands behind a default record: never committed, with title 0, which is empty.
    pub const BLANK: Self = Self { number: 0, version: 0, private: false, title: 0 };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    #[default]
    Committed,
    /// The source never held this: it is a default record, an edited entry, or a draft that was rolled back.
    Invented,
    /// A "not found".
    Absence,
    /// Invented, until the write with this draft number commits.
    Draft(u32),
}

/// The record as one kind of reader is shown it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Projection {
    pub commit: Commit,
    pub built_for: ContextId,
    pub origin: Origin,
}

impl Projection {
    pub fn of(commit: Commit, built_for: ContextId) -> Self {
        Self { commit, built_for, origin: Origin::Committed }
    }

    /// A default record, which also stands for holding none.
    pub fn blank(built_for: ContextId) -> Self {
        Self { commit: Commit::BLANK, built_for, origin: Origin::Invented }
    }

    pub fn absence(commit: Commit, built_for: ContextId) -> Self {
        Self { commit, built_for, origin: Origin::Absence }
    }

    pub fn is_invented(&self) -> bool {
        matches!(self.origin, Origin::Invented | Origin::Draft(_))
    }

    pub fn is_absence(&self) -> bool {
        self.origin == Origin::Absence
    }

    pub fn is_default(&self) -> bool {
        self.is_invented() && self.commit.version == 0
    }
}

/// What the application got from the read that ended most recently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Held {
    #[default]
    NoRecord,
    Copy,
    /// The very object that is in the cache now.
    Entry(Slot),
}

/// The highest id given out so far, of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Issued {
    pub reads: u32,
    pub refreshes: u32,
    pub writes: u32,
    pub events: u32,
}

/// Holds only what decides the future. History and counters belong to whoever keeps the steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub clock: u32,
    pub source: Commit,
    pub replica: Commit,
    pub source_up: bool,
    pub cache_up: bool,
    /// The highest version that each cache has been told of.
    pub known: [u32; Caches::MOST],
    /// The highest commit number among finished writes.
    pub floor: u32,
    /// The same among writes that finished at least `maxStaleTicks` ago, and the floors that will follow it.
    pub window_floor: u32,
    pub recent_floors: Vec<DatedFloor>,
    /// The commit since which visibility has not changed.
    pub visibility_since: u32,
    pub held: Held,
    pub issued: Issued,
    /// In slot order.
    pub entries: Vec<Entry>,
    /// These three hold only what is in flight, in id order. Refreshes come after the other reads.
    pub reads: Vec<Read>,
    pub writes: Vec<Write>,
    pub events: Vec<Event>,
}

impl World {
    pub fn new(title: TitleId, private: bool) -> Self {
        let first = Commit { number: 1, version: 1, private, title };
        Self {
            clock: 1,
            source: first,
            replica: first,
            source_up: true,
            cache_up: true,
            known: [1; Caches::MOST],
            floor: 1,
            window_floor: 1,
            visibility_since: 1,
            ..Self::default()
        }
    }

    pub fn replica_is_behind(&self, policy: &Policy) -> bool {
        policy.load_from == LoadFrom::Replica && self.replica.number < self.source.number
    }

    /// Nothing is under way that could still repair a stale entry.
    pub fn is_quiet(&self, policy: &Policy) -> bool {
        self.reads.is_empty()
            && self.writes.is_empty()
            && self.events.is_empty()
            && !self.replica_is_behind(policy)
    }

    pub fn is_current(&self, record: &Projection) -> bool {
        !record.is_invented() && record.commit.number == self.source.number
    }

    /// The step that a request in flight takes next.
    pub fn next_step(&self, rules: &Rules, who: Who) -> Option<StepName> {
        match who {
            Who::Read(_) | Who::Refresh(_) => {
                self.read_index(who).map(|at| rules.read_op(&self.reads[at]).name())
            }
            Who::Write(id) => self.write_index(id).map(|at| rules.write_op(&self.writes[at]).name()),
            Who::Event(_) | Who::Outside => None,
        }
    }
}
