//! The picture and the code say what the run did.

use crate::content::LESSONS;
use crate::situations::scenario;
use crate::support::*;
use cache_lesson::picture::Scene;
use cache_lesson::picture::{Framing, picture};
use cache_lesson::stage::code::{Extent, code};
use serde_json::{Value, json};

fn drawn(policy: Value, actions: &str) -> [String; 2] {
    let played = run(&scenario(policy, actions));
    let scene = Scene::new(&LESSONS[0].words, &played, played.rows.len() - 1..played.rows.len());
    let colours =
        ["keyword", "string", "number", "comment"].map(|class| format!("<span class=\"tok-{class}\">"));
    let uncoloured =
        colours.iter().fold(code(&scene, Extent::Played, None).0, |code, tag| code.replace(tag, ""));
    [picture(&scene, Framing::OPEN).0, uncoloured.replace("</span>", "")]
}

/// The classes and the place of the arrow with this label.
fn arrow<'a>(picture: &'a str, label: &str) -> &'a str {
    picture.split_once(&format!("<span>{label}")).unwrap().0.rsplit_once("<div").unwrap().1
}

#[test]
fn arrows_leave_whoever_sends_them() {
    let [picture, _] = drawn(json!({}), "read slow, step r1 fill, write, finish r1, read");
    // The lanes are at 1, 3, 5 and 7: readers, cache, source, writer.
    for (label, left, right, leftward) in [
        ("load v1", 1, 5, true),
        ("save v2", 5, 7, true),
        ("delete", 3, 7, true),
        ("store v1", 1, 3, false),
        ("hit v1", 1, 3, true),
    ] {
        let arrow = arrow(&picture, label);
        assert!(
            arrow.contains(&format!("--x:{left};")) && arrow.contains(&format!("--x2:{right};")),
            "{arrow}"
        );
        assert_eq!(arrow.contains("leftward"), leftward, "{label}");
    }
    assert!(picture.contains("still has v1") && picture.contains("now stale"));
}

#[test]
fn a_follower_waits_and_an_event_hangs() {
    let [picture, _] =
        drawn(json!({ "misses": "join", "events": "evict-always" }), "read slow, step r1, read, write");
    assert!(
        picture.contains("request waiting lasting") && picture.contains("event waiting lasting"),
        "{picture}"
    );
}

#[test]
fn a_guard_is_one_atomic_call_and_the_writer_raises_the_known_version() {
    let [_, code] = drawn(json!({ "fill": "known-version" }), "read slow, step r1 fill, write, step r1");
    let ran = code.split_once("line ran").unwrap().1.split_once("</code>").unwrap().0;
    assert!(
        ran.ends_with("cache.store_if_not_older(key, row)  # in one step")
            && !code.contains("cache.store(key"),
        "{code}"
    );
    assert!(code.contains("cache.delete(key, remember=row.version)"));
}

#[test]
fn a_delete_names_its_reach_once_there_is_a_second_key() {
    assert!(drawn(json!({}), "read, write")[1].contains("cache.delete(key)"));
    assert!(drawn(json!({}), "read editor, write")[1].contains("cache.delete_every_key(id)"));
}

#[test]
fn translated_pictures_have_no_english() {
    for_random_scenarios(300, |mut scenario, _| {
        scenario.record.title = "я".into();
        let played = cache_lesson::run::Run::play(scenario);
        let markup = picture(&Scene::new(&LESSONS[1].words, &played, 0..played.rows.len()), Framing::OPEN).0;
        // Keys, addresses and a page's own language are data.
        let is_data = |run: &&str| ["code>", "wbr>", "strong lang"].iter().any(|tag| run.starts_with(tag));
        let text: String = markup
            .split('<')
            .filter(|run| !is_data(run))
            .filter_map(|run| Some([run.split_once('>')?.1, " "].concat()))
            .collect();
        let is_latin = |word: &&str| word.len() > 2 && !["title", "main", "other"].contains(word);
        let text = String::from_iter(
            text.split(' ')
                .filter(|word| !word.starts_with("note:") && !word.starts_with("notes:"))
                .flat_map(|word| [word, " "]),
        );
        assert_eq!(text.split(|letter: char| !letter.is_ascii_alphabetic()).find(is_latin), None);
    });
}

#[test]
fn a_withdrawn_copy_is_named_and_so_is_its_leak_or_its_removal() {
    let [leaking, _] = drawn(json!({ "write": "commit-only" }), "read, visibility private, read");
    for said in ["save v2: private", "still public", "hit v1: leaked"] {
        assert!(leaking.contains(said), "{said}: {leaking}");
    }
    let [denying, _] =
        drawn(json!({ "write": "commit-only", "access": "before-lookup" }), "read, visibility private, read");
    assert!(arrow(&denying, "delete").contains("--x:1;") && !denying.contains("leaked"), "{denying}");
}

#[test]
fn the_return_of_an_entry_is_marked_on_a_hit_alone() {
    let marked = |actions| {
        drawn(json!({}), actions)[1]
            .split("line ran")
            .skip(1)
            .any(|rest| rest.split_once("</code>").unwrap().0.contains("return entry"))
    };
    assert_eq!([marked("read, read"), marked("read slow, step r1")], [true, false]);
}

#[test]
fn each_key_has_a_named_lane_and_the_screen_shows_what_the_reader_got() {
    let shown = |id: &str| {
        let (lesson, guided) = (&LESSONS[0], LESSONS[0].piece(id).unwrap().guided().unwrap());
        let run = lesson.run(&guided.run);
        let leak = run.rows.iter().position(|row| !row.step.broken.is_empty()).unwrap();
        Scene::new(&lesson.words, &run, 0..leak + 1).trace(Framing::OPEN)
    };
    let list = shown("forgotten-list");
    let keys = Vec::from_iter(
        list.lanes
            .iter()
            .filter(|lane| !lane.head.key.is_empty())
            .map(|lane| (&lane.head.key[..], lane.head.tags.len())),
    );
    assert_eq!(keys, [("note:tea", 0), ("notes:all", 1)]);
    assert!(list.rows.iter().any(|row| row.label == "delete note:tea"));
    assert_eq!(list.screen.unwrap().page.value.unwrap().text, "[Tea note, …]");

    let mixed = shown("wrong-key").screen.unwrap();
    assert_eq!((&mixed.address[..], &mixed.heading.1[..]), ("/en/notes/guide-42", "tr"));
    let leaked = shown("ttl-is-not-permission").screen.unwrap();
    assert_eq!(Vec::from_iter(leaked.page.tags.iter().map(|tag| tag.0)), ["private", "leak"]);
}

#[test]
fn staleness_that_the_design_allows_is_not_drawn_as_a_failure() {
    let (lesson, run) = (&LESSONS[0], LESSONS[0].run("agreed-window"));
    let pictures =
        (1..=run.rows.len()).map(|rows| picture(&Scene::new(&lesson.words, &run, 0..rows), Framing::OPEN).0);
    let all = String::from_iter(pictures);
    assert!(all.contains("tag allowed") && !all.contains("tag stale") && !all.contains("broke"));
}
