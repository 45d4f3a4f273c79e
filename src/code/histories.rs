//! What a program does next depends only on what it has been told. So it runs once for each history, and this remembers the result.

use super::interpreter::{Instance, limit_reached};
use super::protocol::{Input, Operation, Outcome, Output, Reply, Thrown};
use super::trial::Request;
use crate::wire::{Problem, clip};
use indexmap::IndexSet;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// Copies that are kept running, so that a history which grows by one step need not be replayed.
const MOST_LIVE_COPIES: usize = 8;

/// Gives each distinct value a number, so that states can be short lists of numbers.
pub struct Numbered<T>(IndexSet<T>);

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self(IndexSet::new())
    }
}

impl<T: Hash + Eq> Numbered<T> {
    pub fn number(&mut self, value: T) -> u32 {
        self.0.insert_full(value).0 as u32
    }
}

impl<T> std::ops::Index<u32> for Numbered<T> {
    type Output = T;

    fn index(&self, number: u32) -> &T {
        &self.0[number as usize]
    }
}

/// The values that the program and its reference share.
#[derive(Default)]
pub struct Values {
    pub requests: Numbered<Request>,
    pub operations: Numbered<Operation>,
    pub replies: Numbered<Reply>,
    pub outcomes: Numbered<Outcome>,
    /// A rough count of the memory that has been kept, since a program can make values of any size.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Told {
    /// A new copy starts, with this seed for its random values.
    Start(u32),
    Begin(u32),
    Reply {
        call: u32,
        reply: u32,
    },
}

#[derive(Clone, Copy)]
pub struct Sent {
    pub id: u32,
    pub operation: u32,
    pub line: u32,
}

/// One history, with what the program did after the last thing that it was told.
pub struct History {
    parent: u32,
    told: Told,
    /// How many requests this copy has begun.
    pub begun: u32,
    pub sent: Vec<Sent>,
    pub cancelled: Vec<u32>,
    /// Each request's place among those begun, and its outcome.
    pub ended: Vec<(u32, u32)>,
    pub unhandled: Option<Thrown>,
    pub logs: Vec<String>,
}

/// The history of a copy that has not been started.
pub const UNSTARTED: u32 = u32::MAX;

#[derive(Default)]
pub struct Program {
    source: String,
    pub histories: Vec<History>,
    known: HashMap<(u32, Told), u32>,
    live: VecDeque<(u32, Instance)>,
    pub read_clock: bool,
    pub set_timer: bool,
}

impl Program {
    pub fn new(source: &str) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    /// The history that follows from telling a copy one more thing.
    pub fn tell(&mut self, parent: u32, told: Told, values: &mut Values) -> Result<u32, Problem> {
        if let Some(known) = self.known.get(&(parent, told)) {
            return Ok(*known);
        }
        let (copy, outputs) = match told {
            Told::Start(seed) => (Instance::new(&self.source, seed)?, Vec::new()),
            _ => {
                let copy = self.copy_at(parent, values)?;
                let outputs = deliver(&copy, told, values)?;
                (copy, outputs)
            }
        };
        let begun = self.histories.get(parent as usize).map_or(0, |history| history.begun)
            + u32::from(matches!(told, Told::Begin(_)));
        let (sent, cancelled, ended, unhandled, logs) = Default::default();
        let mut history = History { parent, told, begun, sent, cancelled, ended, unhandled, logs };
        values.bytes += 4 * size_of::<History>();
        outputs.into_iter().try_for_each(|output| self.note(output, &mut history, values))?;
        let number = self.histories.len() as u32;
        self.histories.push(history);
        self.known.insert((parent, told), number);
        self.live.truncate(MOST_LIVE_COPIES - 1);
        self.live.push_front((number, copy));
        Ok(number)
    }

    fn copy_at(&mut self, number: u32, values: &Values) -> Result<Instance, Problem> {
        if let Some((_, copy)) =
            self.live.iter().position(|live| live.0 == number).and_then(|at| self.live.remove(at))
        {
            return Ok(copy);
        }
        let history = |number: u32| self.histories.get(number as usize);
        let mut told = Vec::from_iter(
            std::iter::successors(history(number), |each| history(each.parent)).map(|each| each.told),
        );
        let Some(Told::Start(seed)) = told.pop() else { unreachable!("every history begins with a start") };
        let copy = Instance::new(&self.source, seed)?;
        told.into_iter().rev().try_for_each(|told| deliver(&copy, told, values).map(drop))?;
        Ok(copy)
    }

    fn note(&mut self, output: Output, history: &mut History, values: &mut Values) -> Result<(), Problem> {
        const MOST_LOGS: usize = 5;
        if let Output::Unhandled(thrown) | Output::End { outcome: Outcome::Threw(thrown), .. } = &output {
            limit_reached(thrown).map_or(Ok(()), Err)?;
        }
        match output {
            Output::Call { id, line, operation } => {
                self.set_timer |= operation == Operation::Wait;
                values.bytes += size_of_json(&operation);
                history.sent.push(Sent { id, line, operation: values.operations.number(operation) });
            }
            Output::Cancel(id) => history.cancelled.push(id),
            Output::End { request, outcome } => {
                values.bytes += size_of_json(&outcome);
                history.ended.push((request, values.outcomes.number(outcome)));
            }
            Output::Unhandled(thrown) => {
                _ = history.unhandled.get_or_insert(Thrown { message: clip(&thrown.message), ..thrown })
            }
            Output::Log(line) => history.logs.extend((history.logs.len() < MOST_LOGS).then_some(line)),
            Output::ReadClock => self.read_clock = true,
            Output::Missing(name) => {
                return Err(Problem::new("code.missing-function").with("name", clip(&name)));
            }
            Output::Unsupported { kind, name, line } => {
                let known = ["script", "positional", "comparison", "option", "argument", "query"]
                    .into_iter()
                    .find(|known| *known == kind);
                return Err(Problem::new(&["code.unsupported.", known.unwrap_or("command")].concat())
                    .with("name", clip(&name))
                    .with("line", line));
            }
        }
        Ok(())
    }
}

fn size_of_json(value: &impl serde::Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

fn deliver(copy: &Instance, told: Told, values: &Values) -> Result<Vec<Output>, Problem> {
    match told {
        Told::Start(_) => Ok(Vec::new()),
        Told::Begin(request) => copy.receive(&Input::Begin {
            call: &values.requests[request].call,
            args: &values.requests[request].args,
        }),
        Told::Reply { call, reply } => copy.receive(&Input::Reply(call, &values.replies[reply])),
    }
}
