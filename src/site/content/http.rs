//! Named sequences for the HTTP console, and the facts that they offer.

use super::source::Source;
use crate::http::browser::Console;
use crate::model::Named;
use crate::wire::Problem;
use crate::words::Words;
use std::collections::{BTreeMap, BTreeSet};
use toml::Spanned;

/// By `http.NAME`.
pub fn play(source: &Source, words: &Words) -> BTreeMap<String, Console> {
    const FILE: &str = "http.toml";
    let sequences: BTreeMap<String, Vec<Spanned<String>>> = source.table(FILE).unwrap_or_default();
    let play_one = |(name, commands): (String, Vec<Spanned<String>>)| {
        let mut console = Console::about(words.get("sample.first"));
        for command in commands {
            if console.command(command.get_ref(), words.samples().next_title(&console.application)).is_none()
            {
                let line =
                    super::source::line_at(&source.read(FILE).unwrap_or_default(), command.span().start);
                source.report(
                    &(FILE.into(), line),
                    Problem::new("content.unknown-key").with("key", command.get_ref()),
                );
            }
        }
        (format!("http.{name}"), console)
    };
    sequences.into_iter().map(play_one).collect()
}

pub fn fact(console: &Console, name: &str) -> Option<String> {
    let number = |number: Option<u32>| number.map(|number| number.to_string());
    let tags = console.log.iter().filter_map(|exchange| Some(exchange.selected.as_ref()?.etag()));
    let value = match name {
        "source.version" => number(console.layers()[0]),
        "cache.version" => number(console.layers()[1]),
        "screen.version" => number(console.layers()[2]),
        "screen.language" => console.screen.as_ref().map(|body| body.language.name().into()),
        "requests" => {
            Some(console.log.iter().filter(|exchange| exchange.status.is_some()).count().to_string())
        }
        "tags" => Some(tags.collect::<BTreeSet<_>>().len().to_string()),
        _ => {
            let (nth, field) = name.strip_prefix('f')?.split_once('.')?;
            let mut fetches = console.log.iter().filter(|exchange| exchange.is_fetch);
            let fetch = fetches.nth(nth.parse::<usize>().ok()?.checked_sub(1)?)?;
            match field {
                "status" => number(fetch.status.map(u32::from)),
                "etag" => fetch.selected.as_ref().map(|body| body.etag()),
                "sent" => fetch.sent_tag.clone(),
                "version" => number(fetch.layers[2]),
                _ => return None,
            }
        }
    };
    Some(value.unwrap_or("none".into()))
}
