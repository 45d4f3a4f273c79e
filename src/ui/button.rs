//! A button. Its label and its attributes change in place, so it keeps the keyboard's focus.

use super::widgets::{Live, Reads, Status};
use crate::host::dom;
use leptos::attr::any_attribute::{AnyAttribute, IntoAnyAttribute};
use leptos::attr::custom::custom_attribute;
use leptos::ev;
use leptos::prelude::*;
use maud::{Markup, html};
use std::sync::Arc;

pub struct Button {
    label: Live<Markup>,
    attributes: Vec<AnyAttribute>,
    obstacle: Option<Live<Option<&'static str>>>,
    status: Option<Status>,
}

pub fn button(label: &'static str) -> Button {
    Button::showing(move || html! { (label) })
}

impl Button {
    pub fn labelled(label: impl Reads<String>) -> Self {
        Self::showing(move || html! { (label()) })
    }

    pub fn showing(label: impl Reads<Markup>) -> Self {
        Self { label: Arc::new(label), attributes: Vec::new(), obstacle: None, status: None }
    }

    /// The button has no such attribute while the value is None.
    pub fn attribute<T: ToString>(self, name: &'static str, value: impl Reads<Option<T>>) -> Self {
        fn boxed(mut button: Button, name: &'static str, value: Live<Option<String>>) -> Button {
            button.attributes.push(custom_attribute(name, move || value()).into_any_attr());
            button
        }
        boxed(self, name, Arc::new(move || value().as_ref().map(T::to_string)))
    }

    /// The name tells the button from the others of its list, whatever the language.
    pub fn named(self, name: String) -> Self {
        self.attribute("data-pick", move || Some(name.clone()))
    }

    pub fn class(self, class: &'static str) -> Self {
        self.attribute("class", move || Some(class))
    }

    /// The main way on, and where focus goes when a control near it disappears.
    pub fn primary(self) -> Self {
        self.class("primary")
    }

    pub fn primary_while(self, primary: impl Reads<bool>) -> Self {
        self.attribute("class", move || primary().then_some("primary"))
    }

    pub fn pressed(self, pressed: impl Reads<bool>) -> Self {
        self.attribute("aria-pressed", move || Some(pressed()))
    }

    /// While there is a reason why it cannot act, the button keeps its focus and gives that reason.
    pub fn unless(self, obstacle: impl Reads<Option<&'static str>>) -> Self {
        fn boxed(button: Button, obstacle: Live<Option<&'static str>>) -> Button {
            let (why, blocks) = (obstacle.clone(), obstacle.clone());
            Button { obstacle: Some(obstacle), ..button }
                .attribute("title", move || why())
                .attribute("aria-disabled", move || blocks().map(|_| true))
        }
        boxed(self, Arc::new(obstacle))
    }

    pub fn explaining(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    pub fn on(self, act: impl Reads<()>) -> AnyView {
        self.build(Arc::new(act))
    }

    fn build(self, act: Live<()>) -> AnyView {
        let Self { label, attributes, obstacle, status } = self;
        let click = move |_| match (obstacle.as_ref().and_then(|why| why()), status) {
            (None, _) => act(),
            (Some(why), Some(status)) => status.say(why),
            (Some(why), None) => dom::announce(why),
        };
        leptos::html::button()
            .on(ev::click, click)
            .inner_html(move || label().0)
            .add_any_attr(attributes)
            .into_any()
    }
}
