//! Fix it: the unlocked switches, and the checker's verdict on them.

use super::Task;
use crate::challenge::Judgement;
use crate::challenge::figure::costs;
use crate::check::Verdicts;
use crate::host::{dom, drafts, search::Progress};
use crate::lesson::Kind;
use crate::lesson::address::Address;
use crate::lesson::progress::FIXED;
use crate::model::{Named, Policy, Promise};
use crate::picture::Scene;
use crate::run::{Run, Scenario};
use crate::stage::code::{Extent, code};
use crate::ui::menu::one_of;
use crate::ui::widgets::*;
use crate::ui::writer;
use crate::ui::writer::Edits;
use crate::ui::{on_page, t, words};
use crate::verdicts;
use crate::verdicts::Findings;
use crate::verdicts::view::{Checker, TracePanel};
use crate::wire::{Field, Switch};
use crate::words::narrate;
use leptos::prelude::*;
use maud::{Markup, html};
use serde_json::Value;

#[derive(Clone, Copy)]
struct Repair {
    task: &'static Task,
    policy: RwSignal<Policy>,
    found: RwSignal<Option<Verdicts>>,
    trace: TracePanel,
    /// Tries what the challenge's own limits leave untried, which does not change its verdict.
    wider: Checker,
}

impl Repair {
    fn set(self, switch: Switch, value: &Value) {
        self.policy.update(|policy| _ = switch.set(policy, &Field::root(value)));
        self.withdraw_verdict();
    }

    fn withdraw_verdict(self) {
        self.found.set(None);
        self.trace.close();
        self.wider.clear();
    }

    fn judge(self, found: &Verdicts) -> Judgement {
        Judgement::of(self.task.challenge.promise, &self.task.before, found)
    }

    fn show_trace(self, found: &Verdicts, promise: Promise) {
        let challenge = &self.task.challenge;
        self.trace.open(&challenge.start(self.policy.get()), found, promise, Some(challenge.scenario.policy));
    }

    fn pick(self, name: &str) {
        let Some((found, promise)) = self.found.get().zip(Promise::from_name(name)) else { return };
        let checked = self.task.challenge.start(self.policy.get());
        if let Some(limits) = Findings::of(&found, &checked).wanting(promise) {
            self.wider.start(Scenario { limits, ..checked.scenario }, |_| {});
            return dom::focus_nearby(".wider .heading");
        }
        self.show_trace(&found, promise);
        self.trace.go_to();
    }

    fn check(self) {
        let found = self.task.challenge.check(self.policy.get(), words().samples());
        match self.judge(&found) {
            Judgement::Fixed => self.task.achieve(FIXED),
            Judgement::StillBroken => self.show_trace(&found, self.task.challenge.promise),
            Judgement::Breaks(other) => self.show_trace(&found, other),
            Judgement::NeverHits | Judgement::Unknown => {}
        }
        let scope = verdicts::scope(words(), &found, &self.task.challenge.scenario.limits);
        dom::announce(&[self.sentence(&found), scope].join(" "));
        self.found.set(Some(found));
    }

    fn sentence(self, found: &Verdicts) -> String {
        let target = self.task.challenge.promise;
        let (key, other) = match self.judge(found) {
            Judgement::Fixed => ("fixed", target),
            Judgement::StillBroken => ("still-broken", target),
            Judgement::Breaks(other) => ("breaks", other),
            Judgement::NeverHits => ("never-hits", target),
            Judgement::Unknown => ("unknown", target),
        };
        let name = |promise| narrate::promise(words(), promise);
        words().fill(
            &["challenge.verdict.", key].concat(),
            &[("promise", &name(target)), ("other", &name(other))],
        )
    }

    /// The order that broke the design, replayed in the lab under this fix.
    fn link_to_solution(self, broken: &Run) -> Markup {
        let lab = on_page(Kind::Lab);
        let address = lab.and_then(|lab| Address::of_run(&lab.id, &broken.fixed(self.policy.get()).scenario));
        html! { @if let Some(address) = address { p { a href=(address.fragment()) { (t("challenge.solution-link")) } } } }
    }

