//! The result of `diagnose`.

use super::{Cause, Facts, Mechanism};
use crate::model::Named;
use crate::wire::{Document, Problem};
use serde_json::Value;

/// `wording` gives the message `GROUP.NAME`.
pub fn diagnose_text(text: &str, wording: &dyn Fn(&str, &str) -> String) -> Result<Value, Problem> {
    let facts = Facts::read(&Document::Facts.parse(text)?)?;
    let described = |mechanism: &Mechanism| {
        let texts = ["observation", "remedy"].map(|name| (name, wording(name, mechanism.get("id")).into()));
        let given = |name| (name, mechanism.0[name].clone());
        Value::from_iter([given("id")].into_iter().chain(texts).chain(["run", "mend"].map(given)))
    };
    let cause = |cause: &Cause| {
        let truth = facts.judge(*cause);
        let mechanisms = if facts.calls_for_action(*cause) { facts.mechanisms(*cause) } else { Vec::new() };
        let advice = facts.calls_for_action(*cause).then(|| {
            Vec::from_iter(facts.first_steps(*cause).into_iter().map(|name| wording("first-step", name)))
                .join(" ")
        });
        let fields = [
            ("verdict", Value::from(truth.verdict())),
            ("missing", truth.missing().into()),
            ("advice", advice.into()),
            ("mechanisms", mechanisms.iter().map(described).collect()),
        ];
        (cause.name(), Value::from_iter(fields))
    };
    let causes: Value = Cause::ALL.iter().map(cause).collect();
    let warnings = facts.warnings().into_iter().map(|name| wording("warning", name)).collect();
    let leading = facts.leading_cause().map(Named::name).into();
    Ok(Value::from_iter([
        ("causes", causes),
        ("leading", leading),
        ("warnings", warnings),
        ("ignored", facts.ignored.into()),
    ]))
}
