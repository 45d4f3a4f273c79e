//! The JSON at the edges. These formats are public; the types behind them are not.

mod document;
mod field;
mod problem;
mod report;
mod scenario;
mod switch;
mod verdicts;

pub use crate::model::Switch;
pub use document::{Document, decode};
pub use field::{Field, MAX_BYTES, curly_quote, parse};
pub use problem::{Problem, clip};
pub use report::{Report, event_state};
pub use scenario::{action_json, play_text, read_scenario, scenario_json};
