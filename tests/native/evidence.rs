use crate::command::command;
use crate::content::LESSONS;
use crate::support::*;
use cache_lesson::artifact::audit::SELECTOR;
use cache_lesson::artifact::xpath::admit;
use cache_lesson::diagnosis::{Cause, Fact, Facts, Mechanism, Truth, observe};
use cache_lesson::lesson::Content;
use cache_lesson::model::Named;
use cache_lesson::site::content::advice::is_proved;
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
        ("2024-03-05 10:00:02+00", "2024-03-05 10:00:02.5+0000", "supported"),
        ("2024-03-05 15:30:01 +0530", "2024-03-05 10:00:02 UTC", "supported"),
        ("2024-03-05 05:00:02-05", "2024-03-05T10:00:02Z", "ruled-out"),
    ] {
        assert_eq!(
            verdict(json!({ "cacheVersion": cached, "sourceVersion": source }), "stale-entry"),
            expected
        );
    }
}

#[test]
fn pasted_facts_may_be_untidy_or_contradict_each_other() {
    let result = diagnose(
        json!({ "visibility": " PRIVATE ", "cacheVersion": " 3", "eventVersion": 3, "sourceVersion": 2, "host": "x" }),
    );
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
    let cause = |piece: &cache_lesson::lesson::Piece| match &piece.content {
        Content::Complaint(complaint) => {
            Some(Facts::cause_of(&lesson.run(&complaint.run), &complaint.unavailable))
        }
        _ => None,
    };
    let mut causes: Vec<_> = lesson.pieces.iter().filter_map(cause).collect();
    causes.sort();
    assert_eq!(causes, [None].into_iter().chain(Cause::ALL.iter().copied().map(Some)).collect::<Vec<_>>());
}

fn supported(facts: Value) -> Vec<String> {
    let causes = diagnose(facts)["causes"].as_object().unwrap().clone();
    causes.into_iter().filter(|cause| cause.1["verdict"] == "supported").map(|cause| cause.0).collect()
}

#[test]
fn absence_and_an_entry_ahead_have_their_causes() {
    for (facts, causes) in [
        (json!({ "sourceVersion": 4, "cacheVersion": 5 }), &["entry-ahead"][..]),
        (json!({ "sourceVersion": "none", "cacheVersion": 3 }), &["private-entry"]),
        (json!({ "sourceVersion": "none", "cacheVersion": 3, "visibility": "public" }), &["private-entry"]),
        (
            json!({ "sourceVersion": 1, "cacheVersion": "not-found", "visibility": "public" }),
            &["cached-absence"],
        ),
        (
            json!({ "sourceVersion": 1, "cacheVersion": "not-found", "visibility": "private" }),
            &["another-layer"],
        ),
        (
            json!({ "sourceVersion": "none", "cacheVersion": "not-found", "visibility": "public" }),
            &["another-layer"],
        ),
        (json!({ "builtFor": "none", "reader": "public" }), &[]),
    ] {
        assert_eq!(supported(facts.clone()), causes, "{facts}");
    }
    assert_eq!(verdict(json!({ "cacheVersion": 1, "visibility": "public" }), "private-entry"), "ruled-out");
}

#[test]
fn with_no_event_the_first_question_is_whether_anything_invalidates_and_a_late_fill_is_last() {
    let ids = |event: &str| {
        let cause = &diagnose(json!({ "sourceVersion": 2, "cacheVersion": 1, "eventState": event }))["causes"]
            ["stale-entry"];
        assert!(
            cause["advice"]
                .as_str()
                .unwrap()
                .starts_with("First check whether any write deletes this key on this server.")
        );
        Vec::from_iter(
            cause["mechanisms"]
                .as_array()
                .unwrap()
                .iter()
                .map(|each| each["id"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(
        ids("none"),
        ["never-told", "forgotten-key", "direct-write", "cleared-early", "replica", "late-fill"]
    );
    assert_eq!(ids("delivered"), ["forgotten-key", "replica", "late-fill"]);
    assert_eq!(ids("lost"), ["event-lost"]);
    assert_eq!(ids("").len(), 8);
}

#[test]
fn advice_is_proved_and_the_proof_can_fail() {
    let (words, all) = (cache_lesson::site::content::labels::of_command(), Mechanism::all());
    assert!(Cause::NAMES.iter().all(|cause| all.iter().any(|mechanism| mechanism.get("cause") == *cause)));
    for mechanism in &all {
        assert!(is_proved(mechanism, &words), "{}", mechanism.0);
        assert!(
            ["observation", "remedy"].iter().all(|group| !words.of(group, mechanism.get("id")).contains('⟦'))
        );
    }
    for (field, value) in [
        ("mend", json!({ "fill": "known-version" })),
        ("event", json!("lost")),
        ("cause", json!("wrong-key")),
    ] {
        let mut wrong = all[0].0.clone();
        wrong[field] = value;
        assert!(!is_proved(&Mechanism(wrong), &words), "{field}");
    }
}

#[test]
fn a_current_entry_is_no_all_clear_while_a_leak_is_unknown() {
    let mut facts = json!({ "sourceVersion": 2, "cacheVersion": 2 });
    assert!(diagnose(facts.clone())["warnings"][0].as_str().unwrap().contains("no all-clear"));
    for name in ["visibility", "key", "expectedKey", "builtFor", "reader"] {
        facts[name] = "public".into();
    }
    assert_eq!(diagnose(facts)["warnings"], json!([]));
    assert!(
        diagnose(json!({ "cacheVersion": "not-found" }))["warnings"]
            .to_string()
            .contains("that is the cause")
    );
}

#[test]
fn headers_given_to_the_diagnosis_are_sent_to_their_reader() {
    let ran = command(&["diagnose", "-"], b"cache-control: max-age=600\nage: 590\n");
    assert!(ran.status == 2 && ran.error.contains("cache-lesson headers"), "{}", ran.error);
}

#[test]
fn a_guided_run_of_the_cdn_is_held_to_its_claims() {
    let said = crate::content::complaints(&[
        ("stack.toml", "\"f2.from\" = \"cdn\"", "\"f2.from\" = \"source\""),
        ("stack.toml", "hash on", "hush on"),
    ]);
    assert!(said.contains("f2.from is source, but the model says cdn") && said.contains("hush on"), "{said}");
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
