//! The result of `diagnose`.

use super::{Cause, Facts, Truth};
use crate::model::Named;
use crate::wire::{Document, Problem};
use serde_json::Value;

/// `wording` gives the message `GROUP.NAME`.
pub fn diagnose_text(text: &str, wording: &dyn Fn(&str, &str) -> String) -> Result<Value, Problem> {
    let facts = Facts::read(&Document::Facts.parse(text)?)?;
    let cause = |cause: &Cause| {
        let truth = facts.judge(*cause);
        let advice = (truth == Truth::Yes).then(|| wording("advice", cause.name()));
        let fields = [
            ("verdict", Value::from(truth.verdict())),
            ("missing", truth.missing().into()),
            ("advice", advice.into()),
        ];
        (cause.name(), Value::from_iter(fields))
    };
    let causes: Value = Cause::ALL.iter().map(cause).collect();
    let warnings = facts.warnings().into_iter().map(|name| wording("warning", name)).collect();
    Ok(Value::from_iter([("causes", causes), ("warnings", warnings), ("ignored", facts.ignored.into())]))
}
