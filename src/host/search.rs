//! The checker's own wasm module, which `boot.js` runs in slices between the page's other work.

use super::bridge;
use crate::check::Verdicts;
use crate::run::Scenario;
use crate::wire::{parse, scenario_json};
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

/// The search stops early, with what it has found, once `report` returns false.
/// One that runs `beside` has a small cap, and keeps no other search waiting.
pub fn start(scenario: &Scenario, beside: bool, report: Box<dyn Fn(Progress) -> bool>) {
    let listener = Closure::<dyn Fn(JsValue) -> bool>::new(move |news: JsValue| {
        report(match (news.as_f64(), news.as_string()) {
            (Some(states), _) => Progress::Visited(states as usize),
            (_, Some(json)) => Progress::Ended(Verdicts::from_json(&parse(&json).unwrap_or_default())),
            _ => Progress::Failed,
        })
    });
    let name = if beside { "searchBeside" } else { "search" };
    bridge::call_with(name, &scenario_json(scenario).to_string().into(), &listener.into_js_value());
}
