//! The diagnosis of ordinary bug reports.

use crate::command::command;
use serde_json::{Value, json};

fn diagnose(facts: Value) -> Value {
    command(&["diagnose", "-"], facts.to_string().as_bytes()).json()
}

#[test]
fn a_cached_not_found_leads_while_visibility_is_unknown() {
    let result = diagnose(json!({ "cacheVersion": "not-found", "sourceVersion": 3 }));
    assert_eq!(result["causes"]["another-layer"]["verdict"], "unknown");
    assert_eq!(result["leading"], "cached-absence");
    assert!(result["causes"]["cached-absence"]["advice"].is_string());
}

#[test]
fn the_word_unknown_is_no_fact() {
    for name in
        cache_lesson::diagnosis::Fact::groups().0.iter().chain(cache_lesson::diagnosis::Fact::groups().1)
    {
        let mut facts = json!({ "key": "a", "expectedKey": "a", "builtFor": "b", "reader": "b" });
        let name = cache_lesson::model::Named::name(*name);
        facts[name] = Value::Null;
        let without = diagnose(facts.clone());
        facts[name] = " Unknown".into();
        assert_eq!(diagnose(facts), without, "{name}");
    }
}

#[test]
fn a_missing_ttl_or_a_wrong_delete_gets_its_own_advice_and_none_about_events() {
    for (more, advice) in [
        (json!({ "ttl": -1 }), "Set the TTL in the same call"),
        (json!({ "ttl": "(integer) -1" }), "Set the TTL in the same call"),
        (json!({ "deletedKey": 7 }), "Build both keys with one function"),
        (json!({ "deletedKey": "none" }), "Delete this key after the save"),
    ] {
        let mut facts = json!({ "key": "app:7", "cacheVersion": 1, "sourceVersion": 2 });
        facts.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let result = diagnose(facts);
        let stale = &result["causes"]["stale-entry"];
        assert!(
            stale["advice"].as_str().unwrap().contains(advice) && result["ignored"] == json!([]),
            "{result}"
        );
        assert!(
            stale["mechanisms"]
                .as_array()
                .unwrap()
                .iter()
                .all(|each| !each["remedy"].to_string().contains("event")),
            "{stale}"
        );
    }
    let fine =
        diagnose(json!({ "key": "a", "deletedKey": "a", "ttl": 30, "cacheVersion": 1, "sourceVersion": 2 }));
    assert!(!fine["causes"]["stale-entry"]["advice"].to_string().contains("TTL"));
}

#[test]
fn facts_that_differ_invisibly_draw_a_warning() {
    let warns = |other: &str, text: &str| {
        diagnose(json!({ "key": "note 7", other: text }))["warnings"].to_string().contains("invisible")
    };
    for text in ["note\u{a0}7", "note \u{200b}7", "\u{feff}note 7"] {
        assert!(warns("expectedKey", text) && warns("deletedKey", text), "{text:?}");
    }
    assert!(!warns("expectedKey", "note 7") && !warns("expectedKey", "note 8"));
}
