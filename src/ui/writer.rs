//! The writer's lines, which are reordered, added and removed where they stand.

use super::widgets::*;
use super::{t, words};
use crate::model::{Named, WriteOp, Writer};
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

#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    Any,
    OrderOnly,
}

fn lines(writer: Writer, edits: Edits) -> Markup {
    let verbs = &[("up", "↑"), ("down", "↓"), ("remove", "✕")][..if edits == Edits::Any { 3 } else { 2 }];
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
                li { b { (name(operation)) } @for (verb, sign) in verbs { (control(verb, index, operation, sign)) } }
            }
        }
        @if edits == Edits::Any {
            p.buttons {
                @for (index, operation) in WriteOp::ALL.iter().enumerate().filter(|each| *each.1 != WriteOp::Commit) {
                    (control("add", index, operation, &["+ ", name(operation)].concat()))
                }
            }
        }
    }
}

pub fn editor(edits: Edits, writer: impl Reads<Writer> + Copy, set: impl Takes<Writer>) -> AnyView {
    let status = Status::default();
    let edit = move |edit: String| match edited(writer(), &edit).map(|list| Writer::new(&list)) {
        Some(Ok(edited)) => set(edited),
        Some(Err(_)) | None => status.say(&words().fill("lines.rule", &[("most", &Writer::MOST_STEPS)])),
    };
    fieldset(t("lines.title"), "", vec![picker("", move || lines(writer(), edits), edit), status.view()])
}
