//! A challenge's goal, its moves in words, and its worked solution.

use super::Cost;
use crate::check::Space;
use crate::lesson::Challenge;
use crate::model::{Caches, Named, Policy, Site, Who};
use crate::run::{Action, Run};
use crate::stage::ledger::ledger;
use crate::verdicts;
use crate::verdicts::Findings;
use crate::wire::action_json;
use crate::words::{Words, narrate};
use maud::{Markup, html};

pub fn goal(words: &Words, challenge: &Challenge) -> Markup {
    let promise = challenge.promise;
    html! {
        @let ticks = challenge.scenario.goals.max_stale_ticks.unwrap_or(0);
        p.aim { b { (words.get("challenge.aim")) } " " (words.fill(&["challenge.how.", promise.name()].concat(), &[("ticks", &ticks)])) }
    }
}

pub fn rules(words: &Words, challenge: &Challenge) -> Markup {
    let design = narrate::switches(words, Policy::default(), challenge.scenario.policy);
    html! {
        p.design {
            (words.get(if design.is_empty() { "challenge.plain-design" } else { "challenge.design" })) " " (design)
        }
        p { (words.fill("challenge.limits", &[("limits", &verdicts::limits(words, &challenge.scenario.limits))])) }
    }
}

pub fn own_title<'a>(words: &'a Words, challenge: &'a Challenge) -> &'a str {
    if challenge.title.is_empty() { words.get("own.untitled") } else { &challenge.title }
}

/// A teacher's text is plain: only its line breaks are kept.
pub fn own_text(challenge: &Challenge) -> Markup {
    html! { p.as-typed dir="auto" { (challenge.text) } }
}

/// What a move does, and the request or event that it belongs to, in words.
pub fn move_parts(words: &Words, run: &Run, action: &Action) -> (String, String) {
    let json = action_json(action);
    let verb = json["do"].as_str().unwrap_or_default();
    let (context, node) = match action {
        Action::Read { context, node, .. } => (Some(context), Some(Site::from(*node))),
        Action::Evict { context, node } => (Some(context), Some(*node)),
        Action::Purge { node } => (None, Some(*node)),
        _ => (None, None),
    };
    let label = match action {
        Action::Outage { of } | Action::Recover { of } => words.get(&["lab.", verb, ".", of.name()].concat()),
        Action::Visibility { to, .. } => words.of("challenge.move", to.name()),
        Action::Read { .. } | Action::Write { .. } => words.of("challenge.move", verb),
        Action::Step { who, .. } => words.of("step", run.next_step(*who).map_or("finish", Named::name)),
        _ if action.target() != Who::Outside => words.of("step", verb),
        _ => words.of("lab", verb),
    };
    let reader = context.filter(|_| run.scenario.limits.contexts.len() > 1).map(|context| {
        let cast = &mut Space::after(run).cast;
        let id = cast.context_id(context);
        narrate::reader(words, cast, id)
    });
    let site = node.filter(|_| run.scenario.policy.caches != Caches::Shared).map(|site| match site {
        Site::A | Site::B => words.fill("picture.on-node", &[("value", &site.name())]),
        Site::Shared => words.get("picture.in-shared").into(),
    });
    let is_direct =
        matches!(action, Action::Write { direct: true, .. } | Action::Visibility { direct: true, .. });
    let direct = is_direct.then(|| words.get("challenge.move.direct").into());
    let parts: Vec<_> = [Some(label.into()), reader, site, direct].into_iter().flatten().collect();
    (parts.join(", "), narrate::name(words, action.target()))
}

/// The label of a move at the end of a run.
pub fn move_label(words: &Words, run: &Run, action: &Action) -> String {
    match move_parts(words, run, action) {
        (what, who) if who.is_empty() => what,
        (what, who) => [who, what].join(": "),
    }
}

/// What a fix asks of the source, beside what the broken design did.
pub fn costs(words: &Words, broken: &Run, fix: Policy) -> Markup {
    let fixed = broken.fixed(fix);
    let rows = [
        ("challenge.warm-read", [&broken.scenario, &fixed.scenario].map(Cost::of_warm_read)),
        ("challenge.same-order", [broken, &fixed].map(Cost::of_run)),
    ];
    html! {
        table.costs {
            thead { tr { @for column in ["challenge.cost", "replay.before", "replay.after"] { th scope="col" { (words.get(column)) } } } }
            tbody {
                @for (label, costs) in rows {
                    tr { th scope="row" { (words.get(label)) } @for each in costs { td { (cost(words, each)) } } }
                }
            }
        }
    }
}

pub fn cost(words: &Words, cost: Cost) -> String {
    let calls = [("challenge.queries", cost.loads), ("challenge.checks", cost.probes)];
    let made = Vec::from_iter(
        calls.iter().filter(|call| call.1 > 0).map(|(key, count)| words.fill(key, &[("count", count)])),
    );
    if made.is_empty() { words.get("challenge.no-calls").into() } else { made.join(", ") }
}

/// The task, for reading without script.
pub fn task(words: &Words, challenge: &Challenge) -> Markup {
    html! {
        (goal(words, challenge))
        (rules(words, challenge))
        p { (words.get("challenge.choose")) }
        ul {
            @for (switch, values) in &challenge.unlock {
                li {
                    (words.of("switch", switch.name())) ": "
                    (values.iter().map(|value| narrate::setting(words, *switch, value)).collect::<Vec<_>>().join(" / "))
                }
            }
        }
    }
}

/// `said` gives the author's own words on a half, where there are any.
pub fn solution(words: &Words, challenge: &Challenge, said: &dyn Fn(&str) -> Markup) -> Markup {
    let (start, samples) = (challenge.scenario.policy, words.samples());
    let before = challenge.check(start, samples);
    let fixes = challenge.plainest(&challenge.solve(samples).unwrap_or_default());
    html! {
        @if let Some(broken) = before.counterexample(&challenge.start(start), challenge.promise) {
            p.name { (words.get("challenge.break")) }
            (ledger(words, &broken))
            div.feedback { (said("broke")) }
            p.name { (words.get("challenge.fix")) }
            (said("fixed"))
            @for fix in fixes {
                div.mend {
                    p { strong { (narrate::switches(words, start, fix)) } }
                    @let (verdicts, checked) = (&challenge.check(fix, samples), &challenge.start(fix));
                    (verdicts::list(words, Findings { breakable: before.broken(), ..Findings::of(verdicts, checked) }, Named::ALL, false))
                    (costs(words, &broken, fix))
                }
            }
        }
    }
}
