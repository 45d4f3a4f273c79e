//! The writer's lines, which are reordered, added and removed where they stand.

use super::widgets::*;
use super::{t, words};
use crate::host::dom;
use crate::model::{Named, WriteOp, Writer, named};
use leptos::prelude::*;
use std::sync::Arc;

named! { Edit { Up = "up", Down = "down", Remove = "remove", Add = "add" } }

#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    Any,
    OrderOnly,
}

/// `index` is a line's, or for `Add` an operation's. It gives None if the edit breaks a writer's rules.
fn edited(writer: Writer, edit: Edit, index: usize) -> Option<Writer> {
    let mut list = writer.operations().to_vec();
    match edit {
        Edit::Up if (1..list.len()).contains(&index) => list.swap(index - 1, index),
        Edit::Down if index + 1 < list.len() => list.swap(index, index + 1),
        Edit::Remove if index < list.len() => _ = list.remove(index),
        Edit::Add if list.len() < Writer::MOST_STEPS => list.push(WriteOp::ALL[index]),
        _ => return None,
    }
    Writer::new(&list).ok()
}

pub fn editor(edits: Edits, writer: impl Reads<Writer>, set: impl Takes<Writer>) -> AnyView {
    let (status, writer) = (Status::default(), Memo::new(move |_| writer()));
    let set: StoredValue<Handler<Writer>> = StoredValue::new(Arc::new(set));
    let name = |operation: WriteOp| words().of("step", operation.name().name());
    let control = move |edit: Edit, index: usize, sign: String, step: Live<&'static str>| {
        let apply = move || {
            let Some(edited) = edited(writer.get(), edit, index) else {
                return status.say(&words().fill("lines.rule", &[("most", &Writer::MOST_STEPS)]));
            };
            set.get_value()(edited);
            // Focus goes with the line that moved.
            match edit {
                Edit::Up => dom::focus_nearby(&format!("[data-pick='up {}']", index - 1)),
                Edit::Down => dom::focus_nearby(&format!("[data-pick='down {}']", index + 1)),
                Edit::Remove | Edit::Add => {}
            }
        };
        Button::labelled(move || sign.clone())
            .named(format!("{} {index}", edit.name()))
            .attribute("aria-label", move || {
                Some(words().fill(&["lines.", edit.name()].concat(), &[("step", &step())]))
            })
            .attribute("aria-disabled", move || edited(writer.get(), edit, index).is_none().then_some(true))
            .on(apply)
    };
    let signs =
        &[(Edit::Up, "↑"), (Edit::Down, "↓"), (Edit::Remove, "✕")][..if edits == Edits::Any { 3 } else { 2 }];
    let line = move |line: Memo<(usize, WriteOp)>| {
        let step = move || name(line.get().1);
        let controls =
            signs.iter().map(|(edit, sign)| control(*edit, line.get().0, sign.to_string(), Arc::new(step)));
        element("li", "", [text("", move || step().into())].into_iter().chain(controls).collect())
    };
    let lines = move || {
        writer.get().operations().iter().copied().enumerate().map(|line| (line.0.to_string(), line)).collect()
    };
    let additions = WriteOp::ALL.iter().copied().enumerate().filter(|each| each.1 != WriteOp::Commit).map(
        |(index, operation)| {
            control(Edit::Add, index, ["+ ", name(operation)].concat(), Arc::new(move || name(operation)))
        },
    );
    let mut parts = vec![element("ol", "writer-lines", vec![each(lines, line)])];
    parts.extend((edits == Edits::Any).then(|| element("p", "buttons", additions.collect())));
    parts.push(status.view());
    fieldset(t("lines.title"), "", parts)
}
