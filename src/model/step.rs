//! What one atomic step did: the model's only output.

use super::{CacheId, ContextId, Position, Projection, Promises, named};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    Read(u32),
    Refresh(u32),
    Write(u32),
    Event(u32),
    /// Time, an operator, a fault or the application.
    #[default]
    Outside,
}

named! {
    StepName {
        Begin = "begin",
        Probe = "probe", Lookup = "lookup", LookupShared = "lookup-shared", Load = "load",
        LoadVersion = "load-version",
        FillShared = "fill-shared", Fill = "fill", Reload = "reload", Release = "release", Wait = "wait",
        Commit = "commit", Invalidate = "invalidate", InvalidateLocal = "invalidate-local", Update = "update",
        Publish = "publish",
        Abort = "abort",
        Deliver = "deliver", Drop = "drop", Duplicate = "duplicate",
        Tick = "tick", Replicate = "replicate", Evict = "evict", Purge = "purge",
        Outage = "outage", Recover = "recover", Mutate = "mutate",
    }
}

impl StepName {
    /// Whether a read or write in flight can be waiting at this step.
    pub fn belongs_to_request(self) -> bool {
        use StepName::*;
        match self {
            Probe | Lookup | LookupShared | Load | LoadVersion | FillShared | Fill | Reload | Release
            | Wait => true,
            Commit | Invalidate | InvalidateLocal | Update | Publish => true,
            Begin | Abort | Deliver | Drop | Duplicate | Tick | Replicate | Evict | Purge | Outage
            | Recover | Mutate => false,
        }
    }

    /// Where a read waits in place of this step, under a policy that lacks it.
    pub fn stand_in(self) -> Option<Self> {
        use StepName::*;
        match self {
            LookupShared => Some(Load),
            LoadVersion => Some(FillShared),
            FillShared => Some(Fill),
            Probe | Lookup | Load | Fill | Reload | Release | Wait => None,
            Commit | Invalidate | InvalidateLocal | Update | Publish => None,
            Begin | Abort | Deliver | Drop | Duplicate | Tick | Replicate | Evict | Purge | Outage
            | Recover | Mutate => None,
        }
    }
}

named! {
    Outcome {
        Done = "done",
        // How a request begins.
        Read = "read", Write = "write",
        // Asking the source.
        Answered = "answered", Denied = "denied", SourceDown = "source-down",
        Defaulted = "defaulted", Absent = "absent", DeniedAsError = "denied-as-error",
        // A lookup.
        Hit = "hit", Miss = "miss", Stale = "stale", Expired = "expired", Error = "error",
        // A fill, or a writer's work on the cache.
        Accepted = "accepted", Rejected = "rejected", Failed = "failed", Cleared = "cleared",
        Drafted = "drafted", NotDrafted = "not-drafted", Nothing = "nothing",
        // An abort.
        RolledBack = "rolled-back", Crashed = "crashed",
        // A delivery.
        RemovedCurrent = "removed-current-entry", RemovedStale = "removed-stale-entry",
        NothingToRemove = "nothing-to-remove",
        KeptStale = "kept-stale-entry", KeptCurrent = "kept-current-entry",
        // What went down or came back.
        Cache = "cache", Source = "source",
        // What the application edited.
        OwnCopy = "own-copy", CachedEntry = "cached-entry",
    }
}

named! {
    /// How a read ended.
    Status {
        Hit = "hit", HitCurrent = "hit-current", Rebuilt = "rebuilt", Loaded = "loaded",
        Default = "default", NotVisible = "not-visible", Error = "error",
        HitExpired = "hit-expired", Joined = "joined",
    }
}

/// What a step's outcome leaves unsaid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// What it found or offered is a "not found".
    Absence,
    Follows,
    /// It began the refresh with this id.
    Refreshes(u32),
    /// The entry that it stored was removed at once for its age.
    TooOld,
    Direct,
}

impl Note {
    pub fn name(self) -> &'static str {
        match self {
            Self::Absence => "absence",
            Self::Follows => "follows",
            Self::Refreshes(_) => "refreshes",
            Self::TooOld => "too-old",
            Self::Direct => "direct",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub who: Who,
    pub name: StepName,
    pub outcome: Outcome,
    pub note: Option<Note>,
    /// Of a request's operation in its list.
    pub position: Option<Position>,
    /// The cache and context that the step concerns. Both are 0 where it concerns none.
    pub cache: CacheId,
    pub context: ContextId,
    /// The version that the step fetched, found, offered, made or announced.
    pub version: Option<u32>,
    /// How many entries it removed.
    pub removed: u32,
    /// Set in the step that ends a read.
    pub status: Option<Status>,
    pub returned: Option<Projection>,
    /// For a read that ends not visible, the context that this answer was meant for.
    pub denied_for: Option<ContextId>,
    pub broken: Promises,
}

impl Step {
    pub(super) fn new(who: Who, name: StepName, outcome: Outcome) -> Self {
        Self { who, name, outcome, ..Self::default() }
    }

    pub fn is_load(&self) -> bool {
        matches!(self.name, StepName::Load | StepName::Reload) && self.reached_source()
    }

    pub fn is_fill(&self) -> bool {
        matches!(self.name, StepName::Fill | StepName::FillShared)
    }

    pub fn has_stored(&self) -> bool {
        matches!(self.outcome, Outcome::Accepted | Outcome::Drafted)
    }

    pub fn is_probe(&self) -> bool {
        self.name == StepName::Probe && self.reached_source()
    }

    fn reached_source(&self) -> bool {
        matches!(self.outcome, Outcome::Answered | Outcome::Denied | Outcome::Absent | Outcome::DeniedAsError)
    }
}
