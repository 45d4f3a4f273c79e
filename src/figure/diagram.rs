//! Where everything in the picture's body goes: a line for each step, and a band for each copy that is held.

use super::Scene;
use crate::lesson::{Words, narrate};
use crate::model::*;
use crate::run::{Row, Run};

/// A long run shows only its latest rows, and a crowd only its latest members.
const MOST_ROWS: usize = 24;
const MOST_TRACKS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Party {
    Readers,
    Cache(CacheId),
    Replica,
    Source,
    Writers,
}

/// Across the picture: in half lanes from the left edge, and then a track beside that.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    pub x: usize,
    pub track: i32,
}

/// What a band stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Entry(Slot),
    Store(Party),
    Outage(Party),
    Request(Who),
}

pub struct Band {
    pub holder: Holder,
    pub at: Point,
    pub version: Option<u32>,
    /// `stale`, `waiting` or nothing.
    pub state: &'static str,
    /// In half lines from the top. It has no end while it lasts.
    pub from: usize,
    pub to: Option<usize>,
}

/// An arrow, or a remark where its two ends are one.
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub label: String,
    /// The step that it draws, and whether that has just happened. A remark on a band has none.
    pub step: Option<(Step, bool)>,
    /// Where its request's number goes.
    pub sender: Option<Point>,
}

pub struct Diagram {
    pub parties: Vec<Party>,
    pub bands: Vec<Band>,
    pub lines: Vec<Line>,
}

/// A lane appears only when the run needs it.
fn parties(run: &Run, awaits_writers: bool) -> Vec<Party> {
    let policy = &run.scenario.policy;
    let replica = (policy.load_from == LoadFrom::Replica).then_some(Party::Replica);
    let writers = (awaits_writers || run.end.issued.writes > 0).then_some(Party::Writers);
    let caches = policy.caches.all().map(Party::Cache);
    [Party::Readers].into_iter().chain(caches).chain(replica).chain([Party::Source]).chain(writers).collect()
}

