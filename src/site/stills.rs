//! What a slot shows until the wasm has arrived: the figure as it starts, drawn by the same code.

use crate::artifact::{self, audit::SELECTOR};
use crate::guided::{self, Position};
use crate::http::{browser, cdn, headers::EXAMPLE};
use crate::lesson::{Content, Lesson, Piece};
use crate::picture::{Framing, Scene, picture};
use crate::run::Run;
use crate::traffic::{self, Traffic};
use crate::{challenge, comparison, diagnosis, question, recipes};
use maud::{Markup, html};
use serde_json::{Value, json};

/// A scenario's still is its first frame, and answers. Nothing in any other can be pressed.
pub fn still(lesson: &Lesson, piece: &Piece) -> Markup {
    let words = &lesson.words;
    let card = |content| html! { div.card { (content) } };
    let stage = |run: &Run| {
        let scene = Scene::new(words, run, run.rows.len()..run.rows.len());
        html! { div.stage { div.scene { (picture(&scene, Framing::OPEN)) } } }
    };
    let content = match &piece.content {
        Content::Scenario(scenario) => {
            return html! { div.frame { (guided::figure::still(words, scenario, &lesson.run(&scenario.run), Position::default(), lesson.piece_after(&piece.id))) } };
        }
        Content::Lab { run, .. } => stage(&Run::play(lesson.run(run).cut(0))),
        Content::Challenge(task) => {
            html! { div.goal { (challenge::figure::goal(words, task)) } (stage(&task.start(task.scenario.policy))) }
        }
        Content::Choice(choice) => card(html! {
            (artifact::figure::sections(lesson, &choice.shows)) (question::option_list(words, &piece.key(""), &choice.options))
        }),
        Content::Comparison(_) => card(comparison::figure::table(
            lesson,
            &[],
            &[],
            &comparison::figure::telling_promises(&[]),
            false,
        )),
        Content::Traffic(settings) => card(traffic::figure::still(words, &Traffic::under(settings.clone()))),
        Content::Cdn(_) => card(cdn::figure::map(words, &cdn::figure::played(words, []))),
        Content::Headers => card(html! { pre { (EXAMPLE) } }),
        Content::Recipes(all) => card(
            html! { @for recipe in all { p { (words.get(&recipes::key(piece, &recipe.id, "title"))) } } },
        ),
        Content::Diagnosis => {
            card(diagnosis::figure::flowchart(words, Some(&Default::default()), &|_| html! {}))
        }
        Content::Complaint(complaint) => {
            let observed = diagnosis::observe(&lesson.run(&complaint.run), &complaint.unavailable);
            card(diagnosis::figure::fact_table(words, &observed, &|_| false))
        }
        Content::Http => {
            card(browser::figure::views(words, &browser::Console::about(words.get("sample.first"))))
        }
        Content::Artifact => card(artifact::figure::sections(lesson, &["selectedPolicy".into()])),
        Content::Selector => card(html! { code { (SELECTOR) } }),
        Content::Exercise(exercise) => {
            html! { (crate::exercise::figure::goal(words, exercise)) (card(html! { pre { (exercise.start) } })) }
        }
        Content::OwnCode(own) => card(html! { pre { (own.source) } }),
        // These hold only what the learner brings.
        Content::Prose | Content::Open { .. } | Content::Checklist | Content::Summary | Content::Notes => {
            html! {}
        }
        Content::Readiness { .. } | Content::Own => html! {},
    };
    html! { div inert { (content) } }
}

/// The still, under the empty name, and for a scenario each position's frame with the mark that it earns.
pub fn frames(lesson: &Lesson, piece: &Piece) -> Value {
    let mut frames = json!({ "": { "html": still(lesson, piece).0 } });
    if let Some(scenario) = piece.guided() {
        let (words, run) = (&lesson.words, lesson.run(&scenario.run));
        // The room for the narration is the same in every frame, so only the still carries it.
        let room = guided::figure::room_for_narration(words, scenario).0;
        for position in Position::all(scenario) {
            let markup =
                guided::figure::still(words, scenario, &run, position, lesson.piece_after(&piece.id))
                    .0
                    .replace(&room, "");
            frames[position.detail(scenario)] = json!({ "html": markup, "earns": position.earns(scenario) });
        }
    }
    frames
}
