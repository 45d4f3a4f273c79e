use crate::support::project;
use cache_lesson::lesson::progress::{DONE, MISSED, Progress};

#[test]
fn an_export_in_format_1_opens_whole_and_is_written_back_the_same() {
    let text = std::fs::read_to_string(project("tests/cases/release-1/progress.json")).unwrap();
    let progress = Progress::import("cache-invalidation", &text).unwrap();
    assert_eq!((progress.mark("late-fill"), progress.note("notes")), (DONE | MISSED, "Çay\nкэш"));
    assert_eq!(progress.export("cache-invalidation"), text);
}

#[test]
fn a_newer_format_or_another_lesson_is_refused() {
    assert_eq!(Progress::import("this", r#"{"format":2}"#).unwrap_err().code, "newer-format");
    assert_eq!(
        Progress::import("this", &Progress::default().export("that")).unwrap_err().code,
        "other-lesson"
    );
}
