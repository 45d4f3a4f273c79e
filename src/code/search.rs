//! Tries every ordering of one trial, breadth first, and judges each move.

use super::alone::MOST_CALLS;
use super::protocol::Outcome;
use super::state::{Progress, State, Status};
use super::trial::{Kind, Request, Trial};
use super::world::{Effects, Move, Placed, Plan, World};
use super::{Options, Promise};
use crate::check::seen::{Offset, START, Seen};
use crate::model::Named;
use crate::wire::Problem;
use std::collections::{HashMap, HashSet};

const USUAL_MOST_CALLS: u16 = 12;
/// Copies without a name get seeds that no named server has.
const FIRST_PRIVATE_SEED: u32 = 100;

/// An ordering that breaks a promise.
pub struct Breach {
    pub plan: Plan,
    pub moves: Vec<Move>,
    /// The request at fault, by its index in the plan.
    pub request: Option<usize>,
}

pub struct Search {
    pub plan: Plan,
    /// For each request, the calls that it may make before its ordering is dropped.
    most_calls: Vec<u16>,
    pub seen: Seen,
    /// The next state to leave. It is None once there are no more.
    next: Option<Offset>,
    pub is_stopped: bool,
    pub is_cut: bool,
    /// Whether any ordering ran to the end of the trial.
    pub has_ended: bool,
    dropped: HashSet<Vec<u32>>,
    /// The reference's outcome, by the request's index and the tables.
    right_answers: HashMap<(usize, u32), Option<u32>>,
    /// By [`Promise`].
    pub breaches: [Option<Breach>; Promise::ALL.len()],
}

impl World {
    pub fn place(
        &mut self,
        request: &Request,
        server: u8,
        seed: u32,
        tables: u32,
    ) -> Result<Placed, Problem> {
        let placed =
            Placed { request: self.values.requests.number(request.clone()), kind: Kind::Read, server, seed };
        Ok(Placed { kind: self.kind_of(placed, tables)?, ..placed })
    }

    pub fn plan(&mut self, trial: &Trial) -> Result<Plan, Problem> {
        let mut names: Vec<_> = trial.requests().filter_map(|request| request.server.as_ref()).collect();
        names.sort();
        names.dedup();
        let (tables, together) = (self.tables.number(trial.tables.clone()), trial.before.len());
        let after = together + trial.together.len();
        let singly = |range: std::ops::Range<usize>| range.map(|index| index..index + 1);
        let groups: Vec<_> = singly(0..together)
            .chain(std::iter::once(together..after))
            .chain(singly(after..after + trial.after.len()))
            .collect();
        let mut requests = Vec::new();
        for (index, request) in trial.requests().enumerate() {
            let (server, seed) = match names.iter().position(|name| Some(*name) == request.server.as_ref()) {
                Some(named) => (named, 1 + named as u32),
                None => (
                    names.len() + if (together..after).contains(&index) { index - together } else { 0 },
                    FIRST_PRIVATE_SEED + index as u32,
                ),
            };
            requests.push(self.place(request, server as u8, seed, tables)?);
        }
        let tries_one_load =
            after - together >= 2 && requests[together..after].iter().all(|placed| placed.kind == Kind::Read);
        Ok(Plan {
            program: 0,
            tables,
            requests,
            groups,
            together,
            faults: trial.faults,
            named_servers: names.len() as u8,
            tries_one_load,
        })
    }
}

impl Search {
    pub fn new(world: &mut World, trial: &Trial) -> Result<Self, Problem> {
        let (plan, mut words) = (world.plan(trial)?, Vec::new());
        let start = world.start(&plan);
        start.pack(&mut words);
        let (most_calls, is_stopped, is_cut, dropped, right_answers, breaches) = Default::default();
        let (seen, has_ended) = (Seen::new(&words), start.requests.is_empty());
        let mut search = Self {
            plan,
            most_calls,
            seen,
            next: Some(START),
            is_stopped,
            is_cut,
            has_ended,
            dropped,
            right_answers,
            breaches,
        };
        for index in 0..search.plan.requests.len() {
            search.judge_alone(world, index)?;
        }
        Ok(search)
    }

