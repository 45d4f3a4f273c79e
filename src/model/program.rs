//! A request is a program. The policy compiles to the reader's and the writer's list of operations,
//! and a request in flight is a position in its list, with what it holds.

use super::*;

/// An index into a request's list.
pub type Position = u8;

/// Which cache an operation acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The one that the request's node reads first.
    First,
    /// The one next to the source.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOp {
    Probe,
    Lookup(Place),
    Load,
    Fill(Place),
    Reload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteOp {
    Commit,
    Invalidate(Place),
    Update,
}

impl ReadOp {
    pub fn name(self) -> StepName {
        match self {
            Self::Probe => StepName::Probe,
            Self::Lookup(_) => StepName::Lookup,
            Self::Load => StepName::Load,
            Self::Fill(_) => StepName::Fill,
            Self::Reload => StepName::Reload,
        }
    }
}

impl WriteOp {
    pub fn name(self) -> StepName {
        match self {
            Self::Commit => StepName::Commit,
            Self::Invalidate(_) => StepName::Invalidate,
            Self::Update => StepName::Update,
        }
    }
}

impl Policy {
    /// A read goes down this list, and may skip ahead or end early.
    pub fn reader(&self) -> Vec<ReadOp> {
        let operations = [
            (ReadOp::Probe, self.probes()),
            (ReadOp::Lookup(Place::First), true),
            (ReadOp::Load, true),
            (ReadOp::Fill(Place::First), true),
            (ReadOp::Reload, self.fill != Fill::Unguarded),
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

impl Writer {
    pub const MOST_STEPS: usize = 2;
    /// The lists that have names. The first is the default.
    pub const NAMES: [&str; 4] =
        ["commit-then-invalidate", "invalidate-then-commit", "commit-then-update", "commit-only"];
    const NAMED: [&[WriteOp]; 4] = {
        use WriteOp::{Commit, Invalidate, Update};
        [&[Commit, Invalidate(Place::Last)], &[Invalidate(Place::Last), Commit], &[Commit, Update], &[Commit]]
    };

    fn of(list: &[WriteOp]) -> Self {
        let operations = std::array::from_fn(|at| list.get(at).copied().unwrap_or(WriteOp::Commit));
        Self { operations, length: list.len() }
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
