//! A request is a program. The policy compiles to the reader's and the writer's list of operations,
//! and a request in flight is a position in its list, with what it holds.

use super::*;

/// An index into a request's list.
pub type Position = u8;

/// Which cache an operation acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// The one that the request's node reads first.
    First,
    /// The one next to the source.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOp {
    Probe,
    Lookup(Tier),
    Load,
    LoadVersion,
    Fill(Tier),
    Reload,
    /// The read that opened a flight ends, and hands its result to those that followed.
    Release,
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteOp {
    Commit,
    Invalidate(Tier),
    Update,
    Publish,
}

impl ReadOp {
    /// Whether a read that waits here has loaded data which it is still to store.
    pub fn is_between_load_and_store(self) -> bool {
        match self {
            Self::LoadVersion | Self::Fill(_) => true,
            Self::Probe | Self::Lookup(_) | Self::Load | Self::Reload | Self::Release | Self::Wait => false,
        }
    }

    pub fn name(self) -> StepName {
        match self {
            Self::Probe => StepName::Probe,
            Self::Lookup(Tier::First) => StepName::Lookup,
            Self::Lookup(Tier::Last) => StepName::LookupShared,
            Self::Load => StepName::Load,
            Self::LoadVersion => StepName::LoadVersion,
            Self::Fill(Tier::First) => StepName::Fill,
            Self::Fill(Tier::Last) => StepName::FillShared,
            Self::Reload => StepName::Reload,
            Self::Release => StepName::Release,
            Self::Wait => StepName::Wait,
        }
    }
}

impl WriteOp {
    pub const ALL: [Self; 5] = [
        Self::Commit,
        Self::Invalidate(Tier::Last),
        Self::Invalidate(Tier::First),
        Self::Update,
        Self::Publish,
    ];

    pub fn name(self) -> StepName {
        match self {
            Self::Commit => StepName::Commit,
            Self::Invalidate(Tier::Last) => StepName::Invalidate,
            Self::Invalidate(Tier::First) => StepName::InvalidateLocal,
            Self::Publish => StepName::Publish,
            Self::Update => StepName::Update,
        }
    }
}

impl Policy {
    /// A read goes down this list, and may skip ahead or end early.
    pub fn reader(&self) -> Vec<ReadOp> {
        let operations = [
            (ReadOp::Probe, self.probes()),
            (ReadOp::Lookup(Tier::First), true),
            (ReadOp::Lookup(Tier::Last), self.has_tiers()),
            (ReadOp::Load, true),
            (ReadOp::LoadVersion, self.load_version == LoadVersion::AfterData),
            (ReadOp::Fill(Tier::Last), self.has_tiers()),
            (ReadOp::Fill(Tier::First), true),
            (ReadOp::Reload, self.fill != Fill::Unguarded),
            (ReadOp::Release, self.joins()),
            (ReadOp::Wait, self.joins()),
        ];
        operations.into_iter().filter(|each| each.1).map(|each| each.0).collect()
    }
}

/// The writer's list, which a write takes from start to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Writer {
    operations: [WriteOp; Self::MOST_STEPS],
    length: usize,
}

named! {
    /// Why a list cannot be a writer's.
    WriterFault { NoCommit = "no-commit", SecondCommit = "second-commit", EarlyPublish = "early-publish" }
}

impl Writer {
    pub const MOST_STEPS: usize = 5;
    /// The lists that have names. The first is the default.
    pub const NAMES: [&str; 4] =
        ["commit-then-invalidate", "invalidate-then-commit", "commit-then-update", "commit-only"];
    const NAMED: [&[WriteOp]; 4] = {
        use WriteOp::{Commit, Invalidate, Update};
        [&[Commit, Invalidate(Tier::Last)], &[Invalidate(Tier::Last), Commit], &[Commit, Update], &[Commit]]
    };

    fn of(list: &[WriteOp]) -> Self {
        let operations = std::array::from_fn(|at| list.get(at).copied().unwrap_or(WriteOp::Commit));
        Self { operations, length: list.len() }
    }

    /// The list has at most [`Self::MOST_STEPS`].
    pub fn new(list: &[WriteOp]) -> Result<Self, WriterFault> {
        let commit = list.iter().position(|each| *each == WriteOp::Commit).ok_or(WriterFault::NoCommit)?;
        match () {
            () if list[commit + 1..].contains(&WriteOp::Commit) => Err(WriterFault::SecondCommit),
            () if list[..commit].contains(&WriteOp::Publish) => Err(WriterFault::EarlyPublish),
            () => Ok(Self::of(list)),
        }
    }

    pub fn commit_position(&self) -> Position {
        self.operations.iter().take_while(|each| **each != WriteOp::Commit).count() as Position
    }

    /// Whether an update comes before the commit, and so stores what may never be committed.
    pub fn drafts(&self) -> bool {
        self.operations[..self.commit_position().into()].contains(&WriteOp::Update)
    }

    /// Without a step that does, events come from the commit, as from a database's log.
    pub fn publishes(&self) -> bool {
        self.operations().contains(&WriteOp::Publish)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|at| Self::of(Self::NAMED[at]))
    }

    pub fn name(&self) -> Option<&'static str> {
        Self::NAMED.iter().position(|list| *list == self.operations()).map(|at| Self::NAMES[at])
    }

    pub fn operations(&self) -> &[WriteOp] {
        &self.operations[..self.length]
    }
}

impl Default for Writer {
    fn default() -> Self {
        Self::of(Self::NAMED[0])
    }
}
