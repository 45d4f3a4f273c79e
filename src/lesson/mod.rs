//! The lesson in one language, as the build hands it to the page, and what a learner does with it.

pub mod address;
mod chapters;
mod decode;
mod history;
pub mod narrate;
mod position;
pub mod progress;
mod words;

pub use chapters::Chapter;
pub use history::History;
pub use position::Position;
pub use words::{Args, Words, placeholders, substitute};

use crate::evidence::artifact::{self, Finding};
use crate::evidence::diagnosis::{Cause, Facts, observe};
use crate::model::{Policy, named};
use crate::run::Run;
use crate::wire::{Field, Switch, read_scenario};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Lesson {
    pub id: String,
    pub language: String,
    /// In the order of their parts.
    pub pieces: Vec<Piece>,
    pub chapters: Vec<Chapter>,
    /// Lists of pieces, by the minutes that they take.
    pub routes: Vec<(String, Vec<String>)>,
    /// Scenarios by name.
    pub runs: Value,
    /// Policies by name.
    pub designs: Value,
    pub words: Words,
    /// Homework can leave these out.
    pub hints: bool,
    pub solutions: bool,
    /// It opens in its first language, whatever the browser prefers.
    pub pins_language: bool,
}

named! {
    #[derive(serde::Deserialize, Serialize)]
    #[serde(rename_all = "lowercase")]
    Kind {
        Prose = "prose", Scenario = "scenario", Choice = "choice", Open = "open", Lab = "lab",
        Artifact = "artifact", Checklist = "checklist", Summary = "summary", Notes = "notes",
        Diagnosis = "diagnosis", Complaint = "complaint", Readiness = "readiness",
        Selector = "selector", Http = "http", Challenge = "challenge", Own = "own",
        Comparison = "comparison", Traffic = "traffic", Recipes = "recipes", Cdn = "cdn",
        Headers = "headers",
    }
}

impl Kind {
    /// Tools are a second wasm module, which is downloaded when the learner comes near one.
    pub fn is_tool(self) -> bool {
        matches!(self, Self::Lab | Self::Artifact) || self >= Self::Diagnosis
    }

    /// Whether there is something to finish.
    pub fn can_be_done(self) -> bool {
        self == Self::Scenario || self.is_graded()
    }

    pub fn is_graded(self) -> bool {
        matches!(self, Self::Choice | Self::Open | Self::Complaint | Self::Challenge)
    }
}

/// One addressable unit of the lesson. Its text is in the words, under `piece.ID`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Piece {
    pub id: String,
    pub part: String,
    pub kind: Kind,
    /// On the main path of its part. Its chapter has a main path of its own.
    pub main: bool,
    /// Pieces that it makes no sense without.
    pub needs: Vec<String>,
    /// It came after the first release, whose records are not scored against it.
    pub added: bool,
    pub run: String,
    pub plain: bool,
    pub steps: Vec<GuidedStep>,
    pub options: Vec<Choice>,
    /// An open question's self-checks, the artifact's sections that a choice shows,
    /// or the facts that a complaint withholds.
    pub items: Vec<String>,
    /// Switches that mend this run, or null.
    pub mend: Value,
    /// An order of moves that defeats those switches, as a scenario, or null.
    pub counterexample: Value,
    /// In the format of a challenge file, or null.
    pub challenge: Value,
    /// What the build worked out or was given for a tool: bounds, settings, files or guided runs.
    pub data: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GuidedStep {
    pub id: String,
    /// How many of the run's rows have happened.
    pub rows: usize,
    /// The prediction that is asked before this step, if any.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Choice {
    pub id: String,
    pub right: bool,
    /// The run that settles it, and the row to open that at.
    pub run: String,
    pub rows: usize,
}

impl Lesson {
    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.id == id)
    }

    pub fn piece_of(&self, kind: Kind) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.kind == kind)
    }

    pub fn parts(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|one, other| one.part == other.part)
    }

    /// The build has played every run that a piece names, so this cannot miss.
    pub fn run(&self, name: &str) -> Run {
        Run::play(read_scenario(&Field::root(&self.runs[name])).unwrap_or_default())
    }

    pub fn designs(&self) -> Vec<(&str, Policy)> {
        let designs = Field::root(&self.designs).members().unwrap_or_default();
        designs
            .iter()
            .filter_map(|(name, field)| Some((*name, Switch::patch(Policy::default(), field).ok()?)))
            .collect()
    }

    pub fn findings(&self) -> Vec<Finding> {
        let wording = |name: &str| self.words.of("artifact-text", name).into();
        artifact::findings(&|name| self.run(name), &wording).unwrap_or_default()
    }
}

impl Piece {
    pub fn key(&self, path: &str) -> String {
        ["piece.", &self.id, ".", path].concat()
    }

    pub fn part_key(&self, path: &str) -> String {
        ["part.", &self.part, ".", path].concat()
    }

    pub fn step_key(&self, index: usize, path: &str) -> String {
        self.key(&["step.", &self.steps[index].id, ".", path].concat())
    }

    /// The row at which a step begins.
    pub fn step_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.steps[before].rows)
    }

    /// A complaint's cause, from every fact that can still be collected.
    pub fn diagnosis(&self, run: &Run) -> Option<Cause> {
        Facts::read(&observe(run, &self.items)).ok()?.leading_cause()
    }

    pub fn counterexample(&self) -> Option<Run> {
        read_scenario(&Field::root(&self.counterexample)).ok().map(Run::play)
    }

    pub fn mended(&self, run: &Run) -> Option<Run> {
        let policy = Switch::patch(run.scenario.policy, &Field::root(&self.mend)).ok()?;
        Some(run.mended(policy))
    }
}
