//! Turns the model's run into a trace: a row for each step, and a band for each copy that is held.

use super::trace::{self, Band, BandKind, BandState, Point, Trace};
use super::{Scene, colour};
use crate::model::*;
use crate::run::{Cast, Row, Run};
use crate::words::{Words, narrate};

/// A long run shows only its latest steps, and a crowd only its latest members.
const MOST_STEPS: usize = 24;
const MOST_TRACKS: usize = 3;
/// Keys get lanes of their own only while a phone has room for them.
const MOST_LANES: usize = 5;
/// A step has its arrow, perhaps a second one, and up to two remarks.
const MOST_ROWS_A_STEP: usize = 4;

#[derive(Clone, Copy)]
pub struct Framing {
    /// Steps before this one are given by the story, and are not drawn.
    pub first_row: usize,
    /// How many rows to keep room for. None fits what is there.
    pub room: Option<usize>,
    /// The styles show no more rows than this at any size, so no more are drawn.
    pub visible: usize,
    /// A write may yet come, so its lane is there from the start.
    pub awaits_writers: bool,
}

impl Framing {
    /// For a run that is open-ended.
    pub const OPEN: Self = Self { first_row: 0, room: Some(usize::MAX), visible: 10, awaits_writers: true };

    /// With room for all of a run that is known.
    pub fn around(whole: &Scene, first_row: usize) -> Self {
        let framing = Self { first_row, room: None, visible: usize::MAX, awaits_writers: false };
        Self { room: Some(whole.trace(framing).rows.len()), visible: 12, ..framing }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Party {
    Readers,
    Cache(CacheId),
    /// One key of the only cache, by the first reader who uses it.
    Key(ContextId),
    Replica,
    Source,
    Writers,
}

/// What a band stands for.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Entry(Slot),
    Store(Party),
    Outage(Party),
    Request(Who),
}

struct HeldBand {
    holder: Holder,
    version: Option<u32>,
    band: Band,
}

struct Diagram<'a> {
    rules: &'a Rules,
    is_plain: bool,
    parties: Vec<Party>,
    bands: Vec<HeldBand>,
    rows: Vec<trace::Row>,
}

/// A lane appears only when the run needs it.
fn parties(run: &Run, awaits_writers: bool) -> Vec<Party> {
    let policy = &run.scenario.policy;
    let replica = (policy.load_from == LoadFrom::Replica).then_some(Party::Replica);
    let writers = (awaits_writers || run.end.issued.writes > 0).then_some(Party::Writers);
    let others = 2 + replica.iter().chain(&writers).count();
    let rules = &run.cast.rules;
    let is_first_user =
        |context: &ContextId| (0..*context).all(|earlier| !rules.share_key(earlier, *context));
    let keys = Vec::from_iter(
        (0..rules.readers.len() as ContextId).filter(is_first_user).take(MOST_LANES).map(Party::Key),
    );
    let has_room = policy.caches == Caches::Shared && keys.len() > 1 && keys.len() + others <= MOST_LANES;
    let caches = if has_room { keys } else { policy.caches.all().map(Party::Cache).collect() };
    [Party::Readers].into_iter().chain(caches).chain(replica).chain([Party::Source]).chain(writers).collect()
}

/// The readers whose keys a step acts on.
fn touched(rules: &Rules, step: &Step) -> Vec<ContextId> {
    use StepName::*;
    let all = 0..rules.readers.len() as ContextId;
    match step.name {
        Invalidate | InvalidateLocal | Deliver => {
            all.filter(|context| rules.reaches(rules.policy.reach, *context)).collect()
        }
        Lookup | LookupShared | Fill | FillShared | Evict => vec![step.context],
        _ => Vec::new(),
    }
}

/// An arrow names its key where the run has several readers and the step acts on one key.
fn key_name(cast: &Cast, step: &Step) -> Option<String> {
    let contexts = Some(touched(&cast.rules, step)).filter(|_| cast.has_several_contexts())?;
    let first = *contexts.first()?;
    contexts
        .iter()
        .all(|other| cast.rules.share_key(first, *other))
        .then(|| crate::wire::clip(&cast.short_key(first)))
}

/// Who a read that begins is for, where readers differ.
fn wish(words: &Words, cast: &Cast, step: &Step) -> Option<String> {
    let begins_read = step.name == StepName::Begin && matches!(step.who, Who::Read(_));
    begins_read.then(|| super::heads::audience(words, cast, step.context))?
}

