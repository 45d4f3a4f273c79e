//! The step function: every move, when it is possible, and what it does.

use super::*;

named! { Node { A = "a", B = "b" } }
named! { Part { Cache = "cache", Source = "source" } }

/// One atomic change, which is one row of the ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Read(ContextId, Node),
    Write(Change, Node),
    Step(Who),
    Deliver(u32),
    Drop(u32),
    Duplicate(u32),
    Tick,
    Replicate,
    Evict(ContextId, Node),
    Purge(Node),
    Outage(Part),
    Recover(Part),
    Mutate(TitleId),
}

impl Move {
    /// The request or event that the move acts on.
    pub fn subject(self) -> Who {
        match self {
            Self::Step(who) => who,
            Self::Deliver(id) | Self::Drop(id) | Self::Duplicate(id) => Who::Event(id),
            _ => Who::Outside,
        }
    }
}

named! {
    Refusal {
        UnknownRequest = "unknown-request",
        FinishedRequest = "finished-request",
        NotPending = "not-pending",
        CacheDown = "cache-down",
        AlreadyDown = "already-down",
        AlreadyUp = "already-up",
        NoReplica = "no-replica",
        ReplicaCurrent = "replica-current",
        NothingHeld = "nothing-held",
    }
}

impl World {
    /// Makes one move. A refused move changes nothing.
    pub fn apply(&mut self, rules: &Rules, chosen: Move) -> Result<Step, Refusal> {
        let policy = &rules.policy;
        let outside = |name| Step::new(Who::Outside, name, Outcome::Done);
        let pending = |world: &Self, id| world.event_index(id).ok_or(Refusal::NotPending);
        let require = |condition: bool, refusal| if condition { Ok(()) } else { Err(refusal) };

        Ok(match chosen {
            Move::Read(context, node) => self.begin_read(rules, context, rules.cache_of(node)),
            Move::Write(change, node) => self.begin_write(rules, change, rules.cache_of(node)),
            Move::Step(who) => self.step(rules, who).ok_or_else(|| self.why_not_in_flight(who))?,
            Move::Deliver(id) => {
                let at = pending(self, id)?;
                require(self.cache_up, Refusal::CacheDown)?;
                let event = self.events.remove(at);
                self.deliver(policy, event)
            }
            Move::Drop(id) => self.events.remove(pending(self, id)?).step(StepName::Drop),
            Move::Duplicate(id) => {
                let event = self.events[pending(self, id)?];
                self.queue_event(event.cache, event.version);
                event.step(StepName::Duplicate)
            }
            Move::Tick => {
                self.clock += 1;
                let (now, ttl) = (self.clock, policy.ttl.unwrap_or(u64::MAX));
                let removed = self.remove_where(|entry| u64::from(now - entry.stored_at) >= ttl);
                Step { removed, ..outside(StepName::Tick) }
            }
            Move::Replicate => {
                require(policy.load_from == LoadFrom::Replica, Refusal::NoReplica)?;
                require(self.replica_is_behind(policy), Refusal::ReplicaCurrent)?;
                self.replica = self.source;
                Step { version: Some(self.replica.version), ..outside(StepName::Replicate) }
            }
            Move::Evict(context, node) => {
                require(self.cache_up, Refusal::CacheDown)?;
                let slot = rules.slot(rules.cache_of(node), context);
                let removed = self.remove_where(|entry| entry.slot == slot);
                Step { cache: slot.cache, context, removed, ..outside(StepName::Evict) }
            }
            Move::Purge(node) => {
                require(self.cache_up, Refusal::CacheDown)?;
                let cache = rules.cache_of(node);
                let removed = self.invalidate(cache, 0);
                self.known[cache as usize] = 0;
                Step { cache, removed, ..outside(StepName::Purge) }
            }
            Move::Outage(part) => self.switch(part, false).ok_or(Refusal::AlreadyDown)?,
            Move::Recover(part) => self.switch(part, true).ok_or(Refusal::AlreadyUp)?,
            Move::Mutate(title) => self.mutate(title).ok_or(Refusal::NothingHeld)?,
        })
    }

    fn step(&mut self, rules: &Rules, who: Who) -> Option<Step> {
        match who {
            Who::Read(id) => self.read_index(id).map(|at| self.step_read(rules, at)),
            Who::Write(id) => self.write_index(id).map(|at| self.step_write(rules, at)),
            Who::Event(_) | Who::Outside => None,
        }
    }

    pub fn why_not_in_flight(&self, who: Who) -> Refusal {
        match who {
            Who::Read(id) if (1..=self.issued.reads).contains(&id) => Refusal::FinishedRequest,
            Who::Write(id) if (1..=self.issued.writes).contains(&id) => Refusal::FinishedRequest,
            _ => Refusal::UnknownRequest,
        }
    }

    fn switch(&mut self, part: Part, up: bool) -> Option<Step> {
        let (state, outcome) = match part {
            Part::Cache => (&mut self.cache_up, Outcome::Cache),
            Part::Source => (&mut self.source_up, Outcome::Source),
        };
        let name = if up { StepName::Recover } else { StepName::Outage };
        (std::mem::replace(state, up) != up).then(|| Step::new(Who::Outside, name, outcome))
    }

    fn mutate(&mut self, title: TitleId) -> Option<Step> {
        let step = Step::new(Who::Outside, StepName::Mutate, Outcome::OwnCopy);
        match self.held {
            Held::NoRecord => None,
            Held::Copy => Some(step),
            Held::Entry(slot) => {
                let at = self.entry_index(slot).ok()?;
                let record = &mut self.entries[at].record;
                (record.commit.title, record.invented) = (title, true);
                let (cache, context) = (slot.cache, record.built_for);
                Some(Step { outcome: Outcome::CachedEntry, cache, context, ..step })
            }
        }
    }
}
