//! A read in flight: how it begins, moves along its list, and ends. `fetch.rs` has each operation's rule.

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Read {
    /// The cache began it, to replace an expired entry. Nobody waits for its answer.
    pub is_refresh: bool,
    /// Of its next operation.
    pub at: Position,
    pub context: ContextId,
    /// Its first.
    pub cache: CacheId,
    /// The oldest commit that would be a fresh answer.
    pub floor: u32,
    pub began_quiet: bool,
    /// The version that the probe reported, until the lookups have used it.
    pub probed: u32,
    /// A bit for each tier in which it holds its key's lease.
    pub leases: u8,
    /// The candidate on its way to a fill, or the result that `ending` goes with.
    pub record: Projection,
    /// Where the candidate's age is counted from, if that is not its fill.
    pub aged_from: Option<u32>,
    /// An expired entry, kept in case the source is down.
    pub fallback: Option<Projection>,
    pub flight: Flight,
    /// How it will end, once only a release or a wait is left.
    pub ending: Option<Status>,
    /// The oldest commit that is within the window, or 0 without that goal.
    pub window_floor: u32,
    /// For `one-load`: the source has answered it, and an invalidation has reached its key since its lookup.
    pub has_loaded: bool,
    pub overtaken: bool,
    pub id: u32,
}

/// Where an operation leaves its read.
pub(super) enum Then {
    Next,
    SkipTo(ReadOp),
    /// With the read's `record`.
    End(Status),
}

impl Read {
    pub fn who(&self) -> Who {
        if self.is_refresh { Who::Refresh(self.id) } else { Who::Read(self.id) }
    }

    /// Its bit of `leases` for this cache, or 0 for a cache that it never uses.
    pub(super) fn lease_in(&self, rules: &Rules, cache: CacheId) -> u8 {
        let tier =
            [Tier::First, Tier::Last].iter().position(|tier| rules.cache_at(*tier, self.cache) == cache);
        tier.map_or(0, |tier| 1 << tier)
    }

    pub(super) fn ends(&mut self, status: Status, record: Projection) -> Then {
        self.record = record;
        Then::End(match status {
            _ if record.is_absence() => Status::NotVisible,
            Status::Loaded | Status::Rebuilt if record.is_default() => Status::Default,
            status => status,
        })
    }

    pub(super) fn fails(&mut self) -> Then {
        self.ends(Status::Error, Projection::blank(self.context))
    }
}

impl World {
    #[inline]
    pub(super) fn read_index(&self, who: Who) -> Option<usize> {
        let wanted = match who {
            Who::Read(id) => (false, id),
            Who::Refresh(id) => (true, id),
            Who::Write(_) | Who::Event(_) | Who::Outside => return None,
        };
        self.reads.binary_search_by_key(&wanted, |read| (read.is_refresh, read.id)).ok()
    }

    pub(super) fn begin_read(&mut self, rules: &Rules, context: ContextId, cache: CacheId) -> Step {
        self.issued.reads += 1;
        let read = Read {
            context,
            cache,
            floor: self.floor,
            window_floor: if rules.goals.max_stale_ticks.is_some() { self.window_floor } else { 0 },
            began_quiet: self.is_quiet(&rules.policy),
            record: Projection::blank(context),
            id: self.issued.reads,
            ..Read::default()
        };
        self.reads.insert(self.reads.partition_point(|other| !other.is_refresh), read);
        Step { cache, context, ..Step::new(read.who(), StepName::Begin, Outcome::Read) }
    }

    /// A refresh is a read whose lookup has just missed. None begins while its key's flight is open.
    pub(super) fn begin_refresh(&mut self, rules: &Rules, by: &Read) -> Option<u32> {
        let flight = self.flight_for(rules, by);
        flight.led()?;
        self.issued.refreshes += 1;
        let Read { context, cache, probed, at, .. } = *by;
        let (record, id) = (Projection::blank(context), self.issued.refreshes);
        let mut refresh =
            Read { is_refresh: true, context, cache, probed, record, flight, id, ..Read::default() };
        self.take_lease(rules, &mut refresh, cache);
        self.reads.push(refresh.moved_to(rules, at + 1));
        Some(id)
    }

    pub(super) fn step_read(&mut self, rules: &Rules, index: usize) -> Step {
        let mut read = self.reads[index];
        let operation = rules.read_op(&read);
        let mut step = Step::new(read.who(), operation.name(), Outcome::Done);
        (step.position, step.cache, step.context) = (Some(read.at), read.cache, read.context);
        let next = match self.run(rules, operation, &mut read, &mut step) {
            Then::Next => read.at + 1,
            Then::SkipTo(operation) => rules.position_of(operation),
            Then::End(status)
                if rules.policy.joins() && read.flight.led().is_some() && read.ending.is_none() =>
            {
                read = Read { ending: Some(status), leases: 0, aged_from: None, fallback: None, ..read };
                rules.position_of(ReadOp::Release)
            }
            Then::End(status) => {
                self.reads.remove(index);
                self.end_read(rules, &read, status, &mut step);
                return step;
            }
        };
        self.reads[index] = read.moved_to(rules, next);
        step
    }

    fn end_read(&mut self, rules: &Rules, read: &Read, status: Status, step: &mut Step) {
        self.release_followers(rules, read, status);
        if read.is_refresh {
            return;
        }
        step.status = Some(status);
        self.held = Held::NoRecord;
        if status == Status::NotVisible {
            step.denied_for = Some(read.record.built_for);
            step.broken = step.broken.union(self.judge_denial(read));
        } else if status != Status::Error {
            let slot = rules.slot(read.cache, read.context);
            let is_entry = matches!(step.outcome, Outcome::Hit | Outcome::Expired | Outcome::Accepted);
            let is_lent = is_entry && rules.policy.copies == Copies::Shared && self.entry(slot).is_some();
            self.held = if is_lent { Held::Entry(slot) } else { Held::Copy };
            step.returned = Some(read.record);
            step.broken = step.broken.union(self.judge_answer(rules, read));
        }
    }
}

impl Read {
    /// Forgets the probed version once no lookup is left, so that more states are equal.
    #[inline]
    fn moved_to(self, rules: &Rules, at: Position) -> Self {
        let looks_up = matches!(rules.reader[at as usize], ReadOp::Lookup(_));
        Self { at, probed: if looks_up { self.probed } else { 0 }, ..self }
    }
}
