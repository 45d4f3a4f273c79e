//! The living figure's counts, against arithmetic that needs no model.

use cache_lesson::traffic::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn under(settings: Value) -> Traffic {
    Traffic::under(Settings::read(&settings).unwrap())
}

fn total(settings: Value) -> Tally {
    under(settings).tally(0..TICKS)
}

#[test]
fn with_no_cache_every_read_loads_and_none_is_stale() {
    let reads = TICKS * READS_A_TICK;
    for (invalidate, slow, single) in [(false, false, false), (true, true, false), (true, true, true)] {
        let tally =
            total(json!({ "ttl": 0, "invalidate": invalidate, "slowLoads": slow, "singleFlight": single }));
        assert_eq!(tally, Tally { reads, loads: reads, stale: 0 });
    }
}

#[test]
fn with_no_ttl_and_no_invalidation_each_record_loads_once_and_once_more_after_a_purge() {
    assert_eq!(total(json!({ "ttl": null })).loads as usize, RECORDS);
    assert_eq!(total(json!({ "ttl": null, "purges": [TICKS / 2] })).loads as usize, 2 * RECORDS);
    assert_eq!(
        total(json!({ "ttl": null, "slowLoads": true, "singleFlight": true, "purges": [1] })).loads as usize,
        RECORDS
    );
}

#[test]
fn each_read_agrees_with_a_map_of_fill_times() {
    for (ttl, invalidate) in LIFETIMES[1..].iter().flat_map(|ttl| [(*ttl, false), (*ttl, true)]) {
        // The tick of each entry's fill, and whether its record has changed since.
        let mut entries = [None; RECORDS];
        for visit in under(json!({ "ttl": ttl, "invalidate": invalidate })).visits {
            let (tick, entry) =
                (u64::from(visit.arrival.beat / BEATS_A_TICK), &mut entries[visit.arrival.record]);
            entry.take_if(|(filled, _)| ttl.is_some_and(|ttl| tick - *filled >= ttl));
            match visit.arrival.request {
                Request::Read => {
                    assert_eq!(visit.loaded, entry.is_none());
                    assert_eq!(visit.stale, entry.get_or_insert((tick, false)).1);
                }
                Request::Write if invalidate => *entry = None,
                Request::Write | Request::DirectWrite => *entry = entry.map(|(filled, _)| (filled, true)),
            }
        }
    }
}

#[test]
fn the_text_is_right_about_which_way_the_meters_move() {
    let tallies = LIFETIMES.map(|ttl| total(json!({ "ttl": ttl })));
    assert!(
        tallies.is_sorted_by(|short, long| short.loads > long.loads && short.stale < long.stale),
        "{tallies:?}"
    );
    let invalidated = total(json!({ "ttl": 10, "invalidate": true }));
    assert!((1..total(json!({ "ttl": 10 })).stale / 4).contains(&invalidated.stale));

    let purged = |single| {
        under(
            json!({ "ttl": 10, "invalidate": true, "slowLoads": true, "singleFlight": single, "purges": [25] }),
        )
    };
    let loads = |traffic: &Traffic, tick| traffic.tally(tick..tick + 1).loads;
    let (crowd, shared) = (purged(false), purged(true));
    assert!(loads(&crowd, 25) > 2 * loads(&shared, 25) && loads(&crowd, 25) > 3 * loads(&crowd, 28));
    assert!(
        loads(&crowd, 35) + loads(&crowd, 36) > 2 * (loads(&crowd, 32) + loads(&crowd, 33)),
        "the spike echoes"
    );
}

#[test]
fn every_setting_meets_the_same_requests_and_survives_its_link() {
    let arrivals = |traffic: &Traffic| Vec::from_iter(traffic.visits.iter().map(|visit| visit.arrival));
    let settings = Settings {
        lifetime: 3,
        invalidates: true,
        slow_loads: true,
        single_flight: true,
        jitter: true,
        purges: BTreeSet::from([7]),
    };
    assert_eq!(Settings::read(&settings.json()), Ok(settings.clone()));
    assert_eq!(arrivals(&Traffic::under(settings)), arrivals(&under(json!({}))));
    for bad in [json!({ "ttl": 3 }), json!({ "purges": [TICKS] }), json!({ "tll": 1 }), json!([])] {
        assert!(Settings::read(&bad).is_err(), "{bad}");
    }
}

#[test]
fn at_rush_hour_only_a_purge_overloads_the_database_and_both_remedies_help() {
    let loads = |more: serde_json::Value, ticks: std::ops::Range<u32>| {
        let mut settings = json!({ "ttl": 10, "invalidate": true, "slowLoads": true });
        settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let traffic = under(settings);
        ticks.map(|tick| traffic.tally(tick..tick + 1).loads).max().unwrap()
    };
    let capacity = cache_lesson::traffic::CAPACITY;
    assert!(loads(json!({}), 0..TICKS) <= capacity, "the cache starts warm");
    for at in 1..TICKS - 1 {
        assert!(loads(json!({ "purges": [at] }), 0..TICKS) > capacity, "{at}");
        assert!(loads(json!({ "purges": [at], "singleFlight": true }), 0..TICKS) <= capacity, "{at}");
    }
    let echoes = |jitter| {
        (1..40).map(|at| loads(json!({ "purges": [at], "jitter": jitter }), at + 5..at + 20)).sum::<u32>()
    };
    assert!(echoes(true) * 4 < echoes(false) * 3, "{} {}", echoes(true), echoes(false));
}
