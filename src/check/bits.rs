//! Writes and reads numbers of any width, end to end.

pub trait Coder {
    /// Packing keeps `value` and returns it. Unpacking ignores it and returns what was kept.
    fn bits(&mut self, value: u32, width: u32) -> u32;

    #[inline(always)]
    fn number(&mut self, value: &mut u32, width: u32) {
        *value = self.bits(*value, width);
    }

    #[inline(always)]
    fn small(&mut self, value: &mut u8, width: u32) {
        *value = self.bits((*value).into(), width) as u8;
    }

    #[inline(always)]
    fn flag(&mut self, value: &mut bool) {
        *value = self.bits((*value).into(), 1) == 1;
    }

    /// Gives what is there, for its own fields to be coded.
    #[inline(always)]
    fn optional<'a, T: Default>(&mut self, value: &'a mut Option<T>) -> Option<&'a mut T> {
        *value = (self.bits(value.is_some().into(), 1) == 1).then(|| value.take().unwrap_or_default());
        value.as_mut()
    }

    #[inline(always)]
    fn length<T: Default>(&mut self, items: &mut Vec<T>, width: u32) -> u32 {
        let length = self.bits(items.len() as u32, width);
        if length as usize != items.len() {
            items.resize_with(length as usize, T::default);
        }
        length
    }
}

/// The bits that every number up to this one needs.
pub fn width(largest: usize) -> u32 {
    usize::BITS - largest.leading_zeros()
}

pub struct Packer<'a> {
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

pub struct Unpacker<'a> {
    words: &'a [u32],
    pub read: usize,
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

impl<'a> Packer<'a> {
    #[inline(always)]
    pub fn new(words: &'a mut Vec<u32>) -> Self {
        words.clear();
        Self { words, pending: 0, count: 0 }
    }

    #[inline(always)]
    pub fn finish(self) {
        if self.count > 0 {
            self.words.push(self.pending as u32);
        }
    }
}

impl<'a> Unpacker<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Self {
        Self { words, read: 0, pending: 0, count: 0 }
    }
}
