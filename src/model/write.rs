//! A write: a commit at the source and some steps at the caches, with no transaction around them.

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
    /// It goes round the application, so the commit is its only step.
    pub is_direct: bool,
    /// The number on the copies of its draft, or 0. It is the lowest that was free, so it needs no id.
    pub draft: u32,
    pub id: u32,
}

impl Write {
    pub fn has_committed(&self) -> bool {
        self.committed.number > 0
    }
}

impl World {
    pub(super) fn write_index(&self, id: u32) -> Option<usize> {
        self.writes.binary_search_by_key(&id, |write| write.id).ok()
    }

    pub(super) fn begin_write(
        &mut self,
        rules: &Rules,
        change: Change,
        cache: CacheId,
        is_direct: bool,
    ) -> Step {
        self.issued.writes += 1;
        let (id, at) = (self.issued.writes, if is_direct { rules.policy.write.commit_position() } else { 0 });
        self.writes.push(Write { at, cache, change, committed: Commit::BLANK, is_direct, draft: 0, id });
        let note = is_direct.then_some(Note::Direct);
        Step { cache, note, ..Step::new(Who::Write(id), StepName::Begin, Outcome::Write) }
    }

    pub(super) fn step_write(&mut self, rules: &Rules, index: usize) -> Step {
        let (mut write, policy) = (self.writes[index], &rules.policy);
        let operation = rules.write_op(&write);
        let mut step = Step::new(Who::Write(write.id), operation.name(), Outcome::Done);
        (step.position, step.cache) = (Some(write.at), write.cache);
        step.outcome = match operation {
            WriteOp::Commit if !self.source_up => {
                self.end_write(rules, index);
                return Step { outcome: Outcome::SourceDown, ..step };
            }
            WriteOp::Commit => self.commit(policy, &mut write),
            WriteOp::Publish if self.publish(policy, write.committed.version) => Outcome::Done,
            WriteOp::Publish => Outcome::Nothing,
            WriteOp::Invalidate(Tier::First) if !policy.has_tiers() => Outcome::Nothing,
            WriteOp::Invalidate(tier) => {
                step.cache = rules.cache_at(tier, write.cache);
                self.clear(rules, &write, &mut step)
            }
            WriteOp::Update => {
                step.cache = rules.cache_at(Tier::Last, write.cache);
                self.update(rules, &mut write, &mut step)
            }
        };
        step.version = step.version.or(write.has_committed().then_some(write.committed.version));
        write.at += 1;
        self.writes[index] = write;
        if write.is_direct || usize::from(write.at) == policy.write.operations().len() {
            self.end_write(rules, index);
        }
        step
    }

    /// Before the commit this is a rollback. After it, it is a crash, and the write has finished.
    pub(super) fn abort(&mut self, rules: &Rules, index: usize) -> Step {
        let write = self.writes[index];
        self.end_write(rules, index);
        let outcome = if write.has_committed() { Outcome::Crashed } else { Outcome::RolledBack };
        let version = write.has_committed().then_some(write.committed.version);
        Step { cache: write.cache, version, ..Step::new(Who::Write(write.id), StepName::Abort, outcome) }
    }

    fn end_write(&mut self, rules: &Rules, index: usize) {
        let write = self.writes.remove(index);
        self.raise_floor(rules, write.committed.number);
        self.change_drafts(write.draft, |draft| draft.origin = Origin::Invented);
    }

    fn next_version(&self, policy: &Policy) -> u32 {
        match policy.versions {
            Versions::Counter => self.source.number + 1,
            Versions::Timestamp => self.clock,
        }
    }

    fn commit(&mut self, policy: &Policy, write: &mut Write) -> Outcome {
        self.source.version = self.next_version(policy);
        self.source.number += 1;
        match std::mem::take(&mut write.change) {
            Change::Title(title) => self.source.title = title,
            Change::Visibility { private } if private != self.source.private => {
                self.source.private = private;
                self.visibility_since = self.source.number;
            }
            Change::Visibility { .. } => {}
        }
        let committed = self.source;
        write.committed = committed;
        self.change_drafts(std::mem::take(&mut write.draft), |draft| {
            *draft = Projection::of(Commit { version: draft.commit.version, ..committed }, draft.built_for);
        });
        if !policy.write.publishes() {
            self.publish(policy, committed.version);
        }
        Outcome::Done
    }

    fn free_draft_number(&self) -> u32 {
        // The numbers in use cannot fill a range that is longer than the list of writes.
        let mut is_taken = vec![false; self.writes.len() + 2];
        for write in &self.writes {
            is_taken.get_mut(write.draft as usize).into_iter().for_each(|taken| *taken = true);
        }
        (1..).find(|number| !is_taken[*number as usize]).unwrap_or_default()
    }

    fn change_drafts(&mut self, number: u32, change: impl Fn(&mut Projection)) {
        if number > 0 {
            let carried =
                self.reads.iter_mut().flat_map(|read| read.fallback.iter_mut().chain([&mut read.record]));
            let copies = self.entries.iter_mut().map(|entry| &mut entry.record).chain(carried);
            copies.filter(|copy| copy.origin == Origin::Draft(number)).for_each(change);
        }
    }

    fn clear(&mut self, rules: &Rules, write: &Write, step: &mut Step) -> Outcome {
        if !self.cache_up {
            return Outcome::Failed;
        }
        step.removed = self.invalidate(rules, step.cache, write.committed.version, rules.policy.reach);
        Outcome::Cleared
    }

    /// Write-through. Before the commit it stores a draft, which the source may never hold.
    fn update(&mut self, rules: &Rules, write: &mut Write, step: &mut Step) -> Outcome {
        let is_guarded = rules.policy.fill == Fill::KnownVersion && write.has_committed();
        if self.cache_up && is_guarded && write.committed.version < self.known[step.cache as usize] {
            return Outcome::Rejected;
        }
        let cleared = self.clear(rules, write, step);
        let (outcome, record) = match write.change {
            _ if cleared == Outcome::Failed || write.committed.private => return cleared,
            _ if write.has_committed() => (Outcome::Accepted, Projection::of(write.committed, 0)),
            Change::Title(title) if !self.source.private => {
                write.draft = if write.draft > 0 { write.draft } else { self.free_draft_number() };
                let commit = Commit { version: self.next_version(&rules.policy), title, ..Commit::BLANK };
                (Outcome::Drafted, Projection { commit, built_for: 0, origin: Origin::Draft(write.draft) })
            }
            Change::Title(_) | Change::Visibility { .. } => return Outcome::NotDrafted,
        };
        step.version = Some(record.commit.version);
        self.store(&rules.policy, Entry { slot: rules.slot(step.cache, 0), record, aged_from: self.clock });
        outcome
    }
}
