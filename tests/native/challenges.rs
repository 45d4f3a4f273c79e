use crate::content::{LESSONS, complaints};
use crate::support::*;
use cache_lesson::challenge::{Attack, Cost, Hint, Judgement};
use cache_lesson::check::{Cap, Verdicts, check};
use cache_lesson::lesson::Challenge;
use cache_lesson::lesson::Kind;
use cache_lesson::model::{Events, Named, Policy, Promise};
use cache_lesson::run::{Action, Limit, Run};
use cache_lesson::wire::Switch;
use fastrand::Rng;
use serde_json::{Value, json};

fn challenges() -> Vec<(&'static str, Challenge)> {
    let pieces = LESSONS[0].pieces.iter().filter(|piece| piece.kind() == Kind::Challenge);
    let read = |piece: &'static cache_lesson::lesson::Piece| {
        (piece.id.trim_start_matches("challenge-"), piece.challenge().unwrap().clone())
    };
    let all: Vec<_> = pieces.map(read).collect();
    assert_eq!(all.len(), 26);
    all
}

fn named(name: &str) -> Challenge {
    challenges().into_iter().find(|each| each.0 == name).unwrap().1
}

fn case(name: &str) -> Run {
    let files =
        ["check", "mechanisms/check"].map(|folder| project(&format!("tests/cases/{folder}/{name}.json")));
    run(&json_file(files.iter().find(|file| file.exists()).unwrap()))
}

#[test]
fn each_starts_as_its_case_which_is_no_fix_and_offers_the_known_fix() {
    for (name, challenge) in challenges() {
        let mut expected = case(name).scenario;
        // With the public alone, the only hit is the leak, so the fix would count as a cache that never hits.
        if name == "refusal-as-error" {
            expected.limits.contexts = case("hit-before-access").scenario.limits.contexts;
        }
        assert_eq!(challenge.scenario, expected, "{name}");
        let fixes = challenge.solve(SAMPLES).unwrap();
        assert!(!fixes.contains(&challenge.scenario.policy), "{name}");
        assert!(fixes.contains(&case(&format!("{name}-fixed")).scenario.policy), "{name}");
    }
}

/// Each challenge's `fixed` text explains exactly these.
#[test]
fn only_the_intended_changes_fix_each_challenge() {
    let plainest = |(name, challenge): (&str, Challenge)| {
        let changes = |fix: &Policy| -> Value {
            let switches = Switch::differing(challenge.scenario.policy, *fix).into_iter();
            switches.map(|switch| (switch.name(), switch.value(*fix))).collect()
        };
        let fixes = challenge.plainest(&challenge.solve(SAMPLES).unwrap());
        (name.to_owned(), fixes.iter().map(changes).collect::<Value>())
    };
    let expected = json!({
        "wrong-tenant": [{ "key": ["role", "tenant"] }],
        "shared-object": [{ "copies": "copy" }],
        "error-as-absence": [{ "onSourceError": "fail" }],
        "hit-before-access": [{ "key": ["role"] }, { "access": "before-lookup" }],
        "slow-revocation": [{ "access": "before-lookup" }],
        "invalidate-first": [{ "write": "commit-then-invalidate" }],
        "late-fill": [{ "fill": "known-version" }, { "fill": "lease" }],
        "crossed-writes": [{ "fill": "known-version" }],
        "other-node": [{ "events": "evict-if-older" }],
        "lost-event": [{ "hit": "compare-version" }],
        "lagging-replica": [{ "fill": "known-version" }],
        "forgotten-guard": [{ "fill": "lease" }],
        "timestamp-tie": [{ "versions": "counter" }],
        "eager-consumer": [{ "events": "evict-if-older" }],
        "sliding-expiry": [{ "expiry": "from-fill" }],
        "double-delete": [{ "fill": "known-version" }, { "fill": "lease" }],
        "rollback": [{ "write": "commit-then-update" }],
        "crash-after-commit": [{ "write": "commit-only" }],
        "torn-fill": [{ "loadVersion": "with-data" }],
        "forgotten-list": [{ "reach": "every-key" }],
        "cached-absence": [{ "events": "evict-if-older" }],
        "tier-order": [{ "write": ["commit", "invalidate", "publish"] }],
        "stacked-ttl": [{ "expiry": "from-load" }],
        "stampede": [{ "misses": "join-until-invalidated" }],
        "joined-too-late": [{ "misses": "join-until-invalidated" }],
        "refusal-as-error": [{ "onDenied": "evict" }],
    });
    assert_eq!(challenges().into_iter().map(plainest).collect::<Value>(), expected);
}

#[test]
fn no_fix_passes_only_because_the_limits_are_tight_or_a_feature_is_off() {
    for (name, challenge) in challenges() {
        for fix in challenge.solve(SAMPLES).unwrap() {
            let start = challenge.scenario.policy;
            assert!(fix.events != Events::None || start.events == Events::None, "{name}");
            assert!(fix.load_from == start.load_from && fix.caches == start.caches, "{name}");
            for limit in [Limit::Reads, Limit::Writes, Limit::Ticks] {
                let mut wider = challenge.start(fix);
                wider.scenario.limits.counts[limit.index()] += 1;
                let found = check(&wider, Cap::COMMAND, SAMPLES);
                assert!(found.complete && !found.broken().has(challenge.promise), "{name} {limit:?} {fix:?}");
            }
        }
    }
}

