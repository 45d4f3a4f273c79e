//! The ways in which a cause comes about, commonest first. The build proves each one of `www/advice.json`.

use super::facts::Observed;
use super::{Cause, Fact, Facts};
use crate::model::Named;
use crate::run::Run;
use crate::wire::{Field, parse, read_scenario};
use crate::words::Words;
use serde_json::Value;

/// Its `cause`, `id`, `run`, `mend` and `promise`, and its run's `event` where that tells mechanisms apart.
pub struct Mechanism(pub Value);

impl Mechanism {
    pub fn all() -> Vec<Self> {
        match parse(include_str!("../../www/advice.json")) {
            Ok(Value::Array(all)) => all.into_iter().map(Self).collect(),
            _ => Vec::new(),
        }
    }

    pub fn get(&self, name: &str) -> &str {
        self.0[name].as_str().unwrap_or_default()
    }

    pub fn run(&self, words: &Words) -> Run {
        Run::play(words.titled(read_scenario(&Field::root(&self.0["run"])).unwrap_or_default()))
    }
}

impl Facts {
    fn fits_the_write(&self, mechanism: &Mechanism, cause: Cause) -> bool {
        let misses_the_key = ["never-told", "forgotten-key", "direct-write"].contains(&mechanism.get("id"));
        let has_events =
            self.get(Fact::EventState).is_some_and(|state| *state != Observed::Text("none".into()));
        // An app that forgets a delete or a TTL needs those first, and not a system of events.
        let is_about_events =
            !mechanism.0["mend"]["events"].is_null() || mechanism.get("id").starts_with("event-");
        match self.deleted_the_key() {
            _ if cause != Cause::StaleEntry => true,
            Some(false) => misses_the_key && !is_about_events,
            Some(true) if mechanism.get("id") == "forgotten-key" || mechanism.get("id") == "direct-write" => {
                false
            }
            _ => !self.lacks_a_ttl() || has_events || !is_about_events,
        }
    }

    /// Those that could have given these facts.
    pub fn mechanisms(&self, cause: Cause) -> Vec<Mechanism> {
        let mut all = Mechanism::all();
        all.retain(|mechanism| {
            let event = mechanism.get("event");
            let fits = |seen: &Observed| event.is_empty() || *seen == Observed::Text(event.into());
            mechanism.get("cause") == cause.name()
                && self.fits_the_write(mechanism, cause)
                && self.get(Fact::EventState).is_none_or(fits)
        });
        all.dedup_by(|one, other| one.get("id") == other.get("id"));
        all
    }
}
