//! What a learner has done and written, and the versioned JSON that it is kept in.

use crate::wire::{Document, Field, Problem, parse};
use serde_json::{Map, Value};

const FORMAT: u64 = 1;

/// Marks are bits that are only ever set, so two copies of them merge without conflict.
pub const DONE: u64 = 1;
pub const MISSED: u64 = 2;
/// The halves of a challenge.
pub const BROKE: u64 = 4;
pub const FIXED: u64 = 8;

/// Kept apart, because marks may go to an LMS and notes never leave the browser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Book {
    Marks,
    Notes,
}

impl Book {
    pub const BOTH: [Self; 2] = [Self::Marks, Self::Notes];

    pub fn name(self) -> &'static str {
        ["marks", "notes"][self as usize]
    }

    fn read(self, document: &Field) -> Result<Sheet, Problem> {
        let format = document.required("format")?;
        if format.whole(1, u32::MAX.into())? > FORMAT {
            return Err(format.problem("newer-format"));
        }
        let mut sheet = Sheet::default();
        for (name, field) in document.required(self.name())?.members()? {
            let value = match self {
                Self::Marks => field.whole(0, u8::MAX.into())?.into(),
                Self::Notes => field.text()?.into(),
            };
            sheet.0.insert(name.into(), value);
        }
        Ok(sheet)
    }

    pub fn open(self, stored: &str) -> Result<Sheet, Problem> {
        self.read(&Field::root(&parse(stored)?))
    }

    pub fn stored(self, sheet: &Sheet) -> String {
        Value::from_iter([("format", Value::from(FORMAT)), (self.name(), sheet.0.clone().into())]).to_string()
    }
}

/// Marks or notes, by the id of what they belong to. Ids that this lesson lacks are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet(Map<String, Value>);

impl Sheet {
    pub fn mark(&self, id: &str) -> u64 {
        self.0.get(id).and_then(Value::as_u64).unwrap_or(0)
    }

    pub fn note(&self, id: &str) -> &str {
        self.0.get(id).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn set(&mut self, id: &str, value: Value) {
        self.0.insert(id.into(), value);
    }

    /// Takes in what `theirs` has changed since both were `base`. Where both changed a note, both texts stay.
    pub fn merge(&mut self, theirs: &Self, base: &Self) {
        for (id, value) in theirs.0.iter().filter(|(id, value)| base.0.get(*id) != Some(value)) {
            let (mine, other) = (self.note(id), theirs.note(id));
            let merged = match value.as_u64() {
                Some(bits) => (bits | self.mark(id)).into(),
                None if mine == base.note(id) || other.contains(mine) => value.clone(),
                None if mine.contains(other) => mine.into(),
                None => [mine, "\n\n", other].concat().into(),
            };
            self.set(id, merged);
        }
    }
}

pub fn export(lesson: &str, [marks, notes]: [Sheet; 2]) -> String {
    let fields = [
        ("format", Value::from(FORMAT)),
        ("lesson", lesson.into()),
        ("marks", marks.0.into()),
        ("notes", notes.0.into()),
    ];
    format!("{:#}\n", Value::from_iter(fields))
}

pub fn import(lesson: &str, text: &str) -> Result<[Sheet; 2], Problem> {
    let json = Document::Progress.parse(text)?;
    Document::Progress.expect(&json)?;
    let document = Field::root(&json);
    let sheets = [Book::Marks.read(&document)?, Book::Notes.read(&document)?];
    document.only(&["format", "lesson", "marks", "notes"])?;
    let named = document.required("lesson")?;
    named.one_of(&[lesson]).map_err(|_| named.problem("other-lesson"))?;
    Ok(sheets)
}
