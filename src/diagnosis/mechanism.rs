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
    /// Those that could have given these facts.
    pub fn mechanisms(&self, cause: Cause) -> Vec<Mechanism> {
        let mut all = Mechanism::all();
        all.retain(|mechanism| {
            let event = mechanism.get("event");
            let fits = |seen: &Observed| event.is_empty() || *seen == Observed::Text(event.into());
            mechanism.get("cause") == cause.name() && self.get(Fact::EventState).is_none_or(fits)
        });
        all.dedup_by(|one, other| one.get("id") == other.get("id"));
        all
    }
}
