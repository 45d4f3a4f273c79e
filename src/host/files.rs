//! Files and the clipboard.

use super::dom;
use super::shell::shell;
use crate::wire::{MAX_BYTES, Problem};
use js_sys::{Array, Reflect, Uint8Array};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, HtmlAnchorElement, Url};

pub fn download(name: &str, bytes: &[u8]) {
    const KEEP_MILLISECONDS: i32 = 60_000;
    let start = || -> Result<(), JsValue> {
        let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(
            &Uint8Array::from(bytes),
        ))?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        dom::after(KEEP_MILLISECONDS, move || _ = Url::revoke_object_url(&url));
        Ok(())
    };
    _ = start();
}

pub fn read_text(file: &File, then: impl FnOnce(Result<String, Problem>) + 'static) {
    if file.size() > MAX_BYTES as f64 {
        return then(Err(Problem::new("too-large")));
    }
    let receive = Closure::once_into_js(move |text: Option<String>, code: Option<String>| {
        then(text.ok_or_else(|| Problem::new(&code.unwrap_or_default())));
    });
    shell().read_text(file, &receive);
}

/// Tells `then` whether it worked: frames and plain HTTP have no clipboard.
pub fn copy(text: &str, then: impl Fn(bool) + Clone + 'static) {
    let navigator = window().navigator();
    if !Reflect::has(&navigator, &"clipboard".into()).unwrap_or(false) {
        return then(false);
    }
    let settle = |worked| {
        let then = then.clone();
        Closure::<dyn FnMut(JsValue)>::new(move |_| then(worked))
    };
    let (copied, refused) = (settle(true), settle(false));
    _ = navigator.clipboard().write_text(text).then2(&copied, &refused);
    copied.forget();
    refused.forget();
}
