//! How stale each design can get, with and without a stalled fill.

use super::staleness::{MOST_TICKS, limits};
use crate::check::Verdict;
use crate::lesson::{Bound, Staleness};
use crate::verdicts;
use crate::words::Words;
use maud::{Markup, html};

const COLUMNS: [&str; 2] = ["prompt", "stalled"];

fn worded(words: &Words, ticks: u32) -> String {
    if ticks == 0 {
        words.get("staleness.never").into()
    } else {
        words.fill("staleness.under", &[("ticks", &ticks)])
    }
}

/// With `live`, a cell without a bound is picked by its place among all the cells.
pub fn table(words: &Words, designs: &[Staleness], live: bool) -> Markup {
    let unbounded = html! { span.tag.broken { (words.get("staleness.unbounded")) } };
    html! {
        table.staleness {
            caption.heading { (words.get("staleness.title")) }
            thead { tr { th scope="col" { (words.get("comparison.design")) } @for column in COLUMNS { th scope="col" { (words.of("staleness", column)) } } } }
            tbody {
                @for (index, row) in designs.iter().enumerate() {
                    @let design = words.of("preset", &row.design);
                    tr {
                        th scope="row" {
                            (design)
                            @if let Some(ttl) = row.ttl { span.meta { " " (words.fill("staleness.ttl", &[("ticks", &ttl)])) } }
                        }
                        @for (place, (column, bound)) in COLUMNS.iter().zip(&row.bounds).enumerate() {
                            td {
                                @match bound {
                                    Bound::Ticks(ticks) => span.tag.holds { (worded(words, *ticks)) },
                                    Bound::Unknown => (verdicts::tag(words, Verdict::Unknown)),
                                    Bound::Beyond(_) if live => button.cell data-pick=(index * COLUMNS.len() + place) {
                                        (unbounded) span.unseen { " (" (design) ", " (words.of("staleness", column)) ")" }
                                    },
                                    Bound::Beyond(_) => (unbounded),
                                }
                                @if let (Some(Bound::Ticks(ticks)), "stalled") = (&row.from_load, *column) {
                                    span.meta { " " (words.fill("staleness.from-load", &[("bound", &worded(words, *ticks))])) }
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
