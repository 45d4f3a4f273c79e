//! The rules of a trial: which moves are possible, and what each one does.

use super::histories::{Numbered, Program, Told, UNSTARTED, Values};
use super::protocol::{Operation, Outcome};
use super::state::{Call, Progress, State, Status};
use super::store::{Keys, Tables};
use super::trial::{Fault, Kind};
use crate::model::Named;
use crate::wire::Problem;
use std::collections::HashMap;
use std::ops::Range;

pub const CACHE_ERROR: &str = "The connection to Redis was lost";
pub const DB_ERROR: &str = "The connection to the database was lost";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// A request begins, by its place in the group.
    Begin(usize),
    /// These three name a call by its place among those in flight.
    Effect(usize),
    Fail(usize),
    /// A reply arrives, or a wait ends.
    Reply(usize),
    /// A key is removed, by its place among the keys.
    Evict(usize),
}

/// A request, with where it runs.
#[derive(Clone, Copy)]
pub struct Placed {
    pub request: u32,
    pub kind: Kind,
    pub server: u8,
    pub seed: u32,
}

/// A trial in the form that the moves need. Groups of requests run one after another.
#[derive(Clone)]
pub struct Plan {
    /// It is an index into the world's programs.
    pub program: usize,
    pub tables: u32,
    pub requests: Vec<Placed>,
    pub groups: Vec<Range<usize>>,
    /// The group in which faults can happen. Those after it are the trial's `after`.
    pub together: usize,
    pub faults: [u8; 3],
    /// Servers with lower numbers are named, and keep their variables from group to group.
    pub named_servers: u8,
    pub tries_one_load: bool,
}

impl Plan {
    pub fn group(&self, state: &State) -> Range<usize> {
        self.groups.get(state.group as usize).cloned().unwrap_or_default()
    }
}

/// What a move did, beyond changing the state.
#[derive(Default)]
pub struct Effects {
    /// The program's history, if the program ran.
    pub history: Option<u32>,
    /// Each request that ended: its index in the plan, how it stood just before, and its outcome.
    pub ended: Vec<(usize, Progress, u32)>,
    pub has_repeated_query: bool,
}

/// Everything that states refer to by number.
pub struct World {
    pub programs: Vec<Program>,
    pub values: Values,
    pub tables: Numbered<Tables>,
    pub keys: Numbered<Keys>,
    /// Lists of numbers: the pasts of the tables, and sets of queries.
    pub lists: Numbered<Vec<u32>>,
    /// The store after an operation, and the reply.
    results: HashMap<(u32, u32), (u32, u32)>,
}

impl World {
    pub fn new(sources: &[&str]) -> Self {
        let (values, tables, keys, lists, results) = Default::default();
        Self {
            programs: sources.iter().map(|source| Program::new(source)).collect(),
            values,
            tables,
            keys,
            lists,
            results,
        }
    }

    pub fn tables_now(&self, state: &State) -> u32 {
        self.lists[state.past].last().copied().unwrap_or_default()
    }

    pub fn start(&mut self, plan: &Plan) -> State {
        let mut state = State {
            past: self.lists.number(vec![plan.tables]),
            keys: self.keys.number(Keys::default()),
            ..State::default()
        };
        self.enter_group(plan, &mut state);
        state
    }

    fn enter_group(&mut self, plan: &Plan, state: &mut State) {
        while plan.groups.get(state.group as usize).is_some_and(Range::is_empty) {
            state.group += 1;
        }
        let (size, is_together) = (plan.group(state).len(), state.group as usize == plan.together);
        state.servers.truncate(plan.named_servers.into());
        state.servers.resize(usize::from(plan.named_servers) + size, UNSTARTED);
        state.requests = vec![Progress::default(); size];
        state.faults_left = if is_together { plan.faults } else { [0; 3] };
        state.queries = (is_together && plan.tries_one_load).then(|| self.lists.number(Vec::new()));
    }

