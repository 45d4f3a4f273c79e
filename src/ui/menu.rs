//! A menu of some of a switch's values.

use super::widgets::*;
use super::words;
use crate::model::{Named, Policy};
use crate::wire::Switch;
use crate::words::narrate;
use serde_json::Value;

pub fn one_of(
    switch: Switch,
    values: Vec<Value>,
    policy: impl Reads<Policy>,
    set: impl Takes<Value>,
) -> AnyView {
    let labels = values.iter().map(|value| narrate::setting(words(), switch, value)).collect();
    let known = values.clone();
    let chosen = move || known.iter().position(|value| *value == switch.value(policy())).unwrap_or(0);
    select(words().of("switch", switch.name()), labels, chosen, move |index| set(values[index].clone()))
}
