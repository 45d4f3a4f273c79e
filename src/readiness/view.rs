//! Whether the lab's policy, and the learner's own logging, are ready for an incident.

use super::{PROMISES, in_one_run, trial};
use crate::check::Verdict;
use crate::diagnosis::Fact;
use crate::lesson::Piece;
use crate::model::Named;
use crate::run::Run;
use crate::ui::widgets::*;
use crate::ui::{lesson, t, words};
use crate::verdicts::view::Checker;
use leptos::prelude::*;

pub fn readiness(piece: &'static Piece, run: &'static str) -> AnyView {
    let (six, _) = Fact::groups();
    let (logged, design) = (RwSignal::new(0_usize), Memo::new(|_| crate::lab::LAB.policy()));
    crate::host::drafts::keep_signal(&piece.id, logged);
    let run = move || Run::play(lesson().run(run).under(design.get()));
    let checker = Checker::in_background().witnessing(move || run().into());
    effect(move || checker.start(words().titled(trial(design.get())), |_| {}));
    let tick = |fact: &Fact| {
        let bit = 1 << fact.index();
        checkbox(
            words().of("fact", fact.name()),
            move || logged.get() & bit != 0,
            move |_| logged.set(logged.get() ^ bit),
        )
    };
    let verdict = move || {
        let Some(found) = checker.verdicts() else { return String::new() };
        let kept = PROMISES
            .iter()
            .all(|promise| !run().broken().has(*promise) && found.of(*promise) == Verdict::Holds);
        t(match (logged.get().count_ones() as usize == six.len(), kept) {
            (true, true) => "readiness.ready",
            (false, true) => "readiness.needs-logs",
            (true, false) => "readiness.needs-design",
            (false, false) => "readiness.needs-both",
        })
        .into()
    };
    let policy = fieldset(t("readiness.one-run"), "", vec![figure("", move || in_one_run(words(), &run()))]);
    let columns = vec![
        group("", vec![fieldset(t("readiness.logged"), "", six.iter().map(tick).collect())]),
        group(
            "",
            vec![
                policy,
                fieldset(
                    t("readiness.every-order"),
                    "",
                    vec![checker.view(&PROMISES, move |wider| checker.widen(wider))],
                ),
            ],
        ),
    ];
    group("card", vec![group("pair", columns), live_status("status", verdict), checker.trace_view()])
}
