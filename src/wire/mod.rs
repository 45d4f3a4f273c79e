//! The JSON at the edges. These formats are public; the types behind them are not.

mod document;
mod field;
mod problem;
mod report;
mod scenario;
mod switch;

pub use crate::model::Switch;
pub use document::Document;
#[cfg(not(target_arch = "wasm32"))]
pub use document::decode;
pub use field::{Field, MAX_BYTES, curly_quote, parse};
pub use problem::{Problem, clip};
pub use report::{Report, event_state};
pub use scenario::{action_json, play_text, read_action, read_scenario, scenario_json};

use crate::model::{Named, Policy};
use crate::run::Scenario;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Gives a type serde's traits through its public JSON, so that the lesson's file holds it in that format.
macro_rules! serde_as_json {
    ($type:ty, $write:expr, $read:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $write(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let refuse = |problem: $crate::wire::Problem| serde::de::Error::custom(problem.code);
                $read(&serde_json::Value::deserialize(deserializer)?).map_err(refuse)
            }
        }
    };
}
pub(crate) use serde_as_json;

serde_as_json!(Scenario, scenario_json, |json| read_scenario(&Field::root(json)));
serde_as_json!(Policy, policy_json, |json| Switch::patch(Policy::default(), &Field::root(json)));

fn policy_json(policy: &Policy) -> Value {
    let changed = Switch::differing(Policy::default(), *policy).into_iter();
    changed.map(|switch| (switch.name(), switch.value(*policy))).collect()
}

/// A short hash, for ids and for the site's version.
pub fn fingerprint<'a>(contents: impl IntoIterator<Item = &'a [u8]>) -> String {
    let digest = contents.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    digest[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
