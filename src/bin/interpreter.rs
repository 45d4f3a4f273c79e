//! The checker of a learner's code, with its interpreter. `www/script/code-check.js` is its only caller.

use cache_lesson::code::{Check, Options, examples, present};
use cache_lesson::exercise::summary::{Request, Summary};
use cache_lesson::lesson::Exercise;
use cache_lesson::wire::{Field, Problem, parse};
use cache_lesson::words::Words;
use serde::Deserialize;
use serde_json::Value;
use std::sync::OnceLock;
use wasm_bindgen::prelude::*;

static WORDS: OnceLock<Words> = OnceLock::new();
static EXERCISES: OnceLock<Vec<Exercise>> = OnceLock::new();

/// Takes the page's words from its lesson file, and the rest from the interpreter's own file.
#[wasm_bindgen]
pub fn start(lesson: &str, own: &str) {
    let [mut lesson, mut own] = [lesson, own].map(|file| parse(file).unwrap_or_default());
    WORDS.get_or_init(|| Words::new(lesson["words"].take())).extend(Words::new(own["words"].take()));
    EXERCISES.get_or_init(|| Vec::deserialize(&own["exercises"]).unwrap_or_default());
}

fn exercise(id: &str) -> Result<&'static Exercise, JsError> {
    let found = EXERCISES.get().into_iter().flatten().find(|exercise| exercise.id == id);
    found.ok_or_else(|| JsError::new("The lesson has no such exercise."))
}

#[wasm_bindgen]
pub struct CodeCheck {
    request: Request,
    /// A learner's example calls, as the file that the command takes.
    examples: String,
    check: Result<Check, Problem>,
}

fn from_api(json: &Value) -> Result<Check, Problem> {
    let given = Field::root(json);
    given.only(&["source", "trials", "reference"])?;
    let reference = given
        .get("reference")
        .filter(|field| !field.value.is_null())
        .map(|field| field.text())
        .transpose()?;
    Check::new(given.required("source")?.text()?, reference, given.required("trials")?.value, Options::PAGE)
}

#[wasm_bindgen]
impl CodeCheck {
    /// `crash` names the problem with which this request has already brought down another copy of the module.
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str, crash: &str) -> Result<Self, JsError> {
        let (request, mut examples) = (serde_json::from_str(request)?, String::new());
        let check = match &request {
            _ if !crash.is_empty() => Err(Problem::new(crash).with("line", 0)),
            Request::Exercise(id, source) => present::check_exercise(exercise(id)?, source),
            Request::Api(json) => from_api(json),
            Request::Own(own) => examples::read(&own.tables, &own.calls).and_then(|trials| {
                examples = format!("{trials:#}\n");
                Check::new(&own.source, None, &trials, Options::OWN_CODE)
            }),
        };
        Ok(Self { request, examples, check })
    }

    /// Does a little work, and returns whether the check has ended.
    pub fn advance(&mut self) -> bool {
        let Ok(check) = &mut self.check else { return true };
        check.advance().unwrap_or_else(|problem| {
            self.check = Err(problem);
            true
        })
    }

    /// The trials that are done, all the trials, and the states so far.
    pub fn progress(&self) -> Vec<usize> {
        self.check
            .as_ref()
            .map_or(vec![0; 3], |check| vec![check.findings.len(), check.trials.len(), check.states()])
    }

    /// Gives JSON: the command's output for the public function, and else a summary in the page's words.
    pub fn finish(self) -> Result<String, JsError> {
        let words = WORDS.get_or_init(Words::default);
        let summary = match (&self.request, self.check.and_then(|mut check| check.stop().map(|()| check))) {
            (Request::Api(_), Ok(check)) => return Ok(check.json().to_string()),
            (Request::Api(_), Err(problem)) => return Err(JsError::new(&present::worded(words, &problem))),
            (_, Err(problem)) => present::of_problem(words, &problem),
            (Request::Exercise(id, _), Ok(check)) => present::of_exercise(words, exercise(id)?, &check),
            (Request::Own(_), Ok(check)) => {
                Summary { examples: self.examples, ..present::of_own_code(words, &check) }
            }
        };
        Ok(serde_json::to_string(&summary)?)
    }
}

fn main() {}
