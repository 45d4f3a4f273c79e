//! Many reads and writes over many records, each of which is a world of the model.

#[cfg(feature = "app")]
mod canvas;
pub mod figure;
mod schedule;
#[cfg(feature = "app")]
pub mod view;

pub use crate::lesson::traffic::{LIFETIMES, Settings, TICKS};
pub use schedule::{Arrival, BEATS_A_TICK, READS_A_TICK, RECORDS, Request};

use crate::model::*;
use crate::run::{Cast, Scenario};

/// Between a slow read's load and its fill.
const BEATS_A_LOAD: u32 = 8;
/// The queries in one tick that the database can handle. It marks the picture, and slows nothing.
pub const CAPACITY: u32 = 35;

/// Where a purge goes if the run is not playing. It is early, so that the later spikes are on show too.
pub const USUAL_PURGE: u32 = TICKS / 5;

/// A request, and what the model made of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    pub arrival: Arrival,
    pub loaded: bool,
    pub stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cached {
    Nothing,
    Current,
    Stale,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub reads: u32,
    pub loads: u32,
    pub stale: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Traffic {
    pub settings: Settings,
    /// In the order of their beats.
    pub visits: Vec<Visit>,
    /// What the cache holds of each record, after each beat.
    pub cached: Vec<[Cached; RECORDS]>,
}

/// A request in flight.
struct Pending {
    visit: usize,
    who: Who,
    due: u32,
}

struct Simulation {
    /// Each record has its own, since jitter gives it its own TTL.
    rules: Vec<Rules>,
    slow_loads: bool,
    worlds: Vec<World>,
    visits: Vec<Visit>,
    pending: Vec<Pending>,
}

impl Simulation {
    fn everywhere(&mut self, chosen: Move) {
        self.worlds.iter_mut().zip(&self.rules).for_each(|(world, rules)| _ = world.apply(rules, chosen));
    }

    /// Stores every record, at ages spread over its TTL, as on a site that has been running for a while.
    fn warm_up(&mut self) {
        for (record, (world, rules)) in (0..).zip(self.worlds.iter_mut().zip(&self.rules)) {
            let who = world.apply(rules, Move::Read(0, Node::A)).expect("a request can always begin").who;
            while world.apply(rules, Move::Step(who)).is_ok() {}
            (0..record * 7 % rules.policy.ttl.unwrap_or(1)).for_each(|_| _ = world.apply(rules, Move::Tick));
        }
    }

    fn begin(&mut self, arrival: Arrival) {
        let chosen = match arrival.request {
            Request::Read => Move::Read(0, Node::A),
            Request::Write => Move::Write(Change::Title(0), Node::A),
            Request::DirectWrite => Move::DirectWrite(Change::Title(0), Node::A),
        };
        let who = self.worlds[arrival.record]
            .apply(&self.rules[arrival.record], chosen)
            .expect("a request can always begin")
            .who;
        self.visits.push(Visit { arrival, loaded: false, stale: false });
        self.advance(Pending { visit: self.visits.len() - 1, who, due: arrival.beat }, arrival.beat);
    }

    /// Steps a request until it ends, or has to wait for its own load or another's.
    fn advance(&mut self, mut request: Pending, beat: u32) {
        let visit = &mut self.visits[request.visit];
        let (world, rules) = (&mut self.worlds[visit.arrival.record], &self.rules[visit.arrival.record]);
        while request.due <= beat
            && let Ok(step) = world.apply(rules, Move::Step(request.who))
        {
            visit.loaded |= step.is_load();
            visit.stale |= step.broken.has(Promise::FreshRead);
            if step.is_load() && self.slow_loads {
                request.due = beat + BEATS_A_LOAD;
            }
        }
        if world.next_step(rules, request.who).is_some() {
            self.pending.push(request);
        }
    }

    fn resume(&mut self, beat: u32) {
        std::mem::take(&mut self.pending).into_iter().for_each(|request| self.advance(request, beat));
    }

    fn cached(&self) -> [Cached; RECORDS] {
        std::array::from_fn(|record| match self.worlds[record].entries.first() {
            None => Cached::Nothing,
            Some(entry) if self.worlds[record].is_current(&entry.record) => Cached::Current,
            Some(_) => Cached::Stale,
        })
    }
}

impl Traffic {
    pub fn under(settings: Settings) -> Self {
        let cast = Cast::new(&Scenario { policy: settings.policy(), ..Scenario::default() });
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rules = vec![cast.rules.clone(); RECORDS];
        for ttl in rules.iter_mut().filter_map(|rules| rules.policy.ttl.as_mut()).filter(|_| settings.jitter)
        {
            *ttl += rng.u64(..=ttl.div_ceil(2));
        }
        let mut simulation = Simulation {
            worlds: vec![cast.first_world(); RECORDS],
            rules,
            slow_loads: settings.slow_loads,
            visits: Vec::new(),
            pending: Vec::new(),
        };
        // The model has no design without a cache, but a cache that is down sends every read to the source.
        if !settings.has_cache() {
            simulation.everywhere(Move::Outage(Part::Cache));
        } else if settings.slow_loads {
            simulation.warm_up();
        }
        let mut cached = Vec::new();
        for arrivals in schedule::arrivals().chunk_by(|one, other| one.beat == other.beat) {
            let beat = arrivals[0].beat;
            if beat.is_multiple_of(BEATS_A_TICK) {
                simulation.everywhere(Move::Tick);
                if settings.purges.contains(&(beat / BEATS_A_TICK)) {
                    simulation.everywhere(Move::Purge(Site::A));
                }
            }
            simulation.resume(beat);
            arrivals.iter().for_each(|arrival| simulation.begin(*arrival));
            cached.push(simulation.cached());
        }
        simulation.resume(u32::MAX);
        Self { settings, visits: simulation.visits, cached }
    }

    pub fn during(&self, beats: std::ops::Range<u32>) -> &[Visit] {
        let from = |beat| self.visits.partition_point(|visit| visit.arrival.beat < beat);
        &self.visits[from(beats.start)..from(beats.end)]
    }

    /// Of the reads that began in these ticks.
    pub fn tally(&self, ticks: std::ops::Range<u32>) -> Tally {
        let visits = self.during(ticks.start * BEATS_A_TICK..ticks.end * BEATS_A_TICK);
        let count = |counts: fn(&&Visit) -> bool| visits.iter().filter(counts).count() as u32;
        Tally {
            reads: count(|visit| visit.arrival.request == Request::Read),
            loads: count(|visit| visit.loaded),
            stale: count(|visit| visit.stale),
        }
    }
}
