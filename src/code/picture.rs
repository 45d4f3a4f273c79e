//! Turns an ordering of a program into the picture's traces, one for each row.

use super::cause::{Cause, Mistake};
use super::protocol::{Command, Operation, Outcome, Query};
use super::steps::{Event, Load, Ordering, Step};
use super::trial::Kind;
use super::{Failure, brief};
use crate::exercise::summary::Moment;
use crate::picture::draw::Drawing;
use crate::picture::trace::{Band, BandKind, BandState, Head, Held, Icon, Lane, Point, Row, Trace};
use crate::words::Words;
use serde_json::Value;

const MOST_ROWS: usize = 18;

#[derive(Clone, PartialEq)]
enum Party {
    Requests(Kind),
    Key(String),
    /// The keys that have no lane of their own.
    OtherKeys,
    Database,
}

struct Painter<'a> {
    words: &'a Words,
    ordering: &'a Ordering,
    failure: &'a Failure,
    cause: &'a Cause,
    parties: Vec<Party>,
}

fn colour_of(load: Option<&Load>) -> u32 {
    load.map_or(0, |load| load.colour)
}

fn held(text: String, colour: u32) -> Option<Held> {
    Some(Held { text, is_description: false, colour })
}

fn parties(ordering: &Ordering, cause: &Cause) -> Vec<Party> {
    let has = |kind| {
        ordering
            .steps
            .iter()
            .filter_map(|step| step.request)
            .any(|request| ordering.requests[request].1 == kind)
    };
    let mut keys = Vec::from_iter(Some(&cause.key).filter(|key| !key.is_empty()));
    for key in ordering.steps.iter().filter_map(Step::command).flat_map(Command::keys) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    // Five lanes are all that a phone has room for.
    let room = 4 - usize::from(has(Kind::Read)) - usize::from(has(Kind::Write));
    let others = (keys.len() > room || keys.is_empty()).then_some(Party::OtherKeys);
    let named = keys.into_iter().take(room - usize::from(others.is_some())).cloned().map(Party::Key);
    let requests = |kind| has(kind).then_some(Party::Requests(kind));
    requests(Kind::Read)
        .into_iter()
        .chain(named)
        .chain(others)
        .chain([Party::Database])
        .chain(requests(Kind::Write))
        .collect()
}

