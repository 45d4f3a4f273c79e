//! All that the app may ask of the page's scripts. `www/script/shell.js` defines the same functions.

use std::cell::OnceCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Shell;

    /// Goes to a fragment, as a link does.
    #[wasm_bindgen(method)]
    pub fn visit(this: &Shell, fragment: &str);
    /// Puts a fragment in the address, without adding a step for Back.
    #[wasm_bindgen(method)]
    pub fn record(this: &Shell, fragment: &str);
    #[wasm_bindgen(method, js_name = lastFragmentOf)]
    pub fn last_fragment_of(this: &Shell, piece: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn pieces(this: &Shell) -> JsValue;
    #[wasm_bindgen(method, js_name = isCalm)]
    pub fn is_calm(this: &Shell) -> bool;
    /// Call it before elements are moved or replaced. Focus then returns to its control, or goes to a successor.
    #[wasm_bindgen(method, js_name = keepFocus)]
    pub fn keep_focus(this: &Shell);
    #[wasm_bindgen(method)]
    pub fn crashed(this: &Shell);

    #[wasm_bindgen(method)]
    pub fn draft(this: &Shell, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = setDraft)]
    pub fn set_draft(this: &Shell, name: &str, json: &str);

    #[wasm_bindgen(method)]
    pub fn progress(this: &Shell) -> JsValue;
    /// Why progress is not being saved, if it is not.
    #[wasm_bindgen(method)]
    pub fn trouble(this: &Shell) -> Option<String>;
    #[wasm_bindgen(method, js_name = isInLms)]
    pub fn is_in_lms(this: &Shell) -> bool;
    #[wasm_bindgen(method)]
    pub fn mark(this: &Shell, id: &str, bits: u8);
    #[wasm_bindgen(method, js_name = writeNote)]
    pub fn write_note(this: &Shell, id: &str, text: &str);
    #[wasm_bindgen(method, js_name = addProgress)]
    pub fn add_progress(this: &Shell, progress: &JsValue);
    #[wasm_bindgen(method, js_name = eraseProgress)]
    pub fn erase_progress(this: &Shell);
    #[wasm_bindgen(method, js_name = countAsTask)]
    pub fn count_as_task(this: &Shell, piece: &str, task: &str);

    #[wasm_bindgen(method)]
    pub fn snippet(this: &Shell, piece: &str, title: &str, fragment: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn search(this: &Shell, request: &JsValue, on_progress: &JsValue, on_end: &JsValue);
    #[wasm_bindgen(method, js_name = checkCode)]
    pub fn check_code(this: &Shell, request: &str, on_progress: &JsValue, on_end: &JsValue);
    #[wasm_bindgen(method, js_name = attachEditor)]
    pub fn attach_editor(this: &Shell, holder: &web_sys::Element, label: &str, on_change: &JsValue)
    -> Editor;
    #[wasm_bindgen(method, js_name = packHomework)]
    pub fn pack_homework(this: &Shell, homework: &str, is_scorm: bool, on_end: &JsValue);
    #[wasm_bindgen(method, js_name = readText)]
    pub fn read_text(this: &Shell, file: &web_sys::File, on_end: &JsValue);

    pub type Editor;

    /// Sets the text, and marks a line unless it is 0.
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, text: &str, line: u32, label: &str, is_at_fault: bool);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}

thread_local! {
    static SHELL: OnceCell<Shell> = const { OnceCell::new() };
}

pub fn connect(shell: Shell) {
    SHELL.with(|cell| _ = cell.set(shell));
}

pub fn shell() -> Shell {
    SHELL.with(|cell| cell.get().cloned()).expect("the app is started with its shell")
}
