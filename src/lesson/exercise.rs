//! An exercise in real code, and the edits that a learner can tap.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// This is its piece's id.
    pub id: String,
    /// The starting code, which is also the reference.
    pub start: String,
    /// They are in the format that `check-code` takes.
    pub trials: Value,
    /// The promises to keep, besides those that every exercise asks for.
    pub goals: Vec<String>,
    /// Whether an ordering that was dropped for its many calls is a failure.
    pub forbids_cut: bool,
    pub edits: Vec<Edit>,
    /// Whether several edits can be on at once. The fixes then pass only together.
    pub combines: bool,
}

/// One stretch of the starting code's lines, and the lines that replace it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edit {
    pub id: String,
    pub is_fix: bool,
    pub lines: std::ops::Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn between(id: &str, is_fix: bool, start: &str, edited: &str) -> Self {
        let (old, new) =
            (Vec::from_iter(start.split_inclusive('\n')), Vec::from_iter(edited.split_inclusive('\n')));
        let head = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        Self {
            id: id.into(),
            is_fix,
            lines: head..old.len() - tail,
            text: new[head..new.len() - tail].concat(),
        }
    }
}

impl Exercise {
    pub fn key(&self, path: &str) -> String {
        ["piece.", &self.id, ".", path].concat()
    }

    /// The starting code with some edits, which are given as one bit for each.
    pub fn code_with(&self, chosen: u32) -> String {
        let mut edits = Vec::from_iter(
            (0..).zip(&self.edits).filter(|(bit, _)| chosen & 1 << bit != 0).map(|each| each.1),
        );
        crate::model::sort_few(&mut edits, |edit| std::cmp::Reverse((edit.lines.start, edit.lines.end)));
        let mut lines = Vec::from_iter(self.start.split_inclusive('\n'));
        for edit in edits {
            lines.splice(edit.lines.clone(), [edit.text.as_str()]);
        }
        lines.concat()
    }

    /// Every choice of edits that a learner can tap, the empty one first.
    pub fn choices(&self) -> impl Iterator<Item = u32> {
        (0..1_u32 << self.edits.len()).filter(|chosen| self.combines || chosen.count_ones() <= 1)
    }

    /// The choices that are meant to pass.
    pub fn solutions(&self) -> Vec<u32> {
        let fixes = (0..).zip(&self.edits).filter(|each| each.1.is_fix).map(|(bit, _)| 1 << bit);
        if self.combines { vec![fixes.sum()] } else { fixes.collect() }
    }
}

/// What the editor for a learner's own code holds. All three parts are JavaScript.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnCode {
    pub source: String,
    pub tables: String,
    pub calls: String,
}