impl Painter<'_> {
    fn say(&self, name: &str) -> String {
        self.words.of("exercise.picture", name).into()
    }

    /// The field that a write changes, where a row's name alone would not show the change.
    fn changed_field(&self) -> &str {
        let saved = self.ordering.steps.iter().find_map(|step| match step.operation()? {
            Operation::Db { query: Query::Save(_, changes), .. } => Some(changes),
            _ => None,
        });
        let unnamed = saved.filter(|changes| brief::NAMES.iter().all(|name| !changes.contains_key(*name)));
        unnamed.and_then(|changes| changes.keys().next()).map_or("", String::as_str)
    }

    fn lane(&self, party: &Party) -> Point {
        let place = |party: &Party| self.parties.iter().position(|each| each == party);
        Point { x: 2 * place(party).or(place(&Party::OtherKeys)).unwrap_or(0) + 1, track: 0 }
    }

    /// The steps from a request's beginning to the last one that it has a part in.
    fn lifetime(&self, request: usize) -> std::ops::Range<usize> {
        let steps = &self.ordering.steps;
        let end = steps.iter().position(|step| step.ended.iter().any(|ended| ended.0 == request));
        steps.iter().position(|step| step.request == Some(request)).unwrap_or(steps.len())
            ..end.unwrap_or(steps.len())
    }

    /// The requests of the same kind that began before this one.
    fn elders(&self, request: usize) -> impl Iterator<Item = usize> {
        let (requests, start) = (&self.ordering.requests, self.lifetime(request).start);
        (0..requests.len()).filter(move |other| {
            requests[*other].1 == requests[request].1 && self.lifetime(*other).start < start
        })
    }

    fn place(&self, request: usize) -> Point {
        let start = self.lifetime(request).start;
        let taken = Vec::from_iter(
            self.elders(request)
                .filter(|other| self.lifetime(*other).end > start)
                .map(|other| self.place(other).track),
        );
        let track = [0, -1, 1].into_iter().find(|track| !taken.contains(track)).unwrap_or(0);
        Point { track, ..self.lane(&Party::Requests(self.ordering.requests[request].1)) }
    }

    fn name(&self, request: usize) -> String {
        let key = if self.ordering.requests[request].1 == Kind::Read { "who.read" } else { "who.write" };
        self.words.fill(key, &[("number", &(self.elders(request).count() + 1))])
    }

    /// A reply has a row of its own only if another request on its server, or in its own code, acted while it was on its way.
    fn is_late_reply(&self, index: usize) -> bool {
        let (steps, step) = (&self.ordering.steps, &self.ordering.steps[index]);
        let server = |step: &Step| self.ordering.requests[step.request?].0.server.as_ref();
        let is_same_call = |other: &Step| {
            other.request == step.request
                && other.call.as_ref().map(|call| call.id) == step.call.as_ref().map(|call| call.id)
        };
        let effect = steps[..index].iter().rposition(is_same_call).unwrap_or(index);
        let ran_meanwhile = |other: &Step| {
            matches!(other.event, Event::Begin | Event::Reply)
                && other.request != step.request
                && server(other) == server(step)
        };
        server(step).is_some() && steps[effect..index].iter().any(ran_meanwhile)
    }

    /// What a step did, as the name of its label and its sentence, and whether its arrow points back at the request.
    fn act(&self, index: usize) -> Option<(&'static str, bool)> {
        let step = &self.ordering.steps[index];
        let value = step.reply.as_ref().and_then(|reply| reply.as_ref().ok());
        let is_nothing = value.is_some_and(|value| {
            value.is_null()
                || *value == 0
                || value.as_array().is_some_and(|all| all.iter().all(Value::is_null))
        });
        Some(match (step.event, step.operation()) {
            (Event::Evict, _) => ("evict", false),
            (Event::Begin, _) | (_, None) => ("begin", false),
            (Event::Reply, Some(Operation::Wait)) => ("wake", false),
            (Event::Reply, _) => return self.is_late_reply(index).then_some(("reply", true)),
            _ if value.is_none() => ("error", false),
            (_, Some(Operation::Redis(command))) => match (command, is_nothing) {
                (Command::Get(_) | Command::MGet(_) | Command::Exists(_), true) => ("miss", false),
                (Command::Get(_) | Command::MGet(_), false) => ("hit", true),
                (Command::Exists(_), false) => ("exists", true),
                (Command::Set { .. }, true) => ("not-stored", false),
                (Command::Set { .. } | Command::Incr(_), _) => ("store", false),
                (Command::Del(_) | Command::DelEx { .. }, false) => ("delete", false),
                (Command::Del(_) | Command::DelEx { .. }, true) => ("nothing-deleted", false),
                (Command::Expire { .. }, _) => ("expire", false),
            },
            (_, Some(Operation::Db { query: Query::Save(..), .. })) => ("save", false),
            (_, Some(Operation::Db { query: Query::Remove(_), .. })) => ("remove", false),
            (_, Some(_)) => ("load", true),
        })
    }

    /// The step's rows, each with its sentence, its line of code and its request.
    fn rows(&self, index: usize) -> Vec<(Row, String, u32, Option<usize>)> {
        let (step, words) = (&self.ordering.steps[index], self.words);
        let keys = step.command().map(Command::keys).unwrap_or(step.evicted.as_slice());
        let key = keys.iter().find(|key| self.parties.contains(&Party::Key((*key).clone()))).or(keys.first());
        let far = match (key, step.operation()) {
            (Some(key), _) => Some(self.lane(&Party::Key(key.clone()))),
            (None, Some(Operation::Db { .. })) => Some(self.lane(&Party::Database)),
            (None, _) => None,
        };
        let mut rows = Vec::new();
        let mut add = |name: &str,
                       request: Option<usize>,
                       far: Option<Point>,
                       returns: bool,
                       what: String,
                       line: u32| {
            let own = request.map(|request| self.place(request)).or(far).unwrap_or(Point { x: 1, track: 0 });
            let (from, to) = if returns { (far.unwrap_or(own), own) } else { (own, far.unwrap_or(own)) };
            let who = request.map(|request| self.name(request)).unwrap_or_default();
            let args =
                |what: &str| [("who", who.clone()), ("line", line.to_string()), ("what", what.to_owned())];
            let fill = |group: &str, what: &str| {
                let args = args(what);
                words.fill(
                    &[group, name].concat(),
                    &Vec::from_iter(args.iter().map(|(name, value)| (*name, value as _))),
                )
            };
            let bare = if name == "begin" {
                what.replace(['"', '{', '}'], "").replace(':', ": ")
            } else {
                what.clone()
            };
            let mut label = fill("exercise.arrow.", &brief::shortened(&bare, 32));
            if key.is_some_and(|key| far.is_some() && !self.parties.contains(&Party::Key(key.clone()))) {
                label = [label, brief::shortened(&what, 18)].join(" ");
            }
            let carries_data = ["hit", "load", "save", "reply", "returns"].contains(&name);
            let stored = key.and_then(|key| step.cache.get(key)?.load.as_ref());
            let row = Row {
                colour: if name == "store" {
                    colour_of(stored)
                } else {
                    colour_of(step.holds.as_ref().filter(|_| carries_data))
                },
                sender: request.map(|request| (own, (self.elders(request).count() + 1).to_string())),
                is_stopped: ["error", "not-stored"].contains(&name),
                breaks_promise: match name {
                    "returns" | "throws" => {
                        index + 1 == self.ordering.steps.len()
                            && request == self.failure.request
                            && self.failure.promise != super::Promise::Hits
                    }
                    "unhandled" => true,
                    _ => self.cause.step == Some(index) && self.cause.mistake != Mistake::NotDeleted,
                },
                ..Row::new(0, from, to, label)
            };
            rows.push((row, fill("exercise.step.", &what), line, request));
        };
        if let Some((name, returns)) = self.act(index) {
            let what = match (name, step.operation()) {
                ("begin", _) => {
                    step.request.map(|request| self.ordering.requests[request].0.label()).unwrap_or_default()
                }
                (_, Some(Operation::Db { table, .. })) => table.clone(),
                _ => Vec::from_iter(keys.iter().map(|key| brief::token(key))).join(", "),
            };
            add(name, step.request, far, returns, what, step.line());
        }
        step.logs.iter().for_each(|text| add("log", step.request, None, false, text.clone(), 0));
        for (request, outcome) in &step.ended {
            match outcome {
                Outcome::Returned(_) if self.ordering.requests[*request].1 == Kind::Write => {
                    add("ends", Some(*request), None, false, String::new(), 0)
                }
                Outcome::Returned(answer) => {
                    add("returns", Some(*request), None, false, brief::value(answer, self.changed_field()), 0)
                }
                Outcome::Threw(thrown) => add(
                    "throws",
                    Some(*request),
                    None,
                    false,
                    brief::shortened(&thrown.message, 80),
                    thrown.line,
                ),
            }
        }
        step.unhandled.iter().for_each(|thrown| {
            add("unhandled", step.request, None, false, thrown.message.clone(), thrown.line)
        });
        rows
    }

    fn head_of_requests(&self, kind: Kind, so_far: &[Step]) -> Head {
        let is_own = |request: usize| self.ordering.requests[request].1 == kind;
        let Some(step) = so_far.iter().rfind(|step| step.request.is_some_and(is_own)) else {
            return Head { state: self.say("idle"), ..Head::default() };
        };
        let (ended, colour) =
            (step.ended.iter().rfind(|ended| is_own(ended.0)), colour_of(step.holds.as_ref()));
        let is_at_fault = so_far.len() == self.ordering.steps.len()
            && ended.is_some_and(|ended| Some(ended.0) == self.failure.request);
        let (value, state) = match (ended.map(|ended| &ended.1), &step.holds) {
            (Some(Outcome::Threw(_)), _) => (None, "threw"),
            (Some(Outcome::Returned(_)), _) if kind == Kind::Write => (None, "finished"),
            (Some(Outcome::Returned(answer)), _) => {
                (held(brief::value(answer, self.changed_field()), colour), "returned")
            }
            (None, Some(load)) => (held(brief::value(&load.result, self.changed_field()), colour), "holds"),
            (None, None) => (None, "running"),
        };
        let tags = Vec::from_iter(
            (is_at_fault && self.failure.expected.is_some()).then(|| ("stale", self.say("wrong"))),
        );
        Head { value, state: self.say(state), tags, ..Head::default() }
    }

    fn lane_at(&self, party: &Party, so_far: &[Step]) -> Lane {
        let cache = so_far.last().map(|step| &step.cache);
        let (icon, name, head) = match party {
            Party::Requests(kind) => (
                Icon::Person,
                self.words
                    .get(if *kind == Kind::Read { "picture.readers" } else { "picture.writers" })
                    .into(),
                self.head_of_requests(*kind, so_far),
            ),
            Party::Key(key) => {
                let stored = cache.and_then(|cache| cache.get(key));
                let tags = [
                    stored
                        .is_some_and(|stored| stored.is_stale)
                        .then(|| ("stale", self.words.get("picture.stale").into())),
                    stored
                        .is_some_and(|stored| !stored.has_ttl && self.cause.mistake == Mistake::NoTtl)
                        .then(|| ("stale", self.say("no-ttl"))),
                ];
                let value = stored.and_then(|stored| {
                    held(brief::stored(&stored.value, self.changed_field()), colour_of(stored.load.as_ref()))
                });
                let is_down = so_far
                    .iter()
                    .rfind(|step| step.command().is_some() && step.event != Event::Reply)
                    .is_some_and(|step| step.event == Event::Error);
                let state = match stored {
                    _ if is_down => self.words.get("picture.down"),
                    Some(_) => "",
                    None => self.words.get("picture.empty"),
                }
                .into();
                (
                    Icon::Cache,
                    "Redis".into(),
                    Head {
                        key: brief::token(key),
                        value,
                        state,
                        tags: tags.into_iter().flatten().collect(),
                        ..Head::default()
                    },
                )
            }
            Party::OtherKeys => {
                let count = cache
                    .into_iter()
                    .flat_map(|cache| cache.keys())
                    .filter(|key| !self.parties.contains(&Party::Key((*key).clone())))
                    .count();
                let label = if self.parties.iter().any(|party| matches!(party, Party::Key(_))) {
                    "other-keys"
                } else {
                    "keys"
                };
                (
                    Icon::Cache,
                    "Redis".into(),
                    Head {
                        state: self.words.fill(&["exercise.picture.", label].concat(), &[("count", &count)]),
                        ..Head::default()
                    },
                )
            }
            Party::Database => {
                let is_query = |step: &&Step| {
                    step.event == Event::Effect && matches!(step.operation(), Some(Operation::Db { .. }))
                };
                let first_load =
                    || self.ordering.steps.iter().find(is_query).filter(|step| step.changes == 0);
                let step = so_far.iter().rfind(is_query).or_else(first_load);
                let value = step
                    .and_then(|step| step.holds.as_ref())
                    .and_then(|load| held(brief::value(&load.result, self.changed_field()), load.colour));
                let key = if let Some(Operation::Db { table, .. }) = step.and_then(Step::operation) {
                    brief::token(table)
                } else {
                    String::new()
                };
                // One row must not look like the whole table.
                let is_save = matches!(
                    step.and_then(Step::operation),
                    Some(Operation::Db { query: Query::Save(..), .. })
                );
                let state = if is_save { self.say("saved") } else { String::new() };
                (Icon::Store, self.say("database"), Head { key, value, state, ..Head::default() })
            }
        };
        Lane { icon, name, head }
    }

    /// The bands that are open after these steps. Each starts at `y`.
    fn bands_at(&self, so_far: &[Step], y: usize) -> Vec<Band> {
        let band = |kind, at, colour, is_stale| Band {
            kind,
            at,
            colour,
            state: if is_stale { BandState::Stale } else { BandState::Current },
            from: y,
            to: None,
        };
        let changes = so_far.last().map_or(0, |step| step.changes as u32);
        let mut bands = vec![band(
            BandKind::Stored,
            self.lane(&Party::Database),
            crate::picture::colour(changes + 1),
            false,
        )];
        for (key, stored) in so_far
            .last()
            .into_iter()
            .flat_map(|step| &step.cache)
            .filter(|(key, _)| self.parties.contains(&Party::Key((*key).clone())))
        {
            bands.push(band(
                BandKind::Stored,
                self.lane(&Party::Key(key.clone())),
                colour_of(stored.load.as_ref()),
                stored.is_stale,
            ));
        }
        for request in (0..self.ordering.requests.len())
            .filter(|request| !so_far.is_empty() && self.lifetime(*request).contains(&(so_far.len() - 1)))
        {
            let holds = so_far
                .iter()
                .rfind(|step| step.request == Some(request))
                .and_then(|step| step.holds.as_ref());
            bands.push(band(BandKind::Request, self.place(request), colour_of(holds), false));
        }
        bands
    }
}