fn label(words: &Words, cast: &Cast, step: &Step, world: &World) -> String {
    let rules = &cast.rules;
    if let Some(audience) = wish(words, cast, step) {
        return words.fill("picture.asks-as", &[("value", &audience)]);
    }
    let name = step.name.name();
    let verb = words.find(&["arrow.", name].concat()).unwrap_or_else(|| words.of("step", name));
    let is_delete = matches!(step.name, StepName::Invalidate | StepName::InvalidateLocal);
    let (version, tells_version) = (
        step.version.filter(|_| !is_delete && step.outcome != Outcome::Denied),
        is_delete && rules.policy.fill == Fill::KnownVersion,
    );
    if tells_version && step.outcome == Outcome::Cleared && step.version.is_some() {
        return words.fill("arrow.delete-and-tell", &[("version", &narrate::version(step.version))]);
    }
    let broke = |promise| step.broken.has(promise);
    let remark = match step.note {
        _ if broke(Promise::PrivateStaysPrivate) || broke(Promise::OnlyAllowedFields) => {
            words.find("picture.leak")
        }
        _ if broke(Promise::RightReader) && step.returned.is_some() => {
            Some(words.of("picture", super::heads::mix_up(cast, step)))
        }
        None if (step.name, step.outcome) == (StepName::Commit, Outcome::Done) && world.source.private => {
            words.find("picture.private")
        }
        Some(note) => words.find(&["arrow.and.", note.name()].concat()),
        None if step.outcome == Outcome::Cleared && step.removed == 0 => {
            words.find("arrow.so.nothing-to-remove")
        }
        None if step.name == StepName::Tick && step.removed > 0 => words.find("arrow.so.expired"),
        None => words.find(&["arrow.so.", step.outcome.name()].concat()),
    };
    let mut label = if step.outcome == Outcome::Hit { words.get("arrow.hit") } else { verb }.to_owned();
    label.extend(
        key_name(cast, step).or(version.map(|_| narrate::version(version))).map(|what| [" ", &what].concat()),
    );
    label.extend(remark.map(|remark| [if label.contains(':') { ", " } else { ": " }, remark].concat()));
    label
}

impl Scene<'_> {
    pub fn trace(&self, framing: Framing) -> Trace {
        let (run, end) = (self.run, self.rows.end);
        let start = end.saturating_sub(MOST_STEPS).max(framing.first_row).min(end);
        let mut diagram = Diagram {
            rules: &run.cast.rules,
            is_plain: framing.first_row > 0,
            parties: parties(run, framing.awaits_writers),
            bands: Vec::new(),
            rows: Vec::new(),
        };
        let mut world = run.world_after(start);
        diagram.paint(&run.cast.rules, &world, 0);
        for (index, row) in (start..).zip(&run.rows[start..end]) {
            _ = world.apply(&run.cast.rules, row.chosen);
            // A request that goes on at once needs no row for beginning.
            let goes_on = index + 1 < end && run.rows[index + 1].step.who == row.step.who;
            if row.step.name != StepName::Begin
                || !goes_on
                || row.step.note.is_some()
                || wish(self.words, &run.cast, &row.step).is_some()
            {
                diagram.draw(self, index, &world);
            }
        }
        let mut trace = Trace {
            screen: self.screen(),
            // A plain story has not yet said what a key is.
            lanes: diagram.parties.iter().map(|party| self.lane(*party, !diagram.is_plain)).collect(),
            bands: diagram.bands.into_iter().map(|held| held.band).collect(),
            room: framing.room.unwrap_or(diagram.rows.len()),
            rows: diagram.rows,
            legend: self.words.get("picture.legend").into(),
        };
        trace.keep_last(framing.visible);
        trace
    }
}

