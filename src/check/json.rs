//! The result of `check`, to and from JSON.

use super::Verdicts;
use crate::model::{Named, Promise, Promises};
use crate::wire::{Field, action_json, read_action};
use serde_json::{Value, json};

impl Verdicts {
    pub fn json(&self) -> Value {
        let promise = |promise: Promise| {
            let mut result = json!({ "verdict": self.of(promise).name() });
            if let Some(trace) = self.trace(promise) {
                result["trace"] = trace.iter().map(action_json).collect();
            }
            (promise.name(), result)
        };
        let promises: Value = self.judged.iter().map(promise).collect();
        json!({ "complete": self.complete, "states": self.states, "canHit": self.can_hit, "promises": promises })
    }

    /// Reads back what [`Self::json`] wrote, in another wasm module.
    pub fn from_json(json: &Value) -> Self {
        let trace = |index: usize| {
            let moves = json["promises"][Promise::NAMES[index]]["trace"].as_array()?;
            moves.iter().map(|action| read_action(&Field::root(action)).ok()).collect()
        };
        let judged: Vec<_> =
            Promise::ALL.iter().copied().filter(|each| json["promises"][each.name()].is_object()).collect();
        Self {
            judged: Promises::of(&judged),
            complete: json["complete"] == true,
            states: json["states"].as_u64().unwrap_or(0) as usize,
            can_hit: json["canHit"] == true,
            traces: std::array::from_fn(trace),
        }
    }
}
