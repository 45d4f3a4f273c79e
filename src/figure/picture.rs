//! Who holds which version: the application, the cache and the source.

use super::{Scene, badge};
use crate::lesson::narrate;
use crate::model::*;
use crate::run::ReadRecord;
use crate::wire::clip;
use maud::{Markup, html};

/// Of each kind of thing. The ledger and the JSON have the rest.
const MOST_SHOWN: usize = 4;

pub fn picture(scene: &Scene) -> Markup {
    html! { div.picture { (scene.application()) (scene.caches()) (scene.source()) } }
}

impl Scene<'_> {
    fn just(&self, happened: &dyn Fn(&Step) -> bool) -> bool {
        self.recent().iter().any(|row| happened(&row.step))
    }

    fn label(&self, name: &str) -> &str {
        self.words.of("picture", name)
    }

    fn counted(&self, name: &str, value: &dyn std::fmt::Display) -> Markup {
        html! { span { (self.words.fill(&["picture.", name].concat(), &[("value", value)])) } " " }
    }

    fn more(&self, total: usize) -> Markup {
        html! { @if total > MOST_SHOWN { p.meta { (self.counted("more", &(total - MOST_SHOWN))) } } }
    }

    /// A copy of the record. `arrival` names where it has just come from, if anywhere.
    fn copy(&self, record: &Projection, arrival: &str, tags: &[(bool, &str)]) -> Markup {
        html! {
            div class={ "copy " (arrival) } {
                (badge(Some(record.commit.version))) " "
                span.title {
                    @match self.run.cast.title_of(record) {
                        None => i { (self.label("absence")) },
                        Some("") => i { (self.label("blank")) },
                        Some(title) => (clip(title)),
                    }
                }
                @for (_, tag) in tags.iter().filter(|tag| tag.0) {
                    " " span class={ "tag " (tag) } { (self.label(tag)) }
                }
            }
        }
    }

    fn held_copy(&self, record: &Projection, arrival: &str, is_expired: bool) -> Markup {
        let (world, is_draft) = (&self.now.world, matches!(record.origin, Origin::Draft(_)));
        let withdrawn = world.source.private && self.run.cast.rules.is_public(record.built_for);
        let tags = [
            (is_draft, "draft"),
            (record.is_invented() && !is_draft, "invented"),
            (!record.is_invented() && !world.is_current(record), "stale"),
            (!record.is_absence() && (record.commit.private || withdrawn), "private"),
            (is_expired, "expired"),
        ];
        self.copy(record, arrival, &tags)
    }

    fn details(&self, record: &Projection) -> Markup {
        let cast = &self.run.cast;
        html! {
            @if cast.has_several_contexts() {
                (self.counted("built-for", &clip(&cast.context(record.built_for).label())))
            }
            @if cast.rules.carries_editor_note(record) { (self.counted("fields", &cast.fields(record))) }
        }
    }

    fn requester(&self, who: Who, context: Option<ContextId>, cache: CacheId) -> Markup {
        let cast = &self.run.cast;
        html! {
            b { (who.label()) } " "
            @if let Some(context) = context.filter(|_| cast.has_several_contexts()) {
                code { (clip(&cast.context(context).label())) } " "
            }
            @if cast.rules.policy.caches != Caches::Shared { (self.counted("on-node", &cast.cache_name(cache))) }
        }
    }

    fn arrival_of(&self, who: Who) -> &'static str {
        if self.just(&|step| step.who == who && step.is_load()) {
            "from-source"
        } else if self.just(&|step| step.who == who && step.outcome == Outcome::Hit) {
            "from-cache"
        } else {
            ""
        }
    }

    /// A copy that was loaded in the same moment must reach the application first.
    fn arrival_in_cache(&self) -> &'static str {
        if self.just(&Step::is_load) { "from-application after-load" } else { "from-application" }
    }

    fn application(&self) -> Markup {
        let (world, rules) = (&self.now.world, &self.run.cast.rules);
        html! {
            div.owner.application {
                p.name { (self.label("application")) }
                div.holdings {
                    @for read in world.reads.iter().rev().take(MOST_SHOWN).rev() {
                        div.item {
                            p.meta {
                                (self.requester(read.who(), Some(read.context), read.cache))
                                (self.counted("next", &rules.read_op(read).name().name()))
                                @if read.leases != 0 { span.tag { (self.label("lease")) } }
                            }
                            @if matches!(rules.read_op(read), ReadOp::Fill(_)) || read.record.commit.version > 0 {
                                (self.held_copy(&read.record, self.arrival_of(read.who()), false))
                            }
                        }
                    }
                    (self.more(world.reads.len()))
                    @for write in world.writes.iter().rev().take(MOST_SHOWN).rev() {
                        p.meta {
                            (self.requester(Who::Write(write.id), None, write.cache))
                            (self.counted("next", &rules.write_op(write).name().name()))
                        }
                    }
                    (self.more(world.writes.len()))
                    @if let Some(read) = &self.now.last_read {
                        (self.answer(read))
                    } @else if world.reads.is_empty() && world.writes.is_empty() {
                        p.empty { (self.label("idle")) }
                    }
                }
            }
        }
    }

    fn answer(&self, read: &ReadRecord) -> Markup {
        let broke = |promise| read.broken.has(promise);
        let tags = [
            (broke(Promise::FreshRead), "stale"),
            (broke(Promise::PrivateStaysPrivate) || broke(Promise::OnlyAllowedFields), "leak"),
            (broke(Promise::RightReader), "foreign"),
            (broke(Promise::NothingInvented), "invented"),
            (self.now.edited_title.is_some(), "edited"),
        ];
        html! {
            div.item {
                p.meta {
                    (self.requester(Who::Read(read.id), Some(read.context), read.cache))
                    (self.words.of("status", read.status.unwrap_or_default().name())) " "
                    @if let (Some(age), Some(_)) = (read.age, self.run.scenario.policy.ttl) { "· " (self.counted("age", &age)) }
                }
                @if let Some(record) = read.returned {
                    @let title = self.now.edited_title.unwrap_or(record.commit.title);
                    @let edited = Projection { commit: Commit { title, ..record.commit }, ..record };
                    (self.copy(&edited, self.arrival_of(Who::Read(read.id)), &tags))
                    p.meta { (self.details(&record)) }
                } @else {
                    p.empty { (self.label("no-record")) }
                }
            }
        }
    }

    fn owner_name(&self, name: &str, up: bool) -> Markup {
        html! { p.name { (self.label(name)) @if !up { " " span.tag.down { (self.label("down")) } } } }
    }

    fn caches(&self) -> Markup {
        let (world, policy) = (&self.now.world, &self.run.scenario.policy);
        html! {
            div.owner.cache.is-down[!world.cache_up] {
                (self.owner_name("cache", world.cache_up))
                div.holdings {
                    @for cache in policy.caches.all() { (self.cache(cache)) }
                    @if policy.events != Events::None { (self.events()) }
                }
            }
        }
    }

    fn cache(&self, cache: CacheId) -> Markup {
        let (world, cast) = (&self.now.world, &self.run.cast);
        let entries: Vec<_> = world.entries.iter().filter(|entry| entry.slot.cache == cache).collect();
        let turned_away = self
            .recent()
            .iter()
            .map(|row| row.step)
            .rfind(|step| step.cache == cache && step.outcome == Outcome::Rejected);
        html! {
            div.item {
                @if cast.rules.policy.caches.behind() == Some(cache) {
                    p.meta { b { (self.label("shared")) } }
                } @else if cast.rules.policy.caches != Caches::Shared {
                    p.meta { b { (self.counted("node", &cast.cache_name(cache))) } }
                }
                @for entry in entries.iter().take(MOST_SHOWN) {
                    @let stored = self.just(&|step| {
                        step.has_stored() && cast.rules.slot(step.cache, step.context) == entry.slot
                    });
                    p.meta { code { (clip(&cast.key(entry.record.built_for))) } }
                    @let is_expired = entry.is_expired(&cast.rules.policy, world.clock);
                    (self.held_copy(&entry.record, if stored { self.arrival_in_cache() } else { "" }, is_expired))
                    p.meta {
                        (self.details(&entry.record))
                        @if let Some(ttl) = cast.rules.policy.ttl {
                            (self.counted("age", &format!("{} / {ttl}", world.clock - entry.aged_from)))
                        }
                    }
                }
                (self.more(entries.len()))
                @if entries.is_empty() { p.empty { (self.label("empty")) } }
                p.meta {
                    @if cast.rules.policy.fill == Fill::KnownVersion {
                        span { (self.label("known")) " " (badge(Some(world.known[cache as usize]))) } " "
                    }
                    @if let Some(step) = turned_away {
                        span.bounced { (badge(step.version)) " " span.tag.rejected { (self.label("rejected")) } }
                    }
                }
            }
        }
    }

    fn events(&self) -> Markup {
        let (events, cast) = (&self.now.world.events, &self.run.cast);
        html! {
            p.meta.queue {
                (self.label(if events.is_empty() { "no-events" } else { "events" })) " "
                @for event in events.iter().take(MOST_SHOWN) {
                    span.event {
                        b { (Who::Event(event.id).label()) } " " (badge(Some(event.version)))
                        @if cast.rules.policy.caches != Caches::Shared { " → " (cast.cache_name(event.cache)) }
                    } " "
                }
            }
            (self.more(events.len()))
        }
    }

    fn source(&self) -> Markup {
        let (world, policy) = (&self.now.world, &self.run.scenario.policy);
        let committed = self.just(&|step| (step.name, step.outcome) == (StepName::Commit, Outcome::Done));
        html! {
            div.owner.source.is-down[!world.source_up] {
                (self.owner_name("source", world.source_up))
                div.holdings {
                    div.item {
                        p.meta { code { (clip(&self.run.scenario.record.id)) } }
                        (self.copy(&Projection::of(world.source, 0), if committed { "from-writer" } else { "" }, &[(world.source.private, "private")]))
                    }
                    @if policy.load_from == LoadFrom::Replica {
                        div.item {
                            p.meta { (self.label("replica")) }
                            (self.copy(&Projection::of(world.replica, 0), "", &[(world.replica_is_behind(policy), "stale"), (world.replica.private, "private")]))
                        }
                    }
                    p.meta.counters {
                        (self.counted("loads", &self.now.loads))
                        @if policy.probes() { (self.counted("probes", &self.now.probes)) }
                        @if policy.ttl.is_some() || policy.versions == Versions::Timestamp || world.clock > 1 {
                            (self.counted("clock", &world.clock))
                        }
                    }
                }
            }
        }
    }
}

/// The sentence for the latest row, with the reason for anything that it broke.
pub fn caption(scene: &Scene) -> Markup {
    let whole = scene.recent().len() > 1;
    let last = &scene.run.rows[scene.now.rows.saturating_sub(1)..scene.now.rows];
    html! {
        p.heading { (narrate::headline(scene.words, scene.run, scene.now.rows, whole)) }
        (super::breaches(scene.words, scene.run, last))
    }
}
