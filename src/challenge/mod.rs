//! A challenge: break a promise by choosing the order of moves, then fix the design.

mod attack;
#[cfg(feature = "app")]
mod board;
pub mod figure;
mod fix;
#[cfg(feature = "app")]
pub mod view;

pub use attack::{Attack, Hint};

pub use fix::{Cost, Judgement};

use crate::check::{Cap, Verdicts, check};
use crate::lesson::Challenge;
use crate::model::{KeyPart, Named, Policy, Setting, Writer};
use crate::run::{Run, Samples};
use crate::wire::{Field, Problem, Switch};
use serde_json::Value;

/// Every combination of the unlocked switches is searched, so there cannot be many.
const MOST_DESIGNS: usize = 64;
/// Over all of those searches, which the page waits for.
const MOST_STATES: usize = 300_000;

impl Challenge {
    /// The set-up under a policy, which is where a search or a learner starts.
    /// Steps go by name, because a stored challenge's solutions depend on it.
    pub fn start(&self, policy: Policy) -> Run {
        Run::play(Run::play(Run::play(self.scenario.clone()).under_by_name(policy)).possible_only())
    }

    pub fn check(&self, policy: Policy, samples: Samples) -> Verdicts {
        check(&self.start(policy), Cap::QUICK, samples)
    }

    /// Every combination of the unlocked switches.
    pub fn designs(&self) -> Vec<Policy> {
        self.unlock.iter().fold(vec![self.scenario.policy], |designs, (switch, values)| {
            let set = |mut policy, value| switch.set(&mut policy, &Field::root(value)).ok().map(|()| policy);
            designs
                .into_iter()
                .flat_map(|policy| values.iter().filter_map(move |value| set(policy, value)))
                .collect()
        })
    }

    /// Whether the writer is a list of lines that has no name, and exactly its other orders are on offer.
    pub fn reorders_writer(&self) -> bool {
        let start = self.scenario.policy.write;
        let mut orders = vec![start];
        let mut tried = 0;
        while let Some(order) = orders.get(tried).copied() {
            for at in 1..order.operations().len() {
                let mut swapped = order.operations().to_vec();
                swapped.swap(at - 1, at);
                let found = Writer::new(&swapped).ok().filter(|swapped| !orders.contains(swapped));
                orders.extend(found);
            }
            tried += 1;
        }
        let offered: Vec<_> = self.designs().iter().map(|design| design.write).collect();
        start.name().is_none()
            && orders.iter().all(|order| offered.contains(order))
            && offered.iter().all(|write| orders.contains(write))
    }

    /// Confirms that it can be broken and fixed, and gives the fixes.
    pub fn solve(&self, samples: Samples) -> Result<Vec<Policy>, Problem> {
        let problem = |code| Problem::new(code).with("promise", self.promise.name());
        let mut sizes = self.unlock.iter().map(|(_, values)| values.len());
        if sizes.try_fold(1, usize::checked_mul).is_none_or(|designs| designs > MOST_DESIGNS) {
            return Err(problem("challenge.too-many-designs").with("most", MOST_DESIGNS));
        }
        let whole = |policy| {
            let verdicts = Some(self.check(policy, samples)).filter(|verdicts| verdicts.complete);
            verdicts.ok_or_else(|| problem("challenge.too-large").with("most", Cap::QUICK.states))
        };
        let before = whole(self.scenario.policy)?;
        before.trace(self.promise).ok_or_else(|| problem("challenge.unbreakable"))?;
        let (mut fixes, mut states) = (Vec::new(), 0);
        for policy in self.designs() {
            let after = whole(policy)?;
            states += after.states;
            if states > MOST_STATES {
                return Err(problem("challenge.too-large").with("most", MOST_STATES));
            }
            if Judgement::of(self.promise, &before, &after) == Judgement::Fixed {
                fixes.push(policy);
            }
        }
        if fixes.is_empty() { Err(problem("challenge.unfixable")) } else { Ok(fixes) }
    }

    /// Reads a challenge that nobody has vouched for.
    pub fn solvable(json: &Value, samples: Samples) -> Result<Self, Problem> {
        let read = Self::read(json)?;
        read.solve(samples).map(|_| read)
    }

    /// What a switch offers when a teacher unlocks it. The key gains or loses one part at a time.
    pub fn usual_values(switch: Switch, start: Policy) -> Vec<Value> {
        match switch.setting(&mut { start }) {
            Setting::Key(key) => {
                let flipped = |part: &KeyPart| Policy { key: key.with(*part, !key.has(*part)), ..start };
                KeyPart::ALL.iter().map(|part| switch.value(flipped(part))).collect()
            }
            Setting::Ticks(_) => vec![Value::Null, 1.into(), 2.into()],
            Setting::Choice(_) | Setting::Steps(_) => {
                switch.names().iter().map(|name| Value::from(*name)).collect()
            }
        }
    }

    /// The fixes that change no switch without need.
    pub fn plainest(&self, fixes: &[Policy]) -> Vec<Policy> {
        let changes = |fix: &Policy| Switch::differing(self.scenario.policy, *fix);
        let is_part_of = |part: &Policy, whole: &Policy| {
            part != whole && changes(part).iter().all(|switch| switch.value(*part) == switch.value(*whole))
        };
        fixes.iter().filter(|fix| !fixes.iter().any(|other| is_part_of(other, fix))).copied().collect()
    }
}
