//! What the app asks of the code checker's module, and what it gets back, already in words.

use crate::lesson::OwnCode;
use crate::picture::draw::Drawing;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// These are the exercise's id and the code.
    Exercise(String, String),
    Own(OwnCode),
    /// This is the argument of `cacheLesson.checkCode`.
    Api(Value),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Grade {
    /// The search did not end, which is no pass.
    #[default]
    Unknown,
    Passed,
    Failed,
    /// It is a weakness to know about, and not counted as a bug.
    Limit,
    /// The program could not be checked at all.
    Refused,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub grade: Grade,
    pub headline: String,
    /// The line that a refusal is about, or 0.
    pub line: u32,
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
    /// For a learner's own code, this is the file that the command takes.
    pub examples: String,
}

/// A trial of an exercise, or one bug in a learner's own code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub title: String,
    pub grade: Grade,
    pub symptom: String,
    pub cause: String,
    pub advice: String,
    /// What the read got, and what it should have got.
    pub answers: Option<[String; 2]>,
    /// The line at fault, or 0.
    pub line: u32,
    /// The failing ordering, row by row.
    pub moments: Vec<Moment>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub drawing: Drawing,
    pub caption: String,
    /// The line that is running, or 0, and who runs it.
    pub line: u32,
    pub who: String,
}