    fn verdict(self) -> Markup {
        let Some(found) = self.found.get() else { return html! {} };
        let (task, challenge) = (self.task, &self.task.challenge);
        let fixed = self.judge(&found) == Judgement::Fixed;
        let broken =
            task.before.counterexample(&challenge.start(challenge.scenario.policy), challenge.promise);
        html! {
            p.verdict.right[fixed].wrong[!fixed] {
                strong { (self.sentence(&found)) }
                @let has_added_ttl = self.policy.get().ttl.is_some() && challenge.scenario.policy.ttl.is_none();
                @if has_added_ttl && challenge.promise == Promise::Settles && self.judge(&found) == Judgement::StillBroken { " " (t("challenge.ttl-only-limits")) }
                }
            @if fixed { (task.said("fixed").unwrap_or_default()) }
            details.fold {
                summary { (t(if fixed { "challenge.details" } else { "challenge.all-promises" })) }
                @if fixed && !found.broken().is_empty() {
                    p { (words().fill("challenge.stays-broken", &[("promises", &narrate::promises(words(), found.broken()))])) }
                }
                div.pair {
                    @let (checked, breakable) = (&challenge.start(self.policy.get()), task.before.broken());
                    div { (verdicts::list(words(), Findings { breakable, ..Findings::of(&found, checked) }, Promise::ALL, true)) }
                    @if let Some(broken) = broken.filter(|_| fixed) {
                        div { (costs(words(), &broken, self.policy.get())) (self.link_to_solution(&broken)) }
                    }
                }
            }
        }
    }
}

pub fn view(task: &'static Task) -> AnyView {
    let (challenge, start) = (&task.challenge, task.challenge.scenario.policy);
    let repair = Repair {
        task,
        policy: RwSignal::new(start),
        found: RwSignal::new(None),
        trace: TracePanel::default(),
        wider: Checker::default(),
    };
    let earlier = drafts::keep(&[&task.id, "/fix"].concat(), move || {
        let policy = repair.policy.get();
        Switch::differing(start, policy)
            .into_iter()
            .map(|switch| (switch.name(), switch.value(policy)))
            .collect()
    });
    let kept = Switch::patch(start, &Field::root(&earlier)).ok();
    repair.policy.set(kept.filter(|policy| challenge.designs().contains(policy)).unwrap_or(start));
    let checked =
        drafts::keep(&[&task.id, "/checked"].concat(), move || repair.found.with(Option::is_some).into());
    if checked == true && kept == Some(repair.policy.get()) {
        repair.found.set(Some(challenge.check(repair.policy.get(), words().samples())));
    }
    effect(move || {
        let is_fixed = |found: Verdicts| repair.judge(&found) == Judgement::Fixed;
        if !task.has(FIXED) && repair.found.get_untracked().is_some_and(is_fixed) {
            repair.policy.set(start);
            repair.withdraw_verdict();
        }
    });
    let promise = narrate::promise(words(), challenge.promise);
    let brief = html! {
        p.heading tabindex="-1" { (words().fill("challenge.repair", &[("promise", &promise)])) }
        p { (t("challenge.rules")) }
    };
    let menu = |(switch, values): &'static (Switch, Vec<Value>)| {
        let policy = move || repair.policy.get();
        let menu = if *switch == Switch::Write && challenge.reorders_writer() {
            let set = move |write| repair.set(*switch, &switch.value(Policy { write, ..start }));
            writer::editor(Edits::OrderOnly, move || policy().write, set)
        } else {
            one_of(*switch, values.clone(), policy, move |value| repair.set(*switch, &value))
        };
        group("", vec![menu, note("meta", words().of("challenge.switch", switch.name()))])
    };
    let mut controls = vec![fixed("", brief)];
    controls.extend(challenge.unlock.iter().map(menu));
    controls.push(button(t("check.start")).primary().on(move || repair.check()));
    let lines = move || {
        code(&Scene::new(words(), &challenge.start(repair.policy.get()), 0..0), Extent::Allowed, Some(start))
    };
    let wider = move || {
        let heading = fixed("", html! { p.heading tabindex="-1" { (t("challenge.wider")) } });
        let found = repair.wider.view(Promise::ALL, move |limits| repair.wider.widen(limits));
        group("wider", vec![heading, found, repair.wider.trace_view()])
    };
    let parts = vec![
        group("stack controls", controls),
        picker("found", move || repair.verdict(), move |name| repair.pick(&name)),
        when(move || repair.wider.progress.get() != Progress::Idle, wider),
        repair.trace.view(),
        figure("lines", lines),
    ];
    group("card", vec![group("fixing", parts)])
}
