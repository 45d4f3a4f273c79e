//! Single flight: the first miss of a key loads it, and later ones wait for that result.

use super::*;

/// A flight that has been closed may still have followers, so one key can have several openers.
/// They are told apart by their `turn`, oldest first, which unlike an id survives the merging of states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flight {
    #[default]
    None,
    Opened {
        turn: u32,
    },
    Closed {
        turn: u32,
    },
    /// Blocked until that opener ends.
    Follows {
        turn: u32,
    },
}

impl Flight {
    /// The turn of a read that opened a flight.
    pub(super) fn led(self) -> Option<u32> {
        match self {
            Self::Opened { turn } | Self::Closed { turn } => Some(turn),
            Self::None | Self::Follows { .. } => None,
        }
    }

    /// What an invalidation does to it.
    pub(super) fn close(&mut self, policy: &Policy) {
        let Self::Opened { turn } = *self else { return };
        *self = match policy.misses {
            Misses::EachLoads => Self::None,
            Misses::Join => Self::Opened { turn },
            Misses::JoinUntilInvalidated => Self::Closed { turn },
        };
    }
}

impl Read {
    fn shares_flights_with(&self, rules: &Rules, other: &Self) -> bool {
        self.cache == other.cache && rules.share_key(self.context, other.context)
    }

    pub fn is_blocked(&self) -> bool {
        matches!(self.flight, Flight::Follows { .. })
    }
}

impl World {
    /// The part that a read would take in its key's flight, if it missed now.
    pub(super) fn flight_for(&self, rules: &Rules, read: &Read) -> Flight {
        // Otherwise nothing ever asks whether a flight is open.
        if !rules.policy.joins() && !rules.policy.refreshes() {
            return Flight::None;
        }
        let mut openers = 0;
        for other in self.reads.iter().filter(|other| other.shares_flights_with(rules, read)) {
            match other.flight {
                Flight::Opened { turn } => return Flight::Follows { turn },
                Flight::Closed { .. } => openers += 1,
                Flight::None | Flight::Follows { .. } => {}
            }
        }
        Flight::Opened { turn: openers }
    }

    /// Hands an opener's result to its followers, as it ends.
    pub(super) fn release_followers(&mut self, rules: &Rules, opener: &Read, status: Status) {
        let Some(ended) = opener.flight.led() else { return };
        let is_failure = matches!(status, Status::NotVisible | Status::Error | Status::Default);
        for other in self.reads.iter_mut().filter(|other| other.shares_flights_with(rules, opener)) {
            match &mut other.flight {
                Flight::Follows { turn } if *turn == ended => {
                    other.flight = Flight::None;
                    other.record = opener.record;
                    other.ending = Some(if is_failure { status } else { Status::Joined });
                }
                Flight::Opened { turn } | Flight::Closed { turn } | Flight::Follows { turn } => {
                    *turn -= u32::from(*turn > ended);
                }
                Flight::None => {}
            }
        }
    }
}
