//! Menus, text boxes and other fields, each with its label.

use super::widgets::*;
use crate::host::{dom, files};
use crate::wire::Problem;
use leptos::prelude::*;
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

fn labelled(class: &'static str, label: impl Into<String>, control: AnyView) -> AnyView {
    view! { <label class=class><span>{label.into()}</span>{control}</label> }.into_any()
}

pub fn select(
    label: &'static str,
    options: Vec<String>,
    chosen: impl Reads<usize>,
    choose: impl Takes<usize>,
) -> AnyView {
    fn boxed(
        label: &'static str,
        options: Vec<String>,
        chosen: Live<usize>,
        choose: Handler<usize>,
    ) -> AnyView {
        let option = |(index, text): (usize, String)| {
            let chosen = chosen.clone();
            view! { <option prop:selected=move || chosen() == index>{text}</option> }.into_any()
        };
        let options: Vec<_> = options.into_iter().enumerate().map(option).collect();
        let change =
            move |event| choose(event_target::<web_sys::HtmlSelectElement>(&event).selected_index() as usize);
        labelled("field", label, view! { <select on:change=change>{options}</select> }.into_any())
    }
    boxed(label, options, Arc::new(chosen), Arc::new(choose))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Line,
    Lines,
    ReadOnly,
}

pub fn input(
    label: &'static str,
    entry: Entry,
    value: impl Reads<String>,
    set: impl Takes<String>,
) -> AnyView {
    fn boxed(label: &'static str, entry: Entry, value: Live<String>, set: Handler<String>) -> AnyView {
        let value = move || value();
        let set = move |event| set(event_target_value(&event));
        let control = match entry {
            Entry::Lines => view! { <textarea prop:value=value on:input=set></textarea> }.into_any(),
            Entry::Line | Entry::ReadOnly => view! {
                <input autocapitalize="off" readonly=entry == Entry::ReadOnly prop:value=value on:input=set />
            }
            .into_any(),
        };
        labelled("field", label, control)
    }
    boxed(label, entry, Arc::new(value), Arc::new(set))
}

/// A field for a whole number or for nothing. Refused text stays in it with its error, and is counted in `refused`.
pub fn number(
    label: &'static str,
    value: impl Reads<Option<u64>>,
    set: impl Fn(Value) -> Result<(), Problem> + Send + Sync + 'static,
    refused: RwSignal<usize>,
) -> AnyView {
    let value = Memo::new(move |_| value().map_or(String::new(), |number| number.to_string()));
    let (error, is_counted) = (RwSignal::new(String::new()), Arc::new(AtomicBool::new(false)));
    let count = move |is_refused: bool| {
        let was_refused = is_counted.swap(is_refused, Ordering::Relaxed);
        refused.update(|count| *count = *count + usize::from(is_refused) - usize::from(was_refused));
    };
    let (uncount, recount) = (count.clone(), count.clone());
    on_cleanup(move || uncount(false));
    // A new value takes the place of the refused text.
    effect(move || {
        value.with(|_| ());
        error.set(String::new());
        recount(false);
    });
    let change = move |event| {
        let typed = match event_target_value(&event).trim() {
            "" => Value::Null,
            text => text.parse::<u64>().map_or(text.into(), Value::from),
        };
        let problem = set(typed).err();
        count(problem.is_some());
        let message = problem.map(|problem| super::words().problem(&problem));
        message.as_deref().inspect(|message| dom::announce(message));
        error.set(message.unwrap_or_default());
    };
    let is_invalid = move || error.with(|error| !error.is_empty()).then_some("true");
    let control =
        view! { <input inputmode="numeric" aria-invalid=is_invalid prop:value=value on:change=change /> };
    group("", vec![labelled("field", label, control.into_any()), text("status", move || error.get())])
}

/// Keeps a paste of more than `most` bytes out of a text box, since the browser takes seconds to lay it out.
pub fn refusing_long_pastes(most: usize, code: &'static str, text_box: AnyView) -> AnyView {
    let status = Status::default();
    let check = move |event: web_sys::InputEvent| match event.data().is_some_and(|text| text.len() > most) {
        true => {
            event.prevent_default();
            status.fail(&Problem::new(code));
        }
        false => status.clear(),
    };
    view! { <div on:beforeinput=check>{text_box}{status.view()}</div> }.into_any()
}

pub fn bound(label: &'static str, entry: Entry, signal: RwSignal<String>) -> AnyView {
    input(label, entry, move || signal.get(), move |text| signal.set(text))
}

pub fn checkbox(label: impl Into<String>, checked: impl Reads<bool>, set: impl Takes<bool>) -> AnyView {
    fn boxed(label: String, checked: Live<bool>, set: Handler<bool>) -> AnyView {
        let change = move |event| set(event_target_checked(&event));
        labelled(
            "check",
            label,
            view! { <input type="checkbox" prop:checked=move || checked() on:change=change /> }.into_any(),
        )
    }
    boxed(label.into(), Arc::new(checked), Arc::new(set))
}

pub fn file_input(label: &'static str, load: Handler<Result<String, Problem>>) -> AnyView {
    let alive = StoredValue::new(());
    let change = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.item(0)) {
            let load = load.clone();
            files::read_text(&file, move |text| {
                // The reader may have left the chapter while the file was read.
                if !alive.is_disposed() {
                    load(text);
                }
            });
        }
        // Choosing the same file again must load it again.
        input.set_value("");
    };
    labelled("field", label, view! { <input type="file" on:change=change /> }.into_any())
}
