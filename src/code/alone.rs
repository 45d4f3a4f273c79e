//! Runs a request by itself, in one ordering: the oldest call first, from an empty cache.

use super::state::Status;
use super::trial::Kind;
use super::world::{Move, Placed, Plan, World};
use crate::wire::Problem;

/// Work that is still going after this many calls is taken to be endless.
pub const MOST_CALLS: u16 = 100;

pub struct Alone {
    pub plan: Plan,
    pub moves: Vec<Move>,
    /// The last run's outcome, with the tables and the number of moves at that moment.
    pub end: Option<(u32, u32, usize)>,
    pub has_finished: bool,
    pub tables_left: u32,
    pub calls: u16,
    /// How many queries the last run made.
    pub queries: usize,
    pub has_written: bool,
}

impl World {
    /// Runs it `times` times in turn. The runs share a copy of the program only if the request names a server.
    pub fn alone(
        &mut self,
        program: usize,
        placed: Placed,
        tables: u32,
        times: usize,
    ) -> Result<Alone, Problem> {
        const OTHER_SEEDS: u32 = 1_000;
        let named_servers = u8::from(self.values.requests[placed.request].server.is_some());
        let plan = Plan {
            program,
            tables,
            requests: (0..times as u32)
                .map(|run| Placed { server: 0, seed: placed.seed + run * OTHER_SEEDS, ..placed })
                .collect(),
            groups: (0..times).map(|run| run..run + 1).collect(),
            together: usize::MAX,
            faults: [0; 3],
            named_servers,
            tries_one_load: false,
        };
        let mut state = self.start(&plan);
        let (moves, end, has_finished, calls, queries, has_written) = Default::default();
        let mut alone =
            Alone { plan, moves, end, has_finished, tables_left: tables, calls, queries, has_written };
        while let Some(request) = state.requests.first().filter(|request| request.calls <= MOST_CALLS) {
            let chosen = match (request.status, state.calls.first()) {
                (Status::Waiting, _) => {
                    alone.queries = 0;
                    Move::Begin(0)
                }
                (_, None) => break,
                (_, Some(_)) if self.moves(&state).contains(&Move::Reply(0)) => Move::Reply(0),
                (_, Some(oldest)) => {
                    let operation = &self.values.operations[oldest.operation];
                    alone.queries += usize::from(operation.is_load());
                    alone.has_written |= operation.is_change();
                    Move::Effect(0)
                }
            };
            let effects = self.apply(&alone.plan, &mut state, chosen)?;
            alone.moves.push(chosen);
            alone.tables_left = self.tables_now(&state);
            let sent = effects
                .history
                .map_or(0, |history| self.programs[program].histories[history as usize].sent.len());
            alone.calls = alone.calls.saturating_add(sent.try_into().unwrap_or(u16::MAX));
            alone.end = effects
                .ended
                .first()
                .map(|ended| (ended.2, alone.tables_left, alone.moves.len()))
                .or(alone.end);
        }
        alone.has_finished = state.requests.is_empty();
        Ok(alone)
    }

    /// The reference is the last of the programs.
    pub fn reference(&self) -> usize {
        self.programs.len() - 1
    }

    pub fn kind_of(&mut self, placed: Placed, tables: u32) -> Result<Kind, Problem> {
        let has_written = self.alone(self.reference(), placed, tables, 1)?.has_written;
        Ok(self.values.requests[placed.request].kind.unwrap_or(if has_written {
            Kind::Write
        } else {
            Kind::Read
        }))
    }
}
