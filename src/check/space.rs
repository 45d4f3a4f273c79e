//! The states that a search can reach, and the moves between them.

use crate::model::*;
use crate::run::{Action, Cast, Limit, Limits, Run, Samples, Visibility};
use std::collections::HashSet;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub world: World,
    /// How many moves of each [`Limit`] are left.
    pub left: [u32; Limit::ALL.len()],
}

pub struct Space {
    pub cast: Cast,
    pub start: State,
    contexts: Vec<ContextId>,
}

impl State {
    /// Like `clone`, but into lists that are already allocated.
    pub(super) fn copy_from(&mut self, other: &Self) {
        let World { mut entries, mut reads, mut writes, mut events, .. } = std::mem::take(&mut self.world);
        entries.clone_from(&other.world.entries);
        reads.clone_from(&other.world.reads);
        writes.clone_from(&other.world.writes);
        events.clone_from(&other.world.events);
        *self = Self { world: World { entries, reads, writes, events, ..other.world }, left: other.left };
    }
}

impl Space {
    /// Starts where the run ends.
    pub fn after(run: &Run) -> Self {
        let (mut cast, limits) = (run.cast.clone(), &run.scenario.limits);
        let mut contexts: Vec<_> = limits.contexts.iter().map(|context| cast.context_id(context)).collect();
        contexts.sort_unstable();
        contexts.dedup();

        Self { start: State { world: run.end.clone(), left: limits.counts }, cast, contexts }
    }

    /// The model's possible moves that the limits allow.
    pub fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        let is_left = |chosen| Limit::of(chosen).is_none_or(|limit| state.left[limit.index()] > 0);
        state.world.moves(&self.cast.rules, &self.contexts, is_left, moves);
    }

    /// The moves of a merged state, but for those of a twin, which lead where its elder's do.
    pub fn distinct_moves(&self, merged: &State, moves: &mut Vec<Move>) {
        self.moves(merged, moves);
        moves.retain(|chosen| !is_twin(&merged.world, chosen.subject()));
    }

    /// The same for a state that still has its ids.
    pub fn distinct_moves_by_id(&self, state: &State, moves: &mut Vec<Move>) {
        let mut sorted = state.clone();
        self.forget(&mut sorted);
        let World { reads, writes, events, .. } = &sorted.world;
        let places = (reads.iter().zip(1..).map(|(read, place)| (Who::Read(read.id), Who::Read(place))))
            .chain(writes.iter().zip(1..).map(|(write, place)| (Who::Write(write.id), Who::Write(place))))
            .chain(events.iter().zip(1..).map(|(event, place)| (Who::Event(event.id), Who::Event(place))));
        let twins: HashSet<_> =
            places.filter(|each| is_twin(&sorted.world, each.1)).map(|each| each.0).collect();
        self.moves(state, moves);
        moves.retain(|chosen| !twins.contains(&chosen.subject()));
    }

    /// None if the model refuses the move.
    pub fn take(&self, state: &mut State, chosen: Move) -> Option<Step> {
        let step = state.world.apply(&self.cast.rules, chosen).ok()?;
        Limits::spend(&mut state.left, chosen);
        Some(step)
    }

    /// Makes states equal when they differ only in ids, or in what no later step can look at.
    pub fn merge(&self, state: &mut State) {
        self.forget(state);
        let world = &mut state.world;
        world.issued = Issued {
            reads: renumber(&mut world.reads, |read| &mut read.id),
            writes: renumber(&mut world.writes, |write| &mut write.id),
            events: renumber(&mut world.events, |event| &mut event.id),
        };
    }

    /// Blanks what no later step can look at, and sorts what is in flight by the rest.
    fn forget(&self, state: &mut State) {
        let (world, policy) = (&mut state.world, &self.cast.rules.policy);
        world.source.title = 0;
        world.replica.title = 0;
        if policy.load_from == LoadFrom::Primary {
            world.replica = Commit::BLANK;
        }
        if policy.fill != Fill::KnownVersion {
            world.known = [0; Caches::MOST];
        }
        if state.left[Limit::Mutations.index()] == 0 {
            world.held = Held::NoRecord;
        }
        for entry in &mut world.entries {
            entry.record.commit.title = 0;
            if policy.ttl.is_none() {
                entry.stored_at = 0;
            }
        }
        world.reads.iter_mut().for_each(|read| read.candidate.title = 0);
        for write in &mut world.writes {
            write.committed.title = 0;
            if let Change::Title(title) = &mut write.change {
                *title = 0;
            }
        }
        // The id is the last field of each, so it decides the order only between twins.
        world.reads.sort_unstable();
        // The order picks among equally short traces. By name first, it picks those that earlier releases did.
        world.writes.sort_unstable_by_key(|write| (self.cast.rules.write_op(write).name(), *write));
        world.events.sort_unstable();
    }

    /// The action that makes this move at the end of a run.
    pub fn action(&self, chosen: Move, run: &Run, samples: Samples) -> Action {
        let context = |id| self.cast.context(id).clone();
        match chosen {
            Move::Read(id, node) => Action::Read { context: context(id), node, slow: true },
            Move::Write(Change::Title(_), node) => {
                Action::Write { title: samples.next_title(run).into(), node, slow: true }
            }
            Move::Write(Change::Visibility { private }, node) => {
                Action::Visibility { to: Visibility::of(private), node, slow: true }
            }
            Move::Step(who) => Action::Step { who, until: None },
            Move::Deliver(event) => Action::Deliver { event },
            Move::Drop(event) => Action::Drop { event },
            Move::Duplicate(event) => Action::Duplicate { event },
            Move::Tick => Action::Tick,
            Move::Replicate => Action::Replicate,
            Move::Evict(id, node) => Action::Evict { context: context(id), node },
            Move::Purge(node) => Action::Purge { node },
            Move::Outage(of) => Action::Outage { of },
            Move::Recover(of) => Action::Recover { of },
            Move::Mutate(_) => Action::Mutate { title: samples.edit.into() },
        }
    }
}

/// Whether what stands at this place of a sorted list equals the one before it, but for its id.
fn is_twin(sorted: &World, place: Who) -> bool {
    fn repeats<T: PartialEq>(items: &[T], place: u32, without_id: fn(&T) -> T) -> bool {
        place > 1 && without_id(&items[place as usize - 1]) == without_id(&items[place as usize - 2])
    }
    match place {
        Who::Read(place) => repeats(&sorted.reads, place, |read| Read { id: 0, ..*read }),
        Who::Write(place) => repeats(&sorted.writes, place, |write| Write { id: 0, ..*write }),
        Who::Event(place) => repeats(&sorted.events, place, |event| Event { id: 0, ..*event }),
        Who::Outside => false,
    }
}

fn renumber<T>(items: &mut [T], id: impl Fn(&mut T) -> &mut u32) -> u32 {
    items.iter_mut().zip(1..).for_each(|(item, number)| *id(item) = number);
    items.len() as u32
}
