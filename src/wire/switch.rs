//! The policy's switches, to and from JSON.

use super::{Field, Problem};
use crate::model::*;
use serde_json::Value;

/// The largest whole number that every JSON reader keeps exact.
const MAX_TICKS: u64 = (1 << 53) - 1;

fn read_writer(field: &Field) -> Result<Writer, Problem> {
    let names = WriteOp::ALL.map(|operation| operation.name().name());
    if !field.value.is_array() {
        let unknown = || {
            field
                .problem("not-writer")
                .with("allowed", Writer::NAMES.join(", "))
                .with("steps", names.join(", "))
        };
        return field.value.as_str().and_then(Writer::from_name).ok_or_else(unknown);
    }
    let operation = |step: &Field| Ok(WriteOp::ALL[step.one_of(&names)?]);
    let list = field.items(Writer::MOST_STEPS)?.iter().map(operation).collect::<Result<Vec<_>, _>>()?;
    Writer::new(&list).map_err(|fault| field.problem(&["writer.", fault.name()].concat()))
}

impl Switch {
    /// The names of its values. A key and a number of ticks have none.
    pub fn names(self) -> &'static [&'static str] {
        match self.setting(&mut Policy::default()) {
            Setting::Choice(choice) => choice.names(),
            Setting::Steps(_) => &Writer::NAMES,
            Setting::Ticks(_) | Setting::Key(_) => &[],
        }
    }

    pub fn value(self, mut policy: Policy) -> Value {
        match self.setting(&mut policy) {
            Setting::Choice(choice) => choice.chosen().into(),
            Setting::Ticks(ticks) => (*ticks).into(),
            Setting::Key(key) => {
                KeyPart::ALL.iter().filter(|part| key.has(**part)).map(|part| part.name()).collect()
            }
            Setting::Steps(writer) => match writer.name() {
                Some(name) => name.into(),
                None => writer.operations().iter().map(|operation| operation.name().name()).collect(),
            },
        }
    }

    pub fn set(self, policy: &mut Policy, field: &Field) -> Result<(), Problem> {
        match self.setting(policy) {
            Setting::Choice(choice) => choice.choose(field.one_of(choice.names())?),
            Setting::Ticks(ticks) if field.value.is_null() => *ticks = None,
            Setting::Ticks(ticks) => *ticks = Some(field.whole(1, MAX_TICKS)?),
            Setting::Key(key) => {
                let parts = field.items(usize::MAX)?;
                *key =
                    parts.iter().try_fold(KeyParts::NONE, |key, part| Ok(key.with(part.named()?, true)))?;
            }
            Setting::Steps(writer) => *writer = read_writer(field)?,
        }
        Ok(())
    }

    /// Sets the switches that an object names, and leaves the rest.
    pub fn patch(mut policy: Policy, field: &Field) -> Result<Policy, Problem> {
        field.only(Self::NAMES)?;
        for switch in Self::ALL {
            if let Some(value) = field.get(switch.name()) {
                switch.set(&mut policy, &value)?;
            }
        }
        Ok(policy)
    }

    pub fn differing(before: Policy, after: Policy) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|switch| switch.value(before) != switch.value(after)).collect()
    }
}
