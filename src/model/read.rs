//! A read: probe, lookup, load, fill, reload. Anything can happen between two of its steps.

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Read {
    /// Of its next operation.
    pub at: Position,
    pub context: ContextId,
    pub cache: CacheId,
    /// The oldest commit that would be a fresh answer.
    pub floor: u32,
    pub began_quiet: bool,
    /// The version that the probe reported, until the lookup has used it.
    pub probed: u32,
    pub holds_lease: bool,
    /// What the load brought back, while it waits to be filled.
    pub candidate: Commit,
    pub id: u32,
}

enum Then {
    Next,
    SkipTo(ReadOp),
    Return(Status, Projection),
    Deny,
    Fail,
}

impl Read {
    fn returns(&self, status: Status, commit: Commit) -> Then {
        let record = Projection::of(commit, self.context);
        Then::Return(if record.invented { Status::Default } else { status }, record)
    }
}

impl World {
    pub(super) fn read_index(&self, id: u32) -> Option<usize> {
        self.reads.binary_search_by_key(&id, |read| read.id).ok()
    }

    pub(super) fn begin_read(&mut self, rules: &Rules, context: ContextId, cache: CacheId) -> Step {
        self.issued.reads += 1;
        let id = self.issued.reads;
        self.reads.push(Read {
            context,
            cache,
            floor: self.floor,
            began_quiet: self.is_quiet(&rules.policy),
            id,
            ..Read::default()
        });
        Step { cache, context, ..Step::new(Who::Read(id), StepName::Begin, Outcome::Read) }
    }

    pub(super) fn step_read(&mut self, rules: &Rules, at: usize) -> Step {
        let mut read = self.reads[at];
        let (operation, slot) = (rules.read_op(&read), rules.slot(read.cache, read.context));
        let mut step = Step::new(Who::Read(read.id), operation.name(), Outcome::Done);
        (step.position, step.cache, step.context) = (Some(read.at), read.cache, read.context);
        let then;
        (step.outcome, step.version, then) = match operation {
            ReadOp::Probe => self.probe(rules, &mut read),
            ReadOp::Lookup(_) => self.lookup(rules, &mut read, slot),
            ReadOp::Load => self.load(rules, &mut read, false),
            ReadOp::Fill(_) => self.fill(rules, &mut read, slot),
            ReadOp::Reload => self.load(rules, &mut read, true),
        };
        match then {
            Then::Next => {
                self.reads[at] = Read { at: read.at + 1, ..read };
                return step;
            }
            Then::SkipTo(operation) => {
                self.reads[at] = Read { at: rules.position_of(operation), ..read };
                return step;
            }
            Then::Return(status, record) => {
                let is_entry = matches!(step.outcome, Outcome::Hit | Outcome::Accepted);
                let lent = is_entry && rules.policy.copies == Copies::Shared;
                self.held = if lent { Held::Entry(slot) } else { Held::Copy };
                (step.status, step.returned) = (Some(status), Some(record));
                step.broken = self.judge_answer(rules, &read, &record);
            }
            Then::Deny => {
                self.held = Held::NoRecord;
                if self.cache_up {
                    step.removed = self.remove_where(|entry| entry.slot == slot);
                }
                step.status = Some(Status::NotVisible);
                step.broken = self.judge_denial(&read);
            }
            Then::Fail => {
                self.held = Held::NoRecord;
                step.status = Some(Status::Error);
            }
        }
        self.reads.remove(at);
        step
    }

    /// Asks the primary for version and visibility, which is less than a load.
    fn probe(&self, rules: &Rules, read: &mut Read) -> (Outcome, Option<u32>, Then) {
        if !self.source_up {
            return (Outcome::SourceDown, None, Then::Fail);
        }
        let version = Some(self.source.version);
        let checks_access = rules.policy.access == Access::BeforeLookup;
        if checks_access && self.source.private && rules.is_public(read.context) {
            return (Outcome::Denied, version, Then::Deny);
        }
        if rules.policy.hit == Hit::CompareVersion {
            read.probed = self.source.version;
        }
        (Outcome::Answered, version, Then::Next)
    }

    fn lookup(&mut self, rules: &Rules, read: &mut Read, slot: Slot) -> (Outcome, Option<u32>, Then) {
        let probed = std::mem::take(&mut read.probed);
        if !self.cache_up {
            let then = match rules.policy.on_cache_error {
                OnCacheError::ReadSource => Then::SkipTo(ReadOp::Load),
                OnCacheError::Fail => Then::Fail,
                OnCacheError::DefaultRecord => read.returns(Status::Default, Commit::BLANK),
            };
            return (Outcome::Error, None, then);
        }

        let found = self.entry(slot).map(|entry| entry.record);
        let version = found.map(|record| record.commit.version);
        let outcome = match found {
            None => Outcome::Miss,
            Some(record) if record.commit.version < probed => Outcome::Stale,
            Some(record) => {
                let status = match rules.policy.hit {
                    Hit::Trust => Status::Hit,
                    Hit::CompareVersion => Status::HitCurrent,
                };
                return (Outcome::Hit, version, Then::Return(status, record));
            }
        };
        if rules.policy.fill == Fill::Lease {
            for other in &mut self.reads {
                other.holds_lease &= rules.slot(other.cache, other.context) != slot;
            }
            read.holds_lease = true;
        }
        (outcome, version, Then::Next)
    }

    /// Also the reload, which always reads the primary and never fills.
    fn load(&self, rules: &Rules, read: &mut Read, reloading: bool) -> (Outcome, Option<u32>, Then) {
        let (outcome, commit) = if self.source_up {
            let from_replica = !reloading && rules.policy.load_from == LoadFrom::Replica;
            (Outcome::Answered, if from_replica { self.replica } else { self.source })
        } else if rules.policy.on_source_error == OnSourceError::DefaultRecord {
            (Outcome::Defaulted, Commit::BLANK)
        } else {
            return (Outcome::SourceDown, None, Then::Fail);
        };

        let version = Some(commit.version);
        if commit.private && rules.is_public(read.context) {
            (Outcome::Denied, version, Then::Deny)
        } else if reloading {
            (outcome, version, read.returns(Status::Loaded, commit))
        } else {
            read.candidate = commit;
            (outcome, version, Then::Next)
        }
    }

    /// The candidate was true when it was loaded. Only a guard asks whether it still is.
    fn fill(&mut self, rules: &Rules, read: &mut Read, slot: Slot) -> (Outcome, Option<u32>, Then) {
        let candidate = std::mem::take(&mut read.candidate);
        let version = Some(candidate.version);
        if !self.cache_up {
            return (Outcome::Failed, version, read.returns(Status::Loaded, candidate));
        }
        let admitted = match rules.policy.fill {
            Fill::Unguarded => true,
            Fill::KnownVersion => candidate.version >= self.known[read.cache as usize],
            Fill::Lease => read.holds_lease,
        };
        if !admitted {
            return (Outcome::Rejected, version, Then::SkipTo(ReadOp::Reload));
        }
        self.store(slot, Projection::of(candidate, read.context));
        (Outcome::Accepted, version, read.returns(Status::Rebuilt, candidate))
    }
}
