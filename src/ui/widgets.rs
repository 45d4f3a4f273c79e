//! The controls and reactive building blocks that every figure is made of.
//!
//! Each takes its closures and boxes them at once. Leptos generates code for every closure type
//! that reaches a view, so this is what keeps the download small.

use crate::host::{dom, files};
use crate::wire::Problem;
pub use leptos::prelude::AnyView;
use leptos::prelude::*;
use leptos::{ev, html};
use maud::Markup;
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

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
    drawn("div", class, Arc::new(markup), Arc::new(on_pick))
}

pub fn drawn(
    tag: &'static str,
    class: &'static str,
    markup: Live<Markup>,
    on_pick: Handler<String>,
) -> AnyView {
    let click = move |event: web_sys::MouseEvent| {
        if let Some(pick) =
            dom::closest(&event, "[data-pick]").and_then(|found| found.get_attribute("data-pick"))
        {
            on_pick(pick);
        }
    };
    html::custom(tag).class(class).on(ev::click, click).inner_html(move || markup().into_string()).into_any()
}

/// Builds its content afresh whenever the key changes, and at no other time.
pub fn swap(key: impl Reads<usize>, content: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn boxed(key: Live<usize>, content: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        let key = Memo::new(move |_| key());
        let mut flipped = false;
        // Alternating sides stops Leptos from patching one content's elements into another's.
        (move || {
            let key = key.get();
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
            Entry::Line => view! { <input autocapitalize="off" prop:value=value on:input=set /> }.into_any(),
            Entry::Lines => view! { <textarea prop:value=value on:input=set></textarea> }.into_any(),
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
    let change = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.item(0)) {
            let load = load.clone();
            files::read_text(&file, move |text| load(text));
        }
        // Choosing the same file again must load it again.
        input.set_value("");
    };
    labelled("field", label, view! { <input type="file" on:change=change /> }.into_any())
}

/// Counts the reader's presses and choices, anywhere on the page.
static ACTS: LazyLock<ArcRwSignal<usize>> = LazyLock::new(ArcRwSignal::default);

/// A line that shows and announces what an action came to. It goes at the next action, which may make it untrue.
#[derive(Clone, Copy, Default)]
pub struct Status(RwSignal<(String, usize)>);

impl Status {
    pub fn follow_acts() {
        for (name, selector) in [("click", "button"), ("change", "select, [type=checkbox]")] {
            dom::listen(&document(), name, move |event| {
                dom::closest(&event, selector).inspect(|_| ACTS.update(|acts| *acts += 1));
            });
        }
    }

    pub fn say(self, message: &str) {
        dom::announce(message);
        self.0.set((message.into(), ACTS.get_untracked()));
    }

    pub fn fail(self, problem: &Problem) {
        self.say(&super::words().problem(problem));
    }

    pub fn clear(self) {
        self.0.set(Default::default());
    }

    pub fn view(self) -> AnyView {
        let message = Memo::new(move |_| match self.0.get() {
            (message, act) if !message.is_empty() && act == ACTS.get() => message,
            _ => String::new(),
        });
        let line = NodeRef::<html::P>::new();
        effect(move || {
            // A page that the reader has not touched may be a frame, whose host must not scroll.
            if message.with(|message| !message.is_empty()) && ACTS.get_untracked() > 0 {
                line.get_untracked().inspect(|line| dom::reveal(line));
            }
        });
        view! { <p class="status" node_ref=line>{move || message.get()}</p> }.into_any()
    }
}
