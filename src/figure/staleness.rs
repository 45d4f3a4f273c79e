//! How stale each design can get, with and without a stalled fill.

use super::verdicts;
use crate::challenge::staleness::{MOST_TICKS, limits};
use crate::check::Verdict;
use crate::lesson::Words;
use maud::{Markup, html};
use serde_json::Value;

const COLUMNS: [&str; 2] = ["prompt", "stalled"];

fn bound(words: &Words, ticks: u64) -> String {
    if ticks == 0 {
        words.get("staleness.never").into()
    } else {
        words.fill("staleness.under", &[("ticks", &ticks)])
    }
}

/// With `live`, a cell without a bound is picked as `DESIGN COLUMN`.
pub fn table(words: &Words, bounds: &Value, live: bool) -> Markup {
    let unbounded = html! { span.tag.broken { (words.get("staleness.unbounded")) } };
    html! {
        table.staleness {
            caption.heading { (words.get("staleness.title")) }
            thead { tr { th scope="col" { (words.get("comparison.design")) } @for column in COLUMNS { th scope="col" { (words.of("staleness", column)) } } } }
            tbody {
                @for (name, row) in bounds.as_object().into_iter().flatten() {
                    @let design = words.of("preset", name);
                    tr {
                        th scope="row" {
                            (design)
                            @if let Some(ttl) = row["ttl"].as_u64() { span.meta { " " (words.fill("staleness.ttl", &[("ticks", &ttl)])) } }
                        }
                        @for column in COLUMNS {
                            td {
                                @match row[column].as_u64() {
                                    Some(ticks) => span.tag.holds { (bound(words, ticks)) },
                                    None if row[column].is_null() => (verdicts::tag(words, Verdict::Unknown)),
                                    None if live => button.cell data-pick={ (name) " " (column) } {
                                        (unbounded) span.unseen { " (" (design) ", " (words.of("staleness", column)) ")" }
                                    },
                                    None => (unbounded),
                                }
                                @if let Some(ticks) = row["fromLoad"].as_u64().filter(|_| column == "stalled") {
                                    span.meta { " " (words.fill("staleness.from-load", &[("bound", &bound(words, ticks))])) }
                                }
                            }
                        }
                    }
                }
            }
        }
        p.meta { (words.fill("staleness.scope", &[("ticks", &MOST_TICKS), ("limits", &verdicts::limits(words, &limits()))])) }
    }
}
