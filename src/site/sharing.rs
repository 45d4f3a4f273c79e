//! One quiet control under a figure: its link, Full screen, and Embed with its dialog. `sharing.js` drives them.
//!
//! The script also gives each its piece, so that they are alike and take no room in a compressed page.

use crate::lesson::{Kind, Lesson, Piece};
use crate::words::Words;
use maud::{Markup, html};

pub fn buttons(words: &Words, piece: &Piece, can_embed: bool) -> Markup {
    use Kind::*;
    let has_stage = match piece.kind() {
        Scenario | Lab | Challenge | Own | Comparison | Http | Traffic | Cdn | Exercise | OwnCode => true,
        Prose | Choice | Open | Artifact | Checklist | Summary | Notes | Diagnosis | Complaint => false,
        Readiness | Selector | Recipes | Headers => false,
    };
    html! {
        details.sharing {
            summary { (words.get("embed.share")) }
            a href="#main" { (words.get("embed.link")) }
            @if has_stage { button.link data-project { (words.get("embed.project")) } }
            @if can_embed { button.link data-embed aria-haspopup="dialog" { (words.get("embed.button")) } }
        }
    }
}

pub fn dialog(lesson: &Lesson) -> Markup {
    let words = &lesson.words;
    let menus: [(_, &[_]); 3] = [
        ("embed", &["", "chapter", "questions", "read-all"]),
        ("theme", &["", "light", "dark"]),
        ("motion", &["", "on", "off"]),
    ];
    html! {
        dialog #embed-dialog aria-labelledby="embed-title" {
            h2 #embed-title { (words.get("embed.title")) }
            div.form {
                @for (name, values) in menus {
                    @let label = |field| words.get(&["embed.", name, ".", field].concat());
                    label.field {
                        span { (label("label")) }
                        select name=(name) {
                            @for &value in values { option value=(value) { (label(if value.is_empty() { "usual" } else { value })) } }
                            @for (minutes, _) in lesson.routes.iter().filter(|_| name == "embed") {
                                option value={ "route-" (minutes) } { (words.fill("homework.route", &[("count", minutes)])) }
                            }
                        }
                    }
                }
            }
            label.field { span { (words.get("embed.snippet")) } textarea readonly spellcheck="false" {} }
            p.status data-too-long hidden { (words.get("embed.too-long")) }
            p.meta { (words.get("embed.help")) }
            div.buttons {
                button.primary data-copied=(words.get("share.copied")) data-failed=(words.get("share.copy-failed")) { (words.get("embed.copy")) }
                button data-close { (words.get("embed.close")) }
                span role="status" {}
            }
        }
    }
}
