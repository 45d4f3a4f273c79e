//! A merged state in a few words, with nothing lost. One walk over its fields both packs and unpacks.
//!
//! Every type is destructured in full, so a new field is a compile error here, and not a false "holds".
//! A field that the design cannot change is left out, so a mechanism costs only those who use it.
//! Lists carry their length, so no packed state is the beginning of another.

use super::bits::{Coder, Packer, Unpacker, width};
use super::{Space, State};
use crate::model::*;
use crate::run::Limit;

/// The bits that each kind of value needs within one search, and which fields are in use.
pub struct Layout {
    number: u32,
    context: u32,
    cache: u32,
    length: u32,
    read_position: u32,
    write_position: u32,
    leases: u32,
    origin: u32,
    /// The limits that are not zero from the start, each with its width.
    left: Vec<(usize, u32)>,
    known: usize,
    uses: Uses,
}

struct Uses {
    replica: bool,
    mutations: bool,
    ages: bool,
    probed: bool,
    /// A read can hold a record that was built for another.
    borrowed_records: bool,
    /// Any of those below, which one test then skips.
    read_extras: bool,
    flights: bool,
    load_times: bool,
    fallbacks: bool,
    window: bool,
    one_load: bool,
    direct_writes: bool,
    drafts: bool,
}

impl Uses {
    fn of(rules: &Rules, State { world, left }: &State) -> Self {
        let policy = &rules.policy;
        let (flights, load_times) =
            (policy.joins() || policy.refreshes(), policy.counts_from(Expiry::FromLoad));
        let fallbacks = policy.keeps_expired() && !policy.refreshes();
        let (window, one_load) = (rules.goals.max_stale_ticks.is_some(), rules.goals.one_load);
        Self {
            replica: policy.load_from == LoadFrom::Replica,
            mutations: left[Limit::Mutations.index()] > 0,
            ages: policy.ttl.is_some(),
            probed: policy.hit == Hit::CompareVersion,
            borrowed_records: policy.has_tiers() || policy.joins(),
            read_extras: flights || load_times || fallbacks || window || one_load,
            flights,
            load_times,
            fallbacks,
            window,
            one_load,
            direct_writes: left[Limit::DirectWrites.index()] > 0
                || world.writes.iter().any(|write| write.is_direct),
            drafts: policy.write.drafts(),
        }
    }
}

impl Layout {
    pub fn of(space: &Space) -> Self {
        let (State { world, left }, rules) = (&space.start, &space.cast.rules);
        let (policy, uses) = (&rules.policy, Uses::of(rules, &space.start));
        let more = |limit: Limit| left[limit.index()] as usize;
        let commits =
            world.writes.len() + more(Limit::Writes) + more(Limit::Visibility) + more(Limit::DirectWrites);
        let (contexts, caches) = (rules.readers.len(), policy.caches.names().len());
        // A read begins a refresh only as it ends, so refreshes add nothing.
        let reads = world.reads.len() + more(Limit::Reads);
        let publishes = policy.write.operations().iter().filter(|each| **each == WriteOp::Publish).count();
        let events = world.events.len() + caches * commits * publishes.max(1) + more(Limit::Duplicates);
        let longest = [reads, events, caches * contexts, world.recent_floors.len() + commits];
        let has_absences = policy.on_denied == OnDenied::StoreAbsence || policy.joins();
        // A draft carries the next version, and outlives a write that is aborted.
        let newest = world.source.number as usize + commits + usize::from(uses.drafts);
        Self {
            number: width(newest.max(world.clock as usize + more(Limit::Ticks))),
            context: width(contexts - 1),
            cache: width(caches - 1),
            length: width(longest.into_iter().max().unwrap_or(0)),
            read_position: width(rules.reader.len() - 1),
            write_position: width(policy.write.operations().len() - 1),
            leases: if policy.fill == Fill::Lease { 1 + u32::from(policy.has_tiers()) } else { 0 },
            origin: if has_absences || uses.drafts { 2 } else { 1 },
            left: left
                .iter()
                .map(|count| width(*count as usize))
                .enumerate()
                .filter(|each| each.1 > 0)
                .collect(),
            known: if policy.fill == Fill::KnownVersion { caches } else { 0 },
            uses,
        }
    }

