//! An ordering as a list of steps that people and programs can read.

use super::protocol::{Command, Operation, Outcome, Reply, Thrown};
use super::state::State;
use super::store::Keys;
use super::trial::{Kind, Request};
use super::world::{Move, Plan, World};
use crate::wire::Problem;
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    #[default]
    Begin,
    Effect,
    Error,
    Reply,
    Evict,
}

#[derive(Clone, Debug, Serialize)]
pub struct CallMade {
    /// It counts the calls of one copy of the program, from 1.
    pub id: u32,
    pub line: u32,
    pub operation: Operation,
    /// The index of the step in which the program sent it.
    #[serde(skip)]
    pub sent_at: usize,
}

/// The query behind some data, with the result that it had.
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    operation: Operation,
    pub result: Value,
    /// The index of the step that ran it.
    pub step: usize,
    /// Data of the same age has the same colour.
    pub colour: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub value: String,
    pub has_ttl: bool,
    /// The index of the step that stored it.
    pub step: usize,
    pub load: Option<Load>,
    /// Whether its query would now give another result.
    pub is_stale: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    pub event: Event,
    /// An index into the ordering's requests. An eviction has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<usize>,
    #[serde(flatten)]
    pub call: Option<CallMade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evicted: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logs: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ended: Vec<(usize, Outcome)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unhandled: Option<Thrown>,
    /// The rest is how things stand after the step.
    #[serde(skip)]
    pub cache: BTreeMap<String, Stored>,
    /// What its request has last loaded, from the database or from the cache.
    #[serde(skip)]
    pub holds: Option<Load>,
    /// How many times the tables have changed.
    #[serde(skip)]
    pub changes: usize,
}

impl Step {
    pub fn line(&self) -> u32 {
        self.call.as_ref().map_or(0, |call| call.line)
    }

    pub fn operation(&self) -> Option<&Operation> {
        self.call.as_ref().map(|call| &call.operation)
    }

    pub fn command(&self) -> Option<&Command> {
        if let Operation::Redis(command) = self.operation()? { Some(command) } else { None }
    }
}

pub struct Ordering {
    pub requests: Vec<(Request, Kind)>,
    pub steps: Vec<Step>,
    /// The tables at the end, by their number in the world.
    pub tables: u32,
}

/// Follows each value back to the load that it came from.
#[derive(Default)]
struct Origins {
    cache: BTreeMap<String, Stored>,
    held: HashMap<usize, Load>,
    /// What each reply that is on its way will bring, by server and call.
    coming: HashMap<(u8, u32), Load>,
}

impl World {
    fn result_of(&self, operation: &Operation, tables: u32) -> Value {
        if let Operation::Db { table, query } = operation {
            self.tables[tables].load(table, query)
        } else {
            Value::Null
        }
    }

    fn load(&self, operation: &Operation, state: &State, step: usize) -> Load {
        let (past, result) = (&self.lists[state.past], self.result_of(operation, self.tables_now(state)));
        let unchanged =
            past.iter().rev().take_while(|tables| self.result_of(operation, **tables) == result).count();
        Load {
            operation: operation.clone(),
            result,
            step,
            colour: crate::picture::colour((past.len() + 1 - unchanged) as u32),
        }
    }

    fn follow_keys(&self, origins: &mut Origins, state: &State, step: &Step, index: usize) {
        let Keys(keys) = &self.keys[state.keys];
        origins.cache.retain(|key, _| keys.contains_key(key));
        let has_stored = step.event == Event::Effect
            && step.reply.as_ref().is_some_and(|reply| reply.as_ref().is_ok_and(|value| !value.is_null()));
        if let Some(Command::Set { key, .. } | Command::Incr(key)) = step.command().filter(|_| has_stored) {
            let value = keys[key].value.clone();
            // A save is behind a stored row, but not behind a token that the writer sets afterwards.
            let is_behind = |load: &&Load| load.operation.is_load() || value.starts_with(['{', '[']);
            let load = step.request.and_then(|request| origins.held.get(&request)).filter(is_behind).cloned();
            origins
                .cache
                .insert(key.clone(), Stored { value, has_ttl: false, step: index, load, is_stale: false });
        }
        for (key, stored) in &mut origins.cache {
            stored.has_ttl = keys[key].has_ttl;
            stored.is_stale = stored
                .load
                .as_ref()
                .is_some_and(|load| self.result_of(&load.operation, self.tables_now(state)) != load.result);
        }
    }

    pub fn ordering(&mut self, plan: &Plan, moves: &[Move]) -> Result<Ordering, Problem> {
        let (mut state, mut origins, mut steps) = (self.start(plan), Origins::default(), Vec::new());
        let mut sent: HashMap<(u8, u32), CallMade> = HashMap::new();
        for (index, &chosen) in moves.iter().enumerate() {
            let (first, before) = (plan.group(&state).start, state.clone());
            let effects = self.apply(plan, &mut state, chosen)?;
            let mut step = Step::default();
            match chosen {
                Move::Begin(owner) => step.request = Some(first + owner),
                Move::Evict(at) => {
                    (step.event, step.evicted) =
                        (Event::Evict, self.keys[before.keys].0.keys().nth(at).cloned())
                }
                Move::Effect(at) | Move::Fail(at) | Move::Reply(at) => {
                    let call = if let Move::Reply(_) = chosen { before.calls[at] } else { state.calls[at] };
                    let (request, name) = (first + usize::from(call.owner), (call.server, call.id));
                    (step.request, step.call) = (Some(request), sent.get(&name).cloned());
                    step.reply = call.reply.map(|reply| self.values.replies[reply].clone());
                    step.event = match chosen {
                        Move::Effect(_) => Event::Effect,
                        Move::Fail(_) => Event::Error,
                        _ => Event::Reply,
                    };
                    let brings = match (step.event, &self.values.operations[call.operation]) {
                        (Event::Effect, operation @ Operation::Db { .. }) => {
                            Some(self.load(operation, &state, index))
                        }
                        (Event::Effect, Operation::Redis(command @ (Command::Get(_) | Command::MGet(_)))) => {
                            command.keys().iter().find_map(|key| origins.cache.get(key)?.load.clone())
                        }
                        (Event::Reply, _) => {
                            origins.held.extend(origins.coming.remove(&name).map(|load| (request, load)));
                            None
                        }
                        _ => None,
                    };
                    step.holds.clone_from(&brings);
                    origins.coming.extend(brings.map(|load| (name, load)));
                }
            }
            if let Some((history, request)) = effects.history.zip(step.request) {
                let (history, server) =
                    (&self.programs[plan.program].histories[history as usize], plan.requests[request].server);
                for each in &history.sent {
                    let operation = self.values.operations[each.operation].clone();
                    sent.insert(
                        (server, each.id),
                        CallMade { id: each.id, line: each.line, operation, sent_at: index },
                    );
                }
                (step.logs, step.unhandled) = (history.logs.clone(), history.unhandled.clone());
            }
            step.ended = effects
                .ended
                .iter()
                .map(|(request, _, outcome)| (*request, self.values.outcomes[*outcome].clone()))
                .collect();
            self.follow_keys(&mut origins, &state, &step, index);
            step.holds = step.holds.or_else(|| origins.held.get(&step.request?).cloned());
            (step.cache, step.changes) = (origins.cache.clone(), self.lists[state.past].len() - 1);
            steps.push(step);
        }
        let requests = plan
            .requests
            .iter()
            .map(|placed| (self.values.requests[placed.request].clone(), placed.kind))
            .collect();
        Ok(Ordering { requests, steps, tables: self.tables_now(&state) })
    }
}
