//! The lesson's evidence as one JSON document, each field read from the ledger row that produced it.

pub mod audit;
#[cfg(feature = "app")]
mod evaluate;
pub mod figure;
#[cfg(feature = "app")]
pub mod selector;
#[cfg(feature = "app")]
pub mod view;
pub mod xpath;

use crate::lesson::Lesson;
use crate::model::{Named, Outcome, StepName, Who};
use crate::run::{Moment, Run};
use serde_json::{Value, json};

pub struct Finding {
    pub section: &'static str,
    pub name: &'static str,
    pub value: Value,
    /// The run behind the value, and how many rows it had then. A statement of scope has none.
    pub origin: Option<(&'static str, usize)>,
}

impl Finding {
    pub fn path(&self) -> String {
        [self.section, ".", self.name].concat()
    }
}

/// A section being read from one run, at one row after another.
struct Reading<'a> {
    findings: &'a mut Vec<Finding>,
    play: &'a dyn Fn(&str) -> Run,
    section: &'static str,
    run_name: &'static str,
    run: Run,
    now: Moment,
}

impl Reading<'_> {
    fn open(&mut self, run_name: &'static str) {
        (self.run_name, self.run) = (run_name, (self.play)(run_name));
    }

    /// Moves to just after that step. None if the run never takes it.
    fn at(&mut self, who: Who, name: StepName) -> Option<Moment> {
        let index = self.run.rows.iter().position(|row| (row.step.who, row.step.name) == (who, name))?;
        self.now = self.run.moment(index + 1);
        Some(self.now.clone())
    }

    fn put(&mut self, name: &'static str, value: Value) {
        let origin = Some((self.run_name, self.now.rows));
        self.findings.push(Finding { section: self.section, name, value, origin });
    }

    fn state(&mut self, name: &'static str, value: Value) {
        self.findings.push(Finding { section: self.section, name, value, origin: None });
    }

    fn record(&self, commit: crate::model::Commit) -> Value {
        let (id, title) = (&*self.run.scenario.record.id, self.run.cast.title(commit.title));
        json!({ "id": id, "title": title, "version": commit.version })
    }

    fn normal(&mut self) -> Option<()> {
        self.section = "normal";
        self.open("miss-then-hit");
        let first = self.at(Who::Read(1), StepName::Fill)?;
        self.put("firstResult", self.record(first.last_read?.returned?.commit));
        let lookup = self.at(Who::Read(1), StepName::Lookup)?.reads[0].lookup?;
        self.put("firstCacheOutcome", lookup.name().into());
        self.at(Who::Read(1), StepName::Fill)?;
        self.put("storeReadsAfterFirst", first.loads.into());
        let second = self.at(Who::Read(2), StepName::Lookup)?;
        self.put("secondCacheOutcome", second.last_read?.lookup?.name().into());
        self.put("storeReadsAfterSecond", second.loads.into());
        let edited = self.at(Who::Outside, StepName::Mutate)?;
        self.put("applicationMutationChangesCache", (edited.world.entries != first.world.entries).into());
        Some(())
    }

    fn update(&mut self) -> Option<()> {
        self.section = "update";
        self.open("update");
        let committed = self.at(Who::Write(1), StepName::Commit)?;
        self.put("committedValue", self.record(committed.world.source));
        let refilled = self.at(Who::Read(2), StepName::Fill)?;
        let order = self.run.rows[committed.rows - 1..].iter().filter_map(|row| match row.step.name {
            StepName::Commit => Some("store commit"),
            StepName::Invalidate => Some("cache invalidate"),
            StepName::Fill => Some("next read/refill"),
            _ => None,
        });
        self.put("order", order.collect());
        let invalidated = self.at(Who::Write(1), StepName::Invalidate)?;
        self.put("cacheEmptyAfterInvalidate", invalidated.world.entries.is_empty().into());
        self.at(Who::Read(2), StepName::Fill)?;
        self.put("refillVersion", refilled.world.entries.first()?.record.commit.version.into());
        Some(())
    }

    fn late_fill(&mut self) -> Option<()> {
        self.section = "lateFill";
        self.open("late-fill");
        let candidate = self.at(Who::Read(1), StepName::Load)?.reads[0].candidate;
        self.put("candidateVersion", candidate.into());
        let decided = self.at(Who::Read(1), StepName::Fill)?;
        self.put("knownCurrentVersion", decided.world.known[0].into());
        self.put("accepted", (decided.reads[0].fill? == Outcome::Accepted).into());
        self.put("cacheEmptyAfterReject", decided.world.entries.is_empty().into());
        let next = self.at(Who::Read(2), StepName::Fill)?.last_read?;
        self.put("nextResultVersion", next.returned?.commit.version.into());
        Some(())
    }

    fn outages(&mut self) -> Option<()> {
        self.section = "error";
        self.open("cache-error");
        let lookup = self.at(Who::Read(1), StepName::Lookup)?.reads[0].lookup?;
        self.put("cacheOutcome", lookup.name().into());
        let loads = self.at(Who::Read(1), StepName::Load)?.loads;
        self.put("fallbackOwner", (loads > 0).then_some("authoritative store").into());
        let read = self.at(Who::Read(1), StepName::Fill)?.last_read?;
        self.put("returnedVersion", read.returned?.commit.version.into());
        self.put("cachePopulationSucceeded", (read.fill? == Outcome::Accepted).into());

        self.section = "bothUnavailable";
        self.open("both-unavailable");
        let read = self.at(Who::Read(1), StepName::Load)?.last_read?;
        self.put("result", read.status?.name().into());
        self.put("createdDefaultNote", read.returned.is_some().into());
        Some(())
    }

    fn selector(&mut self) -> Option<()> {
        self.section = "selector";
        self.state("language", "XPath".into());
        self.state("xpath", audit::SELECTOR.into());
        for (run, xml, count) in [
            ("late-fill", "xml", "expected"),
            ("late-fill-unguarded", "positiveFixtureXml", "positiveExpected"),
        ] {
            self.open(run);
            self.at(Who::Read(1), StepName::Fill)?;
            let sample = audit::Sample::of(&self.run, true);
            self.put(xml, sample.xml.into());
            self.put(count, sample.matches.into());
        }
        Some(())
    }
}

/// `play` gives a run by name, and `wording` the fields that are prose.
/// None if a run has been edited so that it lacks a step that the artifact reads.
pub fn findings(play: &dyn Fn(&str) -> Run, wording: &dyn Fn(&str) -> String) -> Option<Vec<Finding>> {
    let mut findings = Vec::new();
    let mut reading = Reading {
        findings: &mut findings,
        play,
        section: "selectedPolicy",
        run_name: "",
        run: Run::play(Default::default()),
        now: Moment::default(),
    };
    for name in ["cache", "authoritativeStore", "errorFallback", "revisionGuard"] {
        reading.state(name, wording(name).into());
    }
    reading.state("redisExecuted", false.into());
    reading.state("httpCache", false.into());
    reading.normal()?;
    reading.update()?;
    reading.late_fill()?;
    reading.outages()?;
    reading.selector()?;
    for name in ["scope", "missingFieldBehavior"] {
        reading.state(name, wording(name).into());
    }
    Some(findings)
}

pub fn document<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Value {
    let mut document = json!({});
    for finding in findings {
        document[finding.section][finding.name] = finding.value.clone();
    }
    document
}

/// The findings of the lesson's own runs, in its language.
pub fn findings_of(lesson: &Lesson) -> Vec<Finding> {
    let wording = |name: &str| lesson.words.of("artifact-text", name).into();
    findings(&|name| lesson.run(name), &wording).unwrap_or_default()
}
