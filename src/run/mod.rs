//! A scenario played on the model: its text, its ledger, and the world at any row.

mod cast;
mod edit;
mod history;
mod limits;
mod moment;
mod samples;
mod scenario;

pub use cast::Cast;
pub use history::History;
pub use limits::{Limit, Limits};
pub use moment::{Moment, ReadRecord};
pub use samples::Samples;
pub use scenario::*;

use crate::model::{CacheId, Change, ContextId, Move, Promises, Refusal, Step, StepName, Who, World};

/// One step with what the ledger shows beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// The index of the action that took this step.
    pub action: usize,
    pub chosen: Move,
    pub step: Step,
    pub source_version: u32,
    /// Of the entry that the step concerns, afterwards.
    pub cached_version: Option<u32>,
    pub known_version: u32,
    /// Which cache those two are of, in a design with tiers, where the request's node does not say.
    pub tier: Option<&'static str>,
    /// The entry that the latest reader would use, afterwards, so that a column of these follows one key.
    pub watched: Watched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Watched {
    pub context: ContextId,
    pub cache: CacheId,
    pub version: Option<u32>,
    /// Readers can share a key, so this may not be the reader who asked.
    pub built_for: Option<ContextId>,
}

const ROWS_BETWEEN_CHECKPOINTS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub scenario: Scenario,
    pub cast: Cast,
    pub rows: Vec<Row>,
    /// Actions that could not happen, by index. They changed nothing.
    pub skipped: Vec<(usize, Refusal)>,
    pub end: World,
    /// The world after these many rows, for two recent counts. Drawing the latest rows then replays only those.
    checkpoints: [(usize, World); 2],
}

impl Run {
    /// Plays every action that is possible.
    pub fn play(scenario: Scenario) -> Self {
        let cast = Cast::new(&scenario);
        let end = cast.first_world();
        let checkpoints = [(0, end.clone()), (0, end.clone())];
        let mut run = Self { scenario, cast, rows: Vec::new(), skipped: Vec::new(), end, checkpoints };
        (0..run.scenario.actions.len()).for_each(|index| run.attempt(index));
        run
    }

    pub fn append(&mut self, action: Action) {
        self.scenario.actions.push(action);
        self.attempt(self.scenario.actions.len() - 1);
    }

    fn attempt(&mut self, index: usize) {
        if let Err(refusal) = self.act(index) {
            self.skipped.push((index, refusal));
        }
    }

    fn act(&mut self, index: usize) -> Result<(), Refusal> {
        let cast = &mut self.cast;
        let write = |change, node, direct| {
            if direct { Move::DirectWrite(change, node) } else { Move::Write(change, node) }
        };
        let (chosen, runs_on) = match self.scenario.actions[index].clone() {
            Action::Read { context, node, slow } => (Move::Read(cast.context_id(&context), node), !slow),
            Action::Write { title, node, slow, direct } => {
                (write(Change::Title(cast.title_id(title)), node, direct), !slow)
            }
            Action::Visibility { to, node, slow, direct } => {
                (write(Change::Visibility { private: to == Visibility::Private }, node, direct), !slow)
            }
            Action::Abort { who } => (Move::Abort(who), false),
            Action::Step { who, until: None } => (Move::Step(who), false),
            Action::Step { who, until } => {
                self.end.allows(&cast.rules, Move::Step(who))?;
                return self.advance(index, who, until);
            }
            Action::Finish { who } => (Move::Step(who), true),
            Action::Deliver { event } => (Move::Deliver(event), false),
            Action::Drop { event } => (Move::Drop(event), false),
            Action::Duplicate { event } => (Move::Duplicate(event), false),
            Action::Tick => (Move::Tick, false),
            Action::Replicate => (Move::Replicate, false),
            Action::Evict { context, node } => (Move::Evict(cast.context_id(&context), node), false),
            Action::Purge { node } => (Move::Purge(node), false),
            Action::Outage { of } => (Move::Outage(of), false),
            Action::Recover { of } => (Move::Recover(of), false),
            Action::Mutate { title } => (Move::Mutate(cast.title_id(title)), false),
        };
        let who = self.take(index, chosen)?;
        if runs_on { self.advance(index, who, None) } else { Ok(()) }
    }

    /// Stops early where the request ends or is blocked.
    fn advance(&mut self, index: usize, who: Who, until: Option<StepName>) -> Result<(), Refusal> {
        while self.end.allows(&self.cast.rules, Move::Step(who)).is_ok() && self.next_step(who) != until {
            self.take(index, Move::Step(who))?;
        }
        Ok(())
    }

    fn take(&mut self, action: usize, chosen: Move) -> Result<Who, Refusal> {
        let (world, rules) = (&mut self.end, &self.cast.rules);
        let step = world.apply(rules, chosen)?;
        let entry = world.entry(rules.slot(step.cache, step.context));
        let before = self.rows.last().map(|row| row.watched).unwrap_or_default();
        let (context, cache) = match step.who {
            Who::Read(_) | Who::Refresh(_) => (step.context, step.cache),
            Who::Write(_) | Who::Event(_) => (before.context, step.cache),
            Who::Outside => (before.context, before.cache),
        };
        let record = world.entry(rules.slot(cache, context)).map(|entry| entry.record);
        let (version, built_for) = record.map(|record| (record.commit.version, record.built_for)).unzip();
        self.rows.push(Row {
            watched: Watched { context, cache, version, built_for },
            action,
            chosen,
            step,
            source_version: world.source.version,
            cached_version: entry.map(|entry| entry.record.commit.version),
            known_version: world.known[step.cache as usize],
            tier: rules.policy.has_tiers().then(|| rules.policy.caches.names()[step.cache as usize]),
        });
        if self.rows.len().is_multiple_of(ROWS_BETWEEN_CHECKPOINTS) {
            self.checkpoints.swap(0, 1);
            self.checkpoints[1] = (self.rows.len(), self.end.clone());
        }
        Ok(step.who)
    }

    pub fn world_after(&self, rows: usize) -> World {
        let nearest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.0 <= rows).cloned();
        let (start, mut world) = nearest.unwrap_or_else(|| (0, self.cast.first_world()));
        self.rows[start..rows].iter().for_each(|row| _ = world.apply(&self.cast.rules, row.chosen));
        world
    }

    /// The step that a request in flight at the end takes next.
    pub fn next_step(&self, who: Who) -> Option<StepName> {
        self.end.next_step(&self.cast.rules, who)
    }

    pub fn broken(&self) -> Promises {
        self.rows.iter().fold(Promises::default(), |all, row| all.union(row.step.broken))
    }
}
