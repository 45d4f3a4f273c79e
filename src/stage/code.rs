//! The policy as a few lines of pseudocode, with each request's place marked.

use crate::model::*;
use crate::picture::Scene;
use crate::run::Limit;
use crate::words::{Words, narrate};
use maud::{Markup, html};

struct Line {
    /// The position of the operation whose marker this line carries.
    marks: Option<Position>,
    /// The lookup whose hit this line returns.
    returns_hit_of: Option<Position>,
    text: String,
}

/// Lines that a guided run leaves out unless its story needs them.
#[derive(Clone, Copy)]
struct Topics {
    errors: bool,
    privacy: bool,
    fields: bool,
    writes: bool,
    lists: bool,
    /// The record has more than one key.
    keys: bool,
    /// The note's own page may have more than one key.
    variants: bool,
    /// Readers of both roles may come.
    roles: bool,
    copies: bool,
}

struct Listing<'a> {
    words: &'a Words,
    policy: Policy,
    topics: Topics,
    lines: Vec<Line>,
    /// What is added now runs only if the shared tier had nothing to use.
    is_nested: bool,
    /// What the writer's lines call the cache that they act on.
    target: &'static str,
}

impl Listing<'_> {
    /// The arguments of a call that stores an entry.
    fn lifetime(&self, is_fill: bool) -> String {
        let policy = &self.policy;
        let grace = policy.grace.map_or("forever".into(), |ticks| ticks.to_string());
        let arguments = [
            policy.ttl.map(|ttl| format!(", ttl={ttl}")),
            (is_fill && policy.counts_from(Expiry::FromLoad)).then(|| ", since=row.loaded_at".into()),
            policy.keeps_expired().then(|| format!(", grace={grace}")),
        ];
        arguments.into_iter().flatten().collect()
    }

    fn add(&mut self, marks: Option<Position>, key: &[&str]) {
        let code = |key: &[&str]| ["code.", &key.join(".")].concat();
        let keyed =
            |part: &&KeyPart| self.policy.key.has(**part) && (**part != KeyPart::Role || self.topics.roles);
        let parts =
            String::from_iter(KeyPart::ALL.iter().filter(keyed).flat_map(|part| [":{", part.name(), "}"]));
        let text = self.words.fill(
            &code(key),
            &[
                ("item", &format!("\"note:{{id}}{parts}\"")),
                ("list", &format!("\"notes:all{parts}\"")),
                ("ttl", &self.lifetime(key[0].starts_with("fill"))),
                (
                    "copy",
                    &if self.topics.copies {
                        self.words.get(&code(&["copies", self.policy.copies.name()]))
                    } else {
                        ""
                    },
                ),
                ("keys", &self.words.get(&code(&["keys", self.reach_name()]))),
                ("cache", &self.target),
            ],
        );
        let text = if self.is_nested { ["  ", &text.replace('\n', "\n  ")].concat() } else { text };
        self.lines.push(Line { returns_hit_of: None, marks, text });
    }

    /// A call says `key` only where there is no other key for it to miss.
    fn reach_name(&self) -> &'static str {
        match self.policy.reach {
            _ if !self.topics.keys => "only-key",
            Reach::ItemKeys if !self.topics.variants => "item-key",
            reach => reach.name(),
        }
    }

    fn add_if(&mut self, is_shown: bool, key: &[&str]) {
        if is_shown {
            self.add(None, key);
        }
    }

    fn reader(&mut self) {
        let (policy, program) = (self.policy, self.policy.reader());
        let position = |wanted| program.iter().position(|each| *each == wanted).map(|at| at as Position);
        for &operation in &program {
            let at = position(operation);
            match operation {
                ReadOp::Probe => {
                    self.add(at, &["probe"]);
                    self.add_if(policy.access == Access::BeforeLookup, &["deny", policy.access.name()]);
                }
                ReadOp::Lookup(Tier::First) => self.first_lookup(at, position(ReadOp::Wait)),
                ReadOp::Lookup(Tier::Last) => {
                    self.add(at, &["lookup-shared"]);
                    self.add_if(self.topics.errors, &["shared-error", policy.on_cache_error.name()]);
                    self.add(None, &["shared-miss", policy.hit.name()]);
                    self.is_nested = true;
                    self.add_if(policy.fill == Fill::Lease, &["lease-shared"]);
                }
                ReadOp::Load => self.load(at),
                ReadOp::LoadVersion => self.add(at, &["load-version", policy.load_from.name()]),
                ReadOp::Fill(Tier::Last) => {
                    self.add(at, &["fill-shared", policy.fill.name()]);
                    self.is_nested = false;
                }
                ReadOp::Fill(Tier::First)
                    if program.len() == 3 && !self.topics.copies && !self.topics.errors =>
                {
                    return self.add(at, &["fill-and-return"]);
                }
                ReadOp::Fill(Tier::First) => {
                    self.add(at, &["fill-once", policy.fill.name()]);
                    self.add_if(self.topics.errors, &["store-error"]);
                }
                ReadOp::Reload => {
                    self.add(at, &["load-again"]);
                    // What is loaded again needs the same checks as the first time.
                    self.is_nested = true;
                    self.add_if(self.topics.privacy, &["deny", Access::OnLoad.name()]);
                    self.add_if(self.topics.fields, &["projection", policy.projection.name()]);
                    self.is_nested = false;
                }
                ReadOp::Release => self.add(at, &["release"]),
                // A follower waits where it missed.
                ReadOp::Wait => {}
            }
        }
        self.add(None, &["return"]);
    }

    fn first_lookup(&mut self, at: Option<Position>, wait: Option<Position>) {
        let policy = self.policy;
        self.add_if(self.topics.keys, &["key-name"]);
        self.add_if(self.topics.lists, &["list-key-name"]);
        self.add(at, &["lookup"]);
        self.add_if(policy.counts_from(Expiry::FromLastHit), &["restart-age"]);
        self.add_if(self.topics.errors, &["onCacheError", policy.on_cache_error.name()]);
        self.add_if(policy.keeps_expired(), &["expired", policy.expired.name()]);
        self.add(None, &["hit", policy.hit.name()]);
        self.lines.last_mut().into_iter().for_each(|line| line.returns_hit_of = at);
        if policy.joins() {
            self.add(wait, &["wait"]);
            self.add(None, &["misses", policy.misses.name()]);
        }
        self.add_if(policy.fill == Fill::Lease, &["lease"]);
    }

    fn load(&mut self, at: Option<Position>) {
        let (policy, topics) = (self.policy, self.topics);
        let denial_is_error = topics.privacy && policy.on_denied == OnDenied::TreatAsError;
        self.add(at, &[if topics.lists { "list-load" } else { "loadFrom" }, policy.load_from.name()]);
        self.add_if(denial_is_error, &["onDenied", policy.on_denied.name()]);
        self.add_if(policy.keeps_expired() && !policy.refreshes(), &["fallback"]);
        self.add_if(topics.errors || denial_is_error, &["onSourceError", policy.on_source_error.name()]);
        match policy.on_denied {
            OnDenied::Evict => self.add_if(topics.privacy, &["deny", Access::OnLoad.name()]),
            OnDenied::StoreAbsence => self.add_if(topics.privacy, &["onDenied", policy.on_denied.name()]),
            OnDenied::TreatAsError => {}
        }
        self.add_if(topics.fields, &["projection", policy.projection.name()]);
    }

    fn writer(&mut self) {
        let policy = self.policy;
        for (operation, at) in policy.write.operations().iter().zip(0..) {
            let (is_early, at) = (at < policy.write.commit_position(), Some(at));
            self.target = match (policy.caches, operation) {
                (Caches::Shared, _) => "cache",
                (Caches::PerNode, _) | (Caches::TwoTier, WriteOp::Invalidate(Tier::First)) => {
                    "this_server.cache"
                }
                (Caches::TwoTier, _) => "shared",
            };
            let guard = if policy.fill == Fill::KnownVersion { policy.fill } else { Fill::Unguarded };
            match operation {
                WriteOp::Commit => {
                    self.add(at, &["commit", policy.versions.name()]);
                    self.add_if(policy.events != Events::None && !policy.write.publishes(), &["publish"]);
                }
                WriteOp::Publish if policy.events == Events::None => self.add(at, &["no-events"]),
                WriteOp::Publish => self.add(at, &["publish"]),
                WriteOp::Invalidate(Tier::First) if !policy.has_tiers() => self.add(at, &["no-local-tier"]),
                WriteOp::Invalidate(_) if is_early && policy.fill == Fill::KnownVersion => {
                    self.add(at, &["delete", Fill::Unguarded.name()]);
                }
                WriteOp::Invalidate(_) => self.add(at, &["delete", policy.fill.name()]),
                WriteOp::Update if is_early => self.add(at, &["replace", "draft"]),
                WriteOp::Update => self.add(at, &["replace", guard.name()]),
            }
        }
    }
}

