//! Reads a failing ordering, and says which mistake it shows.

use super::protocol::{Command, Operation, Outcome};
use super::steps::{Event, Ordering, Step};
use super::trial::Kind;
use super::{Failure, Promise};
use crate::model::named;

named! {
    /// Each has its sentences under `exercise.cause` and `exercise.advice`.
    Mistake {
        WrongAnswer = "wrong-answer", SharedKey = "shared-key", DiffersOnHit = "differs-on-hit", HiddenError = "hidden-error",
        Variable = "variable", NotDeleted = "not-deleted", DeletedTooEarly = "deleted-too-early", LateFill = "late-fill",
        CrossedWrites = "crossed-writes", LostUpdate = "lost-update", LostDelete = "lost-delete",
        CacheError = "cache-error", Throws = "throws", Unhandled = "unhandled",
        NoTtl = "no-ttl", RepeatedLoad = "repeated-load", NotSaved = "not-saved", NeverHits = "never-hits",
        IgnoresHit = "ignores-hit", NeverEnds = "never-ends",
    }
}

impl Mistake {
    /// Most code has these two, and many teams accept them.
    pub fn is_common_limit(self) -> bool {
        matches!(self, Self::LostDelete | Self::RepeatedLoad)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cause {
    pub mistake: Mistake,
    /// The line to look at. It is 0 if there is none.
    pub line: u32,
    /// The step that did the harm.
    pub step: Option<usize>,
    pub key: String,
    /// The other request that had a part in it, such as the write.
    pub other: Option<usize>,
    /// The lines of the save and of the store, where a stale value is the cause.
    pub save_line: u32,
    pub store_line: u32,
    /// The keys that the write did change.
    pub changed_keys: Vec<String>,
    /// The key whose value is a part of `key`, as a generation is.
    pub generation_key: String,
    pub error: String,
}

impl Ordering {
    fn last_step(&self, fits: impl Fn(&Step) -> bool) -> Option<usize> {
        self.steps.iter().rposition(fits)
    }

    fn at_step(&self, mistake: Mistake, step: Option<usize>) -> Cause {
        let found = step.map(|index| &self.steps[index]);
        let key = found
            .and_then(Step::command)
            .and_then(|command| command.keys().first().cloned())
            .unwrap_or_default();
        Cause { mistake, step, line: found.map_or(0, Step::line), key, ..Cause::default() }
    }

    /// The hit that best explains a read's answer: its step and its key.
    fn deciding_hit(&self, request: usize) -> Option<(usize, &String)> {
        let lookups = self
            .steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.request == Some(request) && step.event == Event::Effect);
        let hits = lookups.flat_map(|(index, step)| {
            let keys = step
                .command()
                .filter(|command| matches!(command, Command::Get(_) | Command::MGet(_)))
                .map(Command::keys);
            keys.into_iter().flatten().filter_map(move |key| Some((index, key, step.cache.get(key)?)))
        });
        hits.max_by_key(|(index, _, stored)| (stored.is_stale, stored.load.is_some(), *index))
            .map(|(index, key, _)| (index, key))
    }

    fn why_wrong(&self, request: usize, is_old: bool) -> Cause {
        let own = |step: &Step| step.request == Some(request);
        let Some((hit, key)) = self.deciding_hit(request) else {
            let failed =
                self.last_step(|step| own(step) && step.event == Event::Error && step.command().is_none());
            let has_loaded =
                self.steps.iter().any(|step| own(step) && step.operation().is_some_and(Operation::is_load));
            let mistake = match (failed, has_loaded) {
                (Some(_), _) => Mistake::HiddenError,
                (None, false)
                    if self.steps.iter().any(|step| step.operation().is_some_and(Operation::is_load)) =>
                {
                    Mistake::Variable
                }
                (None, _) => Mistake::WrongAnswer,
            };
            return self.at_step(mistake, failed);
        };
        let stored = &self.steps[hit].cache[key];
        let storer = self.steps[stored.step].request;
        let is_for_other_call = storer.map(|other| &self.requests[other]).is_some_and(|(other, kind)| {
            *kind == Kind::Read
                && (&other.call, &other.args)
                    != (&self.requests[request].0.call, &self.requests[request].0.args)
        });
        let hidden = self.last_step(|step| {
            step.request == storer && step.event == Event::Error && step.command().is_none()
        });
        let cause = match () {
            () if is_old || stored.is_stale => self.why_stale(hit, key),
            () if hidden.is_some() => self.at_step(Mistake::HiddenError, hidden),
            () if is_for_other_call => Cause { other: storer, ..self.at_step(Mistake::SharedKey, Some(hit)) },
            () => self.at_step(Mistake::DiffersOnHit, Some(hit)),
        };
        Cause { key: key.clone(), store_line: self.steps[stored.step].line(), ..cause }
    }

    fn why_stale(&self, hit: usize, key: &String) -> Cause {
        let (steps, store) = (&self.steps, self.steps[hit].cache[key].step);
        let is_change = |index: &usize| *index > 0 && steps[*index].changes > steps[index - 1].changes;
        let turned_stale = (store..hit)
            .find(|index| steps[*index].cache.get(key).is_some_and(|stored| stored.is_stale))
            .unwrap_or(hit);
        let Some(save) = (0..=turned_stale).rfind(is_change) else {
            return self.at_step(Mistake::DiffersOnHit, Some(hit));
        };
        let writer = steps[save].request;
        let by_writer = |step: &Step, event| step.request == writer && step.event == event;
        let changed_keys = |step: &Step| match step.command() {
            Some(Command::Get(_) | Command::MGet(_) | Command::Exists(_)) | None => Vec::new(),
            Some(command) => command.keys().to_vec(),
        };
        let failed = self.last_step(|step| by_writer(step, Event::Error) && step.command().is_some());
        let removal = steps[..store]
            .iter()
            .rposition(|step| by_writer(step, Event::Effect) && changed_keys(step).contains(key));
        let is_stored_by_write = steps[store]
            .request
            .is_some_and(|storer| self.requests[storer].1 == Kind::Write && Some(storer) != writer);
        let is_patch = steps[store].request.is_some_and(|storer| {
            let reads_key = |step: &Step| step.command() == Some(&Command::Get(key.clone()));
            self.requests[storer].1 == Kind::Write
                && steps[..store].iter().any(|step| step.request == Some(storer) && reads_key(step))
        });
        let deletes = |step: &Step| {
            by_writer(step, Event::Effect)
                && matches!(step.command(), Some(Command::Del(_) | Command::DelEx { .. }))
        };
        let cause = match removal {
            _ if failed.is_some() => self.at_step(Mistake::LostDelete, failed),
            _ if is_patch && store >= save => self.at_step(Mistake::LostUpdate, Some(store)),
            _ if is_stored_by_write && store > save => self.at_step(Mistake::CrossedWrites, Some(store)),
            Some(removal) if removal < save => self.at_step(Mistake::DeletedTooEarly, Some(removal)),
            Some(_) => self.at_step(Mistake::LateFill, Some(store)),
            // The missing key belongs with the keys that the write does delete.
            None => self.at_step(Mistake::NotDeleted, self.last_step(deletes).or(Some(save))),
        };
        let changed_keys = steps
            .iter()
            .filter(|step| deletes(step))
            .flat_map(changed_keys)
            .filter(|other| other != key)
            .collect();
        let is_part = |value: &String| key.split(':').any(|part| part == value);
        let generation =
            steps[hit].cache.iter().find(|(_, stored)| stored.load.is_none() && is_part(&stored.value));
        let generation_key = generation.map(|found| found.0.clone()).unwrap_or_default();
        Cause { other: writer, save_line: steps[save].line(), changed_keys, generation_key, ..cause }
    }

    fn why_no_hit(&self, last_load: Option<usize>) -> Cause {
        let cause = self.at_step(Mistake::NeverHits, last_load);
        let hit = last_load
            .and_then(|load| self.deciding_hit(self.steps[load].request?).filter(|hit| hit.0 < load));
        match hit.filter(|(step, key)| self.steps[*step].cache[*key].load.is_some()) {
            Some((step, key)) => Cause {
                mistake: Mistake::IgnoresHit,
                key: key.clone(),
                store_line: self.steps[step].line(),
                ..cause
            },
            None => cause,
        }
    }

    fn why_thrown(&self, request: Option<usize>) -> Cause {
        let Some(last) = self.steps.last() else { return Cause::default() };
        let thrown = last.ended.iter().find_map(|(ended, outcome)| match outcome {
            Outcome::Threw(thrown) if Some(*ended) == request => Some(thrown),
            _ => None,
        });
        let Some(thrown) = thrown.or(last.unhandled.as_ref()) else { return Cause::default() };
        let failed = self.last_step(|step| {
            step.event == Event::Error && step.command().is_some() && step.line() == thrown.line
        });
        let mistake = match (request.map(|index| self.requests[index].1), failed) {
            (None, _) => Mistake::Unhandled,
            (Some(Kind::Write), Some(_)) => Mistake::LostDelete,
            (Some(Kind::Read), Some(_)) => Mistake::CacheError,
            (Some(_), None) => Mistake::Throws,
        };
        let error = if thrown.name == "Error" {
            thrown.message.clone()
        } else {
            [&thrown.name, ": ", &thrown.message].concat()
        };
        Cause { line: thrown.line, error, other: request, ..self.at_step(mistake, failed) }
    }
}

impl Failure {
    pub fn cause(&self) -> Cause {
        let (ordering, request) = (&self.ordering, self.request.unwrap_or_default());
        let last_call = |fits: fn(&Operation) -> bool| {
            ordering.last_step(|step| step.event == Event::Effect && step.operation().is_some_and(fits))
        };
        match self.promise {
            Promise::RightAnswer => ordering.why_wrong(request, false),
            Promise::Settles | Promise::FreshRead => ordering.why_wrong(request, true),
            Promise::Answers => ordering.why_thrown(self.request),
            Promise::Expires => {
                let lasting =
                    ordering.steps.last().and_then(|step| step.cache.values().find(|stored| !stored.has_ttl));
                let other = lasting.and_then(|stored| ordering.steps[stored.step].request);
                Cause { other, ..ordering.at_step(Mistake::NoTtl, lasting.map(|stored| stored.step)) }
            }
            Promise::OneLoad => ordering.at_step(Mistake::RepeatedLoad, last_call(Operation::is_load)),
            Promise::Hits => ordering.why_no_hit(last_call(Operation::is_load)),
            Promise::Saves => ordering.at_step(Mistake::NotSaved, last_call(Operation::is_change)),
            Promise::Finishes => ordering.at_step(Mistake::NeverEnds, last_call(|_| true)),
        }
    }
}