    /// Replies come first, so that among equally short orderings the search finds one in which they are prompt.
    pub fn moves(&self, state: &State) -> Vec<Move> {
        let (mut moves, mut later) = (Vec::new(), Vec::new());
        let operation = |call: &Call| &self.values.operations[call.operation];
        for (index, call) in state.calls.iter().enumerate() {
            // One server's Redis calls share a connection, so they take effect and come back in order.
            let is_redis = |call: &Call| matches!(operation(call), Operation::Redis(_));
            let mut ahead = state.calls[..index]
                .iter()
                .filter(|other| other.server == call.server && is_redis(other) && is_redis(call));
            match (operation(call), call.reply) {
                (Operation::Wait, _) => later.push(Move::Reply(index)),
                (_, Some(_)) => moves.extend(ahead.next().is_none().then_some(Move::Reply(index))),
                _ if ahead.any(|other| other.reply.is_none()) => {}
                _ => {
                    let fault = if is_redis(call) { Fault::CacheError } else { Fault::DbError };
                    later.push(Move::Effect(index));
                    later.extend((state.faults_left[fault.index()] > 0).then_some(Move::Fail(index)));
                }
            }
        }
        moves.append(&mut later);
        moves.extend(
            (0..state.requests.len())
                .filter(|at| state.requests[*at].status == Status::Waiting)
                .map(Move::Begin),
        );
        if state.faults_left[Fault::Eviction.index()] > 0 {
            moves.extend((0..self.keys[state.keys].0.len()).map(Move::Evict));
        }
        moves
    }

    pub fn apply(&mut self, plan: &Plan, state: &mut State, chosen: Move) -> Result<Effects, Problem> {
        let mut effects = Effects::default();
        match chosen {
            Move::Begin(owner) => {
                let placed = plan.requests[plan.group(state).start + owner];
                let (program, history) =
                    (&mut self.programs[plan.program], &mut state.servers[usize::from(placed.server)]);
                if *history == UNSTARTED {
                    *history = program.tell(UNSTARTED, Told::Start(placed.seed), &mut self.values)?;
                }
                let (ordinal, floor) = (
                    program.histories[*history as usize].begun as u8,
                    if placed.kind == Kind::Read { state.floor } else { 0 },
                );
                state.requests[owner] =
                    Progress { status: Status::Running, ordinal, floor, ..Progress::default() };
                effects = self.run_program(plan, state, placed.server, owner, Told::Begin(placed.request))?;
            }
            Move::Effect(index) => effects.has_repeated_query = self.take_effect(plan, state, index),
            Move::Fail(index) => {
                let is_redis =
                    matches!(self.values.operations[state.calls[index].operation], Operation::Redis(_));
                let (fault, message) =
                    if is_redis { (Fault::CacheError, CACHE_ERROR) } else { (Fault::DbError, DB_ERROR) };
                state.calls[index].reply = Some(self.values.replies.number(Err(message.into())));
                state.faults_left[fault.index()] -= 1;
                state.queries = None;
            }
            Move::Reply(index) => {
                let call = state.calls.remove(index);
                let reply =
                    call.reply.unwrap_or_else(|| self.values.replies.number(Ok(serde_json::Value::Null)));
                if self.values.replies[reply].as_ref().is_err_and(|message| message == DB_ERROR) {
                    state
                        .requests
                        .iter_mut()
                        .filter(|each| each.status == Status::Running)
                        .for_each(|each| each.saw_db_error = true);
                }
                effects = self.run_program(
                    plan,
                    state,
                    call.server,
                    call.owner.into(),
                    Told::Reply { call: call.id, reply },
                )?;
            }
            Move::Evict(index) => {
                let mut keys = self.keys[state.keys].clone();
                keys.0.retain({
                    let mut places = 0..;
                    move |_, _| places.next() != Some(index)
                });
                state.keys = self.keys.number(keys);
                state.faults_left[Fault::Eviction.index()] -= 1;
                state.queries = None;
            }
        }
        if state.calls.is_empty()
            && state.requests.iter().all(|each| matches!(each.status, Status::Returned | Status::Threw))
        {
            state.group += 1;
            self.enter_group(plan, state);
        }
        Ok(effects)
    }

