//! The reactive building blocks that every figure is made of.
//!
//! Each takes its closures and boxes them at once. Leptos generates code for every closure type
//! that reaches a view, so this is what keeps the download small.

pub use super::button::{Button, button};
pub use super::fields::*;
pub use super::status::Status;
use crate::host::{dom, shell::shell};
use crate::markup::Keyed;
pub use leptos::prelude::AnyView;
use leptos::prelude::*;
use leptos::{ev, html};
use maud::Markup;
use std::sync::Arc;

/// A value that is read again whenever the signals behind it change.
pub type Live<T> = Arc<dyn Fn() -> T + Send + Sync>;
pub type Handler<T> = Arc<dyn Fn(T) + Send + Sync>;

pub trait Reads<T>: Fn() -> T + Send + Sync + 'static {}
impl<T, F: Fn() -> T + Send + Sync + 'static> Reads<T> for F {}

pub trait Takes<T>: Fn(T) + Send + Sync + 'static {}
impl<T, F: Fn(T) + Send + Sync + 'static> Takes<T> for F {}

/// Lists views of any types.
macro_rules! views {
    ($($view:expr),* $(,)?) => { vec![$(leptos::prelude::IntoAny::into_any($view)),*] };
}
pub(crate) use views;

pub fn effect(run: impl Reads<()>) {
    fn boxed(run: Live<()>) {
        Effect::new(move || run());
    }
    boxed(Arc::new(run));
}

/// Runs `act` at the start, and again whenever the value changes.
pub fn on_change<T: Send + Sync + 'static>(value: Memo<T>, act: impl Reads<()>) {
    effect(move || {
        // A memo that is only tracked is never computed, and so never changes.
        value.with(|_| ());
        act();
    });
}

pub fn element(tag: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    html::custom(tag).class(class).child(children).into_any()
}

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    element("div", class, children)
}

/// A group that screen readers announce by its label.
pub fn fieldset(label: &'static str, class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div role="group" aria-label=label class="fieldset">{note("name", label)}{group(class, children)}</div> }
        .into_any()
}

pub fn note(class: &'static str, text: &'static str) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

/// A paragraph, which takes no room while it is empty.
pub fn text(class: &'static str, content: impl Reads<String>) -> AnyView {
    fn boxed(class: &'static str, content: Live<String>) -> AnyView {
        view! { <p class=class>{move || content()}</p> }.into_any()
    }
    boxed(class, Arc::new(content))
}

/// A sentence that screen readers hear whenever it changes.
pub fn live_status(class: &'static str, content: impl Reads<String>) -> AnyView {
    view! { <div role="status">{text(class, content)}</div> }.into_any()
}

pub fn fixed(class: &'static str, markup: Markup) -> AnyView {
    figure(class, move || markup.clone())
}

pub fn figure(class: &'static str, markup: impl Reads<Markup>) -> AnyView {
    picker(class, markup, |_| {})
}

/// A figure whose `data-pick` elements can be chosen.
pub fn picker(class: &'static str, markup: impl Reads<Markup>, on_pick: impl Takes<String>) -> AnyView {
    fn boxed(class: &'static str, markup: Live<Markup>, on_pick: Handler<String>) -> AnyView {
        let click = move |event: web_sys::MouseEvent| _ = dom::picked(&event).map(&*on_pick);
        let markup = move || {
            shell().keep_focus();
            markup().into_string()
        };
        html::div().class(class).on(ev::click, click).inner_html(markup).into_any()
    }
    boxed(class, Arc::new(markup), Arc::new(on_pick))
}

