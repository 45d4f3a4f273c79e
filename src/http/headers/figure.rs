//! What pasted headers let each cache do.

use super::{Holder, Response};
use crate::model::Named;
use crate::words::Words;
use maud::{Markup, html};

pub fn reading(words: &Words, response: &Response) -> Markup {
    html! {
        @for note in response.reservations(words) { p.status { (note) } }
        div.holders {
            @for &holder in Holder::ALL {
                @let lifetime = response.reuse(holder).lifetime;
                div {
                    p.name { (words.of("headers.holder", holder.name())) }
                    @if lifetime > 0 && !response.is_unknown_for(holder) { div.lifespan aria-hidden="true" { span style={ "width:" (100 * response.fresh_for(holder) / lifetime) "%" } {} } }
                    p { (response.said_of(words, holder)) }
                }
            }
        }
        @for (_, text) in response.findings(words) { p.verdict.insufficient-evidence { (text) } }
        dl.answers { @for (name, text) in response.answers(words) { dt { (words.of("headers.ask", name)) } dd { (text) } } }
        p.name { (words.get("headers.read.title")) }
        @let lines = [format!("HTTP {}", response.status)].into_iter().chain(response.used_lines().into_iter().take(40));
        (crate::markup::listing(words.get("headers.read.title"), &Vec::from_iter(lines.map(|line| line.chars().take(200).collect::<String>())).join("\n")))
        p.meta { (words.get("headers.scope")) }
    }
}
