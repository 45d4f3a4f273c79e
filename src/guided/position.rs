//! Where a learner stands in a guided scenario. It is also the detail of that place's address.

use crate::lesson::Guided;
use crate::lesson::progress::{DONE, MISSED};

const ASKING: &str = "predict";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub step: usize,
    /// The next step's question is showing.
    pub asking: bool,
    /// The option that was chosen on the way to this step.
    pub predicted: Option<usize>,
}

impl Position {
    pub fn at(step: usize) -> Self {
        Self { step, ..Self::default() }
    }

    /// From `STEP`, `STEP/predict` or `STEP/OPTION`.
    pub fn parse(guided: &Guided, detail: &str) -> Option<Self> {
        let (id, rest) = detail.split_once('/').unwrap_or((detail, ""));
        let step = guided.steps.iter().position(|step| step.id == id)?;
        let options = &guided.steps[step].options;
        Some(match options.iter().position(|option| option.id == rest) {
            None if rest == ASKING && !options.is_empty() => Self { asking: true, ..Self::at(step - 1) },
            predicted => Self { predicted, ..Self::at(step) },
        })
    }

    pub fn detail(self, guided: &Guided) -> String {
        let step = &guided.steps[self.step + usize::from(self.asking)];
        match self.predicted.map(|option| step.options[option].id.as_str()).or(self.asking.then_some(ASKING))
        {
            Some(rest) => [&step.id, "/", rest].concat(),
            None => step.id.clone(),
        }
    }

    /// Where Next leads. It never passes a question.
    pub fn next(self, guided: &Guided) -> Option<Self> {
        let next = guided.steps.get(self.step + 1).filter(|_| !self.asking)?;
        Some(if next.options.is_empty() {
            Self::at(self.step + 1)
        } else {
            Self { asking: true, ..Self::at(self.step) }
        })
    }

    pub fn back(self) -> Option<Self> {
        if self.asking { Some(self.step) } else { self.step.checked_sub(1) }.map(Self::at)
    }

    /// Past the open question, with this option or with none.
    pub fn answered(self, predicted: Option<usize>) -> Self {
        Self { predicted, ..Self::at(self.step + 1) }
    }

    /// The mark for getting here.
    pub fn earns(self, guided: &Guided) -> u8 {
        let is_wrong = self.predicted.is_some_and(|option| !guided.steps[self.step].options[option].right);
        (if is_wrong { MISSED } else { 0 }) | (if self.step + 1 == guided.steps.len() { DONE } else { 0 })
    }

    pub fn all(guided: &Guided) -> Vec<Self> {
        let mut all = Vec::new();
        for (index, step) in guided.steps.iter().enumerate() {
            all.push(Self::at(index));
            all.extend(
                (0..step.options.len()).map(|option| Self { predicted: Some(option), ..Self::at(index) }),
            );
            all.extend(Self::at(index).next(guided).filter(|next| next.asking));
        }
        all
    }
}
