//! The head of each lane: who it is, and what it holds now.

use super::from_run::Party;
use super::trace::{Head, Held, Icon, Lane, Screen};
use super::{Scene, colour};
use crate::model::*;
use crate::run::{Cast, Context, View};
use crate::wire::clip;
use crate::words::{Words, narrate};

/// What a head shows.
#[derive(Default)]
struct Holding {
    key: String,
    record: Option<Projection>,
    /// Under the title, or alone where there is no record.
    state: String,
    tags: Vec<&'static str>,
    details: Vec<String>,
}

impl Holding {
    fn tag(&mut self, tags: &[(bool, &'static str)]) {
        self.tags.extend(tags.iter().filter(|tag| tag.0).map(|tag| tag.1));
    }
}

/// Each language's code, and a greeting that shows a page to be in it.
const GREETINGS: [(&str, &str); 3] =
    [("en", "Welcome!"), ("ru", "Добро пожаловать!"), ("tr", "Hoş geldiniz!")];

/// What sets this reader apart from the run's others. The key or the screen already tells a list from a page.
pub fn audience(words: &Words, cast: &Cast, context: ContextId) -> Option<String> {
    let differs = |other: &Context| Context { view: other.view, ..cast.context(context).clone() } != *other;
    let name = cast.contexts().iter().any(differs).then(|| narrate::reader(words, cast, context))?;
    Some(words.find(&["picture.in.", &name].concat()).map_or(name, Into::into))
}

/// The tag of a page that was built for another reader. It names the language where only that differs.
pub(super) fn mix_up(cast: &Cast, step: &Step) -> &'static str {
    let (asked, built) = (cast.context(step.context), step.returned.map(|page| cast.context(page.built_for)));
    let is_translation =
        |built: &Context| Context { language: asked.language.clone(), ..built.clone() } == *asked;
    if built.is_some_and(is_translation) { "language" } else { "foreign" }
}

impl Scene<'_> {
    fn say(&self, name: &str, value: &dyn std::fmt::Display) -> String {
        self.words.fill(&["picture.", name].concat(), &[("value", value)])
    }

    fn holding(&self, record: Projection, verb: &str) -> Holding {
        let (cast, version) = (&self.run.cast, narrate::version(Some(record.commit.version)));
        let state = if verb.is_empty() { version } else { self.say(verb, &version) };
        let mut holding = Holding { record: Some(record), state, ..Holding::default() };
        if verb != "saved"
            && cast.rules.carries_editor_note(&record)
            && cast.rules.is_public(record.built_for)
        {
            holding.details.push(self.say("with-note", &""));
        }
        holding
    }

    fn nothing(&self, name: &str) -> Holding {
        Holding { state: self.say(name, &""), ..Holding::default() }
    }

    /// A copy, which is built for one kind of reader.
    fn copy(&self, record: Projection, verb: &str) -> Holding {
        let (mut holding, cast) = (self.holding(record, verb), &self.run.cast);
        if let Some(audience) = audience(self.words, cast, record.built_for) {
            holding.state += &[" · ", &audience].concat();
        }
        holding
    }

    /// The read that moved last.
    fn readers(&self) -> Holding {
        let rows = self.so_far();
        let Some(at) = rows.iter().rposition(|row| matches!(row.step.who, Who::Read(_))) else {
            return self.nothing("idle");
        };
        let (step, cast) = (rows[at].step, &self.run.cast);
        let in_flight = self.world.reads.iter().find(|read| read.who() == step.who);
        let mut holding = match (in_flight, step.returned) {
            (Some(read), _) if read.is_blocked() => self.nothing("waiting"),
            (Some(read), _) if read.record.commit.version == 0 => self.nothing("asking"),
            (Some(read), _) => self.copy(read.record, "holds"),
            (None, None) => self.nothing(if step.denied_for.is_some() { "denied" } else { "failed" }),
            (None, Some(mut record)) => {
                let edit = rows[at..]
                    .iter()
                    .rev()
                    .find_map(|row| if let Move::Mutate(title) = row.chosen { Some(title) } else { None });
                record.commit.title = edit.unwrap_or(record.commit.title);
                let mut holding = self.copy(record, "got");
                holding.tag(&[(edit.is_some(), "edited")]);
                holding
            }
        };
        let broke = |promise| cast.rules.goals.failures(step.broken).has(promise);
        holding.tag(&[
            (broke(Promise::PrivateStaysPrivate) || broke(Promise::OnlyAllowedFields), "leak"),
            (broke(Promise::RightReader), mix_up(cast, &step)),
            (broke(Promise::NothingInvented), "invented"),
            (broke(Promise::FreshRead) && !broke(Promise::PrivateStaysPrivate), "stale"),
            (step.broken.has(Promise::FreshRead) && !broke(Promise::FreshRead), "allowed"),
        ]);
        holding
    }

