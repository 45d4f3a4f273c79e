//! Each kind of piece as plain HTML.

use crate::challenge::{Challenge, Fault};
use crate::check::{Cap, check};
use crate::evidence::audit::{SAMPLES, SELECTOR, Sample};
use crate::evidence::headers::{EXAMPLE, read as read_headers};
use crate::evidence::{diagnosis::observe, http::Console};
use crate::figure::{
    artifact, cdn, challenge, comparison, diagnosis, guided, headers, http, ledger::ledger, question,
    readiness, recipes, staleness, traffic, verdicts,
};
use crate::lesson::{Choice, Kind, Lesson, Piece};
use crate::model::Named;
use crate::run::Run;
use crate::traffic::Settings;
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
    let content = match piece.kind {
        Kind::Prose | Kind::Checklist => return html! {},
        Kind::Challenge => worked_challenge(lesson, piece),
        Kind::Comparison => html! {
            @for faults in [&[][..]].into_iter().chain(Fault::ALL.chunks(1)) {
                @let trials = lesson.designs().into_iter().map(|design| Run::play(Fault::trial(design.1, faults)));
                @let found: Vec<_> = trials.map(|trial| check(&trial, Cap::QUICK, words.samples())).collect();
                details.fold open[faults.is_empty()] {
                    summary { (faults.first().map_or(words.get("comparison.no-faults"), |fault| words.of("comparison.fault", fault.name()))) }
                    (comparison::table(lesson, faults, &found, false))
                }
            }
            (staleness::table(words, &piece.data, false))
        },
        Kind::Summary | Kind::Notes | Kind::Own => html! { p.meta { (words.get("site.needs-script")) } },
        Kind::Traffic => traffic::tour(words, &Settings::read(&piece.data).unwrap_or_default()),
        Kind::Cdn => cdn::all_tours(words, piece),
        Kind::Recipes => recipes::all(words, piece),
        Kind::Headers => html! {
            pre lang="en" { (EXAMPLE) }
            (headers::reading(words, &read_headers(EXAMPLE).unwrap_or_default()))
        },
        Kind::Diagnosis => diagnosis::flowchart(words, None, &|mechanism| {
            html! {
                details.fold { summary { (words.get("diagnosis.see")) } (ledger(words, &mechanism.run(words))) }
            }
        }),
        Kind::Complaint => {
            let run = lesson.run(&piece.run);
            let cause = piece.diagnosis(&run).map_or("undecided", Named::name);
            html! {
                (diagnosis::fact_table(words, &observe(&run, &piece.items), &|_| true))
                @if lesson.solutions {
                    details.fold {
                        summary { (words.get("question.answers")) }
                        p { b { (words.of("cause", cause)) ". " } (words.of("complaint.action", cause)) }
                        (words.html(&piece.key("reveal")))
                        (whole_ledger(&piece.run))
                    }
                }
            }
        }
        Kind::Readiness => html! {
            @for (name, policy) in lesson.designs() {
                p.name { (words.of("preset", name)) }
                @let trial = Run::play(readiness::trial(policy));
                div.pair {
                    div { p.name { (words.get("readiness.one-run")) } (readiness::in_one_run(words, &Run::play(lesson.run(&piece.run).under(policy)))) }
                    div {
                        p.name { (words.get("readiness.every-order")) }
                        @let found = check(&trial, Cap::QUICK, words.samples());
                        (verdicts::list(words, verdicts::Findings::of(&found, &trial), &readiness::PROMISES, false))
                    }
                }
            }
        },
        Kind::Selector => html! {
            p { code { (SELECTOR) } }
            @for (name, run, with_decision) in SAMPLES {
                @let sample = Sample::of(&lesson.run(run), with_decision);
                p.name { (words.of("selector.sample", name)) }
                p { code { (sample.xml) } }
                p { (words.fill(sample.conclusion.message(), &[("count", &sample.matches)])) }
            }
        },
        Kind::Http => {
            let mut console = Console::about(words.get("sample.first"));
            for command in HTTP_TOUR {
                console.command(command, words.samples().next_title(&console.application));
            }
            html! { (http::views(words, &console)) (http::log(words, &console)) }
        }
        Kind::Scenario => guided::all_steps(words, piece, &lesson.run(&piece.run)),
        Kind::Lab => html! { p { (words.get("site.lab-as-text")) } (whole_ledger(&piece.run)) },
        Kind::Choice => html! {
            (artifact::sections(lesson, &piece.items))
            @if lesson.solutions {
                (question::answer_key(words, &piece.key(""), &piece.options, &refutation))
            } @else {
                (question::option_list(words, &piece.key(""), &piece.options))
            }
        },
        Kind::Open if !lesson.solutions => return html! {},
        Kind::Open => html! {
            details.fold {
                summary { (words.get("question.show-answer")) }
                (words.html(&piece.key("answer")))
                ul { @for check in &piece.items { li { (words.get(&piece.key(&["check.", check].concat()))) } } }
            }
        },
        Kind::Artifact => html! {
            @for section in lesson.findings().chunk_by(|one, other| one.section == other.section) {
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

fn worked_challenge(lesson: &Lesson, piece: &Piece) -> Markup {
    let (words, challenge) = (&lesson.words, Challenge::read(&piece.challenge).unwrap_or_default());
    let said =
        |name: &str| html! { @if words.find(&piece.key(name)).is_some() { (words.html(&piece.key(name))) } };
    html! {
        (challenge::task(words, &challenge))
        @if words.find(&piece.key("hint.1")).is_some() {
            details.fold { summary { (words.get("challenge.hints")) } p { (said("hint.1")) } p { (said("hint.2")) } }
        }
        @if lesson.solutions {
            details.fold { summary { (words.get("challenge.solution")) } (challenge::solution(words, &challenge, &said)) }
        }
    }
}
