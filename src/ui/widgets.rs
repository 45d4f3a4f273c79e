//! The controls and reactive building blocks that every figure is made of.
//!
//! Each takes its closures and boxes them at once. Leptos generates code for every closure type
//! that reaches a view, so this is what keeps the download small.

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
        view! { <p class=class>{live_text(content)}</p> }.into_any()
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
            shell().redrawn();
            markup().into_string()
        };
        html::div().class(class).on(ev::click, click).inner_html(markup).into_any()
    }
    boxed(class, Arc::new(markup), Arc::new(on_pick))
}

/// A list of elements. Each lives as long as its key does, and only what differs in it is changed.
pub fn keyed(tag: &'static str, list: impl Reads<Vec<Keyed>>) -> AnyView {
    fn boxed(tag: &'static str, list: Memo<Vec<Keyed>>) -> AnyView {
        let element = move |key: usize| {
            let own = Memo::new(move |before: Option<&Keyed>| {
                list.with(|list| {
                    list.iter().find(|each| each.key == key).or(before).cloned().unwrap_or_default()
                })
            });
            let text = move |read: fn(&Keyed) -> &String| move || own.with(|own| read(own).clone());
            html::custom(tag)
                .attr("class", text(|own| &own.class))
                .attr("style", text(|own| &own.style))
                .attr("aria-current", move || own.with(|own| own.is_current.then_some("true")))
                .inner_html(text(|own| &own.inside))
        };
        let keys = move || {
            shell().redrawn();
            list.with(|list| Vec::from_iter(list.iter().map(|each| each.key)))
        };
        view! { <For each=keys key=|key| *key children=element /> }.into_any()
    }
    let list: Live<_> = Arc::new(list);
    boxed(tag, Memo::new(move |_| list()))
}

/// Builds its content afresh whenever the key changes, and at no other time.
pub fn swap(key: impl Reads<usize>, content: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(key: Live<usize>, content: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        let key = Memo::new(move |_| key());
        let mut flipped = false;
        // Alternating sides stops Leptos from patching one content's elements into another's.
        (move || {
            let key = key.get();
            shell().redrawn();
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

#[derive(Default)]
struct ButtonParts {
    label: &'static str,
    live_label: Option<Live<String>>,
    class: &'static str,
    primary: Option<Live<bool>>,
    pressed: Option<Live<bool>>,
    obstacle: Option<Live<Option<&'static str>>>,
    status: Option<Status>,
}

pub struct Button(Box<ButtonParts>);

pub fn button(label: &'static str) -> Button {
    Button(Box::new(ButtonParts { label, ..ButtonParts::default() }))
}

impl Button {
    pub fn labelled(label: impl Reads<String>) -> Self {
        let mut button = button("");
        button.0.live_label = Some(Arc::new(label));
        button
    }

    pub fn class(mut self, class: &'static str) -> Self {
        self.0.class = class;
        self
    }

    /// The main way on, and where focus goes when a control near it disappears.
    pub fn primary(self) -> Self {
        self.class("primary")
    }

    pub fn primary_while(mut self, primary: impl Reads<bool>) -> Self {
        self.0.primary = Some(Arc::new(primary));
        self
    }

    pub fn pressed(mut self, pressed: impl Reads<bool>) -> Self {
        self.0.pressed = Some(Arc::new(pressed));
        self
    }

    /// While there is a reason why it cannot act, the button keeps its focus and gives that reason.
    pub fn unless(mut self, obstacle: impl Reads<Option<&'static str>>) -> Self {
        self.0.obstacle = Some(Arc::new(obstacle));
        self
    }

    pub fn explaining(mut self, status: Status) -> Self {
        self.0.status = Some(status);
        self
    }

    pub fn on(self, act: impl Reads<()>) -> AnyView {
        self.build(Arc::new(act))
    }

    fn build(self, act: Live<()>) -> AnyView {
        let parts: Arc<ButtonParts> = self.0.into();
        let attribute = |value: fn(&ButtonParts) -> Option<&'static str>| {
            let parts = parts.clone();
            move || value(&parts)
        };
        let obstacle = |parts: &ButtonParts| parts.obstacle.as_ref()?();
        let (why, status, named) = (attribute(obstacle), parts.status, parts.clone());
        let click = move |_| match (why(), status) {
            (None, _) => act(),
            (Some(why), Some(status)) => status.say(why),
            (Some(why), None) => dom::announce(why),
        };
        let label = live_text(Arc::new(move || {
            named.live_label.as_ref().map_or(named.label.into(), |label| label())
        }));
        let class = attribute(|parts| {
            Some(if parts.primary.as_ref().is_some_and(|on| on()) { "primary" } else { parts.class })
        });
        html::button()
            .attr("class", class)
            .attr("title", attribute(obstacle))
            .attr("aria-disabled", attribute(|parts| parts.obstacle.as_ref()?().map(|_| "true")))
            .attr(
                "aria-pressed",
                attribute(|parts| Some(if parts.pressed.as_ref()?() { "true" } else { "false" })),
            )
            .on(ev::click, click)
            .child(label)
            .into_any()
    }
}

fn live_text(content: Live<String>) -> AnyView {
    (move || content()).into_any()
}
