//! The artifact's fields and what each one supports.

use super::{Finding, document};
use crate::lesson::{Lesson, Piece};
use crate::words::narrate;
use maud::{Markup, html};

/// Some sections as JSON, to be read beside a question.
pub fn sections(lesson: &Lesson, names: &[String]) -> Markup {
    html! {
        @if !names.is_empty() {
            @let findings = crate::artifact::findings_of(lesson);
            @let shown = findings.iter().filter(|finding| names.iter().any(|name| name == finding.section));
            (crate::markup::listing(lesson.words.get("stage.json"), &format!("{:#}", document(shown))))
        }
    }
}

pub fn field(finding: &Finding) -> Markup {
    html! { code { b { "\"" (finding.name) "\"" } ": " (finding.value) } }
}

pub fn explanation(lesson: &Lesson, piece: &Piece, finding: &Finding) -> Markup {
    let words = &lesson.words;
    html! {
        dl.explanation {
            @for side in ["supports", "limit"] {
                dt { (words.of("artifact", side)) }
                dd { (words.html(&piece.key(&["field.", &finding.path(), ".", side].concat()))) }
            }
            dt { (words.get("artifact.origin")) }
            dd {
                @match finding.origin {
                    Some((name, rows)) => {
                        @let what = narrate::row(words, &lesson.run(name).rows[rows - 1]);
                        (words.fill("artifact.row", &[("run", &name), ("row", &rows), ("what", &what)]))
                    }
                    None => (words.get("artifact.stated")),
                }
            }
        }
    }
}
