//! The rule of each operation of a read. Anything can happen between two of them.

use super::read::Then;
use super::*;

impl World {
    #[inline]
    pub(super) fn run(&mut self, rules: &Rules, operation: ReadOp, read: &mut Read, step: &mut Step) -> Then {
        match operation {
            ReadOp::Probe => self.probe(rules, read, step),
            ReadOp::Lookup(tier) => self.lookup(rules, tier, read, step),
            ReadOp::Load => self.load(rules, false, read, step),
            ReadOp::LoadVersion => self.load_version(rules, read, step),
            ReadOp::Fill(tier) => self.fill(rules, tier, read, step),
            ReadOp::Reload => self.load(rules, true, read, step),
            ReadOp::Release | ReadOp::Wait => Then::End(read.ending.expect("a result comes before these")),
        }
    }

    /// Asks the primary for version and visibility, which is less than a load.
    fn probe(&mut self, rules: &Rules, read: &mut Read, step: &mut Step) -> Then {
        if !self.source_up {
            step.outcome = Outcome::SourceDown;
            return read.fails();
        }
        (step.outcome, step.version) = (Outcome::Answered, Some(self.source.version));
        if rules.policy.access == Access::BeforeLookup && self.source.private && rules.is_public(read.context)
        {
            return self.deny(rules, read, step);
        }
        if rules.policy.hit == Hit::CompareVersion {
            read.probed = self.source.version;
        }
        Then::Next
    }

    fn deny(&mut self, rules: &Rules, read: &mut Read, step: &mut Step) -> Then {
        step.outcome = Outcome::Denied;
        if self.cache_up {
            let slots = [Tier::First, Tier::Last]
                .map(|tier| rules.slot(rules.cache_at(tier, read.cache), read.context));
            step.removed = self.remove_where(|entry| slots.contains(&entry.slot));
        }
        read.ends(Status::NotVisible, Projection::absence(Commit::BLANK, read.context))
    }

    fn lookup(&mut self, rules: &Rules, tier: Tier, read: &mut Read, step: &mut Step) -> Then {
        let policy = &rules.policy;
        step.cache = rules.cache_at(tier, read.cache);
        if !self.cache_up {
            step.outcome = Outcome::Error;
            return match policy.on_cache_error {
                OnCacheError::ReadSource => Then::SkipTo(ReadOp::Load),
                OnCacheError::Fail => read.fails(),
                OnCacheError::DefaultRecord => read.ends(Status::Default, Projection::blank(read.context)),
            };
        }
        let Ok(index) = self.entry_index(rules.slot(step.cache, read.context)) else {
            step.outcome = Outcome::Miss;
            return self.go_and_fetch(rules, tier, None, read, step);
        };
        let entry = self.entries[index];
        step.version = Some(entry.record.commit.version);
        step.note = entry.record.is_absence().then_some(Note::Absence);
        step.outcome = match tier {
            _ if entry.record.commit.version < read.probed => Outcome::Stale,
            _ if !entry.is_expired(policy, self.clock) => return self.hit(policy, tier, index, read, step),
            Tier::First => Outcome::Expired,
            Tier::Last => Outcome::Miss,
        };
        let expired = Some(entry.record).filter(|_| step.outcome == Outcome::Expired);
        if let Some(record) = expired.filter(|_| policy.refreshes()) {
            step.note = self.begin_refresh(rules, read).map(Note::Refreshes).or(step.note);
            return read.ends(Status::HitExpired, record);
        }
        self.go_and_fetch(rules, tier, expired, read, step)
    }

    fn hit(&mut self, policy: &Policy, tier: Tier, index: usize, read: &mut Read, step: &mut Step) -> Then {
        let entry = &mut self.entries[index];
        step.outcome = Outcome::Hit;
        if policy.counts_from(Expiry::FromLastHit) {
            entry.aged_from = self.clock;
        }
        match (tier, policy.hit) {
            (Tier::First, Hit::Trust) => read.ends(Status::Hit, entry.record),
            (Tier::First, Hit::CompareVersion) => read.ends(Status::HitCurrent, entry.record),
            (Tier::Last, _) => {
                read.record = entry.record;
                read.aged_from = policy.counts_from(Expiry::FromLoad).then_some(entry.aged_from);
                Then::SkipTo(ReadOp::Fill(Tier::First))
            }
        }
    }

    /// After a lookup that found nothing to use.
    fn go_and_fetch(
        &mut self,
        rules: &Rules,
        tier: Tier,
        expired: Option<Projection>,
        read: &mut Read,
        step: &mut Step,
    ) -> Then {
        if tier == Tier::First {
            read.flight = self.flight_for(rules, read);
            if read.is_blocked() && rules.policy.joins() {
                step.note = Some(Note::Follows);
                return Then::SkipTo(ReadOp::Wait);
            } else if read.is_blocked() {
                read.flight = Flight::None;
            }
            read.fallback = expired;
        }
        self.take_lease(rules, read, step.cache);
        Then::Next
    }