impl Diagram<'_> {
    fn open_bands(&self) -> impl Iterator<Item = &HeldBand> {
        self.bands.iter().filter(|held| held.band.to.is_none())
    }

    fn lane(&self, party: Party) -> Point {
        Point { x: 2 * self.parties.iter().position(|each| *each == party).unwrap_or(0) + 1, track: 0 }
    }

    /// The lane of this key, or else of its cache.
    fn lane_of(&self, slot: Slot) -> Point {
        let is_its_key = |party: &&Party| matches!(party, Party::Key(context) if self.rules.slot(slot.cache, *context) == slot);
        self.lane(self.parties.iter().find(is_its_key).copied().unwrap_or(Party::Cache(slot.cache)))
    }

    /// Where its band is, or would begin.
    fn place(&self, holder: Holder) -> Point {
        let (Point { x, .. }, outwards) = match holder {
            Holder::Store(party) | Holder::Outage(party) => return self.lane(party),
            Holder::Entry(slot) => (self.lane_of(slot), 1),
            Holder::Request(Who::Write(_)) => (self.lane(Party::Writers), 1),
            Holder::Request(Who::Read(_) | Who::Refresh(_) | Who::Outside) => (self.lane(Party::Readers), -1),
            // An event hangs between the caches and the source.
            Holder::Request(Who::Event(_)) => {
                let caches = self
                    .parties
                    .iter()
                    .filter(|party| matches!(party, Party::Cache(_) | Party::Key(_)))
                    .count();
                (Point { x: 2 * caches + 2, track: 0 }, 1)
            }
        };
        let open = || self.open_bands().filter(|held| !matches!(held.holder, Holder::Outage(_)));
        let mut places = [0, outwards, -outwards].map(|track| Point { x, track }).into_iter();
        let own = open().find(|held| held.holder == holder).map(|held| held.band.at);
        own.or(places.find(|at| open().all(|held| held.band.at != *at))).unwrap_or(Point { x, track: 0 })
    }

    /// Ends and begins bands so that they show this world from `y` on.
    fn paint(&mut self, rules: &Rules, world: &World, y: usize) {
        use BandState::{Current, Stale, Waiting};
        let stale = |is_stale| if is_stale { Stale } else { Current };
        let mut held = vec![(Holder::Store(Party::Source), Some(world.source.version), Current)];
        for &party in &self.parties {
            let is_up = match party {
                Party::Readers | Party::Writers => continue,
                Party::Source => world.source_up,
                Party::Replica => {
                    let is_behind = world.replica_is_behind(&rules.policy);
                    held.push((Holder::Store(party), Some(world.replica.version), stale(is_behind)));
                    world.source_up
                }
                Party::Key(context) => {
                    let entry = world.entry(rules.slot(0, context));
                    held.extend(entry.map(|Entry { slot, record, .. }| {
                        (Holder::Entry(*slot), Some(record.commit.version), stale(!world.is_current(record)))
                    }));
                    world.cache_up
                }
                Party::Cache(cache) => {
                    for Entry { slot, record, .. } in world.entries_in(cache).iter().take(MOST_TRACKS) {
                        held.push((
                            Holder::Entry(*slot),
                            Some(record.commit.version),
                            stale(!world.is_current(record)),
                        ));
                    }
                    world.cache_up
                }
            };
            held.extend((!is_up).then_some((Holder::Outage(party), None, Current)));
        }
        let carried = |commit: Commit| Some(commit.version).filter(|version| *version > 0);
        for read in world.reads.iter().rev().take(MOST_TRACKS) {
            held.push((
                Holder::Request(read.who()),
                carried(read.record.commit),
                if read.is_blocked() { Waiting } else { Current },
            ));
        }
        for write in world.writes.iter().rev().take(MOST_TRACKS) {
            held.push((Holder::Request(Who::Write(write.id)), None, Current));
        }
        for event in world.events.iter().take(MOST_TRACKS) {
            held.push((Holder::Request(Who::Event(event.id)), Some(event.version), Waiting));
        }
        for ended in self.bands.iter_mut().filter(|old| held.iter().all(|each| each.0 != old.holder)) {
            ended.band.to.get_or_insert(y);
        }
        for (holder, version, state) in held {
            let at = self.place(holder);
            match self.bands.iter_mut().find(|old| old.band.to.is_none() && old.holder == holder) {
                Some(old) if (old.version, old.band.state) == (version, state) => continue,
                Some(old) => old.band.to = Some(y),
                None => {}
            }
            let kind = match holder {
                Holder::Entry(_) | Holder::Store(_) => BandKind::Stored,
                Holder::Outage(_) => BandKind::Outage,
                Holder::Request(Who::Event(_)) => BandKind::Event,
                Holder::Request(_) => BandKind::Request,
            };
            let band = Band { kind, state, at, colour: version.map_or(0, colour), from: y, to: None };
            self.bands.push(HeldBand { holder, version, band });
        }
    }

    /// An arrow leaves whoever really sends it.
    fn ends(&self, rules: &Rules, step: &Step) -> (Point, Point) {
        use StepName::*;
        let (own, source) = (self.place(Holder::Request(step.who)), self.lane(Party::Source));
        // An arrow to several keys crosses them all, and ends at the farthest.
        let keys =
            touched(rules, step).into_iter().map(|context| self.lane_of(rules.slot(step.cache, context)));
        let cache =
            keys.max_by_key(|lane| lane.x.abs_diff(own.x)).unwrap_or(self.lane_of(rules.slot(step.cache, 0)));
        let reads_replica =
            matches!(step.name, Load | LoadVersion) && rules.policy.load_from == LoadFrom::Replica;
        let store = if reads_replica { self.lane(Party::Replica) } else { source };
        match step.name {
            _ if step.outcome == Outcome::Nothing => (own, own),
            Probe | Load | LoadVersion | Reload
                if matches!(step.outcome, Outcome::SourceDown | Outcome::Defaulted) =>
            {
                (own, store)
            }
            Probe | Load | LoadVersion | Reload => (store, own),
            Lookup | LookupShared if matches!(step.outcome, Outcome::Hit | Outcome::Expired) => (cache, own),
            Mutate if step.outcome == Outcome::OwnCopy => (own, own),
            Lookup | LookupShared | Fill | FillShared | Invalidate | InvalidateLocal | Update | Deliver
            | Mutate => (own, cache),
            Commit => (own, source),
            Publish => (own, self.place(Holder::Request(Who::Event(0)))),
            Replicate => (source, self.lane(Party::Replica)),
            Outage | Recover if step.outcome == Outcome::Source => (source, source),
            Outage | Recover | Evict | Purge | Tick => (cache, cache),
            Begin | Release | Wait | Abort | Drop | Duplicate => (own, own),
        }
    }

    fn draw(&mut self, scene: &Scene, index: usize, world: &World) {
        use Outcome::{Defaulted, Error, Failed, Rejected, SourceDown};
        let (words, rules, Row { step, .. }) = (scene.words, &scene.run.cast.rules, scene.run.rows[index]);
        let step = Step { broken: rules.goals.failures(step.broken), ..step };
        let (key, own, (from, to)) =
            (index * MOST_ROWS_A_STEP, self.place(Holder::Request(step.who)), self.ends(rules, &step));
        let number = match step.who {
            // A plain story has not yet said what the numbers are.
            Who::Read(_) | Who::Write(_) if self.is_plain => Some(String::new()),
            Who::Write(_) if scene.run.end.issued.writes == 1 => Some(String::new()),
            Who::Read(id) | Who::Write(id) => Some(id.to_string()),
            Who::Refresh(_) => Some("↻".into()),
            Who::Event(_) | Who::Outside => None,
        };
        let arrow = trace::Row {
            colour: step.version.map_or(0, colour),
            sender: number.map(|number| (own, number)),
            has_just_happened: index >= scene.rows.start,
            breaks_promise: !step.broken.is_empty(),
            is_stopped: [Rejected, Failed, Error, SourceDown, Defaulted].contains(&step.outcome),
            ..trace::Row::new(key, from, to, label(words, &scene.run.cast, &step, world))
        };
        self.rows.push(arrow.clone());
        if step.outcome == Outcome::Denied && step.removed > 0 {
            let (to, label) =
                (self.lane_of(rules.slot(step.cache, step.context)), words.get("arrow.invalidate").into());
            self.rows.push(trace::Row { key: key + 1, from: own, to, label, ..arrow });
        }
        let y = 2 * self.rows.len() - 1;
        self.paint(rules, world, y);

        // Where several keys turn stale, the remark goes to the right of them all.
        let turned_stale = self.bands.iter().rev().filter(|held| held.band.to.is_none()).find_map(|held| {
            match held.holder {
                // Staleness that the design allows is no cause for alarm.
                Holder::Entry(_) if rules.goals.max_stale_ticks.is_some() => None,
                Holder::Entry(slot) if (held.band.from, held.band.state) == (y, BandState::Stale) => {
                    let is_invented = world.entry(slot).is_some_and(|entry| entry.record.is_invented());
                    Some((held, if is_invented { "arrow.invented" } else { "arrow.stale" }))
                }
                _ => None,
            }
        });
        let has_committed = (step.name, step.outcome) == (StepName::Commit, Outcome::Done);
        let is_read =
            |held: &&HeldBand| matches!(held.holder, Holder::Request(Who::Read(_) | Who::Refresh(_)));
        let overtaken =
            self.open_bands().filter(is_read).find(|held| has_committed && held.version.is_some());
        let remark = |(key, (held, message)): (usize, (&HeldBand, &str))| {
            let label = words.fill(message, &[("version", &narrate::version(held.version))]);
            trace::Row { is_aside: true, ..trace::Row::new(key, held.band.at, held.band.at, label) }
        };
        let noted = [turned_stale, overtaken.map(|held| (held, "arrow.holding"))];
        let remarks: Vec<_> = (key + 2..).zip(noted.into_iter().flatten()).map(remark).collect();
        self.rows.extend(remarks);
    }
}
