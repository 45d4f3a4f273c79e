//! The writer's lines, which are reordered, added and removed where they stand.

use super::Lab;
use crate::model::{Named, Policy, WriteOp, Writer};
use crate::ui::widgets::*;
use crate::ui::{t, words};
use maud::{Markup, html};

/// The list after an edit such as `up 2`.
fn edited(writer: Writer, edit: &str) -> Option<Vec<WriteOp>> {
    let (verb, index) = edit.split_once(' ')?;
    let (mut list, index) = (writer.operations().to_vec(), index.parse::<usize>().ok()?);
    match verb {
        "up" => list.swap(index.checked_sub(1)?, index),
        "down" if index + 1 < list.len() => list.swap(index, index + 1),
        "remove" => _ = list.remove(index),
        "add" if list.len() < Writer::MOST_STEPS => list.push(WriteOp::ALL[index]),
        _ => return None,
    }
    Some(list)
}

fn lines(writer: Writer) -> Markup {
    let name = |operation: &WriteOp| words().of("step", operation.name().name());
    let control = |verb: &str, index: usize, operation: &WriteOp, sign: &str| {
        let pick = format!("{verb} {index}");
        let is_refused = edited(writer, &pick).is_none_or(|list| Writer::new(&list).is_err());
        // Focus goes with the line that moved.
        let follows = match verb {
            "up" => Some(format!("up {}", index + 1)),
            "down" => index.checked_sub(1).map(|before| format!("down {before}")),
            _ => None,
        };
        let label = words().fill(&["lines.", verb].concat(), &[("step", &name(operation))]);
        html! { button data-pick=(pick) data-follows=[follows] aria-label=(label) aria-disabled=[is_refused.then_some("true")] { (sign) } }
    };
    html! {
        ol.writer-lines {
            @for (index, operation) in writer.operations().iter().enumerate() {
                li { b { (name(operation)) } @for (verb, sign) in [("up", "↑"), ("down", "↓"), ("remove", "✕")] { (control(verb, index, operation, sign)) } }
            }
        }
        p.buttons {
            @for (index, operation) in WriteOp::ALL.iter().enumerate().filter(|each| *each.1 != WriteOp::Commit) {
                (control("add", index, operation, &["+ ", name(operation)].concat()))
            }
        }
    }
}

pub fn editor(lab: Lab) -> AnyView {
    let status = Status::default();
    let edit = move |edit: String| match edited(lab.policy().write, &edit).map(|list| Writer::new(&list)) {
        Some(Ok(write)) => lab.set_policy(Policy { write, ..lab.policy() }),
        Some(Err(_)) | None => status.say(&words().fill("lines.rule", &[("most", &Writer::MOST_STEPS)])),
    };
    fieldset(t("lines.title"), "", vec![picker("", move || lines(lab.policy().write), edit), status.view()])
}
