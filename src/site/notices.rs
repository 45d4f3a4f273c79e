//! Messages about the whole page. `notices.js` shows each one when it is true.

use crate::words::Words;
use maud::{Markup, html};

/// The styles show this one by themselves, since it is for when the script has not come.
pub fn not_started(words: &Words, as_text: &Markup) -> Markup {
    html! {
        noscript { style { "#not-started { display: none; }" } p.notice { (words.get("site.no-script")) " " (as_text) } }
        p #not-started .notice { (words.get("site.not-started")) " " (as_text) }
    }
}

pub fn texts(words: &Words, as_text: &Markup) -> Markup {
    let dismiss = html! { button data-dismiss { (words.get("settings.dismiss")) } };
    html! {
        template #notice-texts {
            @for name in ["wasm-blocked", "needs-host", "crashed"] {
                p.notice id=(name) role="alert" { (words.of("site", name)) " " (as_text) }
            }
            div #download-failed .notice role="alert" { p { (words.get("site.download-failed")) " " (as_text) } button { (words.get("site.retry")) } }
            div #site-updated .notice role="alert" { p { (words.get("site.updated")) } button { (words.get("site.reload")) } }
            @for name in ["lms-failed", "lms-unsaved", "lms-absent", "lms-preview", "no-such-piece"] {
                p.notice id=(name) role="alert" { (words.of("site", name)) }
            }
            @for name in ["blocked", "unreadable", "nameless"] {
                div.notice id={ "saved-" (name) } role="alert" {
                    p { (words.of("saved", name)) span data-export { " " (words.get("saved.export-first")) } }
                    (dismiss)
                }
            }
            div #lost .notice role="alert" { p { (words.get("error.link-place")) } (dismiss) }
        }
        p #announcer .unseen role="status" {}
    }
}
