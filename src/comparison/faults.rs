//! The conditions under which the comparison puts its designs to the test.

use crate::model::{Caches, KeyPart, LoadFrom, Named, Policy, Promise, named};
use crate::run::{Context, Limit, Run, Scenario};

named! {
    Fault {
        Withdrawal = "withdrawal", SecondWriter = "second-writer", LostEvent = "lost-event",
        Restart = "restart", CacheOutage = "cache-outage", Replica = "replica", TwoNodes = "two-nodes", SecondReader = "second-reader",
        OtherTenant = "other-tenant",
    }
}

impl Fault {
    /// One more fault with which the promise could be broken.
    pub fn that_tries(promise: Promise, policy: Policy, faults: &[Self]) -> Option<Self> {
        let with = |fault: Self| Run::play(Self::trial(policy, &[faults, &[fault]].concat()));
        Self::ALL.iter().copied().find(|fault| with(*fault).limits_to_try(promise).is_none())
    }

    pub fn trial(policy: Policy, faults: &[Self]) -> Scenario {
        let mut scenario = Scenario { policy, ..Scenario::default() };
        for fault in faults {
            let mut one_more = |limit: Limit| scenario.limits.counts[limit.index()] += 1;
            match fault {
                Self::Withdrawal => one_more(Limit::Visibility),
                Self::SecondWriter => one_more(Limit::Writes),
                Self::LostEvent => one_more(Limit::Drops),
                Self::Restart => one_more(Limit::Purges),
                Self::CacheOutage => one_more(Limit::CacheOutages),
                Self::SecondReader => {
                    scenario.limits.contexts.push(Context::default().differing_in(KeyPart::Role))
                }
                Self::OtherTenant => {
                    scenario.limits.contexts.push(Context::default().differing_in(KeyPart::Tenant))
                }
                Self::Replica => scenario.policy.load_from = LoadFrom::Replica,
                Self::TwoNodes => scenario.policy.caches = Caches::PerNode,
            }
        }
        scenario
    }
}
