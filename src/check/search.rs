//! A breadth-first search that can pause between any two moves.

use super::packing::Layout;
use super::seen::{Offset, START, Seen};
use super::{Space, State, Verdicts};
use crate::model::{Move, Named, Outcome, Promise, Promises, Status, Step, World};
use crate::run::{Action, Run, Samples};

/// Where a search gives up.
#[derive(Clone, Copy)]
pub struct Cap {
    pub states: usize,
    pub bytes: usize,
    /// Each move that is tried costs one, and one for each request, event and entry that it carries along.
    pub work: u64,
}

impl Cap {
    pub const COMMAND: Self = Self { states: 10_000_000, bytes: 2_000 << 20, work: 2_000_000_000 };
    /// Leaves room, within 256 MB, for the allocator's waste, a search beside it and the rest of the page.
    pub const PAGE: Self = Self { states: usize::MAX, bytes: 160 << 20, work: 500_000_000 };
    /// For searches that nobody asked for, which run beside those that somebody did.
    pub const BACKGROUND: Self = Self { states: 250_000, bytes: 16 << 20, work: 20_000_000 };
    /// For searches that the page waits for.
    pub const QUICK: Self = Self { states: 50_000, bytes: 8 << 20, work: 50_000_000 };
}

pub struct Search {
    run: Run,
    space: Space,
    layout: Layout,
    seen: Seen,
    cap: Cap,
    /// The state being left, and how many of its moves have been tried. None once there are no more.
    here: Option<(Offset, usize)>,
    stopped: bool,
    work_done: u64,
    can_hit: bool,
    broken: Promises,
    /// By [`Promise`]: the first state found from which one move breaks it.
    brinks: [Option<Offset>; Promise::ALL.len()],
}

impl Search {
    pub fn new(run: &Run, cap: Cap) -> Self {
        Self::over(Space::after(run), run, cap)
    }

    pub fn over(space: Space, run: &Run, cap: Cap) -> Self {
        let layout = Layout::of(&space);
        let (mut start, mut words) = (space.start.clone(), Vec::new());
        space.merge(&mut start);
        layout.pack(&mut start, &mut words);
        Self {
            run: run.clone(),
            space,
            layout,
            seen: Seen::new(&words),

            cap,
            here: Some((START, 0)),
            stopped: false,
            work_done: 0,
            can_hit: false,
            broken: Promises::default(),
            brinks: Default::default(),
        }
    }

    pub fn states(&self) -> usize {
        self.seen.count
    }

    /// Goes on for about this much [work](Cap::work), and returns whether the search has ended.
    pub fn advance(&mut self, mut work: usize) -> bool {
        let (mut state, mut next) = (State::default(), State::default());
        let (mut moves, mut words) = (Vec::new(), Vec::new());
        while let Some((offset, tried)) = self.here.filter(|_| !self.stopped) {
            let length = self.layout.unpack(self.seen.get(offset).1, &mut state);
            self.space.distinct_moves(&state, &mut moves);
            let World { entries, reads, writes, events, .. } = &state.world;
            let size = 1 + entries.len() + reads.len() + writes.len() + events.len();
            for (index, &chosen) in moves.iter().enumerate().skip(tried) {
                if work == 0 {
                    self.here = Some((offset, index));
                    return false;
                }
                work = work.saturating_sub(size);
                self.work_done += size as u64;
                if self.work_done > self.cap.work {
                    self.stopped = true;
                    return true;
                }
                next.copy_from(&state);
                let Some(step) = self.space.take(&mut next, chosen) else { continue };
                self.note(&step, offset);
                self.space.merge(&mut next);
                self.layout.pack(&mut next, &mut words);
                if !self.seen.add(&words, offset, self.cap) {
                    self.stopped = true;
                    return true;
                }
            }
            self.here = self.seen.after(offset, length).map(|offset| (offset, 0));
        }
        true
    }

    #[inline]
    fn note(&mut self, step: &Step, offset: Offset) {
        self.can_hit |= step.outcome == Outcome::Hit || step.status == Some(Status::HitExpired);
        let first_broken = step.broken.without(self.broken);
        if !first_broken.is_empty() {
            first_broken.iter().for_each(|promise| self.brinks[promise.index()] = Some(offset));
            self.broken = self.broken.union(first_broken);
        }
    }

    pub fn finish(mut self, samples: Samples) -> Verdicts {
        while !self.advance(usize::MAX) {}
        self.verdicts(samples)
    }

    /// What is known so far.
    pub fn verdicts(&self, samples: Samples) -> Verdicts {
        let trace = |index: usize| Some(self.trace(Promise::ALL[index], self.brinks[index]?, samples));
        Verdicts {
            judged: self.run.scenario.goals.promises(),
            complete: self.here.is_none(),
            states: self.seen.count,
            can_hit: self.can_hit,
            traces: std::array::from_fn(trace),
        }
    }

    /// Merged states have lost their ids, so the path is walked again in the real world.
    fn trace(&self, promise: Promise, brink: Offset, samples: Samples) -> Vec<Action> {
        let path = self.seen.path_to(brink);
        let (mut state, mut run) = (self.space.start.clone(), self.run.clone());
        let mut words = Vec::new();
        for goal in path.iter().skip(1).map(Some).chain([None]) {
            let chosen = self.first_move(&state, |step, mut next| match goal {
                None => step.broken.has(promise),
                Some(offset) => {
                    self.space.merge(&mut next);
                    self.layout.pack(&mut next, &mut words);
                    self.seen.get(*offset).1.starts_with(&words)
                }
            });
            self.space.take(&mut state, chosen);
            run.append(self.space.action(chosen, &run, samples));
        }
        run.scenario.actions.split_off(self.run.scenario.actions.len())
    }

    fn first_move(&self, state: &State, mut fits: impl FnMut(Step, State) -> bool) -> Move {
        let mut moves = Vec::new();
        self.space.distinct_moves_by_id(state, &mut moves);
        let found = moves.into_iter().find(|chosen| {
            let mut next = state.clone();
            self.space.take(&mut next, *chosen).is_some_and(|step| fits(step, next))
        });
        found.expect("merged states have the same futures")
    }
}
