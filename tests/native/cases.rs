use crate::support::*;

#[test]
fn every_play_case_gives_its_expected_result() {
    let cases = all_cases("play");
    assert_eq!(cases.len(), 40);
    for (name, scenario, expected) in cases {
        assert_includes(&report(&run(&scenario)), &expected, &name);
    }
}

#[test]
fn the_lesson_plays_the_cases_that_it_names() {
    let mut compared = 0;
    for (name, scenario, _) in cases("play") {
        let path = project(&format!("www/lesson/runs/{name}.json"));
        if path.exists() {
            assert_eq!(json_file(&path), scenario, "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, 22);
}
