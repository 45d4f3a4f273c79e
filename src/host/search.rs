//! The checker's own wasm module, which `search.js` runs in slices between the page's other work.

use super::api::plain;
use super::shell::shell;
use crate::check::Verdicts;
use crate::run::{Samples, Scenario};
use crate::wire::{parse, scenario_json};
use serde_json::json;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Progress {
    #[default]
    Idle,
    Visited(usize),
    Ended(Verdicts),
    /// The module did not load.
    Failed,
}

/// A search in the background has a small cap, and keeps no other search waiting.
pub fn request(scenario: &Scenario, Samples { titles, edit }: Samples, in_background: bool) -> JsValue {
    let scenario = scenario_json(scenario).to_string();
    plain(&json!({ "scenario": scenario, "titles": titles, "edit": edit, "inBackground": in_background }))
}

/// The search stops early, with what it has found, once `report` returns false.
pub fn start(request: &JsValue, report: Rc<dyn Fn(Progress) -> bool>) {
    let end = report.clone();
    let on_progress = Closure::<dyn Fn(usize) -> bool>::new(move |states| report(Progress::Visited(states)));
    let on_end = Closure::once_into_js(move |json: Option<String>| {
        let verdicts = |json: String| Verdicts::from_json(&parse(&json).unwrap_or_default());
        end(json.map(verdicts).map_or(Progress::Failed, Progress::Ended));
    });
    shell().search(request, &on_progress.into_js_value(), &on_end);
}