#[test]
fn following_the_hints_wins_at_par() {
    for (name, challenge) in challenges() {
        let par = challenge.check(challenge.scenario.policy, SAMPLES).trace(challenge.promise).unwrap().len();
        let mut attack = Attack::on(&challenge);
        while !attack.has_won() {
            let Hint::Next(action, left) = attack.hint(SAMPLES) else { panic!("{name}") };
            assert!(attack.offers(SAMPLES).contains(&action) && attack.moves_made() + left == par, "{name}");
            attack = attack.then(action);
        }
        assert_eq!(attack.moves_made(), par, "{name}");
    }
}

#[test]
fn random_play_keeps_to_the_limits_and_never_wins_after_no_way() {
    let (mut rng, mut wins) = (Rng::with_seed(1), 0);
    for (name, challenge) in challenges().iter().cycle().take(26 * 6) {
        let (mut attack, mut hopeless) = (Attack::on(challenge), false);
        while let Some(action) = rng.choice(attack.offers(SAMPLES)).filter(|_| !attack.has_won()) {
            hopeless |= attack.hint(SAMPLES) == Hint::NoWay;
            attack = attack.then(action);
        }
        let begun = &attack.run.scenario.actions[challenge.scenario.actions.len()..];
        let reads = begun.iter().filter(|action| matches!(action, Action::Read { .. })).count();
        assert!(reads <= 2 && attack.run.skipped.is_empty() && !(hopeless && attack.has_won()), "{name}");
        wins += usize::from(attack.has_won());
    }
    assert!(wins > 0);
}

#[test]
fn a_fix_may_not_break_another_promise_or_rule_out_hits() {
    let challenge = named("other-node");
    let before = challenge.check(challenge.scenario.policy, SAMPLES);
    let under = |events| challenge.check(Policy { events, ..challenge.scenario.policy }, SAMPLES);
    let judge = |after: &Verdicts| Judgement::of(challenge.promise, &before, after);
    let fixed = under(Events::EvictIfOlder);
    assert_eq!(judge(&under(Events::EvictAlways)), Judgement::Breaks(Promise::KeepsCurrentEntry));
    assert_eq!((judge(&fixed), fixed.broken().names()), (Judgement::Fixed, vec!["fresh-read"]));
    assert_eq!(judge(&Verdicts { can_hit: false, ..fixed.clone() }), Judgement::NeverHits);
    assert_eq!(judge(&Verdicts { complete: false, ..fixed }), Judgement::Unknown);
    assert!(!check(&run(&json!({ "limits": { "reads": 1 } })), Cap::QUICK, SAMPLES).can_hit);
}

#[test]
fn a_warm_read_costs_a_probe_only_where_the_design_asks_the_source() {
    for (name, probes) in [("lost-event", 0), ("lost-event-fixed", 1), ("hit-before-access-fixed", 0)] {
        assert_eq!(Cost::of_warm_read(&case(name).scenario), Cost { loads: 0, probes }, "{name}");
    }
}

#[test]
fn a_mend_that_fixes_only_its_run_comes_with_its_counterexample() {
    let lesson = &LESSONS[0];
    let verdict = |id| lesson.words.get(&lesson.piece(id).unwrap().key("mend-verdict"));
    let counterexample =
        |id| lesson.piece(id).unwrap().guided().unwrap().mend.clone().unwrap().counterexample;
    let defeat = Run::play(counterexample("invalidate-first").unwrap());
    assert!(
        defeat.broken().has(Promise::Settles)
            && verdict("invalidate-first").contains("a different bug can still break")
    );
    assert!(counterexample("wrong-key").is_none());
    assert!(verdict("wrong-key").contains("was kept") && verdict("wrong-key").contains("Reads\u{a0}2"));
}

#[test]
fn a_challenge_that_cannot_be_solved_fails_the_build() {
    let said = complaints(&[
        ("challenges/late-fill.json", "\"settles\"", "\"right-reader\""),
        ("challenges/timestamp-tie.json", "\"timestamp\", \"counter\"", "\"timestamp\""),
        ("challenges/lost-event.json", "\"trust\"", "\"hope\""),
    ]);
    for expected in [
        "late-fill.json:1: No order of steps",
        "timestamp-tie.json:1: Learners cannot keep",
        "lost-event.json:6: unlock.hit[0]",
    ] {
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_challenge_file_round_trips_and_a_newer_one_is_refused() {
    let own = Challenge { title: "<b>Ç</b>".into(), text: "one\ntwo".into(), ..named("slow-revocation") };
    assert_eq!(Challenge::read(&own.json()), Ok(own));
    assert_eq!(Challenge::read(&json!({ "format": 2, "other": 1 })).unwrap_err().code, "newer-format");
}

#[test]
fn the_writers_lines_are_reordered_in_two_challenges() {
    let reordered: Vec<_> =
        challenges().into_iter().filter(|each| each.1.reorders_writer()).map(|each| each.0).collect();
    assert_eq!(reordered, ["rollback", "tier-order"]);
}
