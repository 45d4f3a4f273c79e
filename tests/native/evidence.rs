use crate::command::command;
use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::evidence::diagnosis::{Cause, Fact, Facts, Truth, observe};
use cache_lesson::evidence::{audit::SELECTOR, xpath::admit};
use cache_lesson::lesson::Kind;
use cache_lesson::model::Named;
use serde_json::{Value, json};

fn diagnose(facts: Value) -> Value {
    command(&["diagnose", "-"], facts.to_string().as_bytes()).json()
}

fn verdict(facts: Value, cause: &str) -> Value {
    diagnose(facts)["causes"][cause]["verdict"].clone()
}

#[test]
fn six_facts_support_one_cause_and_name_what_would_decide_the_others() {
    let facts = json!({
        "sourceId": "guide-42", "sourceVersion": 2, "key": "article:public:guide-42",
        "cacheVersion": 1, "eventState": "pending", "visibility": "public",
    });
    let causes = json!({
        "stale-entry": { "verdict": "supported", "missing": [] },
        "wrong-key": { "verdict": "unknown", "missing": ["builtFor", "expectedKey", "reader"] },
        "private-entry": { "verdict": "ruled-out" },
        "another-layer": { "verdict": "ruled-out" },
        "over-eviction": { "verdict": "unknown", "missing": ["eventVersion", "removedVersion"] },
    });
    assert_includes(&diagnose(facts)["causes"], &causes, "");
}

#[test]
fn an_absent_null_or_empty_fact_is_unknown_and_none_is_not() {
    for unknown in [json!(null), json!(""), json!("  ")] {
        assert_eq!(
            verdict(json!({ "visibility": "private", "cacheVersion": unknown }), "private-entry"),
            "unknown"
        );
    }
    assert_eq!(
        verdict(json!({ "visibility": "private", "cacheVersion": "none" }), "private-entry"),
        "ruled-out"
    );
    assert_eq!(verdict(json!({ "eventVersion": "none" }), "over-eviction"), "ruled-out");
}

#[test]
fn versions_compare_by_value_however_they_are_written() {
    for (cached, source, expected) in [
        ("9", "10", "supported"),
        ("18446744073709551616", "18446744073709551617", "supported"),
        ("2026-01-01T12:00:00+03:00", "2026-01-01T10:00:00Z", "supported"),
        ("2026-01-01T13:00:00+03:00", "2026-01-01T10:00:00Z", "ruled-out"),
    ] {
        assert_eq!(
            verdict(json!({ "cacheVersion": cached, "sourceVersion": source }), "stale-entry"),
            expected
        );
    }
}

#[test]
fn pasted_facts_may_be_untidy_or_contradict_each_other() {
    let result =
        diagnose(json!({ "visibility": " PRIVATE ", "cacheVersion": " 3", "sourceVersion": 2, "host": "x" }));
    assert_eq!(result["causes"]["private-entry"]["verdict"], "supported");
    assert_eq!(result["ignored"], json!(["host"]));
    assert!(result["warnings"][0].as_str().unwrap().contains("contradict"));
}

#[test]
fn an_unreadable_or_mixed_version_exits_2() {
    for (source, phrase) in [("soon", "sourceVersion"), ("2026-01-01T10:00:00Z", "one kind")] {
        let ran = command(
            &["diagnose", "-"],
            json!({ "cacheVersion": 1, "sourceVersion": source }).to_string().as_bytes(),
        );
        assert!(ran.status == 2 && ran.error.contains(phrase), "{}", ran.error);
    }
}

#[test]
fn the_complaints_cover_every_cause_and_one_that_cannot_be_decided() {
    let lesson = &LESSONS[0];
    let complaints = lesson.pieces.iter().filter(|piece| piece.kind == Kind::Complaint);
    let mut causes: Vec<_> = complaints.map(|piece| piece.diagnosis(&lesson.run(&piece.run))).collect();
    causes.sort();
    assert_eq!(causes, [None].into_iter().chain(Cause::ALL.iter().copied().map(Some)).collect::<Vec<_>>());
}

/// `another-layer` is left out: by definition it gives way once a closer cause is supported.
#[test]
fn withholding_facts_never_turns_a_verdict_around() {
    for_random_scenarios(200, |scenario, rng| {
        let run = cache_lesson::run::Run::play(scenario);
        let hidden: Vec<_> = Fact::NAMES.iter().filter(|_| rng.bool()).map(|name| name.to_string()).collect();
        let [all, some] = [&[][..], &hidden].map(|hidden| Facts::read(&observe(&run, hidden)).unwrap());
        for &cause in Cause::ALL.iter().filter(|cause| **cause != Cause::AnotherLayer) {
            assert!(matches!(some.judge(cause), Truth::Unknown(_)) || some.judge(cause) == all.judge(cause));
        }
    });
}

#[test]
fn the_selector_refuses_what_could_fetch_or_freeze() {
    let xml = format!("<audit>{}</audit>", "<cache a='1'/>".repeat(60));
    let refusal = |xml: &str, expression: &str| admit(xml, expression).err().map(|problem| problem.code);
    assert_eq!(refusal(&xml, SELECTOR), None);
    let fills = r#"<cache candidateVersion="1" currentVersion="2" fillAccepted="true"/>"#.repeat(20);
    for start in ["/audit/", "//"] {
        assert_eq!(
            refusal(&fills, &format!("count({start}cache[@candidateVersion < ../cache/@currentVersion])")),
            None
        );
    }
    assert_eq!(refusal(&xml, "//*[//*[//*[//*]]]").unwrap(), "xpath-costly");
    assert_eq!(refusal("<!DOCTYPE a><a/>", "/").unwrap(), "doctype");
    assert_eq!(refusal(&xml.repeat(20), "/").unwrap(), "too-long");
}
