//! From facts about one stale read to its possible causes. Unknown stays unknown.

#[cfg(feature = "app")]
pub mod complaint;
pub mod figure;
#[cfg(feature = "app")]
pub mod view;

mod facts;
mod mechanism;
mod observe;
mod report;

pub use facts::{Fact, Facts, refuse_rounded};
pub use mechanism::Mechanism;
pub use observe::observe;
pub use report::diagnose_text;

use crate::model::{Named, named};
use crate::run::Run;
use facts::Observed;
use std::cmp::Ordering;

named! {
    Cause {
        StaleEntry = "stale-entry", WrongKey = "wrong-key", PrivateEntry = "private-entry",
        AnotherLayer = "another-layer", OverEviction = "over-eviction",
        CachedAbsence = "cached-absence", EntryAhead = "entry-ahead",
    }
}

impl Cause {
    /// Where several are supported, the one to act on first: harm before staleness, cost last.
    pub const URGENCY: [Self; 7] = [
        Self::PrivateEntry,
        Self::WrongKey,
        Self::EntryAhead,
        Self::CachedAbsence,
        Self::StaleEntry,
        Self::OverEviction,
        Self::AnotherLayer,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Truth {
    Yes,
    No,
    /// With a bit for each fact that would help to decide.
    Unknown(u16),
}

impl Truth {
    fn of(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }

    fn not(self) -> Self {
        match self {
            Self::Unknown(_) => self,
            known => Self::of(known == Self::No),
        }
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::Yes, rest) | (rest, Self::Yes) => rest,
            (Self::Unknown(one), Self::Unknown(other)) => Self::Unknown(one | other),
        }
    }

    fn or(self, other: Self) -> Self {
        self.not().and(other.not()).not()
    }

    pub fn verdict(self) -> &'static str {
        match self {
            Self::Yes => "supported",
            Self::No => "ruled-out",
            Self::Unknown(_) => "unknown",
        }
    }

    /// Alphabetically.
    pub fn missing(self) -> Vec<&'static str> {
        let Self::Unknown(bits) = self else { return Vec::new() };
        let missing = Fact::ALL.iter().filter(|fact| bits & 1 << fact.index() != 0);
        let mut names: Vec<_> = missing.map(|fact| fact.name()).collect();
        crate::model::sort_few(&mut names, |name| *name);
        names
    }
}

impl Facts {
    /// Nothing stands in any relation to "none", whatever the other fact is.
    fn compare(&self, one: Fact, other: Fact, holds: fn(Ordering) -> bool) -> Truth {
        let unknown = |fact: Fact| u16::from(self.get(fact).is_none()) << fact.index();
        match (self.get(one), self.get(other)) {
            (Some(Observed::None | Observed::NotFound), _) | (_, Some(Observed::None)) => Truth::No,
            (Some(one), Some(other)) => Truth::of(holds(one.cmp(other))),
            _ => Truth::Unknown(unknown(one) | unknown(other)),
        }
    }

    fn is(&self, fact: Fact, value: &Observed) -> Truth {
        self.get(fact).map_or(Truth::Unknown(1 << fact.index()), |observed| Truth::of(observed == value))
    }

    pub fn judge(&self, cause: Cause) -> Truth {
        let not_found = self.is(Fact::CacheVersion, &Observed::NotFound);
        let no_entry = self.is(Fact::CacheVersion, &Observed::None).or(not_found);
        let no_record = self.is(Fact::SourceVersion, &Observed::None);
        let visibility = |word: &str| self.is(Fact::Visibility, &Observed::Text(word.into()));
        let cached = |holds| self.compare(Fact::CacheVersion, Fact::SourceVersion, holds);
        let differ = |one, other| self.compare(one, other, Ordering::is_ne);
        match cause {
            Cause::StaleEntry => cached(Ordering::is_lt),
            Cause::WrongKey => differ(Fact::Key, Fact::ExpectedKey).or(differ(Fact::BuiltFor, Fact::Reader)),
            Cause::PrivateEntry => {
                visibility("private").or(Truth::of(no_record == Truth::Yes)).and(no_entry.not())
            }
            Cause::CachedAbsence => not_found.and(no_record.not()).and(visibility("public")),
            Cause::EntryAhead => cached(Ordering::is_gt),
            Cause::AnotherLayer => {
                let explained = [Cause::WrongKey, Cause::PrivateEntry, Cause::CachedAbsence]
                    .map(|cause| self.judge(cause))
                    .contains(&Truth::Yes);
                let absence =
                    if not_found == Truth::Yes { self.judge(Cause::CachedAbsence) } else { Truth::No };
                no_entry.or(cached(Ordering::is_eq)).and(Truth::of(!explained)).and(absence.not())
            }
            Cause::OverEviction => self.compare(Fact::RemovedVersion, Fact::EventVersion, Ordering::is_ge),
        }
    }