/// A list whose rows have keys. A row is built once, lives as long as its key is in the list, and follows its own item.
pub fn each<T: Clone + PartialEq + Send + Sync + 'static>(
    list: impl Reads<Vec<(String, T)>>,
    row: impl Fn(Memo<T>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(keys: Live<Vec<String>>, row: Arc<dyn Fn(String) -> AnyView + Send + Sync>) -> AnyView {
        let keys = move || {
            shell().keep_focus();
            keys()
        };
        view! { <For each=keys key=String::clone children=move |key| row(key) /> }.into_any()
    }
    let list = Memo::new(move |_| list());
    // A row that is about to go may be read once more, and then it keeps its last item.
    let item = move |key: String| {
        Memo::new(move |last: Option<&T>| {
            let find = |list: &Vec<(String, T)>| {
                list.iter().find(|each| each.0 == key).map(|each| &each.1).or(last).cloned()
            };
            list.with(find).expect("a row begins while its key is in the list")
        })
    };
    boxed(
        Arc::new(move || list.with(|list| list.iter().map(|each| each.0.clone()).collect())),
        Arc::new(move |key| row(item(key))),
    )
}

/// The rows of a list that the build also draws.
pub fn keyed(tag: &'static str, list: impl Reads<Vec<Keyed>>) -> AnyView {
    fn boxed(tag: &'static str, list: Live<Vec<Keyed>>) -> AnyView {
        let element = move |own: Memo<Keyed>| {
            let text = move |read: fn(&Keyed) -> &String| move || own.with(|own| read(own).clone());
            html::custom(tag)
                .attr("class", text(|own| &own.class))
                .attr("style", text(|own| &own.style))
                .attr("aria-current", move || own.with(|own| own.is_current.then_some("true")))
                .inner_html(text(|own| &own.inside))
                .into_any()
        };
        each(move || list().into_iter().map(|each| (each.key.to_string(), each)).collect(), element)
    }
    boxed(tag, Arc::new(list))
}

/// A group that keeps `is_on_screen` up to date.
pub fn watched(class: &'static str, is_on_screen: RwSignal<bool>, children: Vec<AnyView>) -> AnyView {
    let holder = NodeRef::<html::Div>::new();
    holder.on_load(move |holder| dom::watch_visibility(&holder, move |now| _ = is_on_screen.try_set(now)));
    view! { <div class=class node_ref=holder>{children}</div> }.into_any()
}

/// Follows a number that the styles set on an element. It is None until the element has been laid out.
pub fn number_in_style(element: NodeRef<html::Div>, property: &'static str) -> RwSignal<Option<usize>> {
    let number = RwSignal::new(None);
    let read = move || {
        let div = element.try_get_untracked()??;
        window().get_computed_style(&div).ok()??.get_property_value(property).ok()?.trim().parse().ok()
    };
    element.on_load(move |div| dom::watch_size(&div, move || _ = number.try_set(read())));
    number
}

/// Builds its content afresh whenever the key changes, and at no other time.
pub fn swap(key: impl Reads<usize>, content: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(key: Live<usize>, content: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        let key = Memo::new(move |_| key());
        let mut flipped = false;
        // Alternating sides stops Leptos from patching one content's elements into another's.
        (move || {
            let key = key.get();
            shell().keep_focus();
            let view = untrack(|| content(key));
            flipped = !flipped;
            if flipped { leptos::either::Either::Left(view) } else { leptos::either::Either::Right(view) }
        })
        .into_any()
    }
    boxed(Arc::new(key), Arc::new(content))
}

pub fn when(condition: impl Reads<bool>, content: impl Reads<AnyView>) -> AnyView {
    swap(move || usize::from(condition()), move |shown| if shown == 1 { content() } else { ().into_any() })
}

/// Content behind a summary, built when it is first opened.
pub fn fold(summary: &'static str, content: impl Reads<AnyView>) -> AnyView {
    fn boxed(summary: &'static str, content: Live<AnyView>) -> AnyView {
        let opened = RwSignal::new(false);
        view! {
            <details class="fold" on:toggle=move |_| opened.set(true)>
                <summary>{summary}</summary>
                {when(move || opened.get(), move || content())}
            </details>
        }
        .into_any()
    }
    boxed(summary, Arc::new(content))
}
