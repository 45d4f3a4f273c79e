//! The XML audit record: one `cache` element for each fill decision.

use crate::model::{Outcome, named};
use crate::run::Run;

/// Counts accepted fills whose candidate was no longer the source's version.
pub const SELECTOR: &str =
    "count(/audit/cache[@candidateVersion != @currentVersion and @fillAccepted='true'])";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub candidate: u32,
    pub current: u32,
    pub accepted: bool,
}

/// A fill that failed because the cache was down decided nothing.
pub fn decisions(run: &Run) -> Vec<Decision> {
    let decided = run.rows.iter().filter(|row| row.step.is_fill() && row.step.outcome != Outcome::Failed);
    let decisions = decided.map(|row| Decision {
        candidate: row.step.version.unwrap_or(0),
        current: row.source_version,
        accepted: row.step.outcome == Outcome::Accepted,
    });
    decisions.collect()
}

pub fn xml(decisions: &[Decision]) -> String {
    let element = |Decision { candidate, current, accepted }: &Decision| {
        format!(
            r#"<cache candidateVersion="{candidate}" currentVersion="{current}" fillAccepted="{accepted}"/>"#
        )
    };
    ["<audit>", &decisions.iter().map(element).collect::<String>(), "</audit>"].concat()
}

/// What [`SELECTOR`] counts, for where there is no XPath engine. A browser test compares the two.
fn stale_fills(decisions: &[Decision]) -> usize {
    decisions.iter().filter(|fill| fill.accepted && fill.candidate != fill.current).count()
}

/// The record as a system that never logged its decision would leave it.
fn without_decisions(xml: &str) -> String {
    xml.replace(r#" fillAccepted="true""#, "").replace(r#" fillAccepted="false""#, "")
}

/// The fills that say everything which [`SELECTOR`] asks about. `1` beside `1.0` says nothing certain.
macro_rules! complete_fills {
    () => {
        "/audit/cache[normalize-space(@candidateVersion) and normalize-space(@currentVersion) \
         and (@fillAccepted='true' or @fillAccepted='false') \
         and (@candidateVersion = @currentVersion or \
         normalize-space(@candidateVersion) != normalize-space(@currentVersion) \
         and not(number(@candidateVersion) = number(@currentVersion)))]"
    };
}

pub const COMPLETE: &str = concat!("count(", complete_fills!(), ")");
pub const STALE: &str =
    concat!("count(", complete_fills!(), "[@candidateVersion != @currentVersion and @fillAccepted='true'])");
/// Counts whatever looks like a fill, wherever it stands.
pub const ELEMENTS: &str = "count(//*[local-name()='cache' or @candidateVersion or @fillAccepted])";

named! {
    Conclusion {
        NothingFound = "nothing-found",
        StaleFillAccepted = "stale-fill-accepted",
        InsufficientEvidence = "insufficient-evidence",
    }
}

impl Conclusion {
    pub fn message(self) -> &'static str {
        match self {
            Self::NothingFound => "selector.conclusion.nothing-found",
            Self::StaleFillAccepted => "selector.conclusion.stale-fill-accepted",
            Self::InsufficientEvidence => "selector.conclusion.undecided",
        }
    }

    /// A match means something only in a complete fill, and no match only if every fill is complete.
    pub fn of(stale: usize, complete: usize, elements: usize) -> Self {
        match stale {
            1.. => Self::StaleFillAccepted,
            0 if elements > 0 && complete == elements => Self::NothingFound,
            0 => Self::InsufficientEvidence,
        }
    }
}

/// A record of a run's first fill, and what the selector makes of it.
pub struct Sample {
    pub xml: String,
    pub matches: usize,
    pub conclusion: Conclusion,
}

impl Sample {
    pub fn of(run: &Run, with_decision: bool) -> Self {
        let mut first = decisions(run);
        first.truncate(1);
        let (xml, complete) = if with_decision {
            (xml(&first), &first[..])
        } else {
            (without_decisions(&xml(&first)), &[][..])
        };
        let matches = stale_fills(complete);
        Self { xml, matches, conclusion: Conclusion::of(matches, complete.len(), first.len()) }
    }
}

/// The selector's three samples: a name, a run, and whether the decision was logged.
pub const SAMPLES: [(&str, &str, bool); 3] = [
    ("rejected", "late-fill", true),
    ("accepted", "late-fill-unguarded", true),
    ("incomplete", "late-fill", false),
];
