use crate::content::{LESSONS, complaints};
use cache_lesson::guided::Position;
use cache_lesson::lesson::Kind;
use cache_lesson::teacher::Homework;
use cache_lesson::words::substitute;

#[test]
fn a_piece_without_a_chapter_fails_the_build() {
    let said = complaints(&[("lesson.toml", "\"what-gets-cached\"", "\"what-is-cached\"")]);
    assert!(
        said.contains("\"what-gets-cached\" must be in exactly one") && said.contains("no piece named"),
        "{said}"
    );
}

#[test]
fn the_main_path_takes_seventy_minutes_at_most_and_routes_about_what_they_say() {
    let lesson = &LESSONS[0];
    let minutes: Vec<_> = lesson.chapters.iter().map(|chapter| lesson.minutes(&chapter.main)).collect();
    let main_path = Vec::from_iter(
        lesson.chapters.iter().filter(|chapter| !chapter.extra).flat_map(|chapter| chapter.main.clone()),
    );
    assert!(
        lesson.minutes(&main_path) <= 70 && minutes.iter().all(|each| (1..=15).contains(each)),
        "{minutes:?}"
    );
    let routes: Vec<_> = lesson
        .routes
        .iter()
        .map(|(name, ids)| (name.parse::<usize>().unwrap(), lesson.minutes(ids)))
        .collect();
    assert!(
        routes.len() == 3 && routes.iter().all(|(said, takes)| takes <= said && takes * 5 >= said * 4),
        "{routes:?}"
    );
}

#[test]
fn every_position_has_an_address_of_its_own() {
    for piece in LESSONS[0].pieces.iter().filter_map(|piece| piece.guided()) {
        for position in Position::all(piece) {
            assert_eq!(Position::parse(piece, &position.detail(piece)), Some(position), "{}", piece.id);
        }
    }
}

#[test]
fn a_case_question_brings_its_case_file_into_homework() {
    let work = Homework { pieces: vec!["case-owner".into()], ..Homework::default() }.from(&LESSONS[0]);
    assert_eq!(work.chapters[0].main, ["case-file", "case-owner"]);
    assert!(work.words.find("piece.case-file.intro").is_some());
}

#[test]
fn a_noun_agrees_with_its_count() {
    let with = |text, count: u32| substitute(text, &mut |_| count.to_string());
    assert_eq!([0, 1, 2].map(|count| with("{n} {n|tick|ticks}", count)), ["0 ticks", "1 tick", "2 ticks"]);
    let russian = [1, 2, 5, 11, 12, 21, 24].map(|count| with("{n|такт|такта|тактов}", count));
    assert_eq!(russian, ["такт", "такта", "тактов", "тактов", "тактов", "такт", "такта"]);
}

#[test]
fn translations_quote_no_outcome_in_english_and_the_main_path_shows_no_id() {
    for lesson in &LESSONS[1..] {
        for (key, text) in lesson.words.0.iter().filter(|(key, _)| {
            key.starts_with("piece.")
                && !key.ends_with(".evidence")
                && !key.ends_with(".also")
                && !key.ends_with(".still")
                && !key.contains(".file.")
        }) {
            let prose: String = text
                .as_str()
                .unwrap()
                .split("<code>")
                .map(|run| run.split_once("</code>").map_or(run, |end| end.1))
                .collect();
            let prose: String =
                prose.split('<').map(|run| run.split_once('>').map_or(run, |tag| tag.1)).collect();
            let english = [
                "hit", "miss", "public", "private", "accepted", "rejected", "error", "pending", "rebuilt",
                "loaded", "broken", "kept",
            ];
            let left =
                prose.split(|letter: char| !letter.is_alphanumeric()).find(|word| english.contains(word));
            assert_eq!(left, None, "{} {key}", lesson.language);
        }
    }
    let lesson = &LESSONS[0];
    for piece in lesson
        .listed(lesson.chapters.iter().filter(|chapter| !chapter.extra).flat_map(|chapter| &chapter.main))
    {
        for key in lesson.words.0.keys().filter(|key| key.starts_with(&piece.key(""))) {
            let mut words = lesson.words.get(key).split(|letter: char| !letter.is_alphanumeric());
            assert!(!words.any(|word| ["r1", "r2", "r3", "w1", "e1"].contains(&word)), "{key}");
        }
    }
}

#[test]
fn the_list_of_questions_has_every_question_and_ends_on_the_summary() {
    let kinds = Vec::from_iter(LESSONS[0].questions().iter().map(|piece| piece.kind()));
    assert_eq!(kinds.iter().filter(|kind| matches!(kind, Kind::Choice | Kind::Open)).count(), 21);
    assert_eq!(kinds.last(), Some(&Kind::Summary));
}

#[test]
fn a_piece_that_takes_a_name_of_the_page_draws_a_warning() {
    let renamed =
        [("lesson.toml", "\"reading\"", "\"challenges\""), ("sources.toml", "\"reading\"", "\"challenges\"")];
    let texts = ["en/sources.toml", "ru/sources.toml", "tr/sources.toml"]
        .map(|file| (file, "[reading]", "[challenges]"));
    let built =
        cache_lesson::site::content::compile(crate::content::edited(&[&renamed[..], &texts].concat()).path())
            .unwrap();
    assert_eq!(
        Vec::from_iter(built.warnings.iter().map(|fault| &fault.problem.code)),
        ["content.reserved-id"]
    );
    for (name, bytes) in
        cache_lesson::site::files(&built.lessons, &cache_lesson::site::Engine::new(Vec::new()))
    {
        assert!(String::from_utf8_lossy(&bytes).matches(" id=\"challenges\"").count() <= 1, "{name}");
    }
}
