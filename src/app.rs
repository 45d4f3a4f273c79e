//! Starts the app, gives each kind of piece its live figure, and serves `window.cacheLesson`.

use crate::host::api::{json_text, plain};
use crate::host::search;
use crate::host::shell::{self, Shell, shell};
use crate::lesson::{Content, Piece};
use crate::ui::{self, lesson, words};
use crate::wire::{Problem, Report, parse, play_text};
use crate::{
    artifact, challenge, comparison, diagnosis, exercise, guided, http, lab, question, readiness, recipes,
    review, teacher, traffic,
};
use js_sys::Error;
use leptos::prelude::*;
use std::any::Any;
use wasm_bindgen::JsValue;

/// Fails if the lesson's file is damaged, which leaves the app ready for another try.
pub fn start(lesson: JsValue, host: Shell) -> Result<(), JsValue> {
    let lesson = serde_wasm_bindgen::from_value(lesson)?;
    shell::connect(host);
    std::panic::set_hook(Box::new(|_| shell().crashed()));
    ui::start(lesson, lab::take_over);
    lab::start();
    Ok(())
}

/// The figure stays for as long as the returned handle does. `tool` names one of a piece's further slots.
pub fn mount(slot: web_sys::HtmlElement, id: &str, tool: &str) -> Box<dyn Any> {
    ui::catch_up_with_address();
    let (piece, tool) = (lesson().piece(id), tool.to_owned());
    Box::new(leptos::mount::mount_to(slot, move || match (tool.as_str(), piece) {
        ("check", _) => lab::check::panel(),
        ("author", _) => lab::author::panel(),
        ("homework", _) => teacher::view::desk(),
        (_, piece) => piece.map(figure).into_any(),
    }))
}

fn figure(piece: &'static Piece) -> AnyView {
    match &piece.content {
        Content::Prose => ().into_any(),
        Content::Scenario(scenario) => guided::view::guided(scenario),
        Content::Choice(choice) => question::view::choice(piece, choice),
        Content::Open { checks } => question::view::open(piece, checks),
        Content::Lab { run, mend } => lab::lab(piece, run, mend.as_ref()),
        Content::Artifact => artifact::view::artifact(piece),
        Content::Checklist => review::print_button(piece),
        Content::Summary => review::summary(),
        Content::Notes => review::notes(piece),
        Content::Diagnosis => diagnosis::view::form(),
        Content::Complaint(complaint) => diagnosis::complaint::complaint(piece, complaint),
        Content::Readiness { run } => readiness::view::readiness(piece, run),
        Content::Selector => artifact::selector::selector(),
        Content::Http => http::browser::view::console(piece),
        Content::Challenge(level) => challenge::view::challenge(&piece.id, level.clone()),
        Content::Own => challenge::view::own::own(piece),
        Content::Comparison(staleness) => comparison::view::comparison(piece, staleness),
        Content::Traffic(settings) => traffic::view::traffic(piece, settings),
        Content::Recipes(all) => recipes::view::recipes(piece, all),
        Content::Cdn(tours) => http::cdn::view::console(piece, tours),
        Content::Exercise(task) => exercise::view::exercise(task),
        Content::OwnCode(example) => exercise::own_code::own_code(piece, example),
        Content::Headers => http::headers::view::reader(),
    }
}

fn error(problem: Problem) -> Error {
    Error::new(&words().problem(&problem))
}

pub fn play(scenario: &JsValue) -> Result<JsValue, Error> {
    let run = json_text(scenario).and_then(|text| play_text(&text)).map_err(error)?;
    Ok(plain(&Report::in_memory(&run).map_err(error)?))
}

/// The search's module is sure to accept this request.
pub fn search_request(scenario: &JsValue) -> Result<JsValue, Error> {
    let run = json_text(scenario).and_then(|text| play_text(&text)).map_err(error)?;
    Ok(search::request(&run.scenario, words().samples(), false))
}

pub fn artifact() -> JsValue {
    plain(&artifact::document(&artifact::findings_of(lesson())))
}

pub fn diagnose(facts: &JsValue) -> Result<JsValue, Error> {
    let found = json_text(facts).and_then(|text| {
        diagnosis::refuse_rounded(&parse(&text)?)?;
        diagnosis::diagnose_text(&text, &|group, name| words().of(group, name).into())
    });
    Ok(plain(&found.map_err(error)?))
}

pub fn headers(text: &JsValue) -> Result<JsValue, Error> {
    let response = http::headers::read(&text.as_string().unwrap_or_default()).map_err(error)?;
    Ok(plain(&response.report(words())))
}
