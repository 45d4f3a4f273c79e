//! What a cache owes its readers. The judge sees commit numbers, which the system never does.

use super::*;

named! {
    Promise {
        /// No answer is older than a write that had finished when the read began.
        FreshRead = "fresh-read",
        /// The same, for reads that begin when nothing is under way.
        Settles = "settles",
        PrivateStaysPrivate = "private-stays-private",
        RightReader = "right-reader",
        OnlyAllowedFields = "only-allowed-fields",
        NothingInvented = "nothing-invented",
        KeepsCurrentEntry = "keeps-current-entry",
        /// Like a fresh read, but a write may take some ticks to show.
        WithinWindow = "within-window",
        /// No two requests load one key at once.
        OneLoad = "one-load",
    }
}

/// Each asks for one more promise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goals {
    pub max_stale_ticks: Option<u32>,
    pub one_load: bool,
}

impl Goals {
    /// The promises that are judged.
    pub fn promises(self) -> Promises {
        let mut promises = Promises::default();
        for &promise in Promise::ALL {
            let is_unasked = promise == Promise::WithinWindow && self.max_stale_ticks.is_none()
                || promise == Promise::OneLoad && !self.one_load;
            promises.add(promise, !is_unasked);
        }
        promises
    }

    /// Of what a step broke, the promises that are failures. A window allows staleness that stays inside it.
    pub fn failures(self, broken: Promises) -> Promises {
        match self.max_stale_ticks.is_some() && !broken.has(Promise::WithinWindow) {
            true => broken.without(Promises::of(&[Promise::FreshRead, Promise::Settles])),
            false => broken,
        }
    }
}

/// The floor as it stood at the end of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DatedFloor {
    pub clock: u32,
    pub floor: u32,
}

/// A set of promises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Promises(u16);

impl Promises {
    pub fn of(promises: &[Promise]) -> Self {
        Self(promises.iter().map(|promise| 1 << promise.index()).fold(0, |all, bit| all | bit))
    }

    pub fn add(&mut self, promise: Promise, included: bool) {
        self.0 |= u16::from(included) << promise.index();
    }

    pub fn has(self, promise: Promise) -> bool {
        self.0 & 1 << promise.index() != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Promise> {
        Promise::ALL.iter().copied().filter(move |promise| self.has(*promise))
    }

    pub fn names(self) -> Vec<&'static str> {
        self.iter().map(Named::name).collect()
    }
}

impl World {
    pub(super) fn raise_floor(&mut self, rules: &Rules, floor: u32) {
        if floor > self.floor {
            self.floor = floor;
            if rules.goals.max_stale_ticks.is_some() {
                self.recent_floors.pop_if(|last| last.clock == self.clock);
                self.recent_floors.push(DatedFloor { clock: self.clock, floor });
            }
        }
    }

    /// After a tick, a write may have been finished for as long as the window allows.
    pub(super) fn move_window(&mut self, rules: &Rules) {
        let oldest = self.recent_floors.first().zip(rules.goals.max_stale_ticks);
        if oldest.is_some_and(|(oldest, ticks)| self.clock - oldest.clock >= ticks) {
            self.window_floor = self.recent_floors.remove(0).floor;
        }
    }

    /// Whether every commit from this floor to the newest has this visibility.
    fn throughout(&self, floor: u32, private: bool) -> bool {
        self.source.private == private && self.visibility_since <= floor
    }

    /// What any result owes: to be new enough, and to be this reader's.
    fn judge_result(read: &Read, is_older_than: impl Fn(u32) -> bool) -> Promises {
        let mut broken = Promises::default();
        broken.add(Promise::FreshRead, is_older_than(read.floor));
        broken.add(Promise::Settles, is_older_than(read.floor) && read.began_quiet);
        broken.add(Promise::WithinWindow, is_older_than(read.window_floor));
        broken.add(Promise::RightReader, read.record.built_for != read.context);
        broken
    }

    pub(super) fn judge_answer(&self, rules: &Rules, read: &Read) -> Promises {
        let record = &read.record;
        if record.is_invented() {
            return Promises::of(&[Promise::NothingInvented]);
        }
        let mut broken = Self::judge_result(read, |floor| record.commit.number < floor);
        let public = rules.is_public(read.context);
        let withdrawn = record.commit.private || self.throughout(read.floor, true);
        broken.add(Promise::PrivateStaysPrivate, public && withdrawn);
        broken.add(Promise::OnlyAllowedFields, public && rules.carries_editor_note(record));
        broken
    }

    /// "Not visible" is an answer too, and it can be out of date or someone else's.
    pub(super) fn judge_denial(&self, read: &Read) -> Promises {
        Self::judge_result(read, |floor| self.throughout(floor, false))
    }

    /// A load after an invalidation is a new need, so it repeats none from before.
    pub(super) fn judge_load(&self, rules: &Rules, read: &Read) -> Promises {
        let is_loading = |other: &Read| other.has_loaded || rules.read_op(other) == ReadOp::Reload;
        let mut rivals = self.reads.iter().filter(|other| other.who() != read.who() && !other.overtaken);
        let mut broken = Promises::default();
        let has_rival = rivals.any(|other| rules.share_key(other.context, read.context) && is_loading(other));
        broken.add(Promise::OneLoad, has_rival && !read.overtaken);
        broken
    }
}