fn label(words: &Words, rules: &Rules, step: &Step, world: &World) -> String {
    let name = step.name.name();
    let verb = words.find(&["arrow.", name].concat()).unwrap_or_else(|| words.of("step", name));
    let is_delete = matches!(step.name, StepName::Invalidate | StepName::InvalidateLocal);
    let (version, tells_version) =
        (step.version.filter(|_| !is_delete), is_delete && rules.policy.fill == Fill::KnownVersion);
    if tells_version && step.outcome == Outcome::Cleared && step.version.is_some() {
        return words.fill("arrow.delete-and-tell", &[("version", &narrate::version(step.version))]);
    }
    let broke = |promise| step.broken.has(promise);
    let remark = match step.note {
        _ if broke(Promise::PrivateStaysPrivate) || broke(Promise::OnlyAllowedFields) => {
            words.find("picture.leak")
        }
        _ if broke(Promise::RightReader) && step.returned.is_some() => words.find("picture.foreign"),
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
    label.extend(version.map(|_| [" ", &narrate::version(version)].concat()));
    label.extend(remark.map(|remark| [": ", remark].concat()));
    label
}

impl Diagram {
    pub fn of(scene: &Scene, first_row: usize, awaits_writers: bool) -> Self {
        let (run, end) = (scene.run, scene.rows.end);
        let start = end.saturating_sub(MOST_ROWS).max(first_row).min(end);
        let parties = parties(run, awaits_writers);
        let mut diagram = Self { parties, bands: Vec::new(), lines: Vec::new() };
        let mut world = run.world_after(start);
        diagram.paint(&run.cast.rules, &world, 0);
        for (index, row) in (start..).zip(&run.rows[start..end]) {
            _ = world.apply(&run.cast.rules, row.chosen);
            // A request that goes on at once needs no line for beginning.
            let goes_on = index + 1 < end && run.rows[index + 1].step.who == row.step.who;
            if row.step.name != StepName::Begin || !goes_on || row.step.note.is_some() {
                diagram.draw(scene, row, index >= scene.rows.start, &world);
            }
        }
        diagram
    }

    fn lane(&self, party: Party) -> Point {
        Point { x: 2 * self.parties.iter().position(|each| *each == party).unwrap_or(0) + 1, track: 0 }
    }

    /// Where its band is, or would begin.
    fn place(&self, holder: Holder) -> Point {
        let (Point { x, .. }, outwards) = match holder {
            Holder::Store(party) | Holder::Outage(party) => return self.lane(party),
            Holder::Entry(slot) => (self.lane(Party::Cache(slot.cache)), 1),
            Holder::Request(Who::Write(_)) => (self.lane(Party::Writers), 1),
            Holder::Request(Who::Read(_) | Who::Refresh(_) | Who::Outside) => (self.lane(Party::Readers), -1),
            // An event hangs between the caches and the source.
            Holder::Request(Who::Event(_)) => {
                let caches = self.parties.iter().filter(|party| matches!(party, Party::Cache(_))).count();
                (Point { x: 2 * caches + 2, track: 0 }, 1)
            }
        };
        let open = || {
            self.bands.iter().filter(|band| band.to.is_none() && !matches!(band.holder, Holder::Outage(_)))
        };
        let mut places = [0, outwards, -outwards].map(|track| Point { x, track }).into_iter();
        let own = open().find(|band| band.holder == holder).map(|band| band.at);
        own.or(places.find(|at| open().all(|band| band.at != *at))).unwrap_or(Point { x, track: 0 })
    }

    /// Ends and begins bands so that they show this world from `y` on.
    fn paint(&mut self, rules: &Rules, world: &World, y: usize) {
        let stale = |is_stale| if is_stale { "stale" } else { "" };
        let mut held = vec![(Holder::Store(Party::Source), Some(world.source.version), "")];
        for &party in &self.parties {
            let is_up = match party {
                Party::Readers | Party::Writers => continue,
                Party::Source => world.source_up,
                Party::Replica => {
                    let is_behind = world.replica_is_behind(&rules.policy);
                    held.push((Holder::Store(party), Some(world.replica.version), stale(is_behind)));
                    world.source_up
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
            held.extend((!is_up).then_some((Holder::Outage(party), None, "")));
        }
        let carried = |commit: Commit| Some(commit.version).filter(|version| *version > 0);
        for read in world.reads.iter().rev().take(MOST_TRACKS) {
            held.push((
                Holder::Request(read.who()),
                carried(read.record.commit),
                if read.is_blocked() { "waiting" } else { "" },
            ));
        }
        for write in world.writes.iter().rev().take(MOST_TRACKS) {
            held.push((Holder::Request(Who::Write(write.id)), None, ""));
        }
        for event in world.events.iter().take(MOST_TRACKS) {
            held.push((Holder::Request(Who::Event(event.id)), Some(event.version), "waiting"));
        }
        for band in self.bands.iter_mut().filter(|band| held.iter().all(|each| each.0 != band.holder)) {
            band.to.get_or_insert(y);
        }
        for (holder, version, state) in held {
            let at = self.place(holder);
            match self.bands.iter_mut().find(|band| band.to.is_none() && band.holder == holder) {
                Some(band) if (band.version, band.state) == (version, state) => continue,
                Some(band) => band.to = Some(y),
                None => {}
            }
            self.bands.push(Band { holder, at, version, state, from: y, to: None });
        }
    }

    /// An arrow leaves whoever really sends it.
    fn ends(&self, rules: &Rules, step: &Step) -> (Point, Point) {
        use StepName::*;
        let (own, source) = (self.place(Holder::Request(step.who)), self.lane(Party::Source));
        let cache = self.lane(Party::Cache(step.cache));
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

    fn draw(&mut self, scene: &Scene, &Row { step, .. }: &Row, is_recent: bool, world: &World) {
        let (words, rules) = (scene.words, &scene.run.cast.rules);
        let step = Step { broken: rules.goals.failures(step.broken), ..step };
        let (from, to) = self.ends(rules, &step);
        let is_request = matches!(step.who, Who::Read(_) | Who::Refresh(_) | Who::Write(_));
        let sender = is_request.then(|| self.place(Holder::Request(step.who)));
        self.lines.push(Line {
            from,
            to,
            label: label(words, rules, &step, world),
            step: Some((step, is_recent)),
            sender,
        });
        if step.outcome == Outcome::Denied && step.removed > 0 {
            let (from, to) = (self.place(Holder::Request(step.who)), self.lane(Party::Cache(step.cache)));
            let label = words.get("arrow.invalidate").into();
            self.lines.push(Line { from, to, label, step: Some((step, is_recent)), sender });
        }
        let y = 2 * self.lines.len() - 1;
        self.paint(rules, world, y);

        let open = || self.bands.iter().filter(|band| band.to.is_none());
        let turned_stale = open()
            .find(|band| band.from == y && band.state == "stale" && matches!(band.holder, Holder::Entry(_)));
        let has_committed = (step.name, step.outcome) == (StepName::Commit, Outcome::Done);
        let is_read = |band: &&Band| matches!(band.holder, Holder::Request(Who::Read(_) | Who::Refresh(_)));
        let overtaken = open().filter(is_read).find(|band| has_committed && band.version.is_some());
        let remark = |band: &Band, key| {
            let label = words.fill(key, &[("version", &narrate::version(band.version))]);
            Line { from: band.at, to: band.at, label, step: None, sender: None }
        };
        let is_invented = |band: &Band| matches!(band.holder, Holder::Entry(slot) if world.entry(slot).is_some_and(|entry| entry.record.is_invented()));
        let remarks = [
            turned_stale
                .map(|band| remark(band, if is_invented(band) { "arrow.invented" } else { "arrow.stale" })),
            overtaken.map(|band| remark(band, "arrow.holding")),
        ];
        self.lines.extend(remarks.into_iter().flatten());
    }
}
