//! The kinds of piece, and what each one holds. Every match on them is exhaustive, so the compiler lists what a new kind needs.

use super::traffic::Settings;
use super::{Challenge, Exercise, OwnCode};
use crate::model::{Policy, named};
use crate::run::Scenario;
use serde::{Deserialize, Serialize};

/// One addressable unit of the lesson. Its text is in the words, under `piece.ID`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: String,
    pub part: String,
    /// Whether it is on the main path of its part. Its chapter has a main path of its own.
    pub main: bool,
    /// Pieces that it makes no sense without.
    pub needs: Vec<String>,
    /// Whether it came after the first release, whose records are not scored against it.
    pub added: bool,
    /// The release that brought it, from the third on. Earlier records are not scored against it.
    pub since: Option<u32>,
    pub content: Content,
}

named! {
    /// What a lesson's files call each kind of [`Content`].
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    Kind {
        Prose = "prose", Scenario = "scenario", Choice = "choice", Open = "open",
        Lab = "lab", Artifact = "artifact", Checklist = "checklist", Summary = "summary",
        Notes = "notes", Diagnosis = "diagnosis", Complaint = "complaint", Readiness = "readiness",
        Selector = "selector", Http = "http", Challenge = "challenge", Own = "own",
        Comparison = "comparison", Traffic = "traffic", Recipes = "recipes", Cdn = "cdn",
        Headers = "headers", Exercise = "exercise",
        #[serde(rename = "own-code")]
        OwnCode = "own-code",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    #[default]
    Prose,
    Scenario(Guided),
    Choice(Question),
    Open {
        checks: Vec<String>,
    },
    Lab {
        run: String,
        mend: Option<Mend>,
    },
    Artifact,
    Checklist,
    Summary,
    Notes,
    Diagnosis,
    Complaint(Complaint),
    Readiness {
        run: String,
    },
    Selector,
    Http,
    Challenge(Challenge),
    Own,
    Comparison(Vec<Staleness>),
    Traffic(Settings),
    Recipes(Vec<Recipe>),
    Cdn(Vec<Tour>),
    Headers,
    Exercise(Exercise),
    #[serde(rename = "own-code")]
    OwnCode(OwnCode),
}

/// What a learner can finish in a piece.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Nothing,
    Ungraded,
    Graded,
}

impl Piece {
    pub fn kind(&self) -> Kind {
        match self.content {
            Content::Prose => Kind::Prose,
            Content::Scenario(_) => Kind::Scenario,
            Content::Choice(_) => Kind::Choice,
            Content::Open { .. } => Kind::Open,
            Content::Lab { .. } => Kind::Lab,
            Content::Artifact => Kind::Artifact,
            Content::Checklist => Kind::Checklist,
            Content::Summary => Kind::Summary,
            Content::Notes => Kind::Notes,
            Content::Diagnosis => Kind::Diagnosis,
            Content::Complaint(_) => Kind::Complaint,
            Content::Readiness { .. } => Kind::Readiness,
            Content::Selector => Kind::Selector,
            Content::Http => Kind::Http,
            Content::Challenge(_) => Kind::Challenge,
            Content::Own => Kind::Own,
            Content::Comparison(_) => Kind::Comparison,
            Content::Traffic(_) => Kind::Traffic,
            Content::Recipes(_) => Kind::Recipes,
            Content::Cdn(_) => Kind::Cdn,
            Content::Headers => Kind::Headers,
            Content::Exercise(_) => Kind::Exercise,
            Content::OwnCode(_) => Kind::OwnCode,
        }
    }

    pub fn task(&self) -> Task {
        use Kind::*;
        match self.kind() {
            Choice | Open | Complaint | Challenge | Exercise => Task::Graded,
            Scenario => Task::Ungraded,
            Prose | Lab | Artifact | Checklist | Summary | Notes | Diagnosis | Readiness | Selector
            | Http | Own => Task::Nothing,
            Comparison | Traffic | Recipes | Cdn | Headers | OwnCode => Task::Nothing,
        }
    }