/// The picture after each of the ordering's last rows.
pub fn moments(words: &Words, failure: &Failure, cause: &Cause) -> Vec<Moment> {
    const MOST_MOMENTS: usize = 40;
    let ordering = &failure.ordering;
    let painter = Painter { words, ordering, failure, cause, parties: parties(ordering, cause) };
    let rows = Vec::from_iter(
        (0..ordering.steps.len())
            .flat_map(|index| painter.rows(index).into_iter().map(move |row| (index, row))),
    );
    let mut trace =
        Trace { bands: painter.bands_at(&[], 0), room: rows.len().min(MOST_ROWS), ..Trace::default() };
    let mut moments = Vec::new();
    for (key, (index, (row, caption, line, request))) in rows.iter().enumerate() {
        let (so_far, y) = (&ordering.steps[..=*index], 2 * key + 1);
        trace.rows.iter_mut().for_each(|row| row.has_just_happened = false);
        trace.rows.push(Row { key, has_just_happened: true, ..row.clone() });
        let mut open = painter.bands_at(so_far, y);
        for band in trace.bands.iter_mut().filter(|band| band.to.is_none()) {
            match open.iter().position(|new| Band { from: band.from, ..new.clone() } == *band) {
                Some(unchanged) => _ = open.remove(unchanged),
                None => band.to = Some(y),
            }
        }
        trace.bands.extend(open);
        if key + MOST_MOMENTS >= rows.len() {
            let mut shown = Trace {
                lanes: painter.parties.iter().map(|party| painter.lane_at(party, so_far)).collect(),
                ..trace.clone()
            };
            shown.keep_last(MOST_ROWS);
            let who = request.map(|request| painter.name(request)).unwrap_or_default();
            moments.push(Moment { drawing: Drawing::of(&shown), caption: caption.clone(), line: *line, who });
        }
    }
    moments
}