    fn judge_alone(&mut self, world: &mut World, index: usize) -> Result<(), Problem> {
        let (placed, tables) = (self.plan.requests[index], self.plan.tables);
        let (own, reference) =
            (world.alone(0, placed, tables, 1)?, world.alone(world.reference(), placed, tables, 1)?);
        self.most_calls.push(USUAL_MOST_CALLS.max(2 * own.calls.min(MOST_CALLS)));
        let mut note = |promise: Promise, plan: &Plan, moves: &[Move]| {
            self.breaches[promise.index()].get_or_insert_with(|| Breach {
                plan: plan.clone(),
                moves: moves.into(),
                request: Some(plan.requests.len() - 1),
            });
        };
        if !own.has_finished {
            note(Promise::Finishes, &own.plan, &own.moves);
        }
        if let Some((outcome, tables, moves)) = own.end
            && matches!(world.values.outcomes[outcome], Outcome::Returned(_))
            && tables != reference.tables_left
        {
            note(Promise::Saves, &own.plan, &own.moves[..moves]);
        }
        if placed.kind == Kind::Read && own.has_finished && reference.queries > 0 {
            let thrice = world.alone(0, placed, tables, 3)?;
            if thrice.queries >= reference.queries {
                note(Promise::Hits, &thrice.plan, &thrice.moves);
            }
        }
        Ok(())
    }

    pub fn is_broken(&self, promise: Promise) -> bool {
        self.breaches[promise.index()].is_some()
    }

    /// Leaves one state by each of its moves, and returns whether the search has ended.
    pub fn advance(&mut self, world: &mut World, options: &Options) -> Result<bool, Problem> {
        let Some(offset) = self.next else { return Ok(true) };
        self.is_stopped |= options.stop_at.iter().any(|promise| self.is_broken(*promise))
            || world.values.bytes > options.cap.bytes / 2;
        if self.is_stopped {
            return Ok(true);
        }
        let ((state, length), mut words) = (State::unpack(self.seen.get(offset).1), Vec::new());
        for chosen in world.moves(&state) {
            let mut next = state.clone();
            let effects = world.apply(&self.plan, &mut next, chosen)?;
            for (promise, request) in self.judge(world, &next, &effects)? {
                self.note(world, promise, request, offset, &[chosen])?;
            }
            self.has_ended |= next.requests.is_empty();
            next.pack(&mut words);
            if self
                .plan
                .group(&next)
                .zip(&next.requests)
                .any(|(index, request)| request.calls > self.most_calls[index])
            {
                self.is_cut = true;
                if !self.is_broken(Promise::Finishes)
                    && self.dropped.insert(words.clone())
                    && let Some(moves) = self.run_on(world, next)?
                {
                    self.note(world, Promise::Finishes, None, offset, &[&[chosen], &moves[..]].concat())?;
                }
            } else if !self.seen.add(&words, offset, options.cap) {
                self.is_stopped = true;
            }
        }
        self.next = self.seen.after(offset, length);
        Ok(self.next.is_none())
    }

    /// The promises that a move broke, each with the request at fault.
    pub fn judge(
        &mut self,
        world: &mut World,
        state: &State,
        effects: &Effects,
    ) -> Result<Vec<(Promise, Option<usize>)>, Problem> {
        let mut broken = Vec::new();
        for &(index, progress, outcome) in &effects.ended {
            broken.extend(
                self.judge_end(world, state, index, progress, outcome)?
                    .into_iter()
                    .map(|promise| (promise, Some(index))),
            );
        }
        let is_stuck = state.calls.is_empty()
            && !state.requests.is_empty()
            && state.requests.iter().all(|each| each.status != Status::Waiting);
        let general = [
            (
                Promise::Answers,
                effects
                    .history
                    .is_some_and(|history| world.programs[0].histories[history as usize].unhandled.is_some()),
            ),
            (Promise::OneLoad, effects.has_repeated_query),
            (Promise::Finishes, is_stuck),
            (
                Promise::Expires,
                state.requests.is_empty() && world.keys[state.keys].0.values().any(|entry| !entry.has_ttl),
            ),
        ];
        broken.extend(general.into_iter().filter(|each| each.1).map(|each| (each.0, None)));
        Ok(broken)
    }

