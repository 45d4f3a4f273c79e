//! Who reads and writes which record, and when. It is seeded, so every design meets the same traffic.

use super::TICKS;
use fastrand::Rng;

pub const RECORDS: usize = 36;
/// A tick is cut into beats, so that a load can take a part of one.
pub const BEATS_A_TICK: u32 = 10;
pub const READS_A_TICK: u32 = 80;
const BEATS_BETWEEN_WRITES: u32 = 5;
/// One write in this many goes round the code that invalidates.
const DIRECT_ONE_IN: u32 = 8;
const SEED: u64 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Read,
    Write,
    DirectWrite,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    pub beat: u32,
    pub record: usize,
    pub request: Request,
}

/// In the order of their beats. The first records are read most, and all are written alike.
pub fn arrivals() -> Vec<Arrival> {
    const SHARES: usize = 720;
    let by_popularity: Vec<_> = (0..RECORDS).flat_map(|record| vec![record; SHARES / (record + 2)]).collect();
    let mut rng = Rng::with_seed(SEED);
    // A draw of `usize` would differ between wasm and the build.
    let mut below = |count: usize| rng.u32(..count as u32) as usize;
    let mut arrivals = Vec::new();
    for beat in 0..TICKS * BEATS_A_TICK {
        for _ in 0..READS_A_TICK / BEATS_A_TICK {
            arrivals.push(Arrival {
                beat,
                record: by_popularity[below(by_popularity.len())],
                request: Request::Read,
            });
        }
        if (beat + 1).is_multiple_of(BEATS_BETWEEN_WRITES) {
            let is_direct = (beat + 1).is_multiple_of(BEATS_BETWEEN_WRITES * DIRECT_ONE_IN);
            let request = if is_direct { Request::DirectWrite } else { Request::Write };
            arrivals.push(Arrival { beat, record: below(RECORDS), request });
        }
    }
    arrivals
}
