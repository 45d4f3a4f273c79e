//! The step function: every move, when it is possible, and what it does.

use super::*;

named! { Node { A = "a", B = "b" } }
named! {
    /// A cache, by its node or its name.
    Site { A = "a", B = "b", Shared = "shared" }
}
named! { Part { Cache = "cache", Source = "source" } }

/// One atomic change, which is one row of the ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Read(ContextId, Node),
    Write(Change, Node),
    DirectWrite(Change, Node),
    Step(Who),
    Abort(Who),
    Deliver(u32),
    Drop(u32),
    Duplicate(u32),
    Tick,
    Replicate,
    Evict(ContextId, Site),
    Purge(Site),
    Outage(Part),
    Recover(Part),
    Mutate(TitleId),
}

impl From<Node> for Site {
    fn from(node: Node) -> Self {
        Self::ALL[node.index()]
    }
}

impl Move {
    /// The request or event that the move acts on.
    pub fn subject(self) -> Who {
        match self {
            Self::Step(who) | Self::Abort(who) => who,
            Self::Deliver(id) | Self::Drop(id) | Self::Duplicate(id) => Who::Event(id),
            Self::Read(..)
            | Self::Write(..)
            | Self::DirectWrite(..)
            | Self::Tick
            | Self::Replicate
            | Self::Evict(..)
            | Self::Purge(_)
            | Self::Outage(_)
            | Self::Recover(_)
            | Self::Mutate(_) => Who::Outside,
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
        Blocked = "blocked",
        NotAWrite = "not-a-write",
        NoSharedCache = "no-shared-cache",
    }
}

impl World {
    /// Every move that is possible now, with these readers, if `wanted`. Writes begin on node a, and
    /// either retitle or flip the visibility.
    #[inline]
    pub fn moves(
        &self,
        rules: &Rules,
        contexts: &[ContextId],
        wanted: impl Fn(Move) -> bool,
        moves: &mut Vec<Move>,
    ) {
        moves.clear();
        macro_rules! offer {
            ($($chosen:expr),+) => {{ $(
                let chosen = $chosen;
                if wanted(chosen) && self.allows(rules, chosen).is_ok() {
                    moves.push(chosen);
                }
            )+ }};
        }
        self.reads.iter().for_each(|read| offer!(Move::Step(read.who())));
        self.writes
            .iter()
            .for_each(|write| offer!(Move::Step(Who::Write(write.id)), Move::Abort(Who::Write(write.id))));
        for &Event { id, .. } in &self.events {
            offer!(Move::Deliver(id), Move::Drop(id), Move::Duplicate(id));
        }
        for &node in &Node::ALL[..rules.policy.caches.firsts().len()] {
            for &context in contexts {
                offer!(Move::Read(context, node), Move::Evict(context, node.into()));
            }
            offer!(Move::Purge(node.into()));
        }
        if rules.policy.has_tiers() {
            contexts.iter().for_each(|&context| offer!(Move::Evict(context, Site::Shared)));
            offer!(Move::Purge(Site::Shared));
        }
        let flip = Change::Visibility { private: !self.source.private };
        offer!(
            Move::Write(Change::Title(0), Node::A),
            Move::Write(flip, Node::A),
            Move::Tick,
            Move::Mutate(0)
        );
        offer!(Move::Outage(Part::Cache), Move::Outage(Part::Source));
        offer!(Move::Recover(Part::Cache), Move::Recover(Part::Source), Move::Replicate);
        offer!(Move::DirectWrite(Change::Title(0), Node::A), Move::DirectWrite(flip, Node::A));
    }

    /// Whether a move is possible now, and if not, why.
    #[inline(always)]
    pub fn allows(&self, rules: &Rules, chosen: Move) -> Result<(), Refusal> {
        let require = |condition: bool, refusal| if condition { Ok(()) } else { Err(refusal) };
        let pending = |id| require(self.event_index(id).is_some(), Refusal::NotPending);
        let cache_up = require(self.cache_up, Refusal::CacheDown);
        match chosen {
            Move::Read(..) | Move::Write(..) | Move::DirectWrite(..) | Move::Tick => Ok(()),
            Move::Step(who) => self.require_ready(who),
            Move::Abort(who) => {
                require(matches!(who, Who::Write(_)), Refusal::NotAWrite).and(self.require_ready(who))
            }
            Move::Deliver(id) => pending(id).and(cache_up),
            Move::Drop(id) | Move::Duplicate(id) => pending(id),
            Move::Replicate => require(rules.policy.load_from == LoadFrom::Replica, Refusal::NoReplica)
                .and(require(self.replica_is_behind(&rules.policy), Refusal::ReplicaCurrent)),
            Move::Evict(_, site) | Move::Purge(site) => {
                require(rules.cache_named(site).is_some(), Refusal::NoSharedCache).and(cache_up)
            }
            Move::Outage(part) => require(self.is_up(part), Refusal::AlreadyDown),
            Move::Recover(part) => require(!self.is_up(part), Refusal::AlreadyUp),
            Move::Mutate(_) => require(self.held != Held::NoRecord, Refusal::NothingHeld),
        }
    }

