//! The states that a search can reach, and the moves between them.

use crate::model::*;
use crate::run::{Action, Cast, Limit, Limits, Run, Samples, Visibility};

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
    /// The clock waits for every fill, so no load is stored in a later tick.
    pub prompt_fills: bool,
}

impl State {
    /// Like `clone`, but into lists that are already allocated.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self) {
        fn refill<T: Copy>(list: &mut Vec<T>, from: &[T]) {
            list.clear();
            // These are too short to be worth a call to copy memory, which is slow in wasm.
            from.iter().for_each(|item| list.push(*item));
        }
        let World {
            clock,
            source,
            replica,
            source_up,
            cache_up,
            known,
            floor,
            window_floor,
            recent_floors,
            visibility_since,
            held,
            issued,
            entries,
            reads,
            writes,
            events,
        } = &other.world;
        let own = &mut self.world;
        (own.clock, own.source, own.replica, own.known) = (*clock, *source, *replica, *known);
        (own.source_up, own.cache_up, own.held, own.issued) = (*source_up, *cache_up, *held, *issued);
        (own.floor, own.window_floor, own.visibility_since) = (*floor, *window_floor, *visibility_since);
        refill(&mut own.recent_floors, recent_floors);
        refill(&mut own.entries, entries);
        refill(&mut own.reads, reads);
        refill(&mut own.writes, writes);
        refill(&mut own.events, events);
        self.left = other.left;
    }
}

impl Space {
    /// Starts where the run ends.
    pub fn after(run: &Run) -> Self {
        let (mut cast, limits) = (run.cast.clone(), &run.scenario.limits);
        let mut contexts: Vec<_> = limits.contexts.iter().map(|context| cast.context_id(context)).collect();
        sort_few(&mut contexts, |id| *id);
        contexts.dedup();

        Self {
            start: State { world: run.end.clone(), left: limits.counts },
            cast,
            contexts,
            prompt_fills: false,
        }
    }

    /// The model's possible moves that the limits allow.
    pub fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        let is_left = |chosen| Limit::of(chosen).is_none_or(|limit| state.left[limit.index()] > 0);
        state.world.moves(&self.cast.rules, &self.contexts, is_left, moves);
        let is_filling = |read: &Read| self.cast.rules.read_op(read).is_between_load_and_store();
        if self.prompt_fills && state.world.reads.iter().any(is_filling) {
            moves.retain(|chosen| *chosen != Move::Tick);
        }
    }

    /// The moves of a merged state, but for those of a twin, which lead where its elder's do.
    pub fn distinct_moves(&self, merged: &State, moves: &mut Vec<Move>) {
        self.moves(merged, moves);
        drop_twins(&merged.world, moves);
    }

    /// The same for a state that still has its ids.
    pub fn distinct_moves_by_id(&self, state: &State, moves: &mut Vec<Move>) {
        let mut sorted = state.clone();
        self.forget(&mut sorted);
        self.moves(state, moves);
        drop_twins(&sorted.world, moves);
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
        let first_refresh = world.reads.iter().take_while(|read| !read.is_refresh).count();
        let (reads, refreshes) = world.reads.split_at_mut(first_refresh);
        world.issued = Issued {
            reads: renumber(reads, |read| &mut read.id),
            refreshes: renumber(refreshes, |read| &mut read.id),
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
        let guarded = if policy.fill == Fill::KnownVersion { policy.caches.names().len() } else { 0 };
        world.known = std::array::from_fn(|cache| if cache < guarded { world.known[cache] } else { 0 });
        if self.cast.rules.goals.max_stale_ticks.is_none() {
            world.window_floor = 0;
        }
        if state.left[Limit::Mutations.index()] == 0 {
            world.held = Held::NoRecord;
        }
        for entry in &mut world.entries {
            entry.record.commit.title = 0;
            if policy.ttl.is_none() {
                entry.aged_from = 0;
            }
        }
        for read in &mut world.reads {
            read.record.commit.title = 0;
            read.fallback.iter_mut().for_each(|record| record.commit.title = 0);
        }
        for write in &mut world.writes {
            write.committed.title = 0;
            if let Change::Title(title) = &mut write.change {
                *title = 0;
            }
        }
        // The id is the last field of each, so it decides the order only between twins.
        sort_few(&mut world.reads, |read| *read);
        // The order picks among equally short traces. This one picks those that earlier releases did.
        let rank = |write: &Write| match self.cast.rules.write_op(write) {
            WriteOp::Commit => 0,
            WriteOp::Invalidate(Tier::Last) => 1,
            WriteOp::Invalidate(Tier::First) => 2,
            WriteOp::Update => 3,
            WriteOp::Publish => 4,
        };
        sort_few(&mut world.writes, |write| (rank(write), *write));
        sort_few(&mut world.events, |event| *event);
    }

    /// The action that makes this move at the end of a run.
    pub fn action(&self, chosen: Move, run: &Run, samples: Samples) -> Action {
        let context = |id| self.cast.context(id).clone();
        let write = |change, node, direct| match change {
            Change::Title(_) => {
                Action::Write { title: samples.next_title(run).into(), node, slow: true, direct }
            }
            Change::Visibility { private } => {
                Action::Visibility { to: Visibility::of(private), node, slow: true, direct }
            }
        };
        match chosen {
            Move::Read(id, node) => Action::Read { context: context(id), node, slow: true },
            Move::Write(change, node) => write(change, node, false),
            Move::DirectWrite(change, node) => write(change, node, true),
            Move::Abort(who) => Action::Abort { who },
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

/// In sorted lists, a twin equals the one before it but for its id.
fn drop_twins(sorted: &World, moves: &mut Vec<Move>) {
    let reads = sorted.reads.windows(2).filter(|pair| Read { id: pair[1].id, ..pair[0] } == pair[1]);
    let writes = sorted.writes.windows(2).filter(|pair| Write { id: pair[1].id, ..pair[0] } == pair[1]);
    let events = sorted.events.windows(2).filter(|pair| Event { id: pair[1].id, ..pair[0] } == pair[1]);
    let mut twins = Vec::new();
    reads.for_each(|pair| twins.push(pair[1].who()));
    writes.for_each(|pair| twins.push(Who::Write(pair[1].id)));
    events.for_each(|pair| twins.push(Who::Event(pair[1].id)));
    if !twins.is_empty() {
        sort_few(&mut twins, |who| *who);
        moves.retain(|chosen| twins.binary_search(&chosen.subject()).is_err());
    }
}

fn renumber<T>(items: &mut [T], id: impl Fn(&mut T) -> &mut u32) -> u32 {
    items.iter_mut().zip(1..).for_each(|(item, number)| *id(item) = number);
    items.len() as u32
}
