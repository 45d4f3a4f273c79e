//! The CDN console's views: where each copy is, how far a request went, and what came back.

use super::{CDN, Event, Met, Network, Page};
use crate::http::browser::WAIT;
use crate::http::headers::{Holder, duration};
use crate::lesson::Piece;
use crate::lesson::Tour;
use crate::model::Named;
use crate::picture::badge;
use crate::run::Role;
use crate::words::Words;
use maud::{Markup, html};

impl Tour {
    pub fn key(&self, piece: &Piece, name: &str) -> String {
        piece.key(&["tour.", &self.id, ".", name].concat())
    }
}

/// Commands that the console lacks are left out.
pub fn played<'a>(words: &Words, commands: impl IntoIterator<Item = &'a String>) -> Network {
    let mut network = Network::about(words.get("sample.first"));
    for command in commands {
        network.command(command, words.samples().next_title(&network.application));
    }
    network
}

/// What a command's button says.
pub fn label(words: &Words, command: &str) -> String {
    match command.strip_prefix("control ") {
        Some(value) => ["Cache-Control: ", value].concat(),
        None => words.fill(&["cdn.do.", &command.replace(' ', "-")].concat(), &[("seconds", &WAIT)]),
    }
}

pub fn sentence(words: &Words, event: &Event) -> String {
    let (verb, argument) = event.command.split_once(' ').unwrap_or((&event.command, ""));
    let (Some(page), Some(role)) = (&event.shown, Role::from_name(argument)) else {
        return words.of("cdn.says", if argument.is_empty() { verb } else { "setting" }).into();
    };
    let version = page.version().unwrap_or(0);
    let got = if page.note.is_none() {
        "denied"
    } else if Network::is_leak(role, page) {
        "leak"
    } else {
        role.name()
    };
    let met = event.met.first().map_or("", |met| words.of("cdn.met", met.name()));
    [met, " ", &words.fill(&["cdn.got.", got].concat(), &[("version", &version)])].concat()
}

pub fn map(words: &Words, network: &Network) -> Markup {
    let newest = network.application.end.source.version;
    let last = network.log.last();
    let asker = last.and_then(|event| Role::from_name(event.command.strip_prefix("fetch ")?));
    // How many parties beyond the browser the last request reached.
    let depth = last.and_then(|event| event.met.last()).map_or(0, |met| match met {
        Met::Browser | Met::BrowserStale => 0,
        Met::Cdn | Met::CdnStale => 1,
        Met::Application | Met::Denied => 2,
        Met::Source => 3,
    });
    let version = |version: Option<u32>| {
        html! {
            (badge(version)) @if version.is_some_and(|version| version < newest) { " " span.tag.stale { (words.get("picture.stale")) } }
        }
    };
    let life = |page: &Page, holder| match page.fresh_for(holder) {
        0 => words.get("cdn.expired").into(),
        left => words.fill("cdn.fresh", &[("time", &duration(words, left))]),
    };
    html! {
        div.network {
            @for &role in Role::ALL {
                div.stop.reached[asker == Some(role)] data-view=(role.name()) {
                    p.name { (words.of("cdn.browser", role.name())) }
                    @match &network.screens[role.index()] {
                        Some(page) if page.note.is_none() => p { code { "403" } },
                        Some(page) => p {
                            (version(page.version()))
                            @if Network::is_leak(role, page) { " " span.tag.leak { (words.get("cdn.leak")) } }
                        },
                        None => p.empty { (words.get("cdn.closed")) },
                    }
                    @if let Some(page) = network.stores[role.index()].last() {
                        p.meta { (words.get("cdn.keeps")) " " (badge(page.version())) " " (life(page, Holder::Browser)) }
                    }
                }
            }
            div.stop.far.reached[depth >= 1] data-view="cdn" {
                p.name { "CDN" }
                @for page in network.stores[CDN].iter().rev().take(2) {
                    p { (version(page.version())) " " span.meta { (words.of("cdn.built-for", page.built_for.name())) ", " (life(page, Holder::Shared)) } }
                }
                @if network.stores[CDN].is_empty() { p.empty { (words.get("http.none-stored")) } }
            }
            div.stop.far.reached[depth >= 2] data-view="origin" {
                p.name { (words.get("cdn.application")) }
                @match network.cached_version() { None => p.empty { (words.get("http.none-stored")) }, some => p { (version(some)) } }
                p.meta { (words.fill("cdn.requests", &[("count", &network.origin_requests)])) }
            }
            div.stop.far.reached[depth >= 3] {
                p.name { (words.get("picture.source")) }
                p { (badge(Some(newest))) @if network.application.end.source.private { " " span.tag.private { (words.get("picture.private")) } } }
            }
        }
    }
}

fn message(page: &Page) -> String {
    let status = if page.note.is_some() { "200 OK" } else { "403 Forbidden" };
    let vary = if page.varies { "\nVary: Cookie" } else { "" };
    let age = page.age.map(|age| format!("\nAge: {age}")).unwrap_or_default();
    let body = page
        .note
        .as_ref()
        .map(|(title, version)| format!("\n\n{title} (v{version}, {})", page.built_for.name()));
    format!(
        "GET {}\n{status}\nCache-Control: {}{vary}{age}{}",
        page.url,
        page.control.name(),
        body.unwrap_or_default()
    )
}

pub fn wire(words: &Words, network: &Network) -> Markup {
    html! {
        div data-view="response" {
            p.name { (words.get("cdn.wire")) }
            @match network.log.last().and_then(|event| event.received.as_ref()) {
                Some(page) => {
                    pre lang="en" { (message(page)) }
                    @if page.varies { p.meta { (words.get("headers.finding.vary-may-be-ignored")) } }
                }
                None => p.empty { (words.get("http.nothing")) },
            }
        }
    }
}

/// Each guided run to its end.
pub fn all_tours(words: &Words, piece: &Piece, tours: &[Tour]) -> Markup {
    html! {
        @for tour in tours {
            @let network = played(words, tour.setup.iter().chain(&tour.steps));
            p.heading { (words.get(&tour.key(piece, "title"))) }
            (words.html(&tour.key(piece, "intro")))
            ol { @for event in &network.log[tour.setup.len()..] { li { b { (label(words, &event.command)) ". " } (sentence(words, event)) } } }
            (map(words, &network))
            div.feedback { (words.html(&tour.key(piece, "proves"))) }
        }
    }
}