    #[inline]
    fn require_ready(&self, who: Who) -> Result<(), Refusal> {
        let read = self.read_index(who);
        if read.is_some_and(|index| self.reads[index].is_blocked()) {
            return Err(Refusal::Blocked);
        }
        let (index, id, issued) = match who {
            Who::Read(id) => (read, id, self.issued.reads),
            Who::Refresh(id) => (read, id, self.issued.refreshes),
            Who::Write(id) => (self.write_index(id), id, self.issued.writes),
            Who::Event(_) | Who::Outside => return Err(Refusal::UnknownRequest),
        };
        match index {
            Some(_) => Ok(()),
            None if (1..=issued).contains(&id) => Err(Refusal::FinishedRequest),
            None => Err(Refusal::UnknownRequest),
        }
    }

    /// Makes one move. A refused move changes nothing.
    pub fn apply(&mut self, rules: &Rules, chosen: Move) -> Result<Step, Refusal> {
        const ALLOWED: &str = "an allowed move's subject exists";
        self.allows(rules, chosen)?;
        let outside = |name| Step::new(Who::Outside, name, Outcome::Done);
        Ok(match chosen {
            Move::Read(context, node) => self.begin_read(rules, context, rules.cache_of(node)),
            Move::Write(change, node) => self.begin_write(rules, change, rules.cache_of(node), false),
            Move::DirectWrite(change, node) => self.begin_write(rules, change, rules.cache_of(node), true),
            Move::Step(Who::Write(id)) => self.step_write(rules, self.write_index(id).expect(ALLOWED)),
            Move::Step(who) => self.step_read(rules, self.read_index(who).expect(ALLOWED)),
            Move::Abort(who) => {
                let index = self.writes.iter().position(|write| Who::Write(write.id) == who);
                self.abort(rules, index.expect(ALLOWED))
            }
            Move::Deliver(id) => {
                let event = self.events.remove(self.event_index(id).expect(ALLOWED));
                self.deliver(rules, event)
            }
            Move::Drop(id) => self.events.remove(self.event_index(id).expect(ALLOWED)).step(StepName::Drop),
            Move::Duplicate(id) => {
                let event = self.events[self.event_index(id).expect(ALLOWED)];
                self.queue_event(event.cache, event.version);
                event.step(StepName::Duplicate)
            }
            Move::Tick => {
                self.clock += 1;
                self.move_window(rules);
                Step { removed: self.remove_spent(&rules.policy), ..outside(StepName::Tick) }
            }
            Move::Replicate => {
                self.replica = self.source;
                Step { version: Some(self.replica.version), ..outside(StepName::Replicate) }
            }
            Move::Evict(context, site) => {
                let slot = rules.slot(rules.cache_named(site).expect(ALLOWED), context);
                let removed = self.remove_where(|entry| entry.slot == slot);
                Step { cache: slot.cache, context, removed, ..outside(StepName::Evict) }
            }
            Move::Purge(site) => {
                let cache = rules.cache_named(site).expect(ALLOWED);
                let removed = self.invalidate(rules, cache, 0, Reach::EveryKey);
                self.known[cache as usize] = 0;
                Step { cache, removed, ..outside(StepName::Purge) }
            }
            Move::Outage(part) => self.switch(part, StepName::Outage),
            Move::Recover(part) => self.switch(part, StepName::Recover),
            Move::Mutate(title) => self.mutate(title),
        })
    }

    pub fn is_up(&self, part: Part) -> bool {
        match part {
            Part::Cache => self.cache_up,
            Part::Source => self.source_up,
        }
    }

    fn switch(&mut self, part: Part, name: StepName) -> Step {
        let (is_up, outcome) = match part {
            Part::Cache => (&mut self.cache_up, Outcome::Cache),
            Part::Source => (&mut self.source_up, Outcome::Source),
        };
        *is_up = !*is_up;
        Step::new(Who::Outside, name, outcome)
    }

    fn mutate(&mut self, title: TitleId) -> Step {
        let step = Step::new(Who::Outside, StepName::Mutate, Outcome::OwnCopy);
        let Held::Entry(slot) = self.held else { return step };
        let at = self.entry_index(slot).expect("a held entry is in its cache");
        let record = &mut self.entries[at].record;
        (record.commit.title, record.origin) = (title, Origin::Invented);
        Step { outcome: Outcome::CachedEntry, cache: slot.cache, context: record.built_for, ..step }
    }
}