    /// Returns whether this repeats a query in a way that counts.
    fn take_effect(&mut self, plan: &Plan, state: &mut State, index: usize) -> bool {
        let Call { operation: number, owner, .. } = state.calls[index];
        let operation = &self.values.operations[number];
        let before = if let Operation::Redis(_) = operation { state.keys } else { self.tables_now(state) };
        let (after, reply) = *self.results.entry((before, number)).or_insert_with(|| {
            let (after, reply) = match operation {
                Operation::Redis(command) => {
                    let mut keys = self.keys[before].clone();
                    let reply = keys.run(command);
                    self.values.bytes +=
                        keys.0.iter().map(|(key, entry)| 100 + key.len() + entry.value.len()).sum::<usize>();
                    (self.keys.number(keys), reply)
                }
                Operation::Db { table, query } => {
                    let mut tables = self.tables[before].clone();
                    let reply = tables.run(table, query);
                    self.values.bytes +=
                        tables.0.len() * (500 + reply.to_string().len()) * usize::from(operation.is_change());
                    (self.tables.number(tables), Ok(reply))
                }
                Operation::Wait => unreachable!("a wait only ends"),
            };
            (after, self.values.replies.number(reply))
        });
        state.calls[index].reply = Some(reply);
        if let Operation::Redis(_) = operation {
            state.keys = after;
        } else if after != before {
            let newest = self.lists[state.past].len() as u16;
            state.past = self.lists.number([&self.lists[state.past][..], &[after]].concat());
            let (kind, request) = (
                plan.requests[plan.group(state).start + usize::from(owner)].kind,
                &mut state.requests[usize::from(owner)],
            );
            match (kind, request.status) {
                (Kind::Write, Status::Running) => request.floor = newest,
                (Kind::Write, Status::Returned) => state.floor = newest,
                _ => {}
            }
        }
        let Some(queries) = state.queries.filter(|_| operation.is_load()) else { return false };
        let mut queries = self.lists[queries].clone();
        let is_repeated = queries.binary_search(&number).map_err(|at| queries.insert(at, number)).is_ok();
        state.queries = Some(self.lists.number(queries));
        is_repeated
    }

    fn run_program(
        &mut self,
        plan: &Plan,
        state: &mut State,
        server: u8,
        owner: usize,
        told: Told,
    ) -> Result<Effects, Problem> {
        let program = &mut self.programs[plan.program];
        let number = program.tell(state.servers[usize::from(server)], told, &mut self.values)?;
        let (history, group) = (&program.histories[number as usize], plan.group(state));
        state.servers[usize::from(server)] = number;
        state.calls.extend(history.sent.iter().map(|sent| Call {
            server,
            owner: owner as u8,
            id: sent.id,
            operation: sent.operation,
            reply: None,
        }));
        state.calls.retain(|call| call.server != server || !history.cancelled.contains(&call.id));
        state.calls.sort_by_key(|call| (call.server, call.id));
        state.requests[owner].calls =
            state.requests[owner].calls.saturating_add(history.sent.len().try_into().unwrap_or(u16::MAX));

        let mut effects = Effects { history: Some(number), ..Effects::default() };
        for &(ordinal, outcome) in &history.ended {
            let is_it = |(index, each): &(usize, &mut Progress)| {
                plan.requests[*index].server == server
                    && each.status == Status::Running
                    && u32::from(each.ordinal) == ordinal
            };
            let Some((index, request)) = group.clone().zip(&mut state.requests).find(is_it) else { continue };
            effects.ended.push((index, *request, outcome));
            let has_returned = matches!(self.values.outcomes[outcome], Outcome::Returned(_));
            if has_returned && plan.requests[index].kind == Kind::Write {
                state.floor = state.floor.max(request.floor);
            }
            *request = Progress {
                status: if has_returned { Status::Returned } else { Status::Threw },
                calls: request.calls,
                ..Progress::default()
            };
        }
        // What no later move can look at is forgotten, so that more states are equal.
        if server >= plan.named_servers
            && state.calls.iter().all(|call| call.server != server)
            && state.requests[owner].status != Status::Running
        {
            state.servers[usize::from(server)] = UNSTARTED;
            state.requests[owner].calls = 0;
        }
        Ok(effects)
    }
}
