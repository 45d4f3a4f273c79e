//! What changed when the same actions ran under other switches.

use crate::model::{Promises, Who};
use crate::picture::audience;
use crate::run::{ReadRecord, Run};
use crate::words::{Words, narrate};
use maud::{Markup, html};

const MOST_SHOWN: usize = 6;

pub fn summary(words: &Words, before: &Run, after: &Run) -> String {
    let switches = narrate::switches(words, before.scenario.policy, after.scenario.policy);
    words.fill(
        "replay.summary",
        &[("switches", &switches), ("promises", &narrate::promises(words, after.broken()))],
    )
}

/// Two pages with the same title and version can still be built for different readers.
fn result(words: &Words, run: &Run, read: &ReadRecord) -> String {
    let built_for = read.returned.and_then(|page| audience(words, &run.cast, page.built_for));
    Vec::from_iter([narrate::result(words, run, read)].into_iter().chain(built_for)).join(" · ")
}

/// A promise's name alone would read as good news.
fn not_kept(words: &Words, broken: Promises) -> String {
    let names = narrate::promises(words, broken);
    if broken.is_empty() { names } else { words.fill("replay.not-kept", &[("promises", &names)]) }
}

pub fn comparison(words: &Words, before: &Run, after: &Run) -> Markup {
    let (old, new) = (before.last_moment(), after.last_moment());
    let mut rows: Vec<(String, String, String)> = Vec::new();
    let mut compare = |label: &str, before: String, after: String| {
        if before != after {
            rows.push((label.into(), before, after));
        }
    };
    let answers = old.reads.iter().zip(&new.reads);
    let changed = answers.filter(|(old, new)| (old.status, old.returned) != (new.status, new.returned));
    for (old, new) in changed.take(MOST_SHOWN) {
        let label = narrate::name(words, Who::Read(old.id));
        compare(&label, result(words, before, old), result(words, after, new));
    }
    compare(words.get("replay.broken"), not_kept(words, old.broken), not_kept(words, new.broken));
    compare(words.get("replay.loads"), old.loads.to_string(), new.loads.to_string());
    compare(words.get("replay.probes"), old.probes.to_string(), new.probes.to_string());
    compare(words.get("replay.skipped"), before.skipped.len().to_string(), after.skipped.len().to_string());
    html! {
        div.replay {
            p { strong { (narrate::switches(words, before.scenario.policy, after.scenario.policy)) } }
            @if rows.is_empty() {
                p { (words.get("replay.same")) }
            } @else {
                table {
                    thead { tr { @for column in ["what", "before", "after"] { th scope="col" { (words.of("replay", column)) } } } }
                    tbody { @for (label, before, after) in &rows { tr { th scope="row" { (label) } td { (before) } td { (after) } } } }
                }
            }
            p.meta { (words.get("replay.one-run")) }
        }
    }
}
