//! The state of a run after some of its rows. It is replayed on demand, which keeps a run's memory linear.

use super::Run;
use crate::model::{
    CacheId, ContextId, Move, Outcome, Projection, Promise, Promises, Status, StepName, TitleId, Who, World,
};

/// What has happened to one read so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadRecord {
    pub id: u32,
    pub context: ContextId,
    pub cache: CacheId,
    pub lookup: Option<Outcome>,
    pub fill: Option<Outcome>,
    /// The version that its first load brought back.
    pub candidate: Option<u32>,
    /// For a hit, the entry's age in ticks.
    pub age: Option<u32>,
    pub status: Option<Status>,
    pub returned: Option<Projection>,
    pub broken: Promises,
    /// The index of its latest row.
    pub row: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// How many rows have happened.
    pub rows: usize,
    pub world: World,
    /// Every read and event so far, in id order. An event's outcome is `Done` once it is dropped.
    pub reads: Vec<ReadRecord>,
    pub events: Vec<Option<Outcome>>,
    /// The read that ended most recently, and the title that the application has given its result.
    pub last_read: Option<ReadRecord>,
    pub edited_title: Option<TitleId>,
    pub loads: u32,
    pub probes: u32,
    pub broken: Promises,
}

impl Run {
    pub fn moment(&self, rows: usize) -> Moment {
        let rows = rows.min(self.rows.len());
        let mut now = Moment { rows, world: self.cast.first_world(), ..Moment::default() };
        for (index, row) in self.rows[..rows].iter().enumerate() {
            let step = row.step;
            // A hit may reset the age.
            let age = now
                .world
                .entry(self.cast.rules.slot(step.cache, step.context))
                .map(|entry| now.world.clock - entry.aged_from);
            let replayed = now.world.apply(&self.cast.rules, row.chosen);
            debug_assert_eq!(replayed, Ok(step));
            now.loads += u32::from(step.is_load());
            now.probes += u32::from(step.is_probe());
            now.broken = now.broken.union(step.broken);
            now.events.resize(now.world.issued.events as usize, None);

            match (step.who, row.chosen) {
                (Who::Read(id), _) => {
                    if step.name == StepName::Begin {
                        let (context, cache) = (step.context, step.cache);
                        now.reads.push(ReadRecord { id, context, cache, ..ReadRecord::default() });
                    }
                    let read = &mut now.reads[id as usize - 1];
                    if step.name == StepName::Lookup {
                        read.lookup = Some(step.outcome);
                        read.age = age.filter(|_| step.status.is_some() && step.version.is_some());
                    } else if step.name == StepName::Load {
                        read.candidate = step.version;
                    } else if step.is_fill() {
                        read.fill = Some(step.outcome);
                    }
                    (read.status, read.returned) = (step.status, step.returned);
                    // A repeated load is the run's fault, and no one read's.
                    (read.broken, read.row) = (step.broken.without(Promises::of(&[Promise::OneLoad])), index);
                    if step.status.is_some() {
                        (now.last_read, now.edited_title) = (Some(*read), None);
                    }
                }
                (_, Move::Deliver(id) | Move::Drop(id)) => now.events[id as usize - 1] = Some(step.outcome),
                (_, Move::Mutate(title)) => now.edited_title = Some(title),
                _ => {}
            }
        }
        now
    }

    pub fn last_moment(&self) -> Moment {
        self.moment(self.rows.len())
    }
}