    /// A complaint's cause, from every fact that can still be collected.
    pub fn cause_of(run: &Run, unavailable: &[String]) -> Option<Cause> {
        Self::read(&observe(run, unavailable)).ok()?.leading_cause()
    }

    pub fn leading_cause(&self) -> Option<Cause> {
        Cause::URGENCY.into_iter().find(|cause| self.calls_for_action(*cause))
    }

    /// A cached "not found" for a row that exists is the first thing to look at, even while its visibility is unknown.
    pub fn calls_for_action(&self, cause: Cause) -> bool {
        let truth = self.judge(cause);
        truth == Truth::Yes || cause == Cause::CachedAbsence && truth.missing() == [Fact::Visibility.name()]
    }

    /// Whether the write deleted the key that was read. It is None while either key is unknown.
    fn deleted_the_key(&self) -> Option<bool> {
        let deleted = self.get(Fact::DeletedKey)?;
        if *deleted == Observed::None { Some(false) } else { Some(deleted == self.get(Fact::Key)?) }
    }

    fn lacks_a_ttl(&self) -> bool {
        self.get(Fact::Ttl) == Some(&Observed::None)
    }

    /// What to do first. Each is the message `first-step.NAME`.
    pub fn first_steps(&self, cause: Cause) -> Vec<&'static str> {
        let outlived_a_write =
            matches!(cause, Cause::StaleEntry | Cause::PrivateEntry | Cause::CachedAbsence);
        let deleted_nothing = self.get(Fact::DeletedKey) == Some(&Observed::None);
        let particular = [
            (deleted_nothing, "nothing-deleted"),
            (self.deleted_the_key() == Some(false) && !deleted_nothing, "other-key-deleted"),
            (self.lacks_a_ttl(), "no-ttl"),
        ];
        let mut steps = Vec::from_iter(
            particular.into_iter().filter(|step| step.0 && outlived_a_write).map(|step| step.1),
        );
        if steps.is_empty() || cause != Cause::StaleEntry {
            steps.insert(0, cause.name());
        }
        steps
    }

    fn differ_invisibly(&self, one: Fact, other: Fact) -> bool {
        let is_invisible = |sign: char| {
            sign.is_control()
                || matches!(sign, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        };
        let seen =
            |text: &str| text.replace(is_invisible, "").replace(char::is_whitespace, " ").trim().to_owned();
        matches!((self.get(one), self.get(other)), (Some(Observed::Text(one)), Some(Observed::Text(other))) if one != other && seen(one) == seen(other))
    }

    /// The versions look right, but the entry may yet prove to be one that this reader should not get.
    pub fn leaves_a_leak_open(&self) -> bool {
        let is_open = |cause| matches!(self.judge(cause), Truth::Unknown(_));
        self.judge(Cause::AnotherLayer) == Truth::Yes
            && (is_open(Cause::PrivateEntry) || is_open(Cause::WrongKey))
    }

    /// Each is the message `warning.NAME`.
    pub fn warnings(&self) -> Vec<&'static str> {
        let newer = |fact| self.compare(fact, Fact::SourceVersion, Ordering::is_gt) == Truth::Yes;
        let timed = Fact::ALL.iter().any(|fact| matches!(self.get(*fact), Some(Observed::Time(_))));
        let is_absence = self.get(Fact::CacheVersion) == Some(&Observed::NotFound);
        let warnings = [
            (self.leaves_a_leak_open(), "leak-unknown"),
            (is_absence && matches!(self.judge(Cause::CachedAbsence), Truth::Unknown(_)), "absence-unknown"),
            (newer(Fact::CacheVersion), "entry-newer"),
            (newer(Fact::EventVersion), "event-newer"),
            (timed, "times-tie"),
            (
                [
                    (Fact::Key, Fact::ExpectedKey),
                    (Fact::Key, Fact::DeletedKey),
                    (Fact::BuiltFor, Fact::Reader),
                ]
                .iter()
                .any(|pair| self.differ_invisibly(pair.0, pair.1)),
                "invisible",
            ),
        ];
        warnings.into_iter().filter(|warning| warning.0).map(|warning| warning.1).collect()
    }
}
