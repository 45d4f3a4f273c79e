//! The HTTP console's views: the layers, the request, the response and the browser.

use super::{Console, Exchange, MAX_AGE, Mode, Settings, Vary};
use crate::model::Named;
use crate::picture::badge;
use crate::words::Words;
use maud::{Markup, html};

const LAYERS: [&str; 3] = ["source", "entry", "screen"];

pub fn cache_control(mode: Mode) -> String {
    if mode == Mode::MaxAge { format!("max-age={MAX_AGE}") } else { mode.name().into() }
}

fn request(exchange: &Exchange) -> String {
    let line = match (exchange.is_fetch, exchange.is_elsewhere) {
        (true, _) => "GET /notes/tea",
        (false, false) => "POST /notes/tea",
        (false, true) => "POST /admin/rename",
    };
    let Settings { language, role, .. } = exchange.settings;
    let condition =
        exchange.sent_tag.as_ref().map(|tag| format!("\nIf-None-Match: {tag}")).unwrap_or_default();
    format!("{line}\nAccept-Language: {}\nCookie: role={}{condition}", language.name(), role.name())
}

fn response(exchange: &Exchange) -> String {
    let Some(body) = &exchange.selected else {
        return if exchange.status == Some(403) {
            "403 Forbidden\nCache-Control: no-store"
        } else {
            "204 No Content"
        }
        .into();
    };
    let vary = if exchange.settings.vary == Vary::On { "\nVary: Accept-Language, Cookie" } else { "" };
    let headers =
        format!("Cache-Control: {}\nETag: {}{vary}", cache_control(exchange.settings.mode), body.etag());
    match exchange.status {
        Some(304) => format!("304 Not Modified\n{headers}"),
        _ => format!("200 OK\n{headers}\n\n{}", body.text),
    }
}

pub fn layers(words: &Words, console: &Console) -> Markup {
    let versions = console.layers();
    html! {
        div.layers {
            @for (name, version) in LAYERS.iter().zip(versions) {
                p {
                    span.name { (words.of("http", name)) } " " (badge(version))
                    @if version.is_some() && version < versions[0] { " " span.tag.stale { (words.get("picture.stale")) } }
                    @if version.is_some() && console.application.end.source.private {
                        " " span.tag.private { (words.get("picture.private")) }
                    }
                    span.unseen { ". " }
                }
            }
        }
    }
}

fn sentence<'a>(words: &'a Words, console: &Console) -> &'a str {
    words.of("http.says", console.log.last().map_or("start", |exchange| exchange.verdict.name()))
}

/// What happened, and the versions that it left in each layer.
pub fn spoken(words: &Words, console: &Console) -> Markup {
    html! { (sentence(words, console)) " " (layers(words, console)) }
}

pub fn views(words: &Words, console: &Console) -> Markup {
    let sent = console.log.last().filter(|exchange| exchange.status.is_some());
    html! {
        p.heading { (sentence(words, console)) }
        div.wires {
            @for (name, text) in [("request", sent.map(request)), ("response", sent.map(response))] {
                div data-view=(name) {
                    p.name { (words.of("http", name)) }
                    @match text { Some(text) => pre lang="en" { (text) }, None => p.empty { (words.get("http.nothing")) } }
                }
            }
            div data-view="browser" {
                p.name { (words.get("http.browser")) }
                @match &console.stored {
                    Some(stored) => p.meta {
                        code { "/notes/tea " (stored.body.etag()) } br;
                        (words.fill(if stored.is_fresh() { "http.fresh" } else { "http.must-ask" }, &[("age", &stored.age)]))
                    },
                    None => p.empty { (words.get("http.none-stored")) },
                }
                p.name { (words.get("http.dom")) }
                @match &console.screen {
                    Some(body) => pre { (body.text) },
                    None => p.empty { (words.get("picture.no-record")) },
                }
            }
        }
    }
}

pub fn log(words: &Words, console: &Console) -> Markup {
    const MOST_SHOWN: usize = 30;
    html! {
        table.exchanges {
            thead { tr {
                th scope="col" { (words.get("ledger.outcome")) }
                @for name in LAYERS { th scope="col" { (words.of("http", name)) } }
            } }
            tbody {
                @for exchange in &console.log[console.log.len().saturating_sub(MOST_SHOWN)..] {
                    tr {
                        td {
                            (words.of("http.says", exchange.verdict.name()))
                            @if let Some(body) = &exchange.selected { br; code { (body.text) " " (body.etag()) } }
                        }
                        @for version in exchange.layers { td { (badge(version)) } }
                    }
                }
            }
        }
    }
}
