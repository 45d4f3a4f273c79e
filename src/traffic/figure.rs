//! Traffic as rain on a cache, and two meters over time. The still and every live frame are drawn alike.

use super::*;
use crate::words::Words;
use maud::{Markup, html};
use std::fmt::Write;

/// The picture's time is finer than a beat, so that drops fall smoothly.
pub const MOMENTS_A_BEAT: u32 = 40;
pub const MOMENTS_A_TICK: u32 = MOMENTS_A_BEAT * BEATS_A_TICK;
pub const END: u32 = TICKS * MOMENTS_A_TICK;

/// Lengths are in moments, since a drop falls by one in each.
const CACHE_Y: u32 = 480;
const SOURCE_Y: u32 = 800;
const COLUMN: usize = 20;
pub const SIZE: (usize, u32) = (RECORDS * COLUMN, 960);
pub const CELL: (usize, u32) = (16, 70);

/// Drops by their centres, or cells by their corners, all of one look.
pub struct Layer {
    pub class: &'static str,
    pub is_cells: bool,
    pub points: Vec<(usize, u32)>,
}

fn path(class: &str, points: impl Iterator<Item = (usize, u32)>, stroke: &str) -> Markup {
    let mut outline = String::new();
    points.for_each(|(x, y)| _ = write!(outline, "M{x} {y}{stroke}"));
    html! { path class=(class) d=(outline) {} }
}

/// A read reaches the cache at its beat, and falls on to the source if it loads. A write rises to the source.
pub fn layers(traffic: &Traffic, now: u32) -> [Layer; 9] {
    // The last frames have no reads to come, so a finished run shows an earlier one.
    let now = now.min(END - CACHE_Y);
    let beat = now / MOMENTS_A_BEAT;
    let near = traffic.during(
        beat.saturating_sub((SOURCE_Y - CACHE_Y) / MOMENTS_A_BEAT)..beat + CACHE_Y / MOMENTS_A_BEAT + 1,
    );
    let is_overloaded = traffic.tally(beat / BEATS_A_TICK..beat / BEATS_A_TICK + 1).loads > CAPACITY;
    let place = |(order, visit): (u32, &Visit)| {
        let Arrival { beat, record, request } = visit.arrival;
        let x = record * COLUMN + COLUMN / 4 + (beat * 7 + order * 3) as usize % (COLUMN / 2);
        let y = match request {
            Request::Read => (CACHE_Y + now).checked_sub(beat * MOMENTS_A_BEAT + order * 4)?,
            Request::Write | Request::DirectWrite => SOURCE_Y + (beat * MOMENTS_A_BEAT).checked_sub(now)? / 3,
        };
        let lands = if request != Request::Read {
            SIZE.1
        } else if visit.loaded {
            SOURCE_Y
        } else {
            CACHE_Y
        };
        (y <= lands).then_some((x, y))
    };
    let drops = |class, is_drawn: fn(&Visit) -> bool| {
        let in_beats = near
            .chunk_by(|one, other| one.arrival.beat == other.arrival.beat)
            .flat_map(|beat| (0..).zip(beat));
        let points = in_beats.filter(|each| is_drawn(each.1)).filter_map(place).collect();
        Layer { class, is_cells: false, points }
    };
    let row = |class, y: u32, is_drawn: &dyn Fn(Cached) -> bool| {
        let records = traffic.cached[beat as usize].iter().enumerate().filter(|each| is_drawn(*each.1));
        Layer { class, is_cells: true, points: records.map(|(record, _)| (record * COLUMN + 2, y)).collect() }
    };
    [
        drops("drop hit", |visit| visit.arrival.request == Request::Read && !visit.loaded && !visit.stale),
        drops("drop load", |visit| visit.loaded),
        drops("drop stale", |visit| visit.stale),
        drops("drop write", |visit| visit.arrival.request != Request::Read),
        row("cell vacant", CACHE_Y, &|cached| cached == Cached::Nothing && traffic.settings.has_cache()),
        row("cell hit", CACHE_Y, &|cached| cached == Cached::Current),
        row("cell stale", CACHE_Y, &|cached| cached == Cached::Stale),
        row("cell write", SOURCE_Y - CELL.1 / 2, &|_| !is_overloaded),
        row("cell load strained", SOURCE_Y - CELL.1 / 2, &|_| is_overloaded),
    ]
}

pub fn rain(traffic: &Traffic, now: u32) -> Markup {
    let cell = format!("h{0}v{1}h-{0}z", CELL.0, CELL.1);
    html! {
        svg viewBox={ "0 0 " (SIZE.0) " " (SIZE.1) } preserveAspectRatio="none" aria-hidden="true" {
            @for Layer { class, is_cells, points } in layers(traffic, now) {
                (path(class, points.into_iter(), if is_cells { &cell } else { "v1" }))
            }
        }
    }
}

pub fn rain_labels(words: &Words) -> Markup {
    html! { @for name in ["readers", "cache", "source", "writers"] { span { (words.of("picture", name)) } } }
}

pub fn legend(words: &Words) -> Markup {
    html! {
        p.key { @for name in ["hit", "load", "stale", "write"] { span class=(name) { (words.of("traffic.key", name)) } " " } }
    }
}

pub fn lifetime(words: &Words, settings: &Settings) -> String {
    match LIFETIMES[settings.lifetime] {
        Some(0) => words.get("traffic.no-cache").into(),
        Some(ticks) => words.fill("traffic.ticks", &[("ticks", &ticks)]),
        None => words.get("traffic.for-ever").into(),
    }
}