    /// The entry under this reader's key. Without a reader, it is that of whoever read last, or else the first.
    fn cache(&self, cache: CacheId, only: Option<ContextId>) -> Holding {
        let (world, cast) = (&self.world, &self.run.cast);
        let (policy, entries) = (&cast.rules.policy, world.entries_in(cache));
        let watched = only.or(self.so_far().last().map(|row| row.watched.context)).unwrap_or(0);
        let entries = if only.is_some() { &[] } else { entries };
        let mut holding = Holding { key: cast.short_key(watched), ..self.nothing("empty") };
        if let Some(entry) = world.entry(cast.rules.slot(cache, watched)).or(entries.first()) {
            let record = entry.record;
            let is_public = !record.is_absence() && cast.rules.is_public(record.built_for);
            let is_exposed = is_public && world.source.private;
            let is_old = !record.is_invented() && !world.is_current(&record) && !is_exposed;
            let is_allowed =
                cast.rules.goals.max_stale_ticks.is_some() && record.commit.number >= world.window_floor;
            holding = Holding { key: cast.short_key(record.built_for), ..self.copy(record, "") };
            holding.tag(&[
                (matches!(record.origin, Origin::Draft(_)), "draft"),
                (record.origin == Origin::Invented, "invented"),
                (is_exposed, "still-public"),
                (!record.is_absence() && record.commit.private && !is_exposed, "private"),
                (entry.is_expired(policy, world.clock), "expired"),
                (is_old, if is_allowed { "allowed" } else { "stale" }),
            ]);
            let age = world.clock - entry.aged_from;
            holding.details.extend(policy.ttl.map(|ttl| match entry.is_expired(policy, world.clock) {
                true => self.words.fill("picture.aged", &[("age", &age), ("ttl", &ttl)]),
                false => self.say("expires-in", &(ttl - u64::from(age))),
            }));
            holding.details.extend((entries.len() > 1).then(|| self.say("others", &(entries.len() - 1))));
        }
        // Until a write has told it of one, there is no version to speak of.
        if policy.fill == Fill::KnownVersion && world.known[cache as usize] > 1 {
            holding.details.push(self.say("knows", &narrate::version(Some(world.known[cache as usize]))));
        }
        holding.tag(&[(!world.cache_up, "down")]);
        holding
    }

    fn store(&self, commit: Commit, is_source: bool) -> Holding {
        let mut holding = Holding { details: Vec::new(), ..self.holding(Projection::of(commit, 0), "") };
        let is_behind = commit.number < self.world.source.number;
        holding.tag(&[(!self.world.source_up, "down"), (commit.private, "private"), (is_behind, "stale")]);
        let count = |counts: fn(&Step) -> bool| self.so_far().iter().filter(|row| counts(&row.step)).count();
        if is_source {
            holding.details.push(self.say("load-count", &count(Step::is_load)));
            holding.details.extend(
                self.run.scenario.policy.probes().then(|| self.say("probe-count", &count(Step::is_probe))),
            );
        }
        holding
    }

    /// The write that moved last.
    fn writers(&self) -> Holding {
        let steps = || self.so_far().iter().map(|row| row.step);
        let Some(last) = steps().rfind(|step| matches!(step.who, Who::Write(_))) else {
            return self.nothing("no-write");
        };
        let committed =
            |step: Step| (step.who, step.name, step.outcome) == (last.who, StepName::Commit, Outcome::Done);
        match steps().rposition(committed) {
            Some(at) => self.holding(Projection::of(self.run.world_after(at + 1).source, 0), "saved"),
            None if self.world.next_step(&self.run.cast.rules, last.who).is_some() => self.nothing("saving"),
            None => self.nothing("unsaved"),
        }
    }