    pub fn pack(&self, state: &mut State, words: &mut Vec<u32>) {
        let mut packer = Packer::new(words);
        self.walk(state, &mut packer);
        packer.finish();
    }

    /// Into a default state, or one that this layout has unpacked before. Returns how many words it took.
    pub fn unpack(&self, words: &[u32], state: &mut State) -> usize {
        let mut unpacker = Unpacker::new(words);
        self.walk(state, &mut unpacker);
        unpacker.read
    }

    #[inline(always)]
    fn walk(&self, State { world, left }: &mut State, coder: &mut impl Coder) {
        let World {
            clock,
            source,
            replica,
            source_up,
            cache_up,
            known,
            floor,
            window_floor,
            recent_floors,
            visibility_since,
            held,
            issued,
            entries,
            reads,
            writes,
            events,
        } = world;
        for &(limit, width) in &self.left {
            coder.number(&mut left[limit], width);
        }
        coder.number(clock, self.number);
        coder.number(floor, self.number);
        coder.number(visibility_since, self.number);
        for version in &mut known[..self.known] {
            coder.number(version, self.number);
        }
        self.commit(source, coder);
        if self.uses.replica {
            self.commit(replica, coder);
        }
        coder.flag(source_up);
        coder.flag(cache_up);
        if self.uses.mutations {
            self.held(held, coder);
        }
        if self.uses.window {
            coder.number(window_floor, self.number);
            coder.length(recent_floors, self.length);
            for DatedFloor { clock, floor } in recent_floors {
                coder.number(clock, self.number);
                coder.number(floor, self.number);
            }
        }
        coder.length(entries, self.length);
        for Entry { slot, record, aged_from } in entries {
            self.slot(slot, coder);
            self.record(record, None, coder);
            if self.uses.ages {
                coder.number(aged_from, self.number);
            }
        }

        // Merging has numbered what is in flight by its place.
        let Issued { reads: last_read, refreshes: last_refresh, writes: last_write, events: last_event } =
            issued;
        (*last_read, *last_refresh) = (0, 0);
        coder.length(reads, self.length);
        for read in reads {
            self.read(read, coder);
            let last = if read.is_refresh { &mut *last_refresh } else { &mut *last_read };
            *last += 1;
            read.id = *last;
        }
        *last_write = coder.length(writes, self.length);
        for (write, place) in writes.iter_mut().zip(1..) {
            self.write(write, coder);
            write.id = place;
        }
        *last_event = coder.length(events, self.length);
        for (Event { cache, version, id }, place) in events.iter_mut().zip(1..) {
            coder.small(cache, self.cache);
            coder.number(version, self.number);
            *id = place;
        }
    }

    #[inline(always)]
    fn commit(&self, Commit { number, version, private, title }: &mut Commit, coder: &mut impl Coder) {
        debug_assert_eq!(*title, 0, "merging blanks titles");
        coder.number(number, self.number);
        coder.number(version, self.number);
        coder.flag(private);
    }

    #[inline(always)]
    fn slot(&self, Slot { cache, key }: &mut Slot, coder: &mut impl Coder) {
        coder.small(cache, self.cache);
        coder.number(key, self.context);
    }

    fn held(&self, held: &mut Held, coder: &mut impl Coder) {
        let (kind, mut slot) = match *held {
            Held::NoRecord => (0, Slot::default()),
            Held::Copy => (1, Slot::default()),
            Held::Entry(slot) => (2, slot),
        };
        *held = match coder.bits(kind, 2) {
            0 => Held::NoRecord,
            1 => Held::Copy,
            _ => {
                self.slot(&mut slot, coder);
                Held::Entry(slot)
            }
        };
    }

