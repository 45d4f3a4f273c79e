//! The policy as a few lines of pseudocode, with each request's place marked.

use super::Scene;
use crate::lesson::Words;
use crate::model::*;
use crate::run::Limit;
use maud::{Markup, html};

struct Line {
    /// The position of the operation whose marker this line carries.
    marks: Option<Position>,
    text: String,
}

/// Lines that a guided run leaves out unless its story needs them.
#[derive(Clone, Copy)]
struct Topics {
    errors: bool,
    privacy: bool,
    fields: bool,
    writes: bool,
}

struct Listing<'a> {
    words: &'a Words,
    policy: Policy,
    lines: Vec<Line>,
}

impl Listing<'_> {
    fn add(&mut self, marks: Option<Position>, key: &[&str]) {
        let code = |key: &[&str]| ["code.", &key.join(".")].concat();
        let Policy { key: parts, ttl, copies, .. } = self.policy;
        let keyed = |part: KeyPart| parts.has(part).then_some(part.name());
        let parts = [keyed(KeyPart::Role), Some("id"), keyed(KeyPart::Language), keyed(KeyPart::Tenant)];
        let text = self.words.fill(
            &code(key),
            &[
                ("parts", &parts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
                ("ttl", &ttl.map_or(String::new(), |ttl| format!(", ttl={ttl}"))),
                ("copy", &self.words.get(&code(&["copies", copies.name()]))),
            ],
        );
        self.lines.push(Line { marks, text });
    }

    fn reader(&mut self, topics: Topics) {
        let policy = self.policy;
        for (operation, at) in policy.reader().into_iter().zip((0..).map(Some)) {
            match operation {
                ReadOp::Probe => {
                    self.add(at, &["probe"]);
                    self.add_if(policy.access == Access::BeforeLookup, &["access", policy.access.name()]);
                }
                ReadOp::Lookup(_) => {
                    self.add(None, &["key"]);
                    self.add(at, &["lookup"]);
                    self.add_if(topics.errors, &["onCacheError", policy.on_cache_error.name()]);
                    self.add(None, &["hit", policy.hit.name()]);
                    self.add_if(policy.fill == Fill::Lease, &["lease"]);
                }
                ReadOp::Load => {
                    self.add(at, &["loadFrom", policy.load_from.name()]);
                    self.add_if(topics.errors, &["onSourceError", policy.on_source_error.name()]);
                    self.add_if(topics.privacy, &["access", Access::OnLoad.name()]);
                    self.add_if(topics.fields, &["projection", policy.projection.name()]);
                }
                ReadOp::Fill(_) => self.add(at, &["fill", policy.fill.name()]),
                ReadOp::Reload => self.add(at, &["reload"]),
            }
        }
        self.add(None, &["return"]);
    }

    fn add_if(&mut self, is_shown: bool, key: &[&str]) {
        if is_shown {
            self.add(None, key);
        }
    }

    fn writer(&mut self) {
        let policy = self.policy;
        for (operation, at) in policy.write.operations().iter().zip((0..).map(Some)) {
            match operation {
                WriteOp::Commit => {
                    self.add(at, &["commit", policy.versions.name()]);
                    self.add_if(policy.events != Events::None, &["publish"]);
                }
                WriteOp::Invalidate(_) => self.add(at, &["invalidate", policy.caches.name()]),
                WriteOp::Update if policy.fill == Fill::KnownVersion => {
                    self.add(at, &["update", policy.fill.name()])
                }
                WriteOp::Update => self.add(at, &["update", Fill::Unguarded.name()]),
            }
        }
    }
}

/// The listing whose lines this party runs.
fn listing_of(who: Who) -> &'static str {
    match who {
        Who::Read(_) => "reader",
        Who::Write(_) => "writer",
        Who::Event(_) => "consumer",
        Who::Outside => "",
    }
}

/// Each listing's name and lines.
fn listings(words: &Words, policy: Policy, topics: Topics) -> [(&'static str, Vec<Line>); 3] {
    let mut listing = Listing { words, policy, lines: Vec::new() };
    listing.reader(topics);
    let reader = std::mem::take(&mut listing.lines);
    if topics.writes {
        listing.writer();
    }
    let writer = std::mem::take(&mut listing.lines);
    if topics.writes && policy.events != Events::None {
        listing.add(Some(0), &["events", policy.events.name()]);
    }
    [("reader", reader), ("writer", writer), ("consumer", listing.lines)]
}

/// Which lines are shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Those that the run's moves need.
    Played,
    /// Those too that any move within its limits would need.
    Allowed,
    Everything,
}

/// Lines that differ from `before` are marked as changed.
pub fn code(scene: &Scene, extent: Extent, before: Option<Policy>) -> Markup {
    let (words, run, world) = (scene.words, scene.run, &scene.now.world);
    let policy = run.scenario.policy;
    let everything = extent == Extent::Everything;
    let ever = |kinds: &[Limit]| {
        let allowed =
            |kind: &Limit| extent == Extent::Allowed && run.scenario.limits.counts[kind.index()] > 0;
        let played = |kind: &Limit| run.rows.iter().any(|row| Limit::of(row.chosen) == Some(*kind));
        everything || kinds.iter().any(|kind| allowed(kind) || played(kind))
    };
    let topics = Topics {
        errors: ever(&[Limit::CacheOutages, Limit::SourceOutages]),
        privacy: ever(&[Limit::Visibility]) || run.cast.first_world().source.private,
        fields: everything
            || [Some(policy), before].iter().flatten().any(|policy| policy.projection == Fields::WholeRecord),
        writes: ever(&[Limit::Writes, Limit::Visibility]),
    };
    let earlier = listings(words, before.unwrap_or(policy), topics);

    let is_at = |name: &str, line: &Line, (who, at): (Who, Option<Position>)| {
        listing_of(who) == name && at.is_some() && at == line.marks
    };
    let ran = |name: &str, line: &Line| {
        let steps = scene.recent().iter().map(|row| (row.step.who, row.step.position));
        steps.rev().find(|step| is_at(name, line, *step)).map(|step| step.0)
    };
    let waiting = |name: &str, line: &Line| {
        let reads = world.reads.iter().map(|read| (Who::Read(read.id), Some(read.at)));
        let writes = world.writes.iter().map(|write| (Who::Write(write.id), Some(write.at)));
        let here = reads.chain(writes).filter(|request| is_at(name, line, *request));
        here.take(3).map(|request| request.0.label()).collect::<Vec<_>>().join(" ")
    };
    html! {
        div.code {
            @for ((name, lines), (_, old)) in listings(words, policy, topics).iter().zip(&earlier) {
                @if !lines.is_empty() {
                    p.name { (words.of("picture", name)) }
                    @for line in lines {
                        @let (ran, waiting) = (ran(name, line), waiting(name, line));
                        @let is_new = old.iter().all(|other| other.text != line.text);
                        div.line.ran[ran.is_some()].changed[is_new] {
                            code lang="en" { (line.text) }
                            @if let Some(who) = ran { span.marker { (words.fill("picture.ran", &[("value", &who.label())])) } }
                            @if !waiting.is_empty() { span.marker.waiting { (words.fill("picture.waits", &[("value", &waiting)])) } }
                            @if is_new { span.marker { (words.get("picture.changed")) } }
                        }
                    }
                }
            }
        }
    }
}