/// It never rounds to none or to all.
fn share(words: &Words, count: u32, reads: u32) -> String {
    let percent = |number: u32| words.fill("traffic.percent", &[("number", &number)]);
    match (count * 100 + reads / 2) / reads.max(1) {
        0 if count > 0 => ["<", &percent(1)].concat(),
        100 if count < reads => [">", &percent(99)].concat(),
        number => percent(number),
    }
}

/// Of the ticks so far.
pub fn meters(words: &Words, traffic: &Traffic, ticks: u32) -> Markup {
    let ticks = ticks.max(1);
    // Jitter cannot lower a purge's own spike, which lasts about this long.
    const SPIKE_TICKS: u32 = 3;
    let (total, each) =
        (traffic.tally(0..ticks), Vec::from_iter((0..ticks).map(|tick| traffic.tally(tick..tick + 1))));
    let meter = |name: &str, count: fn(&Tally) -> u32| {
        let is_load = name == "load";
        let bars = |are_over: bool| {
            let drawn =
                (0..).zip(each.iter().map(count)).filter(|bar| (is_load && bar.1 > CAPACITY) == are_over);
            String::from_iter(
                drawn.map(|(tick, height)| format!("M{tick}.1 {READS_A_TICK}h.8v-{height}h-.8z")),
            )
        };
        let purges = traffic.settings.purges.iter().filter(|_| traffic.settings.has_cache());
        let most = each.iter().map(count).max().unwrap_or(0);
        let overloaded = each.iter().filter(|tally| tally.loads > CAPACITY).count();
        html! {
            div class={ "meter " (name) @if is_load && overloaded > 0 { " overloaded" } } {
                // A spike hardly moves the average, so the rush hour leads with its worst second.
                @if is_load && traffic.settings.slow_loads {
                    p { b { (most) } " " (words.get("traffic.worst")) }
                } @else {
                    p { b { (share(words, count(&total), total.reads)) } " " (words.of("traffic.meter", name)) }
                }
                div.plot {
                    svg viewBox={ "0 0 " (TICKS) " " (READS_A_TICK) } preserveAspectRatio="none" aria-hidden="true" {
                        path d=(bars(false)) {}
                        path.over d=(bars(true)) {}
                        (path("purge", purges.map(|tick| (*tick as usize, 0)), &format!("v{READS_A_TICK}")))
                        @if is_load { (path("capacity", [(0, READS_A_TICK - CAPACITY)].into_iter(), &format!("h{TICKS}"))) }
                    }
                    @if is_load { span.capacity style={ "bottom:" (100 * CAPACITY / READS_A_TICK) "%" } { (words.fill("traffic.capacity", &[("count", &CAPACITY)])) } }
                }
                p.meta {
                    @if is_load { (words.get("traffic.time")) " " }
                    @match (is_load, overloaded) {
                        (true, 0) => (words.get("traffic.coping")),
                        (true, _) => (words.fill("traffic.overloaded", &[("count", &overloaded)])),
                        (false, _) => (words.fill("traffic.counts", &[("count", &count(&total)), ("reads", &total.reads), ("most", &most), ("each", &READS_A_TICK)])),
                    }
                }
                @let after_purge = traffic.settings.purges.last().filter(|_| traffic.settings.slow_loads).and_then(|tick| each.get((tick + SPIKE_TICKS) as usize..));
                @if let Some(later) = after_purge.and_then(|later| later.iter().map(count).max()) {
                    p.later.load[later <= CAPACITY] { b { (later) } " " (words.get("traffic.later")) }
                }
            }
        }
    };
    // The rush hour is about load. Its staleness would only suggest that a purge is good.
    html! { (meter("load", |tally| tally.loads)) @if !traffic.settings.slow_loads { (meter("stale", |tally| tally.stale)) } }
}

pub fn still(words: &Words, traffic: &Traffic) -> Markup {
    html! {
        div.traffic {
            div.sky { div.sides { (rain_labels(words)) } div.rain { (rain(traffic, END)) } div { (legend(words)) } }
            div.meters { (meters(words, traffic, TICKS)) }
        }
    }
}

/// The plots that a learner would come to by working the controls.
pub fn tour(words: &Words, start: &Settings) -> Markup {
    let (middle, longest) = (LIFETIMES.len() / 2, LIFETIMES.len() - 1);
    let with = |lifetime, invalidates| Settings { lifetime, invalidates, ..start.clone() };
    let purged = |settings| Settings { purges: [USUAL_PURGE].into(), ..settings };
    let stops = match start.slow_loads {
        true => vec![
            purged(start.clone()),
            purged(Settings { single_flight: true, ..start.clone() }),
            purged(Settings { jitter: true, ..start.clone() }),
        ],
        false => vec![
            with(0, false),
            with(middle, false),
            with(longest, false),
            with(middle, true),
            purged(with(longest, true)),
        ],
    };
    html! {
        @for settings in stops {
            @let choices = [("invalidate", settings.invalidates), ("single-flight", settings.single_flight), ("jitter", settings.jitter), ("purged", !settings.purges.is_empty())];
            p.heading {
                (words.get("traffic.ttl")) ": " (lifetime(words, &settings))
                @for (name, _) in choices.iter().filter(|choice| choice.1) { " · " (words.of("traffic", name)) }
            }
            div.meters.pair { (meters(words, &Traffic::under(settings), TICKS)) }
        }
    }
}
