//! What the learner can set, and its JSON in a link.

use crate::model::{Misses, Policy, Writer};
use crate::wire::{Field, Problem, serde_as_json};
use serde_json::{Value, json};
use std::collections::BTreeSet;

pub const TICKS: u32 = 60;
/// The TTLs on offer. The first is no cache, and the last is for ever.
pub const LIFETIMES: [Option<u64>; 7] = [Some(0), Some(1), Some(2), Some(5), Some(10), Some(20), None];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// An index into [`LIFETIMES`].
    pub lifetime: usize,
    pub invalidates: bool,
    /// Without it, each read ends before the next begins.
    pub slow_loads: bool,
    pub single_flight: bool,
    /// Whether each TTL is up to half as long again.
    pub jitter: bool,
    /// The ticks that start with a purge.
    pub purges: BTreeSet<u32>,
}

serde_as_json!(Settings, Settings::json, Settings::read);

impl Settings {
    pub fn has_cache(&self) -> bool {
        self.lifetime > 0
    }

    pub fn policy(&self) -> Policy {
        Policy {
            write: Writer::from_name("commit-only").filter(|_| !self.invalidates).unwrap_or_default(),
            ttl: LIFETIMES[self.lifetime].filter(|_| self.has_cache()),
            misses: if self.single_flight { Misses::JoinUntilInvalidated } else { Misses::EachLoads },
            ..Policy::default()
        }
    }

    pub fn read(json: &Value) -> Result<Self, Problem> {
        let given = Field::root(json);
        given.only(&["ttl", "invalidate", "slowLoads", "singleFlight", "jitter", "purges"])?;
        let lifetime = |field: &Field| {
            let offered = LIFETIMES.iter().position(|ttl| *field.value == json!(ttl));
            offered.ok_or_else(|| field.problem("not-one-of").with("allowed", json!(LIFETIMES)))
        };
        let ticks = |field: &Field| {
            let tick = |field: &Field| Ok(field.whole(0, (TICKS - 1).into())? as u32);
            field.items(TICKS as usize)?.iter().map(tick).collect()
        };
        Ok(Self {
            lifetime: given.or("ttl", 0, lifetime)?,
            invalidates: given.or("invalidate", false, Field::flag)?,
            slow_loads: given.or("slowLoads", false, Field::flag)?,
            single_flight: given.or("singleFlight", false, Field::flag)?,
            jitter: given.or("jitter", false, Field::flag)?,
            purges: given.or("purges", BTreeSet::new(), ticks)?,
        })
    }

    pub fn json(&self) -> Value {
        let mut json = json!({
        "ttl": LIFETIMES[self.lifetime],
            "invalidate": self.invalidates,
            "slowLoads": self.slow_loads,
            "singleFlight": self.single_flight,
            "purges": self.purges,
        });
        // A link without jitter also opens in a site from before it was added.
        if self.jitter {
            json["jitter"] = true.into();
        }
        json
    }
}
