//! Bad input gets a message that names the field or position.

use crate::situations::scenario;
use crate::support::project;
use cache_lesson::lesson::Challenge;
use cache_lesson::lesson::address::Address;
use cache_lesson::lesson::progress::Progress;
use cache_lesson::site::content::labels::of_command as words;
use cache_lesson::wire::{Document, Problem, decode, play_text};
use cache_lesson::words::Words;
use serde_json::json;

#[track_caller]
fn assert_refused(text: &str, phrases: &[&str]) {
    let message = words().problem(&play_text(text).expect_err(text));
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    assert!(!message.contains(Words::MISSING), "{message}");
}

#[test]
fn malformed_scenarios_name_the_field_and_the_value() {
    for (text, phrases) in [
        ("", &["empty"][..]),
        ("[]", &["object", "[]"]),
        ("{\n \"é\": oops}", &["line 2, column 7", "oops"]),
        (r#"{"actions":["#, &["stops too early"]),
        (r#"{"polcy":{}}"#, &["polcy", "policy"]),
        (r#"{"policy":{"fill":"guard"}}"#, &["policy.fill", "guard", "known-version"]),
        (r#"{"policy":{"ttl":0}}"#, &["policy.ttl", "is 0"]),
        (r#"{"policy":{"ttl":1.5}}"#, &["policy.ttl", "1.5"]),
        (r#"{"policy":{"key":["user"]}}"#, &["policy.key[0]", "user"]),
        (r#"{"record":{"title":7}}"#, &["record.title", "7"]),
        (r#"{"limits":{"reads":-1}}"#, &["limits.reads", "-1"]),
        (r#"{"actions":[3]}"#, &["actions[0]", "object"]),
        (r#"{"actions":[{"do":"read"},{"do":"jump"}]}"#, &["actions[1].do", "jump"]),
        (r#"{"actions":[{"do":"write"}]}"#, &["actions[0].title", "missing"]),
        (r#"{"actions":[{"do":"tick","slow":true}]}"#, &["actions[0].slow"]),
        (r#"{"actions":[{"do":"read","slow":"yes"}]}"#, &["actions[0].slow", "yes"]),
        (r#"{"actions":[{"do":"read","context":{"user":"x"}}]}"#, &["actions[0].context.user"]),
        (r#"{"actions":[{"do":"step","who":"e1"}]}"#, &["actions[0].who", "e1"]),
        (r#"{"actions":[{"do":"drop","event":"r1"}]}"#, &["actions[0].event", "r1"]),
        (r#"{"actions":[{"do":"step","who":"r1","until":"tick"}]}"#, &["actions[0].until", "tick"]),
        (r#"{"policy":{"write":"later"}}"#, &["policy.write", "later", "commit-only", "list of steps"]),
        (r#"{"policy":{"write":[]}}"#, &["policy.write", "needs a commit"]),
        (r#"{"policy":{"write":["invalidate"]}}"#, &["policy.write", "needs a commit"]),
        (r#"{"policy":{"write":["commit","commit"]}}"#, &["policy.write", "only once"]),
        (r#"{"policy":{"write":["publish","commit"]}}"#, &["policy.write", "after commit"]),
        (r#"{"policy":{"write":["commit","fill"]}}"#, &["policy.write[1]", "fill"]),
        (
            r#"{"policy":{"write":["commit","update","update","update","update","update"]}}"#,
            &["policy.write", "6", "5"],
        ),
        (r#"{"policy":{"grace":0}}"#, &["policy.grace", "from 1", "is 0"]),
        (r#"{"goals":{"maxStaleTicks":101}}"#, &["goals.maxStaleTicks", "100"]),
        (r#"{"goals":{"oneload":true}}"#, &["goals.oneload", "oneLoad"]),
        (r#"{"actions":[{"do":"read","node":"shared"}]}"#, &["actions[0].node", "shared"]),
        (r#"{"actions":[{"do":"read","direct":true}]}"#, &["actions[0].direct"]),
        (
            r#"{"policy":{"caches":"per-node"},"actions":[{"do":"purge","node":"shared"}]}"#,
            &["actions[0]", "no shared cache"],
        ),
    ] {
        assert_refused(text, phrases);
    }
}

#[test]
fn impossible_actions_give_their_position_and_reason() {
    let policy = json!({ "events": "evict-always", "loadFrom": "replica" });
    for (actions, phrases) in [
        ("step r1", &["actions[0]", "r1", "no such"][..]),
        ("read, step r1 fill", &["actions[1]", "r1", "finished"]),
        ("write, deliver e1, drop e1", &["actions[2]", "e1", "not pending"]),
        ("write, outage cache, deliver e1", &["e1", "cache is down"]),
        ("outage cache, evict", &["cache is down"]),
        ("outage cache, purge", &["cache is down"]),
        ("outage source, outage source", &["already down"]),
        ("recover cache", &["already up"]),
        ("replicate", &["not behind"]),
        ("mutate", &["no read"]),
        ("read slow, abort r1", &["r1", "only a write"]),
        ("write, abort w1", &["w1", "finished"]),
        ("step f1", &["f1", "no such"]),
        ("read, outage source, evict, read, mutate", &["actions[4]", "no note"]),
    ] {
        assert_refused(&scenario(policy.clone(), actions).to_string(), phrases);
    }
    for last in ["step r2", "step r2 wait", "finish r2"] {
        let blocked = scenario(json!({ "misses": "join" }), &format!("read slow, step r1, read, {last}"));
        assert_refused(&blocked.to_string(), &["actions[3]", "r2", "waiting for another"]);
    }
    assert_refused(&scenario(json!({}), "write, replicate").to_string(), &["no replica"]);
}

#[test]
fn the_limits_are_exact() {
    let ticks = |count| json!({ "actions": vec![json!({ "do": "tick" }); count] }).to_string();
    assert_eq!(play_text(&ticks(10_000)).unwrap().rows.len(), 10_000);
    assert_refused(&ticks(10_001), &["actions", "10001", "10000"]);

    let padded = |bytes: usize| "{}".to_owned() + &" ".repeat(bytes - 2);
    assert!(play_text(&padded(16 << 20)).is_ok());
    assert!(play_text(&padded((16 << 20) + 1)).is_err_and(|problem| problem.code == "too-large"));
}

#[test]
fn a_title_that_looks_like_a_placeholder_stays_as_it_is() {
    assert_refused(r#"{"policy":{"hit":"{allowed}"}}"#, &["\"{allowed}\""]);
}

#[test]
fn bad_links_say_what_is_wrong() {
    for (fragment, code) in
        [("#lab/x", "link-damaged"), ("#lab/1/%%", "link-damaged"), ("#lab/2/e30", "link-format")]
    {
        assert_eq!(Address::parse(fragment).run().unwrap_err().code, code);
    }
}

/// A link in format 1 must open in every later release.
#[test]
fn a_format_1_link_opens() {
    let link = "#lab/1/eyJwb2xpY3kiOnsiZmlsbCI6ImxlYXNlIn0sImFjdGlvbnMiOlt7ImRvIjoicmVhZCJ9XX0";
    let expected = play_text(r#"{"policy":{"fill":"lease"},"actions":[{"do":"read"}]}"#).unwrap();
    assert_eq!(Address::parse(link).run().unwrap(), expected.scenario);
}

#[test]
fn a_flood_of_tiny_values_is_refused_unparsed_and_text_is_not_counted() {
    assert_refused(&format!("{{\"actions\":[{}", "{},".repeat(5_000_000)), &["too many values"]);
    let reader = json!({ "role": "editor", "language": "tr", "tenant": "t" });
    let read = json!({ "do": "read", "context": reader, "node": "b", "slow": true });
    let largest = json!({
        "record": { "title": "\\\",{[".repeat(500_000) },
        "actions": vec![read; 10_000],
        "limits": { "contexts": vec![reader; 10_000] },
    });
    assert!(play_text(&largest.to_string()).is_ok());
}

#[test]
fn the_wrong_file_or_link_is_called_by_its_name() {
    let file = |name| std::fs::read_to_string(project("tests/cases/release-1").join(name)).unwrap();
    let inputs = [
        (file("run.json"), "a run for the lab"),
        (file("challenge.json"), "a challenge"),
        (file("progress.json"), "an export of notes"),
        (file("run.played.json"), "a result"),
        (r#"{"sourceVersion":2}"#.into(), "a set of facts"),
        ("https://example.org/index.html#late-fill".into(), "a link"),
        ("\u{feff}<!doctype html>".into(), "a web page"),
        ("Dear all".into(), "plain text"),
    ];
    type Reader = fn(&str) -> Option<Problem>;
    let readers: [(Reader, &str); 3] = [
        (|text| play_text(text).err(), "a run for the lab"),
        (
            |text| Address::data_in(text, Document::Challenge).and_then(|json| Challenge::read(&json)).err(),
            "a challenge",
        ),
        (|text| Progress::import("cache-invalidation", text).err(), "an export of notes"),
    ];
    for (read, wanted) in readers {
        for (text, seems) in &inputs {
            let said = read(text).map(|problem| words().problem(&problem)).unwrap_or_default();
            let is_named = said.contains(&format!("seems to be {seems}"))
                && said.contains(&format!("you need {wanted}"));
            assert!(
                if *seems == wanted { said.is_empty() } else { is_named },
                "{seems} for {wanted}: {said}"
            );
        }
    }
    let zip = std::fs::read(project("tests/cases/release-1/lesson.zip")).unwrap();
    assert_eq!(decode(&zip).unwrap_err().code, "zip");
    assert_refused("{“policy”: {}}", &["curly"]);
    assert_eq!(Address::parse("#lab/1/eyJwb2xpY3kiOnsi").run().unwrap_err().code, "link-damaged");
}

#[test]
fn fenced_or_deeply_nested_json_is_refused_for_its_real_cause() {
    let code = |text: &str| cache_lesson::wire::play_text(text).unwrap_err().code;
    for fenced in
        ["```json\n{}\n```", "Here it is:\r\n\r\n  ```\r\n{ \"actions\": [] }\r\n```\r\n", "~~~\n{}\n~~~"]
    {
        assert_eq!(code(fenced), "json-fenced");
    }
    let nested = |depth: usize| ["[".repeat(depth), "]".repeat(depth)].concat();
    assert_eq!(
        [127, 128, 200].map(|depth| code(&nested(depth))),
        ["not-object", "json-too-deep", "json-too-deep"]
    );
}