    /// The lease goes to the newest miss.
    pub(super) fn take_lease(&mut self, rules: &Rules, read: &mut Read, cache: CacheId) {
        if rules.policy.fill == Fill::Lease {
            for other in self.reads.iter_mut().filter(|other| rules.share_key(other.context, read.context)) {
                other.leases &= !other.lease_in(rules, cache);
            }
            read.leases |= read.lease_in(rules, cache);
        }
    }

    /// Also the reload, which always reads the primary and never fills.
    fn load(&mut self, rules: &Rules, reloading: bool, read: &mut Read, step: &mut Step) -> Then {
        let policy = &rules.policy;
        read.aged_from = (!reloading && policy.counts_from(Expiry::FromLoad)).then_some(self.clock);
        if !self.source_up {
            return Self::without_source(rules, reloading, read, step);
        }
        let commit =
            if !reloading && policy.load_from == LoadFrom::Replica { self.replica } else { self.source };
        (step.outcome, step.version) = (Outcome::Answered, Some(commit.version));
        if rules.goals.one_load {
            step.broken = self.judge_load(rules, read);
            read.has_loaded = true;
        }
        read.record = Projection::of(commit, read.context);
        if commit.private && rules.is_public(read.context) {
            match policy.on_denied {
                OnDenied::StoreAbsence if !reloading => {
                    step.outcome = Outcome::Absent;
                    read.record = Projection::absence(commit, read.context);
                }
                OnDenied::Evict | OnDenied::StoreAbsence => return self.deny(rules, read, step),
                OnDenied::TreatAsError => {
                    let then = Self::without_source(rules, reloading, read, step);
                    (step.outcome, step.version) = (Outcome::DeniedAsError, Some(commit.version));
                    return then;
                }
            }
        }
        if reloading { read.ends(Status::Loaded, read.record) } else { Then::Next }
    }

    fn without_source(rules: &Rules, reloading: bool, read: &mut Read, step: &mut Step) -> Then {
        step.outcome = Outcome::SourceDown;
        match (read.fallback, rules.policy.on_source_error) {
            (Some(record), _) => read.ends(Status::HitExpired, record),
            (None, OnSourceError::Fail) => read.fails(),
            (None, OnSourceError::DefaultRecord) => {
                (step.outcome, step.version) = (Outcome::Defaulted, Some(0));
                read.record = Projection::blank(read.context);
                let fill = ReadOp::Fill(if rules.policy.has_tiers() { Tier::Last } else { Tier::First });
                if reloading { Then::End(Status::Default) } else { Then::SkipTo(fill) }
            }
        }
    }

    /// A write since the load gives old data a new version, which then passes every comparison.
    fn load_version(&self, rules: &Rules, read: &mut Read, step: &mut Step) -> Then {
        if !self.source_up {
            step.outcome = Outcome::SourceDown;
            return read.fails();
        }
        let tier = if rules.policy.load_from == LoadFrom::Replica { self.replica } else { self.source };
        (step.outcome, step.version) = (Outcome::Answered, Some(tier.version));
        read.record.commit.version = tier.version;
        Then::Next
    }

    /// The candidate was true when it was loaded. Only a guard asks whether it still is.
    fn fill(&mut self, rules: &Rules, tier: Tier, read: &mut Read, step: &mut Step) -> Then {
        let (record, cache) = (read.record, rules.cache_at(tier, read.cache));
        (step.cache, step.version) = (cache, Some(record.commit.version));
        step.note = record.is_absence().then_some(Note::Absence);
        if !self.cache_up {
            step.outcome = Outcome::Failed;
            return read.ends(Status::Loaded, record);
        }
        let is_admitted = match rules.policy.fill {
            Fill::Unguarded => true,
            Fill::KnownVersion => record.commit.version >= self.known[cache as usize],
            Fill::Lease => read.leases & read.lease_in(rules, cache) != 0,
        };
        if !is_admitted {
            step.outcome = Outcome::Rejected;
            *read = Read { record: Projection::blank(read.context), aged_from: None, ..*read };
            return Then::SkipTo(ReadOp::Reload);
        }
        step.outcome = Outcome::Accepted;
        read.leases &= !read.lease_in(rules, cache);
        let aged_from = read.aged_from.unwrap_or(self.clock);
        if !self.store(&rules.policy, Entry { slot: rules.slot(cache, read.context), record, aged_from }) {
            (step.removed, step.note) = (1, Some(Note::TooOld));
        }
        match tier {
            Tier::First => read.ends(Status::Rebuilt, record),
            Tier::Last => Then::Next,
        }
    }
}
