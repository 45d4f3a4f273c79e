//! Homework, and what goes into the packages. The browser tests run them.

use crate::content::LESSONS;
use crate::support::{json_file, project};
use cache_lesson::lesson::Challenge;

use cache_lesson::lesson::Lesson;
use cache_lesson::site::{Engine, package};
use cache_lesson::teacher::{Homework, MOST_OWN};
use cache_lesson::words::Words;
use std::io::{Cursor, read_to_string};

/// The launcher adds a name for the attempt to the suspend data.
const ROOM_FOR_ATTEMPT: usize = 29;

fn own(title: &str) -> Challenge {
    let file = json_file(&project("www/lesson/challenges/late-fill.json"));
    Challenge { title: title.into(), ..Challenge::read(&file).unwrap() }
}

fn picking(pieces: &[&str]) -> Homework {
    Homework { pieces: pieces.iter().map(|id| id.to_string()).collect(), ..Homework::default() }
}

fn in_scorm(lesson: Lesson, name: &str) -> String {
    let zip = package::scorm(&[lesson], &Engine::new(Vec::new()));
    read_to_string(zip::ZipArchive::new(Cursor::new(zip)).unwrap().by_name(name).unwrap()).unwrap()
}

#[test]
fn the_largest_homework_fits_what_an_lms_stores() {
    let work = Homework {
        pieces: LESSONS[0].pieces.iter().map(|piece| piece.id.clone()).collect(),
        own: (0..MOST_OWN).map(|index| own(&index.to_string())).collect(),
        ..Homework::default()
    };
    let marks: serde_json::Value =
        work.from(&LESSONS[0]).pieces.iter().map(|piece| (&piece.id, u8::MAX)).collect();
    assert!(serde_json::json!({ "format": 1, "marks": marks }).to_string().len() <= 4_096 - ROOM_FOR_ATTEMPT);
}

#[test]
fn any_one_piece_makes_homework_that_lacks_no_message() {
    for piece in &LESSONS[0].pieces {
        let text = in_scorm(picking(&[&piece.id]).from(&LESSONS[0]), "read-all.html");
        assert!(
            text.contains(&format!("id=\"{}\"", piece.id)) && !text.contains(Words::MISSING),
            "{}",
            piece.id
        );
    }
}

#[test]
fn hints_and_solutions_are_there_only_when_asked_for() {
    let words = &LESSONS[0].words;
    for (hints, solutions) in [(true, false), (false, true)] {
        let work = Homework { hints, solutions, ..picking(&["challenge-late-fill"]) };
        let lesson = work.from(&LESSONS[0]);
        assert_eq!(lesson.words.0.keys().any(|key| key.starts_with("piece.challenge-late-fill.hint")), hints);
        assert_eq!(in_scorm(lesson, "read-all.html").contains(words.get("challenge.solution")), solutions);
    }
}

#[test]
fn each_homework_keeps_its_own_progress_in_every_language() {
    let [one, other] = [picking(&["question-fill"]), picking(&["late-fill"])];
    assert_eq!(one.from(&LESSONS[0]).id, one.from(&LESSONS[1]).id);
    assert_ne!(one.from(&LESSONS[0]).id, other.from(&LESSONS[0]).id);
    assert_ne!(one.from(&LESSONS[0]).id, LESSONS[0].id);
}

#[test]
fn a_teachers_words_stay_text_in_every_file() {
    let typed = "</script><img src=x> & {body}\u{1}";
    let work = Homework { title: typed.into(), own: vec![own(typed)], ..Homework::default() };
    for name in ["imsmanifest.xml", "launch.html", "read-all.html", "index.html"] {
        let text = in_scorm(work.from(&LESSONS[0]), name);
        assert!(text.contains("&lt;img src=x&gt; &amp; {body}") && !text.contains("</script><img"), "{name}");
        assert!(!(name.ends_with(".xml") && text.contains('\u{1}')));
    }
}

#[test]
fn a_long_title_is_cut_to_what_a_manifest_holds() {
    let work = Homework { title: "я".repeat(201), ..picking(&["late-fill"]) };
    let manifest = in_scorm(work.from(&LESSONS[0]), "imsmanifest.xml");
    assert_eq!(manifest.matches(&format!("<title>{}</title>", "я".repeat(200))).count(), 2);
}
