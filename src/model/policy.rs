//! The design decisions that a team makes when it puts a cache in front of a source.

use super::switch::switches;
use super::{CacheId, Group, Named, Setting, Writer, named};

// A new switch goes last: stored challenges are known by JSON that has these in order.
switches! {
    Write "write", write: Writer, Steps in Writes;
    Events "events", events: Events, Choice in Writes;
    Hit "hit", hit: Hit, Choice in Reads;
    Fill "fill", fill: Fill, Choice in Reads;
    Access "access", access: Access, Choice in Reads;
    Key "key", key: KeyParts, Key in Entries;
    Projection "projection", projection: Fields, Choice in Entries;
    Copies "copies", copies: Copies, Choice in Entries;
    OnCacheError "onCacheError", on_cache_error: OnCacheError, Choice in Failures;
    OnSourceError "onSourceError", on_source_error: OnSourceError, Choice in Failures;
    Versions "versions", versions: Versions, Choice in Writes;
    LoadFrom "loadFrom", load_from: LoadFrom, Choice in Reads;
    Caches "caches", caches: Caches, Choice in Entries;
    Ttl "ttl", ttl: Option<u64>, Ticks in Entries;
    Reach "reach", reach: Reach, Choice in Writes;
    Misses "misses", misses: Misses, Choice in Reads;
    Expiry "expiry", expiry: Expiry, Choice in Entries if |policy| policy.ttl.is_some();
    Expired "expired", expired: Expired, Choice in Entries if |policy| policy.ttl.is_some();
    Grace "grace", grace: Option<u64>, Ticks in Entries if Policy::keeps_expired;
    OnDenied "onDenied", on_denied: OnDenied, Choice in Failures;
    LoadVersion "loadVersion", load_version: LoadVersion, Choice in Reads;
}

named! {
    /// Whether a commit queues events, and what their consumer removes.
    Events { None = "none", EvictAlways = "evict-always", EvictIfOlder = "evict-if-older" }
}
named! {
    /// Whether a read asks the source for its version before using an entry.
    Hit { Trust = "trust", CompareVersion = "compare-version" }
}
named! {
    /// What a fill must satisfy.
    Fill { Unguarded = "unguarded", KnownVersion = "known-version", Lease = "lease" }
}
named! {
    /// When visibility is first checked.
    Access { OnLoad = "on-load", BeforeLookup = "before-lookup" }
}
named! {
    /// Whether a public projection also carries the editor's note.
    Fields { AllowList = "allow-list", WholeRecord = "whole-record" }
}
named! {
    /// Whether the application gets a copy or the cached object itself.
    Copies { Copy = "copy", Shared = "shared" }
}
named! {
    OnCacheError { ReadSource = "read-source", Fail = "fail", DefaultRecord = "default-record" }
}
named! { OnSourceError { Fail = "fail", DefaultRecord = "default-record" } }
named! {
    /// Whether a commit's version is its commit number or the clock.
    Versions { Counter = "counter", Timestamp = "timestamp" }
}
named! { LoadFrom { Primary = "primary", Replica = "replica" } }
named! { Caches { Shared = "shared", PerNode = "per-node", TwoTier = "two-tier" } }
named! {
    /// Which keys an invalidation reaches.
    Reach { EveryKey = "every-key", ItemKeys = "item-keys", OwnKey = "own-key" }
}
named! {
    /// Whether a miss waits for a load that is already under way.
    Misses { EachLoads = "each-loads", Join = "join", JoinUntilInvalidated = "join-until-invalidated" }
}
named! {
    /// Where an entry's age is counted from.
    Expiry { FromFill = "from-fill", FromLoad = "from-load", FromLastHit = "from-last-hit" }
}
named! {
    /// What becomes of an entry whose age has reached the TTL.
    Expired { Remove = "remove", ServeWhileRefreshing = "serve-while-refreshing", ServeOnError = "serve-on-error" }
}
named! {
    /// What a denial at a load does.
    OnDenied { Evict = "evict", StoreAbsence = "store-absence", TreatAsError = "treat-as-error" }
}
named! {
    /// Whether the version is read in a second query.
    LoadVersion { WithData = "with-data", AfterData = "after-data" }
}
named! { KeyPart { Role = "role", Language = "language", Tenant = "tenant" } }

/// The parts of a reader's context that enter the key, one bit for each [`KeyPart`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyParts(u8);

impl KeyParts {
    pub const NONE: Self = Self(0);

    pub fn has(self, part: KeyPart) -> bool {
        self.0 & 1 << part.index() != 0
    }

    pub fn with(self, part: KeyPart, included: bool) -> Self {
        let bit = 1 << part.index();
        Self(if included { self.0 | bit } else { self.0 & !bit })
    }
}

impl Default for KeyParts {
    fn default() -> Self {
        Self::NONE.with(KeyPart::Role, true)
    }
}

impl Caches {
    pub const MOST: usize = 3;

    /// By [`CacheId`]. Those that nodes read first come first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Shared => &["shared"],
            Self::PerNode => &["a", "b"],
            Self::TwoTier => &["a", "b", "shared"],
        }
    }

    pub fn all(self) -> std::ops::Range<CacheId> {
        0..self.names().len() as CacheId
    }

    /// Those that nodes read first, which are also those that events go to.
    pub fn firsts(self) -> std::ops::Range<CacheId> {
        0..self.behind().unwrap_or(self.all().end)
    }

    /// The one that stands behind them all, if any does.
    pub fn behind(self) -> Option<CacheId> {
        match self {
            Self::Shared | Self::PerNode => None,
            Self::TwoTier => Some(self.all().end - 1),
        }
    }
}

impl Policy {
    pub fn has_tiers(&self) -> bool {
        self.caches.behind().is_some()
    }

    pub fn joins(&self) -> bool {
        self.misses != Misses::EachLoads
    }

    pub fn keeps_expired(&self) -> bool {
        self.ttl.is_some() && self.expired != Expired::Remove
    }

    pub fn refreshes(&self) -> bool {
        self.ttl.is_some() && self.expired == Expired::ServeWhileRefreshing
    }

    pub fn counts_from(&self, expiry: Expiry) -> bool {
        self.ttl.is_some() && self.expiry == expiry
    }

    pub fn probes(&self) -> bool {
        self.hit == Hit::CompareVersion || self.access == Access::BeforeLookup
    }
}
