//! How the page's two wasm modules and its scripts talk: through one `EventTarget` that `boot.js`
//! hands to each. They have separate memories, so only text crosses.

use super::dom;
use js_sys::{Function, Reflect};
use std::cell::OnceCell;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

thread_local! {
    static BRIDGE: OnceCell<EventTarget> = const { OnceCell::new() };
}

pub fn connect(target: EventTarget) {
    BRIDGE.with(|bridge| _ = bridge.set(target));
}

fn bridge() -> EventTarget {
    BRIDGE.with(|bridge| bridge.get().cloned()).unwrap_or_else(|| leptos::prelude::document().into())
}

pub fn offer(name: &str, serve: impl Fn(String) -> String + 'static) {
    let closure = Closure::<dyn Fn(String) -> String>::wrap(Box::new(serve));
    _ = Reflect::set(&bridge(), &name.into(), &closure.into_js_value());
}

/// Empty if nobody offers it.
pub fn call(name: &str, argument: &str) -> String {
    call_with(name, &argument.into(), &JsValue::UNDEFINED)
}

pub fn call_with(name: &str, argument: &JsValue, listener: &JsValue) -> String {
    let function =
        Reflect::get(&bridge(), &name.into()).ok().and_then(|found| found.dyn_into::<Function>().ok());
    let answer = function.and_then(|function| function.call2(&JsValue::NULL, argument, listener).ok());
    answer.and_then(|answer| answer.as_string()).unwrap_or_default()
}

pub fn notify(name: &str) {
    if let Ok(event) = Event::new(name) {
        _ = bridge().dispatch_event(&event);
    }
}

pub fn on(name: &str, handle: impl Fn() + 'static) {
    dom::listen(&bridge(), name, move |_| handle());
}
