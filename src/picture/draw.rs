//! Turns a trace into elements. The live page and the build both place these, so their pictures are the same.
//!
//! Places are custom properties that the styles turn into lengths, so text keeps its size at any width.

use super::trace::{Band, BandKind, BandState, Head, Icon, Lane, Point, Row, Screen, Trace};
use crate::markup::{Keyed, classes, elements};
use maud::{Markup, html};

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Drawing {
    pub class: String,
    pub style: String,
    /// This is markup. It is empty where no screen is shown.
    pub screen: String,
    pub heads: Vec<Keyed>,
    pub bands: Vec<Keyed>,
    pub rows: Vec<Keyed>,
    pub legend: String,
}

fn value(head: &Head) -> Markup {
    html! { @if let Some(held) = &head.value { b { @if held.is_description { i { (held.text) } } @else { (held.text) } } } }
}

fn tags(head: &Head) -> Markup {
    html! { @for (class, text) in &head.tags { " " span class={ "tag " (class) } { (text) } } }
}

fn screen(Screen { name, address, heading: (heading, language), page }: &Screen) -> Markup {
    html! {
        p.address { span { (name) } " " code { (address) } }
        p.page {
            @if !heading.is_empty() { strong lang=[(!language.is_empty()).then_some(language)] { (heading) } " " }
            @match &page.value { Some(held) => span class={ "chip v" (held.colour) } { (value(page)) }, None => i { (page.state) } }
            (tags(page))
        }
    }
}

fn head(key: usize, Lane { icon, name, head }: &Lane) -> Keyed {
    let icon = match icon {
        Icon::Person => "person",
        Icon::Cache => "cache",
        Icon::Store => "store",
    };
    let inside = html! {
        p.party { (name) }
        p class={ "chip " @match &head.value { Some(held) => { "v" (held.colour) } None => "vacant" } } {
            @if !head.key.is_empty() { code { @for part in head.key.split_inclusive([':', '-']) { (part) wbr; } } " " }
            (value(head)) " " span { (head.state) }
        }
        p.flags { (tags(head)) }
        p.details { @for detail in &head.details { " " span { (detail) } } }
    };
    Keyed { key, class: ["head ", icon].concat(), inside: inside.0, ..Keyed::default() }
}

fn place(Point { x, track }: Point) -> String {
    format!("--x:{x};--t:{track}")
}

fn band((key, band): (usize, &Band)) -> Keyed {
    let class = classes(&[
        (&format!("band v{}", band.colour), true),
        ("outage", band.kind == BandKind::Outage),
        ("event", band.kind == BandKind::Event),
        ("request", band.kind == BandKind::Request),
        ("stale", band.state == BandState::Stale),
        ("waiting", band.state == BandState::Waiting),
        ("lasting", band.to.is_none()),
        ("from-top", band.from == 0),
    ]);
    let end = band.to.map(|to| format!(";--to:{to}")).unwrap_or_default();
    Keyed { key, class, style: format!("{};--y:{}{end}", place(band.at), band.from), ..Keyed::default() }
}

fn row(row: &Row, lanes: usize) -> Keyed {
    let (left, right) = if row.from.x <= row.to.x { (row.from, row.to) } else { (row.to, row.from) };
    let is_remark = left.x == right.x;
    let shape = classes(&[
        (if is_remark { "remark" } else { "arrow" }, true),
        ("before", is_remark && left.x > lanes),
        ("leftward", !is_remark && left != row.from),
        // A label is longer than a short arrow, and must not leave the picture.
        ("from-left", left.x == 1),
        ("from-right", left.x != 1 && right.x + 1 == 2 * lanes),
        ("stopped", row.is_stopped),
    ]);
    let inside = html! {
        div class={ (shape) " v" (row.colour) } style={ (place(left)) ";--x2:" (right.x) ";--t2:" (right.track) } { span { (row.label) } }
        @if let Some((at, number)) = &row.sender { b style=(place(*at)) { (number) } }
    };
    let class = classes(&[
        ("beat", true),
        ("now", row.has_just_happened),
        ("broke", row.breaks_promise),
        ("aside", row.is_aside),
    ]);
    Keyed { key: row.key, class, inside: inside.0, ..Keyed::default() }
}

impl Drawing {
    pub fn of(trace: &Trace) -> Self {
        const MOST_ROOM: usize = 99;
        let (lanes, room) = (trace.lanes.len(), trace.room.min(MOST_ROOM));
        let is_keyed = trace.lanes.iter().any(|lane| !lane.head.key.is_empty());
        Self {
            class: classes(&[("picture", true), ("keyed", is_keyed), ("crowded", lanes > 5)]),
            screen: trace.screen.as_ref().map(screen).unwrap_or_default().0,
            style: format!("--lanes:{lanes};--room:{room}"),
            heads: trace.lanes.iter().enumerate().map(|(key, lane)| head(key, lane)).collect(),
            bands: trace.bands.iter().enumerate().map(band).collect(),
            rows: trace.rows.iter().map(|each| row(each, lanes)).collect(),
            legend: if trace.rows.is_empty() && room > 2 { trace.legend.clone() } else { String::new() },
        }
    }
}

pub fn still(drawing: &Drawing) -> Markup {
    html! {
        div class=(drawing.class) style=(drawing.style) {
            div.screen { (maud::PreEscaped(&drawing.screen)) }
            div.heads { (elements("div", &drawing.heads)) }
            // The sentence beside it, and the ledger, say all of this in words.
            div.lanes aria-hidden="true" {
                div {
                    (elements("i", &drawing.bands)) (elements("div", &drawing.rows))
                    @if !drawing.legend.is_empty() { p.legend { (drawing.legend) } }
                }
            }
        }
    }
}
