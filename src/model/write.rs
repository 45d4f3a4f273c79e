//! A write: a commit at the source and perhaps a step at the cache, with no transaction around them.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    Title(TitleId),
    Visibility { private: bool },
}

impl Default for Change {
    fn default() -> Self {
        Self::Title(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Write {
    /// Of its next operation.
    pub at: Position,
    pub cache: CacheId,
    /// What is still to be committed.
    pub change: Change,
    /// Blank until the commit.
    pub committed: Commit,
    pub id: u32,
}

impl World {
    pub(super) fn write_index(&self, id: u32) -> Option<usize> {
        self.writes.binary_search_by_key(&id, |write| write.id).ok()
    }

    pub(super) fn begin_write(&mut self, change: Change, cache: CacheId) -> Step {
        self.issued.writes += 1;
        let id = self.issued.writes;
        self.writes.push(Write { at: 0, cache, change, committed: Commit::BLANK, id });
        Step { cache, ..Step::new(Who::Write(id), StepName::Begin, Outcome::Write) }
    }

    pub(super) fn step_write(&mut self, rules: &Rules, at: usize) -> Step {
        let mut write = self.writes[at];
        let operation = rules.write_op(&write);
        let mut step = Step::new(Who::Write(write.id), operation.name(), Outcome::Done);
        (step.position, step.cache) = (Some(write.at), write.cache);
        match operation {
            WriteOp::Commit if !self.source_up => {
                self.writes.remove(at);
                return Step { outcome: Outcome::SourceDown, ..step };
            }
            WriteOp::Commit => {
                write.committed = self.commit(&rules.policy, std::mem::take(&mut write.change))
            }
            WriteOp::Invalidate(_) | WriteOp::Update if !self.cache_up => step.outcome = Outcome::Failed,
            WriteOp::Invalidate(place) => {
                step.outcome = Outcome::Cleared;
                step.removed = self.invalidate(rules.cache_at(place, write.cache), write.committed.version);
            }
            WriteOp::Update => (step.outcome, step.removed) = self.write_through(rules, &write),
        }
        step.version = (write.committed != Commit::BLANK).then_some(write.committed.version);
        write.at += 1;
        if usize::from(write.at) < rules.policy.write.operations().len() {
            self.writes[at] = write;
        } else {
            self.floor = self.floor.max(write.committed.number);
            self.writes.remove(at);
        }
        step
    }

    fn commit(&mut self, policy: &Policy, change: Change) -> Commit {
        self.source.number += 1;
        self.source.version = match policy.versions {
            Versions::Counter => self.source.number,
            Versions::Timestamp => self.clock,
        };
        match change {
            Change::Title(title) => self.source.title = title,
            Change::Visibility { private } if private != self.source.private => {
                self.source.private = private;
                self.visibility_since = self.source.number;
            }
            Change::Visibility { .. } => {}
        }
        if policy.events != Events::None {
            for cache in policy.caches.firsts() {
                self.queue_event(cache, self.source.version);
            }
        }
        self.source
    }

    fn write_through(&mut self, rules: &Rules, write: &Write) -> (Outcome, u32) {
        let Write { cache, committed, .. } = *write;
        let guarded = rules.policy.fill == Fill::KnownVersion;
        if guarded && committed.version < self.known[cache as usize] {
            return (Outcome::Rejected, 0);
        }
        let removed = self.invalidate(cache, committed.version);
        if committed.private {
            return (Outcome::Cleared, removed);
        }
        self.store(rules.slot(cache, 0), Projection::of(committed, 0));
        (Outcome::Accepted, removed)
    }
}
