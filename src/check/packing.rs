//! A merged state in a few words, with nothing lost. One walk over its fields both packs and unpacks.
//!
//! Lists carry their length, so no packed state is the beginning of another.

use super::{Space, State};
use crate::model::*;
use crate::run::Limit;

/// The bits that each kind of value needs, within one search.
pub struct Layout {
    number: u32,
    context: u32,
    length: u32,
    left: [u32; Limit::ALL.len()],
    has_replica: bool,
}

fn width(largest: u32) -> u32 {
    u32::BITS - largest.leading_zeros()
}

trait Coder {
    /// Packing keeps `value` and returns it. Unpacking ignores it and returns what was kept.
    fn bits(&mut self, value: u32, width: u32) -> u32;

    #[inline(always)]
    fn number(&mut self, value: &mut u32, width: u32) {
        *value = self.bits(*value, width);
    }

    #[inline(always)]
    fn flag(&mut self, value: &mut bool) {
        *value = self.bits((*value).into(), 1) == 1;
    }

    #[inline(always)]
    fn cache(&mut self, value: &mut CacheId) {
        *value = self.bits((*value).into(), 1) as CacheId;
    }

    #[inline(always)]
    fn position(&mut self, value: &mut Position) {
        *value = self.bits((*value).into(), 3) as Position;
    }

    /// Merging has blanked the title.
    #[inline(always)]
    fn commit(&mut self, Commit { number, version, private, title }: &mut Commit, width: u32) {
        debug_assert_eq!(*title, 0);
        self.number(number, width);
        self.number(version, width);
        self.flag(private);
    }

    #[inline(always)]
    fn length<T: Default>(&mut self, items: &mut Vec<T>, width: u32) -> u32 {
        let length = self.bits(items.len() as u32, width);
        items.resize_with(length as usize, T::default);
        length
    }
}

struct Packer<'a> {
    words: &'a mut Vec<u32>,
    pending: u64,
    count: u32,
}

impl Coder for Packer<'_> {
    #[inline(always)]
    fn bits(&mut self, value: u32, width: u32) -> u32 {
        debug_assert!(u64::from(value) >> width == 0, "{value} does not fit in {width} bits");
        self.pending |= u64::from(value) << self.count;
        self.count += width;
        if self.count >= u32::BITS {
            self.words.push(self.pending as u32);
            self.pending >>= u32::BITS;
            self.count -= u32::BITS;
        }
        value
    }
}

struct Unpacker<'a> {
    words: &'a [u32],
    read: usize,
    pending: u64,
    count: u32,
}

impl Coder for Unpacker<'_> {
    #[inline(always)]
    fn bits(&mut self, _: u32, width: u32) -> u32 {
        if self.count < width {
            self.pending |= u64::from(self.words[self.read]) << self.count;
            self.count += u32::BITS;
            self.read += 1;
        }
        let value = self.pending & ((1 << width) - 1);
        self.pending >>= width;
        self.count -= width;
        value as u32
    }
}

impl Layout {
    pub fn of(space: &Space) -> Self {
        let State { world, left } = &space.start;
        let more = |limit: Limit| left[limit.index()];
        let commits = world.writes.len() as u32 + more(Limit::Writes) + more(Limit::Visibility);
        let contexts = space.cast.rules.readers.len() as u32;
        let reads = world.reads.len() as u32 + more(Limit::Reads);
        let events = world.events.len() as u32 + 2 * commits + more(Limit::Duplicates);
        Self {
            number: width((world.source.number + commits).max(world.clock + more(Limit::Ticks))),
            context: width(contexts - 1),
            length: width(reads.max(events).max(2 * contexts)),
            left: left.map(width),
            has_replica: space.cast.rules.policy.load_from == LoadFrom::Replica,
        }
    }

    pub fn pack(&self, state: &mut State, words: &mut Vec<u32>) {
        words.clear();
        let mut packer = Packer { words, pending: 0, count: 0 };
        self.walk(state, &mut packer);
        if packer.count > 0 {
            packer.words.push(packer.pending as u32);
        }
    }

    /// Returns how many words the state took.
    pub fn unpack(&self, words: &[u32], state: &mut State) -> usize {
        let mut unpacker = Unpacker { words, read: 0, pending: 0, count: 0 };
        self.walk(state, &mut unpacker);
        unpacker.read
    }

    #[inline(always)]
    fn walk(&self, State { world, left }: &mut State, coder: &mut impl Coder) {
        let Self { number, context, length, .. } = *self;
        for (left, width) in left.iter_mut().zip(self.left) {
            coder.number(left, width);
        }
        // Naming every field makes a new one a compile error here.
        let World {
            clock,
            source,
            replica,
            source_up,
            cache_up,
            known,
            floor,
            visibility_since,
            held,
            issued,
            entries,
            reads,
            writes,
            events,
        } = world;
        for value in [clock, floor, visibility_since].into_iter().chain(known) {
            coder.number(value, number);
        }
        coder.commit(source, number);
        if self.has_replica {
            coder.commit(replica, number);
        }
        coder.flag(source_up);
        coder.flag(cache_up);

        let (kind, mut slot) = match *held {
            Held::NoRecord => (0, Slot::default()),
            Held::Copy => (1, Slot::default()),
            Held::Entry(slot) => (2, slot),
        };
        *held = match coder.bits(kind, 2) {
            0 => Held::NoRecord,
            1 => Held::Copy,
            _ => {
                coder.cache(&mut slot.cache);
                coder.number(&mut slot.key, context);
                Held::Entry(slot)
            }
        };

        coder.length(entries, length);
        for Entry {
            slot: Slot { cache, key },
            record: Projection { commit, built_for, invented },
            stored_at,
        } in entries
        {
            coder.cache(cache);
            coder.number(key, context);
            coder.commit(commit, number);
            coder.number(built_for, context);
            coder.flag(invented);
            coder.number(stored_at, number);
        }
        issued.reads = coder.length(reads, length);
        for (read, place) in reads.iter_mut().zip(1..) {
            let Read { at, context: reader, cache, floor, began_quiet, probed, holds_lease, candidate, id } =
                read;
            coder.position(at);
            coder.number(reader, context);
            coder.cache(cache);
            coder.number(floor, number);
            coder.flag(began_quiet);
            coder.number(probed, number);
            coder.flag(holds_lease);
            coder.commit(candidate, number);
            *id = place;
        }
        issued.writes = coder.length(writes, length);
        for (Write { at, cache, change, committed, id }, place) in writes.iter_mut().zip(1..) {
            coder.position(at);
            coder.cache(cache);
            let kind = if let Change::Visibility { private } = *change { 1 + u32::from(private) } else { 0 };
            *change = match coder.bits(kind, 2) {
                0 => Change::Title(0),
                kind => Change::Visibility { private: kind == 2 },
            };
            coder.commit(committed, number);
            *id = place;
        }
        issued.events = coder.length(events, length);
        for (Event { cache, version, id }, place) in events.iter_mut().zip(1..) {
            coder.cache(cache);
            coder.number(version, number);
            *id = place;
        }
    }
}