    pub fn can_be_done(&self) -> bool {
        self.task() != Task::Nothing
    }

    /// Whether it is on the map of challenges.
    pub fn is_level(&self) -> bool {
        matches!(self.kind(), Kind::Challenge | Kind::Exercise)
    }

    pub fn is_graded(&self) -> bool {
        self.task() == Task::Graded
    }

    /// An estimate of the time that its figure takes, beyond reading.
    pub fn seconds_of_doing(&self) -> usize {
        use Kind::*;
        match self.kind() {
            Prose | Checklist | Summary | Notes => 0,
            Scenario => 8 * self.guided().map_or(0, |guided| guided.steps.len()),
            Choice => 20,
            Traffic | Recipes | Headers => 60,
            Open | Lab | Artifact | Diagnosis | Complaint | Readiness | Selector | Http | Challenge | Own => {
                150
            }
            Comparison | Cdn => 150,
            // An exercise whose edits combine has several bugs to find.
            Exercise if matches!(&self.content, Content::Exercise(exercise) if exercise.combines) => 300,
            Exercise => 90,
            OwnCode => 180,
        }
    }

    pub fn guided(&self) -> Option<&Guided> {
        if let Content::Scenario(guided) = &self.content { Some(guided) } else { None }
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        if let Content::Challenge(challenge) = &self.content { Some(challenge) } else { None }
    }

    pub fn key(&self, path: &str) -> String {
        piece_key(&self.id, path)
    }

    pub fn part_key(&self, path: &str) -> String {
        ["part.", &self.part, ".", path].concat()
    }
}

fn piece_key(id: &str, path: &str) -> String {
    ["piece.", id, ".", path].concat()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guided {
    /// This is its piece's id.
    pub id: String,
    pub run: String,
    /// A plain scenario has no code beside it, and starts at its first step.
    pub plain: bool,
    pub steps: Vec<GuidedStep>,
    pub mend: Option<Mend>,
}

impl Guided {
    pub fn key(&self, path: &str) -> String {
        piece_key(&self.id, path)
    }

    pub fn step_key(&self, index: usize, path: &str) -> String {
        self.key(&["step.", &self.steps[index].id, ".", path].concat())
    }

    /// The row at which a step begins.
    pub fn step_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.steps[before].rows)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GuidedStep {
    pub id: String,
    /// How many of the run's rows have happened.
    pub rows: usize,
    /// The prediction that is asked before this step, if any.
    pub options: Vec<Choice>,
}

/// A design under which a run goes right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub policy: Policy,
    /// Another order of moves that still defeats it.
    pub counterexample: Option<Scenario>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub options: Vec<Choice>,
    /// The sections of the artifact that are shown beside it.
    pub shows: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub id: String,
    pub right: bool,
    /// The run that settles it, and the row to open that at.
    pub run: String,
    pub rows: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complaint {
    pub run: String,
    /// The facts that can no longer be collected.
    pub unavailable: Vec<String>,
}

/// How long after a write a design can still give a stale answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staleness {
    pub design: String,
    pub ttl: Option<u64>,
    /// The bounds when every fill lands within its tick, and when one stalls.
    pub bounds: [Bound; 2],
    /// The bound for a stalled fill, if the TTL were counted from the load.
    pub from_load: Option<Bound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bound {
    /// No read is stale that begins this many ticks after a write. At 0, none is stale at all.
    Ticks(u32),
    /// This run is still stale after the widest window.
    Beyond(Box<Scenario>),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub id: String,
    /// These are the files' names. Their text is in the words, so that it travels with the figure.
    pub files: Vec<String>,
}

/// A guided run of the CDN console: the commands that set it up, and those that the learner steps through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tour {
    pub id: String,
    pub setup: Vec<String>,
    pub steps: Vec<String>,
}