    pub(super) fn lane(&self, party: Party, shows_keys: bool) -> Lane {
        let (caches, label) = (self.run.scenario.policy.caches, |name| self.say(name, &""));
        let (icon, name, holding) = match party {
            Party::Readers => (Icon::Person, label("readers"), self.readers()),
            Party::Key(context) => (Icon::Cache, label("key"), self.cache(0, Some(context))),
            Party::Cache(cache) if caches == Caches::Shared => {
                (Icon::Cache, label("cache"), self.cache(cache, None))
            }
            Party::Cache(cache) if caches.behind() == Some(cache) => {
                (Icon::Cache, label("shared"), self.cache(cache, None))
            }
            Party::Cache(cache) => {
                (Icon::Cache, self.say("cache-of", &caches.names()[cache as usize]), self.cache(cache, None))
            }
            Party::Replica => (Icon::Store, label("replica"), self.store(self.world.replica, false)),
            Party::Source => (Icon::Store, label("source"), self.store(self.world.source, true)),
            Party::Writers => (Icon::Person, label("writers"), self.writers()),
        };
        let key = if shows_keys { clip(&holding.key) } else { String::new() };
        Lane { icon, name, head: Head { key, ..self.head(holding) } }
    }

    fn head(&self, Holding { key, record, state, tags, details }: Holding) -> Head {
        let (cast, label) = (&self.run.cast, |name| self.say(name, &""));
        let held = |record: Projection| {
            let (text, is_description) = match cast.title_of(&record) {
                None => (label("absence"), true),
                Some("") => (label("blank"), true),
                Some(title) if cast.context(record.built_for).view == View::List => {
                    (format!("[{}, …]", clip(title)), false)
                }
                Some(title) => (clip(title), false),
            };
            Held { text, is_description, colour: colour(record.commit.version) }
        };
        Head {
            key,
            value: record.map(held),
            state,
            tags: tags.into_iter().map(|tag| (tag, label(tag))).collect(),
            details,
        }
    }

    /// What the latest reader asked for and got. It is shown where it matters who is asking.
    pub(super) fn screen(&self) -> Option<Screen> {
        let cast = &self.run.cast;
        let changes_visibility =
            |row: &crate::run::Row| matches!(row.chosen, Move::Write(Change::Visibility { .. }, _));
        if !cast.has_several_contexts() && !self.run.rows.iter().any(changes_visibility) {
            return None;
        }
        let last = self.so_far().iter().rfind(|row| matches!(row.step.who, Who::Read(_)));
        let asked = cast.context(last.map_or(0, |row| row.step.context));
        let mut holding = self.readers();
        if last.is_some_and(|row| self.world.reads.iter().any(|read| read.who() == row.step.who)) {
            holding = self.nothing("waiting");
        }
        let varies = |of: fn(&Context) -> &str| cast.contexts().iter().any(|other| of(other) != of(asked));
        let has_languages = varies(|context| &context.language);
        let path = [
            varies(|context| &context.tenant).then_some(&*asked.tenant),
            has_languages.then_some(&*asked.language),
            Some("notes"),
            (asked.view == View::Item).then_some(&*self.run.scenario.record.id),
        ];
        let heading = match holding.record.map(|record| cast.context(record.built_for)) {
            Some(built) if has_languages => {
                let greeting = GREETINGS.iter().find(|each| each.0 == &*built.language);
                greeting.map_or((clip(&built.language), String::new()), |each| (each.1.into(), each.0.into()))
            }
            Some(built) if varies(|context| &context.tenant) => (clip(&built.tenant), String::new()),
            Some(built) if built.view == View::List => (self.say("all-notes", &""), String::new()),
            _ => Default::default(),
        };
        if holding.tags.contains(&"leak") && self.world.source.private {
            holding.tags.insert(0, "private");
        }
        let who = self.say(if asked.role == crate::run::Role::Public { "guest" } else { "editor" }, &"");
        Some(Screen {
            name: format!("{} ({who})", self.say("screen", &"")),
            address: clip(&path.into_iter().flatten().flat_map(|part| ["/", part]).collect::<String>()),
            heading,
            page: self.head(holding),
        })
    }
}
