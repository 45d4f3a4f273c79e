//! The diagnosis as a flowchart that lights the path which the facts take.

use super::{Cause, Fact, Facts, Mechanism, Truth};
use crate::model::Named;
use crate::wire::{Problem, clip};
use crate::words::Words;
use maud::{Markup, html};
use serde_json::Value;

/// Without facts, it is the plain chart with all of its advice. `evidence` leads to a mechanism's run.
pub fn flowchart(words: &Words, facts: Option<&Facts>, evidence: &dyn Fn(&Mechanism) -> Markup) -> Markup {
    let advice = |cause: Cause| {
        html! {
            @for step in facts.cloned().unwrap_or_default().first_steps(cause) { p { (words.of("first-step", step)) } }
            ol.mechanisms {
                @for mechanism in facts.cloned().unwrap_or_default().mechanisms(cause) {
                    li {
                        b { (words.of("observation", mechanism.get("id"))) } " " (words.of("remedy", mechanism.get("id"))) " "
                        (evidence(&mechanism))
                    }
                }
            }
        }
    };
    html! {
        @for warning in facts.map(Facts::warnings).unwrap_or_default() { p.status { (words.of("warning", warning)) } }
        ol.flow aria-label=(words.get("diagnosis.chart")) {
            @for cause in Cause::URGENCY {
                @let truth = facts.map(|facts| facts.judge(cause));
                li class=[truth.map(Truth::verdict)] {
                    p.ask { (words.of("diagnosis.ask", cause.name())) }
                    p.yes { (words.get("diagnosis.yes")) }
                    div.cause {
                        p {
                            b { (words.of("cause", cause.name())) }
                            @if let Some(truth) = truth { " " span.tag { (words.of("diagnosis", truth.verdict())) } }
                        }
                        @match truth {
                            None | Some(Truth::Yes) => (advice(cause)),
                            Some(Truth::No) => {}
                            Some(unknown) => {
                                p.meta { (words.fill("diagnosis.missing", &[("facts", &labels(words, &unknown.missing()))])) }
                                @if facts.is_some_and(|facts| facts.calls_for_action(cause)) { (advice(cause)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn labels(words: &Words, facts: &[&str]) -> String {
    facts.iter().map(|name| words.of("fact", name)).collect::<Vec<_>>().join("; ")
}

/// A problem with the form, which calls each fact what its field is called.
pub fn form_problem(words: &Words, mut problem: Problem) -> String {
    for (name, value) in &mut problem.args {
        if Fact::from_name(value).is_some() && *name != "value" {
            *value = words.fill("diagnosis.field", &[("label", &words.of("fact", value))]);
        }
    }
    words.problem(&problem)
}

pub fn summary(words: &Words, facts: &Facts) -> String {
    match facts.leading_cause() {
        Some(Cause::AnotherLayer) if facts.leaves_a_leak_open() => words.get("diagnosis.leak-open").into(),
        Some(cause) => words.fill("diagnosis.leading", &[("cause", &words.of("cause", cause.name()))]),
        None => words.get("diagnosis.nothing").into(),
    }
}

/// A fact as it is typed into the form.
pub fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        // JSON may write the version 2 as 2.0.
        Value::Number(number) if number.is_f64() => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}

/// Each fact with its value, or with a button to collect it if it is not among `collected`.
pub fn fact_table(words: &Words, observed: &Value, collected: &dyn Fn(Fact) -> bool) -> Markup {
    html! {
        table.facts {
            @for &fact in Fact::of_a_run() {
                @let label = words.of("fact", fact.name());
                tr {
                    th scope="row" { (label) }
                    td data-follows=[collected(fact).then(|| fact.name())] tabindex=[collected(fact).then_some("-1")] {
                        @match &observed[fact.name()] {
                            _ if !collected(fact) => {
                                button data-pick=(fact.name()) aria-label=(words.fill("complaint.collect-fact", &[("fact", &label)])) {
                                    (words.get("complaint.collect"))
                                }
                            }
                            Value::Null => span.meta { (words.get("complaint.unavailable")) },
                            value => code { (clip(&typed(value))) },
                        }
                    }
                }
            }
        }
    }
}
