//! Reads the tables and the example calls that a learner types. They are JavaScript, so the interpreter reads them.

use super::interpreter::Instance;
use super::protocol::{Input, Outcome, Output};
use crate::wire::{Problem, clip};
use serde_json::{Value, json};

/// The reason is the interpreter's own, in English.
fn evaluate(expression: &str) -> Result<Value, String> {
    let reason = |problem: Problem| {
        problem.args.into_iter().find(|arg| arg.0 == "reason").map(|arg| arg.1).unwrap_or_default()
    };
    let copy = Instance::new(&format!("const value = () => ({expression}\n);"), 0).map_err(reason)?;
    match copy.receive(&Input::Begin { call: "value", args: &[] }).map_err(reason)?.pop() {
        Some(Output::End { outcome: Outcome::Returned(value), .. }) => Ok(value),
        Some(Output::End { outcome: Outcome::Threw(thrown), .. }) => Err(clip(&thrown.message)),
        _ => Err(String::new()),
    }
}

/// Gives them as the file that `check-code` takes. Each call is on a line of its own.
pub fn read(tables: &str, calls: &str) -> Result<Value, Problem> {
    let tables = if tables.trim().is_empty() { "{}" } else { tables.trim().trim_end_matches(';') };
    let tables = evaluate(tables).map_err(|reason| Problem::new("code.tables").with("reason", reason))?;
    let call = |line: &str| {
        let refuse =
            |reason: String| Problem::new("code.call").with("value", clip(line)).with("reason", reason);
        let (name, rest) =
            line.trim_start_matches("await ").split_once('(').ok_or_else(|| refuse(String::new()))?;
        let (args, _) = rest.rsplit_once(')').ok_or_else(|| refuse(String::new()))?;
        Ok(json!({ "call": name.trim(), "args": evaluate(&format!("[{args}]")).map_err(refuse)? }))
    };
    let lines = calls.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    Ok(
        json!({ "tables": tables, "calls": lines.take(super::trial::MOST_EXAMPLES + 1).map(call).collect::<Result<Vec<_>, _>>()? }),
    )
}
