//! Each kind of piece as plain HTML.

use crate::artifact::audit::{SAMPLES, SELECTOR, Sample};
use crate::artifact::figure as artifact;
use crate::challenge::figure as challenge;
use crate::check::{Cap, check};
use crate::comparison::Fault;
use crate::comparison::{figure as comparison, staleness_table as staleness};
use crate::diagnosis::Facts;
use crate::diagnosis::figure as diagnosis;
use crate::diagnosis::observe;
use crate::guided::figure as guided;
use crate::http::browser::Console;
use crate::http::browser::figure as http;
use crate::http::cdn::figure as cdn;
use crate::http::headers::figure as headers;
use crate::http::headers::{EXAMPLE, read as read_headers};
use crate::lesson::Challenge;
use crate::lesson::{Choice, Content, Lesson, Piece};
use crate::model::Named;
use crate::run::Run;
use crate::stage::ledger::ledger;
use crate::traffic::figure as traffic;
use crate::{question, readiness, recipes, verdicts};
use maud::{Markup, html};

/// Meets each of the console's outcomes, and ends on a 304.
const HTTP_TOUR: [&str; 18] = [
    "fetch",
    "write",
    "fetch",
    "wait",
    "wait",
    "fetch",
    "language tr",
    "fetch",
    "visibility",
    "fetch",
    "language en",
    "fetch",
    "visibility",
    "mode no-cache",
    "fetch",
    "post",
    "fetch",
    "fetch",
];

pub fn piece(lesson: &Lesson, piece: &Piece) -> Markup {
    let words = &lesson.words;
    let whole_ledger = |name: &str| {
        let run = lesson.run(name);
        ledger(words, &run)
    };
    let refutation = |option: &Choice| {
        let exchanges = question::option_key(&piece.key(""), option, "evidence");
        html! {
            @if !option.right {
                details.fold {
                    summary { (words.get("question.evidence")) }
                    @if words.find(&exchanges).is_some() { (words.html(&exchanges)) } @else { (whole_ledger(&option.run)) }
                }
            }
        }
    };
    let content = match &piece.content {
        Content::Prose | Content::Checklist => return html! {},
        Content::Challenge(challenge) => worked_challenge(lesson, piece, challenge),
        Content::Comparison(bounds) => html! {
            @for faults in [&[][..]].into_iter().chain(Fault::ALL.chunks(1)) {
                @let trials = lesson.designs().into_iter().map(|design| Run::play(Fault::trial(design.1, faults)));
                @let found: Vec<_> = trials.map(|trial| check(&trial, Cap::QUICK, words.samples())).collect();
                details.fold open[faults.is_empty()] {
                    summary { (faults.first().map_or(words.get("comparison.no-faults"), |fault| words.of("comparison.fault", fault.name()))) }
                    (comparison::table(lesson, faults, &found, &comparison::all_promises(), false))
                }
            }
            (staleness::table(words, bounds, false))
        },
        Content::Exercise(exercise) => crate::exercise::figure::as_text(lesson, exercise),
        Content::Summary | Content::Notes | Content::Own | Content::OwnCode(_) => {
            html! { p.meta { (words.get("site.needs-script")) } }
        }
        Content::Traffic(settings) => traffic::tour(words, settings),
        Content::Cdn(tours) => cdn::all_tours(words, piece, tours),
        Content::Recipes(all) => recipes::all(words, piece, all),
        Content::Headers => html! {
            pre lang="en" { (EXAMPLE) }
            (headers::reading(words, &read_headers(EXAMPLE).unwrap_or_default()))
        },
        Content::Diagnosis => diagnosis::flowchart(words, None, &|mechanism| {
            html! {
                details.fold { summary { (words.get("diagnosis.see")) } (ledger(words, &mechanism.run(words))) }
            }
        }),
        Content::Complaint(complaint) => {
            let run = lesson.run(&complaint.run);
            let cause = Facts::cause_of(&run, &complaint.unavailable).map_or("undecided", Named::name);
            html! {
                (diagnosis::fact_table(words, &observe(&run, &complaint.unavailable), &|_| true))
                @if lesson.solutions {
                    details.fold {
                        summary { (words.get("question.answers")) }
                        p { b { (words.of("cause", cause)) ". " } (words.of("complaint.action", cause)) }
                        (words.html(&piece.key("reveal")))
                        (whole_ledger(&complaint.run))
                    }
                }
            }
        }
        Content::Readiness { run } => html! {
            @for (name, policy) in lesson.designs() {
                p.name { (words.of("preset", name)) }
                @let trial = Run::play(readiness::trial(policy));
                div.pair {
                    div { p.name { (words.get("readiness.one-run")) } (readiness::in_one_run(words, &Run::play(lesson.run(run).under(policy)))) }
                    div {
                        p.name { (words.get("readiness.every-order")) }
                        @let found = check(&trial, Cap::QUICK, words.samples());
                        (verdicts::list(words, verdicts::Findings::of(&found, &trial), &readiness::PROMISES, false))
                    }
                }
            }
        },
        Content::Selector => html! {
            p { code { (SELECTOR) } }
            @for (name, run, with_decision) in SAMPLES {
                @let sample = Sample::of(&lesson.run(run), with_decision);
                p.name { (words.of("selector.sample", name)) }
                p { code { (sample.xml) } }
                p { (words.fill(sample.conclusion.message(), &[("count", &sample.matches)])) }
            }
        },
        Content::Http => {
            let mut console = Console::about(words.get("sample.first"));
            for command in HTTP_TOUR {
                console.command(command, words.samples().next_title(&console.application));
            }
            html! { (http::views(words, &console)) (http::log(words, &console)) }
        }
        Content::Scenario(scenario) => guided::all_steps(words, scenario, &lesson.run(&scenario.run)),
        Content::Lab { run, .. } => html! { p { (words.get("site.lab-as-text")) } (whole_ledger(run)) },
        Content::Choice(choice) => html! {
            (artifact::sections(lesson, &choice.shows))
            @if lesson.solutions {
                (question::answer_key(words, &piece.key(""), &choice.options, &refutation))
            } @else {
                (question::option_list(words, &piece.key(""), &choice.options))
            }
        },
        Content::Open { .. } if !lesson.solutions => return html! {},
        Content::Open { checks } => html! {
            details.fold {
                summary { (words.get("question.show-answer")) }
                (words.html(&piece.key("answer")))
                ul { @for check in checks { li { (words.get(&piece.key(&["check.", check].concat()))) } } }
            }
        },
        Content::Artifact => html! {
            @for section in crate::artifact::findings_of(lesson).chunk_by(|one, other| one.section == other.section) {
                p.name { code { (section[0].section) } }
                @for finding in section {
                    p.field { (artifact::field(finding)) }
                    (artifact::explanation(lesson, piece, finding))
                }
            }
        },
    };
    html! { div.card { (content) } }
}

fn worked_challenge(lesson: &Lesson, piece: &Piece, challenge: &Challenge) -> Markup {
    let words = &lesson.words;
    let said =
        |name: &str| html! { @if words.find(&piece.key(name)).is_some() { (words.html(&piece.key(name))) } };
    html! {
        (challenge::task(words, challenge))
        @if words.find(&piece.key("hint.1")).is_some() {
            details.fold { summary { (words.get("challenge.hints")) } p { (said("hint.1")) } p { (said("hint.2")) } }
        }
        @if lesson.solutions {
            details.fold { summary { (words.get("challenge.solution")) } (challenge::solution(words, challenge, &said)) }
        }
    }
}