    /// `owner` is whom it must have been built for, where that is known.
    #[inline(always)]
    fn record(&self, record: &mut Projection, owner: Option<ContextId>, coder: &mut impl Coder) {
        let Projection { commit, built_for, origin } = record;
        self.commit(commit, coder);

        *built_for = owner.unwrap_or_else(|| coder.bits(*built_for, self.context));
        let (kind, draft) = match *origin {
            Origin::Committed => (0, 0),
            Origin::Invented => (1, 0),
            Origin::Absence => (2, 0),
            Origin::Draft(number) => (3, number),
        };
        *origin = match coder.bits(kind, self.origin) {
            0 => Origin::Committed,
            1 => Origin::Invented,
            2 => Origin::Absence,
            _ => Origin::Draft(coder.bits(draft, self.number)),
        };
    }

    #[inline(always)]
    fn read(&self, read: &mut Read, coder: &mut impl Coder) {
        let Read {
            is_refresh,
            at,
            context,
            cache,
            floor,
            began_quiet,
            probed,
            leases,
            record,
            aged_from,
            fallback,
            flight,
            ending,
            window_floor,
            has_loaded,
            overtaken,
            id: _,
        } = read;
        let uses = &self.uses;
        coder.small(at, self.read_position);
        coder.number(context, self.context);
        coder.small(cache, self.cache);
        coder.number(floor, self.number);
        coder.flag(began_quiet);
        if uses.probed {
            coder.number(probed, self.number);
        }
        coder.small(leases, self.leases);
        self.record(record, (!uses.borrowed_records).then_some(*context), coder);
        if !uses.read_extras {
            return;
        }
        if uses.flights {
            coder.flag(is_refresh);
            self.flight(flight, coder);
            if let Some(status) = coder.optional(ending) {
                *status =
                    Status::ALL[coder.bits(status.index() as u32, width(Status::ALL.len() - 1)) as usize];
            }
        }
        if uses.load_times
            && let Some(tick) = coder.optional(aged_from)
        {
            coder.number(tick, self.number);
        }
        if uses.fallbacks
            && let Some(record) = coder.optional(fallback)
        {
            self.record(record, None, coder);
        }
        if uses.window {
            coder.number(window_floor, self.number);
        }
        if uses.one_load {
            coder.flag(has_loaded);
            coder.flag(overtaken);
        }
    }

    #[inline(always)]
    fn flight(&self, flight: &mut Flight, coder: &mut impl Coder) {
        let (kind, turn) = match *flight {
            Flight::None => (0, 0),
            Flight::Opened { turn } => (1, turn),
            Flight::Closed { turn } => (2, turn),
            Flight::Follows { turn } => (3, turn),
        };
        *flight = match coder.bits(kind, 2) {
            0 => Flight::None,
            1 => Flight::Opened { turn: coder.bits(turn, self.length) },
            2 => Flight::Closed { turn: coder.bits(turn, self.length) },
            _ => Flight::Follows { turn: coder.bits(turn, self.length) },
        };
    }

    #[inline(always)]
    fn write(&self, write: &mut Write, coder: &mut impl Coder) {
        let Write { at, cache, change, committed, is_direct, draft, id: _ } = write;
        coder.small(at, self.write_position);
        coder.small(cache, self.cache);
        let kind = match *change {
            Change::Title(_) => 0,
            Change::Visibility { private } => 1 + u32::from(private),
        };
        *change = match coder.bits(kind, 2) {
            0 => Change::Title(0),
            kind => Change::Visibility { private: kind == 2 },
        };
        self.commit(committed, coder);
        if self.uses.direct_writes {
            coder.flag(is_direct);
        }
        if self.uses.drafts {
            coder.number(draft, self.number);
        }
    }
}
