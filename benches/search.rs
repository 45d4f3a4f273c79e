//! The checker against Stateright, on one thread. `scripts/bench` runs this and the browser's half.

#[path = "../tests/native/peer.rs"]
mod peer;

use cache_lesson::check::{Cap, Space, check};
use cache_lesson::run::{Run, Samples};
use cache_lesson::wire::play_text;
use stateright::{Checker, Model};
use std::time::Instant;

const SCENARIO: &str = include_str!("million.json");
const TIERS: &str = include_str!("tiers.json");
const ROUNDS: usize = 5;

fn states(run: &Run) -> usize {
    check(run, Cap::COMMAND, Samples { titles: "A, B", edit: "C" }).states
}

/// Stateright counts every state that a move leads to, new or not, and the first.
fn moves(run: &Run) -> usize {
    let peer = peer::Peer { space: Space::after(run), watching: None };
    peer.checker().spawn_bfs().join().state_count() - 1
}

fn seconds(search: impl FnOnce() -> usize, expected: usize) -> f64 {
    let began = Instant::now();
    assert_eq!(search(), expected);
    began.elapsed().as_secs_f64()
}

/// The process's highest resident memory so far, where Linux reports it.
fn peak_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<usize>().ok()? * 1024)
}

fn main() {
    let run = play_text(SCENARIO).unwrap();
    let all = states(&run);
    println!("States: {all}");
    if let Some(bytes) = peak_bytes() {
        println!("Peak memory of the whole process: {} bytes a state", bytes / all);
    }
    // A whole smaller search, because one that is cut short has only queued many of its states.
    let smaller = play_text(&SCENARIO.replace(r#""writes": 3"#, r#""writes": 2"#)).unwrap();
    let fewer = states(&smaller);
    // Each round times all three, so a busy machine slows them alike.
    let round = |_| {
        [
            seconds(|| states(&run), all),
            seconds(|| states(&smaller), fewer),
            seconds(|| peer::Peer { space: Space::after(&run), watching: None }.search().0, all),
        ]
    };
    let mut rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let [whole, small, stateright] = [0, 1, 2].map(|column| {
        rounds.sort_by(|one, other| one[column].total_cmp(&other[column]));
        rounds[ROUNDS / 2][column]
    });
    println!("Medians of {ROUNDS}");
    for (seconds, states, moves) in [(whole, all, moves(&run)), (small, fewer, moves(&smaller))] {
        let [a_state, a_move] = [states, moves].map(|count| seconds * 1e6 / count as f64);
        println!(
            "  {states} states, {moves} moves: {seconds:.3} s; {a_state:.2} µs a state, {a_move:.3} a move"
        );
    }
    println!("  Stateright: {stateright:.3} s, which is {:.1} times as long", stateright / whole);

    let tiers = play_text(TIERS).unwrap();
    let count = states(&tiers);
    let mut times: Vec<_> = (0..ROUNDS).map(|_| seconds(|| states(&tiers), count)).collect();
    times.sort_by(f64::total_cmp);
    println!("  Two tiers with single flight, {count} states: {:.3} s", times[ROUNDS / 2]);
}
