//! Well-known designs against the promises.

use super::Fault;
use crate::challenge::Cost;
use crate::challenge::figure::cost;
use crate::check::{Verdict, Verdicts};
use crate::lesson::Lesson;
use crate::model::{Goals, Named, Policy, Promise};
use crate::run::Run;
use crate::verdicts;
use crate::words::narrate;
use maud::{Markup, html};

/// `found` is by design, and is short while searches go on. With `live`, a cell that leads somewhere is picked as `ROW PROMISE`.
pub fn table(
    lesson: &Lesson,
    faults: &[Fault],
    found: &[Verdicts],
    promises: &[Promise],
    live: bool,
) -> Markup {
    let words = &lesson.words;
    let within = Fault::trial(Policy::default(), faults).limits;
    let limits = verdicts::limits(words, &within);
    html! {
        table.comparison {
            thead {
                tr {
                    th scope="col" { (words.get("comparison.design")) }
                    @for &promise in promises { th scope="col" { (narrate::promise(words, promise)) } }
                    th scope="col" { (words.get("challenge.warm-read")) }
                }
            }
            tbody {
                @for (row, (name, policy)) in lesson.designs().into_iter().enumerate() {
                    @let (design, trial) = (words.of("preset", name), Run::play(Fault::trial(policy, faults)));
                    tr {
                        th scope="row" { (design) }
                        @for &promise in promises {
                            @let label = narrate::promise(words, promise);
                            td data-label=(label) {
                                @if let Some(found) = found.get(row) {
                                    @let is_untried = verdicts::Findings::of(found, &trial).wanting(promise).is_some();
                                    @let verdict = found.of(promise);
                                    @let tag = if is_untried { verdicts::untried_tag(words) } else { verdicts::tag(words, verdict) };
                                    @let can_try = is_untried && Fault::that_tries(promise, policy, faults).is_some();
                                    @if live && (verdict == Verdict::Broken || can_try) {
                                        button.cell data-pick={ (row) " " (promise.name()) } {
                                            (tag) span.unseen { " (" (design) ", " (label) ")" }
                                        }
                                    } @else { (tag) }
                                } @else { span.meta { (words.get("comparison.waiting")) } }
                            }
                        }
                        td data-label=(words.get("challenge.warm-read")) {
                            (cost(words, Cost::of_warm_read(&trial.scenario)))
                        }
                    }
                }
            }
        }
        p.meta { (words.fill("comparison.limits", &[("limits", &limits)])) " " (words.get("comparison.untried")) }
        @if let Some(stopped) = found.iter().find(|found| !found.complete) {
            p.status { (words.fill("comparison.unknown", &[("states", &stopped.states)])) }
        }
    }
}

pub fn all_promises() -> Vec<Promise> {
    Goals::default().promises().iter().collect()
}

/// The promises on which the designs that have been checked disagree. Until any do, it is the first alone.
pub fn telling_promises(found: &[Verdicts]) -> Vec<Promise> {
    let differs = |promise: &Promise| found.iter().any(|each| each.of(*promise) != found[0].of(*promise));
    let telling = Vec::from_iter(all_promises().into_iter().filter(differs));
    if telling.is_empty() { all_promises()[..1].into() } else { telling }
}
