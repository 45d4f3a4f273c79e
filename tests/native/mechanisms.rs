//! Corners where flights, tiers, expiry, denials and drafts meet.

use crate::situations::{expect, scenario};
use crate::support::*;
use cache_lesson::check::{Cap, check};
use cache_lesson::lesson::Challenge;
use cache_lesson::model::{Policy, Promise};
use cache_lesson::run::Run;
use serde_json::json;

#[test]
fn a_follower_waits_for_its_own_opener_after_a_second_flight_has_opened() {
    expect(
        json!({ "misses": "join-until-invalidated" }),
        "read slow, step r1 fill, read, write, read slow, step r3 fill, read, finish r3, finish r4, finish r1, finish r2",
        json!({ "reads": [{ "version": 1 }, { "status": "joined", "version": 1 }, { "version": 2 }, { "status": "joined", "version": 2 }] }),
    );
}

#[test]
fn a_follower_shares_a_denial_that_was_meant_for_another_reader() {
    expect(
        json!({ "misses": "join", "key": [] }),
        "visibility private, read slow, step r1, read editor, finish r1, finish r2",
        json!({ "reads": [{ "broken": [] }, { "status": "not-visible", "broken": ["right-reader"] }] }),
    );
}

#[test]
fn a_lookup_that_finds_the_cache_down_follows_no_flight_and_skips_the_shared_tier() {
    expect(
        json!({ "misses": "join", "caches": "two-tier" }),
        "read slow, step r1, outage cache, read",
        json!({ "reads": [{ "status": "pending" }, { "status": "loaded", "cache": "error", "fill": "failed" }] }),
    );
}

#[test]
fn one_refresh_serves_many_expired_hits_and_is_not_a_read() {
    expect(
        json!({ "ttl": 1, "expired": "serve-while-refreshing" }),
        "read, tick, read, read, finish f1, read",
        json!({ "reads": [{}, { "status": "hit-expired" }, { "status": "hit-expired" }, { "status": "hit" }], "source": { "loads": 2 } }),
    );
}

#[test]
fn a_fill_that_is_counted_from_its_load_may_be_too_old_to_keep() {
    expect(
        json!({ "ttl": 1, "expiry": "from-load" }),
        "read slow, step r1 fill, tick, finish r1",
        json!({ "reads": [{ "status": "rebuilt", "fill": "accepted" }], "entries": [] }),
    );
}

#[test]
fn a_denial_removes_its_key_from_both_tiers() {
    let policy = json!({ "caches": "two-tier", "write": "commit-only", "access": "before-lookup" });
    expect(policy, "read, read b, visibility private, read", json!({ "entries": [{ "cache": "b" }] }));
}

#[test]
fn a_draft_that_commits_is_no_longer_invented_unless_it_was_edited() {
    let policy = json!({ "write": ["update", "commit"], "copies": "shared" });
    for (edit, broken) in [("", json!([])), ("mutate,", json!(["nothing-invented"]))] {
        let actions = format!("write slow, step w1, read, {edit} finish w1, read");
        expect(
            policy.clone(),
            &actions,
            json!({ "reads": [{ "broken": ["nothing-invented"] }, { "broken": broken }] }),
        );
    }
}

#[test]
fn a_direct_write_has_events_only_when_they_come_from_the_commit() {
    for (steps, events) in
        [(json!(["commit"]), json!([{ "id": "e1" }])), (json!(["commit", "publish"]), json!([]))]
    {
        expect(
            json!({ "write": steps, "events": "evict-always" }),
            "write direct",
            json!({ "events": events }),
        );
    }
}

#[test]
fn lists_and_items_print_in_key_order() {
    let keys =
        ["article:editor:tea", "article:public:tea", "articles:public"].map(|key| json!({ "key": key }));
    expect(json!({}), "read list, read, read editor", json!({ "entries": keys }));
}

#[test]
fn a_slow_read_keeps_its_place_when_the_second_tier_goes() {
    let played = run(&scenario(
        json!({ "caches": "two-tier" }),
        "read slow, step r1, step r1, step r1, write, finish r1, read",
    ));
    assert_eq!(Run::play(played.under(Policy::default())).broken().names(), ["fresh-read", "settles"]);
}

#[test]
fn a_challenge_can_be_about_a_goal_and_be_fixed_by_reordering_the_writer() {
    let case = |name| json_file(&project(&format!("tests/cases/mechanisms/check/{name}.json")));
    for (name, promise, switch) in [("stampede", "one-load", "misses"), ("tier-order", "settles", "write")] {
        let fixed = case(format!("{name}-fixed"));
        let unlock = json!({ switch: [fixed["policy"][switch]] });
        let file =
            json!({ "format": 1, "scenario": case(name.into()), "promise": promise, "unlock": unlock });
        let challenge = Challenge::read(&file).unwrap();
        assert_eq!(challenge.solve(SAMPLES).unwrap(), [run(&fixed).scenario.policy], "{name}");
        assert_eq!(Challenge::read(&challenge.json()), Ok(challenge));
    }
    let unasked = json!({ "format": 1, "scenario": {}, "promise": "one-load", "unlock": {} });
    assert_eq!(Challenge::read(&unasked).unwrap_err().code, "challenge.no-goal");
}

#[test]
fn a_search_that_starts_after_a_rollback_sees_the_draft() {
    let scenario = json!({
        "policy": { "write": ["update", "commit"] },
        "actions": [{ "do": "write", "title": "Draft", "slow": true }, { "do": "step", "who": "w1" }, { "do": "abort", "who": "w1" }],
        "limits": { "writes": 0 },
    });
    let found = check(&run(&scenario), Cap::QUICK, SAMPLES);
    assert_eq!(found.trace(Promise::NothingInvented).map(<[_]>::len), Some(2));
}
