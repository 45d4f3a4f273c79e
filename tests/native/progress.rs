use crate::support::project;
use cache_lesson::lesson::progress::{Book, DONE, MISSED, Sheet, export, import};
use serde_json::Value;

fn sheet(id: &str, value: impl Into<Value>) -> Sheet {
    let mut sheet = Sheet::default();
    sheet.set(id, value.into());
    sheet
}

#[test]
fn an_export_in_format_1_opens_whole_and_is_written_back_the_same() {
    let text = std::fs::read_to_string(project("tests/cases/release-1/progress.json")).unwrap();
    let [marks, notes] = import("cache-invalidation", &text).unwrap();
    assert_eq!((marks.mark("late-fill"), notes.note("notes")), (DONE | MISSED, "Çay\nкэш"));
    assert_eq!(Book::Marks.open(&Book::Marks.stored(&marks)).unwrap(), marks);
    assert_eq!(export("cache-invalidation", [marks, notes]), text);
}

#[test]
fn a_newer_format_or_another_lesson_is_refused() {
    assert_eq!(Book::Notes.open(r#"{"format":2}"#).unwrap_err().code, "newer-format");
    assert_eq!(import("this", &export("that", Default::default())).unwrap_err().code, "other-lesson");
}

#[test]
fn marks_from_two_tabs_add_up() {
    let mut mine = sheet("a", DONE);
    mine.merge(&sheet("a", MISSED), &Sheet::default());
    assert_eq!(mine.mark("a"), DONE | MISSED);
}

#[test]
fn a_note_follows_the_tab_that_changed_it_and_keeps_both_when_both_did() {
    for (mine, theirs, merged) in
        [("old", "", ""), ("new", "old", "new"), ("mine", "theirs", "mine\n\ntheirs")]
    {
        let mut notes = sheet("a", mine);
        notes.merge(&sheet("a", theirs), &sheet("a", "old"));
        assert_eq!(notes.note("a"), merged);
    }
}
