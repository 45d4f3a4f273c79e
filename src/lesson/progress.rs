//! What a learner has done and written, and the file that it is exported as. `progress.js` keeps it in the browser.

use crate::wire::{Document, Field, Problem};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const FORMAT: u64 = 1;

/// Marks are bits that are only ever set, so two copies of them merge without conflict.
pub const DONE: u8 = 1;
pub const MISSED: u8 = 2;
/// These two are the halves of a challenge.
pub const BROKE: u8 = 4;
pub const FIXED: u8 = 8;

/// Marks and notes, by the id of what they belong to. Ids that this lesson lacks are kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    marks: Map<String, Value>,
    notes: Map<String, Value>,
}

impl Progress {
    pub fn mark(&self, id: &str) -> u8 {
        self.marks.get(id).and_then(Value::as_u64).unwrap_or(0) as u8
    }

    pub fn note(&self, id: &str) -> &str {
        self.notes.get(id).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn export(&self, lesson: &str) -> String {
        format!(
            "{:#}\n",
            json!({ "format": FORMAT, "lesson": lesson, "marks": self.marks, "notes": self.notes })
        )
    }

    pub fn import(lesson: &str, text: &str) -> Result<Self, Problem> {
        let json = Document::Progress.parse(text)?;
        Document::Progress.expect(&json)?;
        let document = Field::root(&json);
        let format = document.required("format")?;
        if format.whole(1, u32::MAX.into())? > FORMAT {
            return Err(format.problem("newer-format"));
        }
        let mut progress = Self::default();
        for (id, field) in document.required("marks")?.members()? {
            progress.marks.insert(id.into(), field.whole(0, u8::MAX.into())?.into());
        }
        for (id, field) in document.required("notes")?.members()? {
            progress.notes.insert(id.into(), field.text()?.into());
        }
        document.only(&["format", "lesson", "marks", "notes"])?;
        let named = document.required("lesson")?;
        named.one_of(&[lesson]).map_err(|_| named.problem("other-lesson"))?;
        Ok(progress)
    }
}
