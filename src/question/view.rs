//! Questions, with each answer's rationale inline.

use super::{option_key, rationale};
use crate::artifact::figure::sections;
use crate::host::dom;
use crate::lesson::progress::{DONE, MISSED};
use crate::lesson::{Choice, Piece, Question};
use crate::stage::view::viewer;
use crate::ui::progress;
use crate::ui::widgets::*;
use crate::ui::{lesson, t, words};

pub fn choice(piece: &'static Piece, question: &'static Question) -> AnyView {
    let mut parts = vec![fixed("", sections(lesson(), &question.shows))];
    parts.extend(question.options.iter().map(|each| option(piece, each)));
    group("card", parts)
}

fn option(piece: &'static Piece, option: &'static Choice) -> AnyView {
    // After a reset in an LMS the notes outlive the marks, and must not show the question as answered.
    let tried = || match option.right {
        true => progress::has(&piece.id, DONE),
        false => progress::is_chosen(&piece.id, &option.id) && progress::has(&piece.id, DONE | MISSED),
    };
    let why = move || rationale(words(), &piece.key(""), option);
    let control = Button::showing(|| words().html(&option_key(&piece.key(""), option, "text")))
        .named(option.id.clone())
        .attribute("class", move || tried().then_some(if option.right { "right" } else { "wrong" }))
        .attribute("aria-expanded", move || Some(tried()));
    let choose = move || {
        progress::choose(&piece.id, &option.id, true);
        // Reading the other rationales after answering is no miss.
        if !progress::has(&piece.id, DONE) {
            progress::mark(&piece.id, if option.right { DONE } else { MISSED });
        }
        dom::announce_markup(&why());
    };
    let feedback = move || {
        let mut parts = vec![fixed("", why())];
        if !option.right {
            let evidence = || match option_key(&piece.key(""), option, "evidence") {
                exchanges if words().find(&exchanges).is_some() => fixed("", words().html(&exchanges)),
                _ => viewer(lesson().run(&option.run), option.rows, None),
            };
            parts.push(fold(t("question.evidence"), evidence));
        }
        group("feedback", parts)
    };
    group("", vec![group("options", vec![control.on(choose)]), when(tried, feedback)])
}

pub fn open(piece: &'static Piece, checks: &'static [String]) -> AnyView {
    let is_all_ticked = move || checks.iter().all(|id| progress::is_chosen(&piece.id, id));
    let model_answer = move || {
        // Likewise, ticks from before a reset must be made again.
        if is_all_ticked() && !progress::has(&piece.id, DONE) {
            checks.iter().for_each(|id| progress::choose(&piece.id, id, false));
        }
        let check = |id: &'static String| {
            let tick = move |ticked| {
                progress::choose(&piece.id, id, ticked);
                if is_all_ticked() {
                    progress::mark(&piece.id, DONE);
                }
            };
            checkbox(t(&piece.key(&["check.", id].concat())), || progress::is_chosen(&piece.id, id), tick)
        };
        let checks = fieldset(t("question.self-check"), "", checks.iter().map(check).collect());
        group("", vec![fixed("", words().html(&piece.key("answer"))), checks])
    };
    let answer = input(
        t("question.your-answer"),
        Entry::Lines,
        || progress::note(&piece.id),
        |text| progress::write(&piece.id, &text),
    );
    group("card", vec![answer, fold(t("question.show-answer"), model_answer)])
}