    fn judge_end(
        &mut self,
        world: &mut World,
        state: &State,
        index: usize,
        progress: Progress,
        outcome: u32,
    ) -> Result<Vec<Promise>, Problem> {
        let (past, is_read) = (world.lists[state.past].clone(), self.plan.requests[index].kind == Kind::Read);
        for (age, &tables) in past.iter().enumerate().rev().filter(|_| is_read) {
            let right = self.right_answer(world, index, tables)?;
            if right.is_some_and(|right| {
                world.values.outcomes[outcome].is_same_answer(&world.values.outcomes[right])
            }) {
                let is_after = index >= self.plan.groups[self.plan.together].end;
                let broken = [
                    (Promise::FreshRead, age < progress.floor.into()),
                    (Promise::Settles, is_after && age + 1 < past.len()),
                ];
                return Ok(broken.into_iter().filter(|each| each.1).map(|each| each.0).collect());
            }
        }
        Ok(Vec::from_iter(match world.values.outcomes[outcome] {
            Outcome::Returned(_) => is_read.then_some(Promise::RightAnswer),
            Outcome::Threw(_) => (!progress.saw_db_error).then_some(Promise::Answers),
        }))
    }

    /// It is None if the reference does not end.
    pub fn right_answer(
        &mut self,
        world: &mut World,
        index: usize,
        tables: u32,
    ) -> Result<Option<u32>, Problem> {
        if let Some(known) = self.right_answers.get(&(index, tables)) {
            return Ok(*known);
        }
        let right =
            world.alone(world.reference(), self.plan.requests[index], tables, 1)?.end.map(|end| end.0);
        self.right_answers.insert((index, tables), right);
        Ok(right)
    }

    /// Lets the requests of a dropped ordering take turns, with no more faults. Gives the moves if they do not end.
    fn run_on(&self, world: &mut World, mut state: State) -> Result<Option<Vec<Move>>, Problem> {
        let (group, at_drop, mut made) = (state.group, state.requests.clone(), Vec::new());
        let mut turn = 0;
        while state.group == group {
            let owner = |chosen: &Move| match *chosen {
                Move::Begin(owner) => Some(owner),
                Move::Effect(call) | Move::Reply(call) => Some(state.calls[call].owner.into()),
                Move::Fail(_) | Move::Evict(_) => None,
            };
            let waits =
                |chosen: Move| Some(((owner(&chosen)? + at_drop.len() - turn) % at_drop.len(), chosen));
            let is_endless = state
                .requests
                .iter()
                .zip(&at_drop)
                .any(|(now, then)| now.calls > then.calls.saturating_add(MOST_CALLS));
            let Some((wait, chosen)) = world
                .moves(&state)
                .into_iter()
                .filter_map(waits)
                .min_by_key(|each| each.0)
                .filter(|_| !is_endless)
            else {
                return Ok(Some(made));
            };
            turn = (turn + wait + 1) % at_drop.len();
            world.apply(&self.plan, &mut state, chosen)?;
            made.push(chosen);
        }
        Ok(None)
    }

    /// Keeps the first breach of each promise. States store only their parents, so the moves to `from` are found again.
    fn note(
        &mut self,
        world: &mut World,
        promise: Promise,
        request: Option<usize>,
        from: Offset,
        last: &[Move],
    ) -> Result<(), Problem> {
        if self.is_broken(promise) {
            return Ok(());
        }
        let (mut moves, mut words) = (Vec::new(), Vec::new());
        for pair in self.seen.path_to(from).windows(2) {
            let (state, _) = State::unpack(self.seen.get(pair[0]).1);
            for chosen in world.moves(&state) {
                let mut next = state.clone();
                world.apply(&self.plan, &mut next, chosen)?;
                next.pack(&mut words);
                if self.seen.get(pair[1]).1.starts_with(&words) {
                    moves.push(chosen);
                    break;
                }
            }
        }
        self.breaches[promise.index()] =
            Some(Breach { plan: self.plan.clone(), moves: [&moves, last].concat(), request });
        Ok(())
    }
}
