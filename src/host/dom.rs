//! The parts of the page that the build wrote, and focus.

use leptos::prelude::{document, window};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, Event, EventTarget, HtmlElement, IntersectionObserver, IntersectionObserverEntry, ResizeObserver,
};

pub fn by_id(id: &str) -> Option<HtmlElement> {
    document().get_element_by_id(id).map(JsCast::unchecked_into)
}

pub fn print_only(id: &str) {
    for element in std::iter::successors(by_id(id).map(Element::from), |inner| inner.parent_element()) {
        _ = element.set_attribute("data-printing", "");
        listen(&window(), "afterprint", move |_| _ = element.remove_attribute("data-printing"));
    }
    _ = window().print();
}

/// For targets that live as long as the page.
pub fn listen(target: &EventTarget, name: &str, handle: impl Fn(Event) + 'static) {
    let closure = Closure::<dyn Fn(Event)>::wrap(Box::new(handle)).into_js_value();
    _ = target.add_event_listener_with_callback_and_bool(name, closure.unchecked_ref(), true);
}

/// Returns a handle for `clearTimeout`.
pub fn after(milliseconds: i32, act: impl FnOnce() + 'static) -> i32 {
    let act: Box<dyn FnOnce()> = Box::new(act);
    let closure = Closure::once_into_js(act);
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(closure.unchecked_ref(), milliseconds)
        .unwrap_or(0)
}

/// Says one sentence to screen readers.
pub fn announce(sentence: &str) {
    let Some(announcer) = by_id("announcer") else { return };
    // A live region stays silent if its text does not change.
    let repeated = announcer.text_content().as_deref() == Some(sentence);
    announcer.set_text_content(Some(&[sentence, if repeated { "\u{a0}" } else { "" }].concat()));
}

pub fn announce_markup(markup: &maud::Markup) {
    if let Ok(holder) = document().create_element("div") {
        // Spaces keep the paragraphs from running together when they are spoken.
        holder.set_inner_html(&markup.0.replace("</p>", " </p>"));
        announce(holder.text_content().unwrap_or_default().trim_end());
    }
}

thread_local! {
    /// Safari does not focus a button that is clicked, so the active element cannot say where the reader is.
    static ACTIVE_SLOT: RefCell<Option<Element>> = const { RefCell::new(None) };
}

pub fn follow_reader() {
    for name in ["click", "focusin"] {
        listen(&document(), name, |event| ACTIVE_SLOT.set(closest(&event, "[data-slot]")));
    }
}

/// Focuses a match in the figure that the reader is using, once Leptos has drawn it.
pub fn focus_nearby(selector: &str) {
    let selector = selector.to_owned();
    after(0, move || {
        let target = ACTIVE_SLOT.with_borrow(|slot| slot.as_ref()?.query_selector(&selector).ok()?);
        target.inspect(|target| _ = target.unchecked_ref::<HtmlElement>().focus());
    });
}

/// Reports whether any of an element is on screen, after the next frame and at every change.
pub fn watch_visibility(element: &Element, report: impl Fn(bool) + 'static) {
    let report = Closure::<dyn Fn(Vec<IntersectionObserverEntry>)>::new(
        move |entries: Vec<IntersectionObserverEntry>| {
            entries.last().inspect(|entry| report(entry.is_intersecting()));
        },
    );
    _ = IntersectionObserver::new(report.into_js_value().unchecked_ref())
        .inspect(|watcher| watcher.observe(element));
}

/// Calls `report` before the next frame, and whenever the element changes its size.
/// It must not hold the element, or the browser can never free either of them.
pub fn watch_size(element: &Element, report: impl Fn() + 'static) {
    let report = Closure::<dyn Fn()>::new(report).into_js_value();
    _ = ResizeObserver::new(report.unchecked_ref()).inspect(|watcher| watcher.observe(element));
}

/// The name of the `data-pick` element that was chosen.
pub fn picked(event: &Event) -> Option<String> {
    closest(event, "[data-pick]")?.get_attribute("data-pick")
}

pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// Scrolls as little as will show an element, once Leptos has drawn it.
/// It must be in the figure that the reader is using, since the host of a frame must not scroll unasked.
pub fn reveal(element: &Element) {
    if !ACTIVE_SLOT.with_borrow(|slot| slot.as_ref().is_some_and(|slot| slot.contains(Some(element)))) {
        return;
    }
    let (element, options) = (element.clone(), web_sys::ScrollIntoViewOptions::new());
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    after(0, move || element.scroll_into_view_with_scroll_into_view_options(&options));
}

/// Scrolls to a match in the figure that the reader is using, once Leptos has drawn it.
pub fn reveal_nearby(selector: &'static str) {
    after(0, move || {
        _ = ACTIVE_SLOT.with_borrow(|slot| slot.as_ref()?.query_selector(selector).ok()?).inspect(reveal)
    });
}