/// The listing whose lines this party runs.
fn listing_of(who: Who) -> &'static str {
    match who {
        Who::Read(_) | Who::Refresh(_) => "reader",
        Who::Write(_) => "writer",
        Who::Event(_) => "consumer",
        Who::Outside => "",
    }
}

/// Each listing's name and lines.
fn listings(words: &Words, policy: Policy, topics: Topics) -> [(&'static str, Vec<Line>); 3] {
    let mut listing = Listing { words, policy, topics, lines: Vec::new(), is_nested: false, target: "cache" };
    listing.reader();
    let reader = std::mem::take(&mut listing.lines);
    if topics.writes {
        listing.writer();
    }
    let writer = std::mem::take(&mut listing.lines);
    if topics.writes && policy.events != Events::None {
        listing.target = if policy.caches == Caches::Shared { "cache" } else { "this_server.cache" };
        listing.add(Some(0), &["consume", policy.events.name()]);
        listing.add_if(policy.fill != Fill::Unguarded, &["consume", policy.fill.name()]);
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

fn topics(scene: &Scene, extent: Extent, before: Option<Policy>) -> Topics {
    let (run, world) = (scene.run, &scene.world);
    let policy = run.scenario.policy;
    let everything = extent == Extent::Everything;
    let ever = |kinds: &[Limit]| {
        let allowed =
            |kind: &Limit| extent == Extent::Allowed && run.scenario.limits.counts[kind.index()] > 0;
        let played = |kind: &Limit| run.rows.iter().any(|row| Limit::of(row.chosen) == Some(*kind));
        everything || kinds.iter().any(|kind| allowed(kind) || played(kind))
    };
    let several_readers = extent == Extent::Allowed && run.scenario.limits.contexts.len() > 1;
    Topics {
        keys: everything
            || several_readers
            || run.cast.has_several_contexts()
            || policy.reach != Reach::EveryKey,
        roles: everything
            || run
                .cast
                .contexts()
                .iter()
                .chain(&run.scenario.limits.contexts)
                .any(|context| context.role != crate::run::Role::Public),
        variants: everything
            || run
                .cast
                .contexts()
                .iter()
                .chain(&run.scenario.limits.contexts)
                .any(|context| *context != crate::run::Context { view: context.view, ..Default::default() }),
        copies: ever(&[Limit::Mutations]),
        errors: ever(&[Limit::CacheOutages, Limit::SourceOutages]),
        privacy: ever(&[Limit::Visibility])
            || world.visibility_since > 1
            || policy.on_denied != OnDenied::Evict
            || run.cast.first_world().source.private,
        fields: everything
            || [Some(policy), before].iter().flatten().any(|policy| policy.projection == Fields::WholeRecord),
        writes: ever(&[Limit::Writes, Limit::Visibility, Limit::DirectWrites]),
        lists: run.cast.rules.readers.iter().any(|reader| reader.wants_list)
            || policy.reach != Reach::EveryKey,
    }
}

/// A request's own lines, each with its operation's position.
pub fn lines_of(scene: &Scene, who: Who) -> Vec<(Position, String)> {
    let all = listings(scene.words, scene.run.scenario.policy, topics(scene, Extent::Allowed, None));
    let own = all.into_iter().filter(|listing| listing.0 == listing_of(who)).flat_map(|listing| listing.1);
    own.filter_map(|line| Some((line.marks?, line.text))).collect()
}

/// Lines that differ from `before` are marked as changed.
pub fn code(scene: &Scene, extent: Extent, before: Option<Policy>) -> Markup {
    let (words, world, policy) = (scene.words, &scene.world, scene.run.scenario.policy);
    let topics = topics(scene, extent, before);
    let earlier = listings(words, before.unwrap_or(policy), topics);

    let is_at = |name: &str, line: &Line, (who, at): (Who, Option<Position>)| {
        listing_of(who) == name && at.is_some() && at == line.marks
    };
    let ran = |name: &str, line: &Line| {
        scene.recent().iter().any(|row| {
            let step = row.step;
            let is_its_hit = step.outcome == Outcome::Hit
                && step.position.is_some()
                && step.position == line.returns_hit_of;
            is_its_hit || is_at(name, line, (step.who, step.position))
        })
    };
    let waiting = |name: &str, line: &Line| {
        let reads = world.reads.iter().map(|read| (read.who(), Some(read.at)));
        let writes = world.writes.iter().map(|write| (Who::Write(write.id), Some(write.at)));
        let here = reads.chain(writes).filter(|request| is_at(name, line, *request));
        here.take(3).map(|request| narrate::name(words, request.0)).collect::<Vec<_>>().join(", ")
    };
    html! {
        div.code {
            @for ((name, lines), (_, old)) in listings(words, policy, topics).iter().zip(&earlier) {
                @if !lines.is_empty() {
                    p.name { (words.of("picture", name)) }
                    @for line in lines {
                        @let (ran, waiting) = (ran(name, line), waiting(name, line));
                        @let is_new = old.iter().all(|other| other.text != line.text);
                        div.line.ran[ran].changed[is_new] {
                            code lang="en" { (crate::markup::highlighted(&line.text)) }
                            @if ran { span.unseen { (words.get("picture.has-run")) } }
                            @if !waiting.is_empty() { span.marker.waiting { (words.fill("picture.waits", &[("value", &waiting)])) } }
                            @if is_new { span.marker { (words.get("picture.changed")) } }
                        }
                    }
                }
            }
        }
    }
}
