//! What a figure's slot shows until its wasm has arrived: the figure as it starts, drawn by the same code.

use crate::challenge::Challenge;
use crate::evidence::audit::SELECTOR;
use crate::evidence::{diagnosis::observe, headers::EXAMPLE, http::Console};
use crate::figure::code::{Extent, code};
use crate::figure::ledger::ledger;
use crate::figure::picture::{Framing, caption, picture};
use crate::figure::{
    Scene, artifact, cdn, challenge, comparison, diagnosis, guided, http, question, recipes, traffic,
};
use crate::lesson::{Kind, Lesson, Piece, Position, Words, narrate};
use crate::run::Run;
use crate::traffic::{Settings, Traffic};
use maud::{Markup, html};

/// Nothing in it can be pressed.
pub fn still(lesson: &Lesson, piece: &Piece) -> Markup {
    let words = &lesson.words;
    let card = |content| html! { div.card { (content) } };
    let stage = |run: &Run| {
        let scene = Scene::new(words, run, run.rows.len()..run.rows.len());
        html! { div.stage { div.scene { (picture(&scene, Framing::OPEN)) } } }
    };
    match piece.kind {
        Kind::Scenario => guided::still(words, piece, &lesson.run(&piece.run), Position::default()),
        Kind::Lab => stage(&Run::play(lesson.run(&piece.run).cut(0))),
        Kind::Challenge => {
            let task = Challenge::read(&piece.challenge).unwrap_or_default();
            html! { div.goal { (challenge::goal(words, &task)) } (stage(&task.start(task.scenario.policy))) }
        }
        Kind::Choice => card(html! {
            (artifact::sections(lesson, &piece.items)) (question::option_list(words, &piece.key(""), &piece.options))
        }),
        Kind::Comparison => card(comparison::table(lesson, &[], &[], false)),
        Kind::Traffic => {
            card(traffic::still(words, &Traffic::under(Settings::read(&piece.data).unwrap_or_default())))
        }
        Kind::Cdn => card(cdn::map(words, &cdn::played(words, []))),
        Kind::Headers => card(html! { pre { (EXAMPLE) } }),
        Kind::Recipes => card(
            html! { @for (id, _) in recipes::of(piece) { p { (words.get(&recipes::key(piece, id, "title"))) } } },
        ),
        Kind::Diagnosis => card(diagnosis::flowchart(words, Some(&Default::default()), &|_| html! {})),
        Kind::Complaint => {
            card(diagnosis::fact_table(words, &observe(&lesson.run(&piece.run), &piece.items), &|_| false))
        }
        Kind::Http => card(http::views(words, &Console::about(words.get("sample.first")))),
        Kind::Artifact => card(artifact::sections(lesson, &["selectedPolicy".into()])),
        Kind::Selector => card(html! { code { (SELECTOR) } }),
        // These hold only what the learner brings.
        Kind::Prose
        | Kind::Open
        | Kind::Checklist
        | Kind::Summary
        | Kind::Notes
        | Kind::Readiness
        | Kind::Own => html! {},
    }
}

/// The lesson's first figure, if it is a scenario. It works before any wasm.
pub fn opening(lesson: &Lesson) -> Option<&Piece> {
    lesson.listed(&lesson.chapters.first()?.main).next().filter(|piece| piece.kind == Kind::Scenario)
}

/// Its first frame, and every frame for `opening.js` to reveal. The room for the narration is the same in all.
pub fn frames(lesson: &Lesson, piece: &Piece) -> Markup {
    let (words, run) = (&lesson.words, lesson.run(&piece.run));
    let room = guided::room_for_narration(words, piece).0;
    html! {
        div.frame { (guided::still(words, piece, &run, Position::default())) }
        @for position in Position::all(piece) {
            template data-frame=(position.detail(piece)) {
                (maud::PreEscaped(guided::still(words, piece, &run, position).0.replace(&room, "")))
            }
        }
    }
}

/// All that a scenario's stage can draw or announce of a run.
pub fn all_said(words: &Words, run: &Run) -> String {
    let at_row = |row: usize| {
        let scene = Scene::new(words, run, row.saturating_sub(1)..row);
        html! {
            (picture(&scene, Framing::OPEN)) (caption(&scene)) (code(&scene, Extent::Played, None))
            (narrate::announcement(words, run, row, false))
        }
    };
    html! { (ledger(words, run)) @for row in 0..=run.rows.len() { (at_row(row)) } }.0
}
