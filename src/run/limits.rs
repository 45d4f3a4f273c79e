//! How many moves of each kind a search may make, and whether those could break a promise at all.

use super::{Context, Role, Run, View};
use crate::model::*;

named! {
    /// A kind of move that a search may make only so many times.
    Limit {
        Reads = "reads", Writes = "writes", Visibility = "visibility", Drops = "drops",
        Duplicates = "duplicates", Evictions = "evictions", Purges = "purges", Ticks = "ticks",
        Mutations = "mutations", CacheOutages = "cacheOutages", SourceOutages = "sourceOutages",
        DirectWrites = "directWrites", Aborts = "aborts",
    }
}

impl Limit {
    /// The limit that a move counts against.
    #[inline]
    pub fn of(chosen: Move) -> Option<Self> {
        Some(match chosen {
            Move::Read(..) => Self::Reads,
            Move::Write(Change::Title(_), _) => Self::Writes,
            Move::Write(Change::Visibility { .. }, _) => Self::Visibility,
            Move::DirectWrite(..) => Self::DirectWrites,
            Move::Abort(_) => Self::Aborts,
            Move::Drop(_) => Self::Drops,
            Move::Duplicate(_) => Self::Duplicates,
            Move::Evict(..) => Self::Evictions,
            Move::Purge(_) => Self::Purges,
            Move::Tick => Self::Ticks,
            Move::Mutate(_) => Self::Mutations,
            Move::Outage(Part::Cache) => Self::CacheOutages,
            Move::Outage(Part::Source) => Self::SourceOutages,
            Move::Step(_) | Move::Deliver(_) | Move::Replicate | Move::Recover(_) => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    /// By [`Limit`].
    pub counts: [u32; Limit::ALL.len()],
    pub contexts: Vec<Context>,
}

impl Default for Limits {
    fn default() -> Self {
        let mut counts = [0; Limit::ALL.len()];
        counts[Limit::Reads.index()] = 2;
        counts[Limit::Writes.index()] = 1;
        Self { counts, contexts: vec![Context::default()] }
    }
}

impl Limits {
    pub fn of(&self, limit: Limit) -> u32 {
        self.counts[limit.index()]
    }

    fn at_least(&mut self, limit: Limit, count: u32) {
        self.counts[limit.index()] = self.of(limit).max(count);
    }

    fn include(&mut self, context: Context) {
        if !self.contexts.contains(&context) {
            self.contexts.push(context);
        }
    }

    /// Takes a move out of the limits.
    #[inline]
    pub fn spend(counts: &mut [u32], chosen: Move) {
        if let Some(limit) = Limit::of(chosen) {
            counts[limit.index()] = counts[limit.index()].saturating_sub(1);
        }
    }
}

impl Run {
    /// Its own limits, widened to allow the readers and the kinds of move in these rows and after.
    /// Two of a kind can race, and more would make the search slow.
    pub fn limits_covering(&self, first_row: usize) -> Limits {
        const MOST_READERS: usize = 4;
        let (mut limits, mut made) = (self.scenario.limits.clone(), [0; Limit::ALL.len()]);
        for (index, row) in self.rows.iter().enumerate() {
            let Some(limit) = Limit::of(row.chosen) else { continue };
            let most = if matches!(limit, Limit::Reads | Limit::Writes | Limit::Ticks) { 2 } else { 1 };
            made[limit.index()] += 1;
            if index >= first_row {
                limits.at_least(limit, made[limit.index()].min(most));
                if limit == Limit::Reads && limits.contexts.len() < MOST_READERS {
                    limits.include(self.cast.context(row.step.context).clone());
                }
            }
        }
        limits
    }

    /// Its own limits, widened to allow every move up to the first one that broke this promise.
    pub fn limits_to_repeat(&self, promise: Promise) -> Option<Limits> {
        let breach = self.rows.iter().position(|row| row.step.broken.has(promise))?;
        let (mut limits, mut made) = (self.scenario.limits.clone(), [0; Limit::ALL.len()]);
        for row in &self.rows[..=breach] {
            let Some(limit) = Limit::of(row.chosen) else { continue };
            made[limit.index()] += 1;
            limits.at_least(limit, made[limit.index()]);
            if let Move::Read(context, _) | Move::Evict(context, _) = row.chosen {
                limits.include(self.cast.context(context).clone());
            }
        }
        Some(limits)
    }

    /// Widens the run's limits, so that a search tries what these rows and the later ones did.
    /// A breach is covered move for move, unless that would make the search slow.
    pub fn widen_limits(&mut self, first_row: usize) {
        const MOST_MOVES: usize = 6;
        self.scenario.limits = self.limits_covering(first_row);
        let broken = self.rows.iter().skip(first_row).map(|row| row.step.broken);
        for promise in broken.fold(Promises::default(), Promises::union).iter() {
            let before = self.rows.iter().take_while(|row| !row.step.broken.has(promise));
            let is_short = before.filter_map(|row| Limit::of(row.chosen)).count() <= MOST_MOVES;
            if let Some(limits) = self.limits_to_repeat(promise).filter(|_| is_short) {
                self.scenario.limits = limits;
            }
        }
    }

    /// The wider limits that a search from here needs, if nothing within its own could break the promise.
    pub fn limits_to_try(&self, promise: Promise) -> Option<Limits> {
        let (world, policy, mut limits) = (&self.end, self.scenario.policy, self.scenario.limits.clone());
        let readers = |limits: &Limits| {
            let cached = world.entries.iter().map(|entry| entry.record.built_for);
            let met = cached.chain(world.reads.iter().map(|read| read.context));
            met.map(|id| self.cast.context(id).clone()).chain(limits.contexts.clone()).collect::<Vec<_>>()
        };
        let has_role = |limits: &Limits, role| readers(limits).iter().any(|reader| reader.role == role);
        let editor = Context { role: Role::Editor, ..Context::default() };
        let is_for_public = matches!(promise, Promise::PrivateStaysPrivate | Promise::OnlyAllowedFields);
        if limits.contexts.is_empty() || is_for_public && !has_role(&limits, Role::Public) {
            limits.include(Context::default());
        }
        // One read fills the cache, and another is answered from it.
        let is_filled = !world.entries.is_empty() || !world.reads.is_empty();
        let mut reads = 2 - u32::from(is_filled);
        let changes = world.source.number > 1
            || !world.writes.is_empty()
            || limits.of(Limit::Writes) + limits.of(Limit::Visibility) + limits.of(Limit::DirectWrites) > 0;
        match promise {
            Promise::FreshRead | Promise::Settles | Promise::WithinWindow => {
                limits.at_least(Limit::Writes, u32::from(!changes));
                let wants_list = |reader: &Context| reader.view == View::List;
                if policy.reach != Reach::EveryKey && !readers(&limits).iter().any(wants_list) {
                    limits.include(Context { view: View::List, ..Context::default() });
                }
                if let Some(window) =
                    self.scenario.goals.max_stale_ticks.filter(|_| promise == Promise::WithinWindow)
                {
                    let passed = world.recent_floors.first().map_or(0, |oldest| world.clock - oldest.clock);
                    let ticks = if world.window_floor > 1 { 0 } else { window - passed };
                    limits.at_least(Limit::Ticks, ticks);
                    // A sliding entry lives only while it is read.
                    if let Some(ttl @ 2..) = policy.ttl.filter(|_| policy.expiry == Expiry::FromLastHit) {
                        reads += (u64::from(ticks.saturating_sub(1)) / (ttl - 1)) as u32;
                    }
                }
            }
            Promise::OneLoad => {
                reads = 2 - u32::from(!world.reads.is_empty());
                // While the entry stays, nobody loads at all.
                let ways_out = [Limit::Writes, Limit::Visibility, Limit::Evictions, Limit::Purges];
                let expires = policy.ttl.is_some_and(|ttl| ttl <= limits.of(Limit::Ticks).into());
                let stays = !world.entries.is_empty()
                    && !expires
                    && ways_out.iter().all(|limit| limits.of(*limit) == 0);
                limits.at_least(Limit::Evictions, u32::from(stays));
            }
            Promise::KeepsCurrentEntry => {
                limits.at_least(Limit::Writes, u32::from(world.events.is_empty() && world.writes.is_empty()));
                reads -= 1;
            }
            Promise::PrivateStaysPrivate => {
                let is_withdrawn = world.source.private && (is_filled || has_role(&limits, Role::Editor));
                let withdraws = |write: &Write| write.change == Change::Visibility { private: true };
                if !is_withdrawn && !world.writes.iter().any(withdraws) {
                    // A record that starts private must be published before it can be withdrawn.
                    limits.at_least(Limit::Visibility, 1 + u32::from(world.source.private));
                }
            }
            Promise::RightReader => {
                // Only a reader who shares a key with another can be given that reader's entry.
                let met = readers(&limits);
                let missing = KeyPart::ALL.iter().rev().find(|part| !policy.key.has(**part));
                let can_collide = |one: &Context, other: &Context| {
                    one != other && (missing.is_none() || one.keyed(policy.key) == other.keyed(policy.key))
                };
                if !met.iter().any(|one| met.iter().any(|other| can_collide(one, other))) {
                    let first = limits.contexts[0].clone();
                    limits.include(first.differing_in(missing.copied().unwrap_or(KeyPart::Role)));
                }
            }
            Promise::OnlyAllowedFields if policy.key.has(KeyPart::Role) => reads = 1,
            Promise::OnlyAllowedFields if has_role(&limits, Role::Editor) => {}
            Promise::OnlyAllowedFields => limits.include(editor),
            Promise::NothingInvented => {
                let hazards = [
                    (
                        Limit::CacheOutages,
                        !world.cache_up,
                        policy.on_cache_error == OnCacheError::DefaultRecord,
                    ),
                    (
                        Limit::SourceOutages,
                        !world.source_up,
                        policy.on_source_error == OnSourceError::DefaultRecord,
                    ),
                    (Limit::Mutations, false, policy.copies == Copies::Shared),
                ];
                for (limit, is_under_way, is_exposed) in hazards {
                    limits.at_least(limit, u32::from(is_exposed && !is_under_way));
                }
                if !hazards.iter().any(|(limit, is_under_way, _)| *is_under_way || limits.of(*limit) > 0) {
                    limits.at_least(Limit::CacheOutages, 1);
                }

                reads = if limits.of(Limit::Mutations) > 0 { reads } else { 1 };
            }
        }
        limits.at_least(Limit::Reads, reads);
        (limits != self.scenario.limits).then_some(limits)
    }
}
