//! Corners of the model that the cases do not reach.

use crate::support::*;
use serde_json::{Value, json};

/// Actions are written short: `read`, `read slow`, `step r1 fill`, `outage cache`.
pub fn scenario(policy: Value, actions: &str) -> Value {
    let action = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        let mut action = json!({ "do": words[0] });
        for word in &words[1..] {
            match *word {
                "slow" => action["slow"] = json!(true),
                "b" | "shared" => action["node"] = json!(word),
                "direct" => action["direct"] = json!(true),
                "list" => action["context"] = json!({ "view": word }),
                "editor" => action["context"] = json!({ "role": word }),
                "public" | "private" => action["to"] = json!(word),
                "cache" | "source" => action["of"] = json!(word),
                _ if word.len() > 2 => action["until"] = json!(word),
                _ => action[if word.starts_with('e') { "event" } else { "who" }] = json!(word),
            }
        }
        if matches!(words[0], "write" | "mutate") {
            action["title"] = json!("New");
        }
        action
    };
    json!({ "policy": policy, "actions": actions.split(',').map(action).collect::<Vec<_>>() })
}

#[track_caller]
pub fn expect(policy: Value, actions: &str, expected: Value) {
    assert_includes(&report(&run(&scenario(policy, actions))), &expected, actions);
}

#[test]
fn the_newest_miss_takes_the_lease() {
    let reads = json!({ "reads": [{ "fill": "rejected", "status": "loaded" }, { "fill": "accepted" }] });
    expect(
        json!({ "fill": "lease" }),
        "read slow, step r1 fill, read slow, step r2 fill, finish r1, finish r2",
        reads,
    );
}

#[test]
fn eviction_leaves_a_lease_and_a_purge_ends_it() {
    for (action, fill) in [("evict", "accepted"), ("purge", "rejected")] {
        let actions = format!("read slow, step r1 fill, {action}, finish r1");
        expect(json!({ "fill": "lease" }), &actions, json!({ "reads": [{ "fill": fill }] }));
    }
}

#[test]
fn a_purge_makes_the_guard_forget() {
    let actions = "read slow, step r1 fill, write, purge, finish r1";
    expect(json!({ "fill": "known-version" }), actions, json!({ "entries": [{ "version": 1 }] }));
}

#[test]
fn a_guard_keeps_a_default_record_out_of_the_cache() {
    let policy = json!({ "fill": "known-version", "onSourceError": "default-record" });
    let expected =
        json!({ "reads": [{ "fill": "rejected", "status": "default", "version": 0 }], "entries": [] });
    expect(policy, "outage source, read", expected);
}

#[test]
fn a_failed_probe_is_an_error_whatever_the_fallback() {
    let policy = json!({ "hit": "compare-version", "onSourceError": "default-record" });
    expect(
        policy,
        "outage source, read",
        json!({ "reads": [{ "status": "error", "cache": null }], "broken": [] }),
    );
}

#[test]
fn a_write_that_fails_does_not_raise_the_floor() {
    let expected = json!({ "reads": [{}, { "status": "hit" }], "source": { "version": 1 }, "broken": [] });
    expect(json!({}), "read, outage source, write, read", expected);
}

#[test]
fn an_invalidation_during_an_outage_is_lost() {
    let expected = json!({ "broken": ["fresh-read", "settles"] });
    expect(json!({}), "read, outage cache, write, recover cache, read", expected);
}

#[test]
fn a_read_that_overlaps_a_write_may_return_either_value() {
    let expected = json!({ "reads": [{}, { "version": 1, "broken": [] }] });
    expect(json!({}), "read, write slow, step w1, read", expected);
}

#[test]
fn write_through_stores_only_what_is_public_and_not_overtaken() {
    let policy = json!({ "write": "commit-then-update", "fill": "known-version" });
    expect(policy.clone(), "write slow, step w1, write, finish w1", json!({ "entries": [{ "version": 3 }] }));
    expect(policy, "read, visibility private", json!({ "entries": [] }));
}

#[test]
fn an_edit_reaches_only_the_very_entry_that_was_returned() {
    let policy = json!({ "copies": "shared", "write": "commit-then-update" });
    expect(policy, "read, write, mutate, read", json!({ "broken": [] }));
}

#[test]
fn each_cache_gets_its_own_event() {
    let policy = json!({ "write": "commit-only", "events": "evict-always", "caches": "per-node" });
    let expected = json!({
        "events": [{ "state": "dropped" }, { "state": "removed-stale-entry" }],
        "entries": [{ "cache": "a" }],
    });
    expect(policy, "read, read b, write, drop e1, deliver e2", expected);
}

#[test]
fn an_editor_sees_a_private_record_and_a_shared_key_leaks_it() {
    let broken = json!(["private-stays-private", "right-reader", "only-allowed-fields"]);
    let expected = json!({ "reads": [{ "broken": [] }, { "broken": broken }] });
    expect(json!({ "key": [] }), "visibility private, read editor, read", expected);
}

#[test]
fn a_colon_in_a_part_never_makes_keys_collide() {
    let read =
        |language, tenant| json!({ "do": "read", "context": { "language": language, "tenant": tenant } });
    let scenario = json!({ "policy": { "key": ["language", "tenant"] }, "actions": [read("a:b", "c"), read("a", "b:c")] });
    let key = json!({ "key": "article:tea:a:b:c" });
    assert_includes(&report(&run(&scenario)), &json!({ "entries": [key, key], "broken": [] }), "");
}

#[test]
fn entries_are_sorted_by_their_printed_key() {
    let read = |language| json!({ "do": "read", "context": { "language": language } });
    let scenario = json!({ "policy": { "key": ["language", "tenant"] }, "actions": [read("é"), read("a"), read("a-b")] });
    let keys = ["a-b", "a", "é"].map(|language| json!({ "key": format!("article:tea:{language}:main") }));
    assert_includes(&report(&run(&scenario)), &json!({ "entries": keys }), "");
}

#[test]
fn a_replay_keeps_a_read_paused_before_the_same_step() {
    let before = run(&scenario(json!({}), "read slow, step r1, step r1, write, step r1"));
    let policy = run(&scenario(json!({ "hit": "compare-version", "fill": "lease" }), "tick")).scenario.policy;
    let after = cache_lesson::run::Run::play(before.under(policy));
    assert_includes(&report(&after), &json!({ "reads": [{ "fill": "rejected", "version": 2 }] }), "");
}
