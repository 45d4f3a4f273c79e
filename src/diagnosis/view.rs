//! The form for a learner's own facts: typed, pasted, or taken from the lab.

use super::figure::{flowchart, form_problem, summary, typed};
use super::{Cause, Fact, Facts, Mechanism, Truth, observe};
use crate::host::{dom, drafts};
use crate::http::headers::view as headers;
use crate::model::Named;
use crate::stage::view::viewer;
use crate::ui::widgets::*;
use crate::ui::{share, t, words};
use crate::wire::{Document, Field, MAX_BYTES, Problem, Switch, clip};
use leptos::prelude::*;
use maud::html;
use serde_json::{Value, json};

pub fn form() -> AnyView {
    let (given, status) = (RwSignal::new(json!({})), Status::default());
    let (six, more) = Fact::groups();
    let (pasted, shows_more) = (RwSignal::new(String::new()), RwSignal::new(false));
    // A fact that counts is never out of sight.
    let fill = move |json: &Value| {
        given.set(Fact::NAMES.iter().map(|name| (*name, typed(&json[name]))).collect());
        shows_more.set(more.iter().any(|fact| !typed(&json[fact.name()]).is_empty()));
    };
    fill(&drafts::keep("diagnosis", move || given.get()));
    drafts::keep_signal("diagnosis/pasted", pasted);
    let read = |json: Value| Document::Facts.expect(&json).and_then(|()| Ok((Facts::read(&json)?, json)));
    let take = move |json: Result<Value, Problem>| match json.and_then(read) {
        Ok((facts, json)) => {
            fill(&json);
            let ignored = words().fill("diagnosis.ignored", &[("fields", &clip(&facts.ignored.join(", ")))]);
            status.say(&if facts.ignored.is_empty() { t("diagnosis.taken").into() } else { ignored });
        }
        Err(problem) => status.fail(&problem),
    };
    let verdict = move || match Facts::read(&given.get()) {
        Ok(facts) => summary(words(), &facts),
        Err(problem) => form_problem(words(), problem),
    };
    let chart = move || {
        // Until a value is readable, the chart claims nothing.
        let facts = Facts::read(&given.get()).unwrap_or_default();
        flowchart(words(), Some(&facts), &|mechanism| {
            let (id, event) = (mechanism.get("id"), mechanism.get("event"));
            html! { button.link data-pick={ (id) " " (event) } { (t("diagnosis.see")) span.unseen { ": " (words().of("observation", id)) } } }
        })
    };
    let shown = RwSignal::new(0);
    let show = move |pick: String| {
        let is_picked = |mechanism: &Mechanism| {
            pick.split_once(' ') == Some((mechanism.get("id"), mechanism.get("event")))
        };
        shown.set(Mechanism::all().iter().position(is_picked).map_or(0, |index| index + 1));
        dom::focus_nearby(".trace .heading");
    };
    Effect::watch(move || given.get(), move |_, _, _| shown.set(0), false);
    let is_elsewhere =
        move || Facts::read(&given.get()).is_ok_and(|facts| facts.judge(Cause::AnotherLayer) == Truth::Yes);
    let fields = move |facts: &[Fact]| facts.iter().map(|fact| field(*fact, given)).collect();
    let paste = move || {
        let load = button(t("share.load")).on(move || take(Document::Facts.parse(&pasted.get())));
        group(
            "stack",
            vec![
                refusing_long_pastes(
                    MAX_BYTES,
                    "too-large",
                    bound(t("diagnosis.json"), Entry::Lines, pasted),
                ),
                load,
                when(
                    move || pasted.with(|text| Document::is_headers(text)),
                    move || headers::link(move || pasted.get()),
                ),
                share::copy_or_download("facts.json", move || format!("{:#}\n", given.get())),
            ],
        )
    };
    let sources = vec![
        crate::lab::lab_button(t("diagnosis.from-lab"), move |run| take(Ok(observe(&run, &[])))),
        button(t("diagnosis.clear")).on(move || {
            fill(&Value::Null);
            status.clear();
        }),
    ];
    let said = Memo::new(move |_| verdict());
    Effect::watch(move || said.get(), |sentence, _, _| dom::announce(sentence), false);

    let form = vec![
        fieldset(t("diagnosis.six"), "form", fields(six)),
        swap(
            move || shows_more.get().into(),
            move |shown| match shown {
                0 => button(t("diagnosis.more")).class("link").on(move || {
                    shows_more.set(true);
                    dom::focus_nearby(".more input");
                }),
                _ => fieldset(t("diagnosis.more"), "form more", fields(more)),
            },
        ),
        fold(t("diagnosis.paste"), paste),
        group("buttons quiet", sources),
        status.view(),
    ];
    let findings = vec![
        text("heading", move || said.get()),
        picker("", chart, show),
        when(is_elsewhere, || headers::link(String::new)),
    ];
    let evidence = swap(
        move || shown.get(),
        |shown| shown.checked_sub(1).map_or(().into_any(), |index| evidence(&Mechanism::all()[index])),
    );
    group("card", vec![group("pair", vec![group("", form), group("", findings)]), evidence])
}

/// A mechanism's run, and the same run under its remedy.
fn evidence(mechanism: &Mechanism) -> AnyView {
    let (run, is_mended) = (mechanism.run(words()), RwSignal::new(false));
    let before = run.scenario.policy;
    let mended = run.mended(Switch::patch(before, &Field::root(&mechanism.0["mend"])).unwrap_or(before));
    let parts = vec![
        fixed("", html! { p.heading tabindex="-1" { (words().of("observation", mechanism.get("id"))) } }),
        checkbox(t("diagnosis.mended"), move || is_mended.get(), move |on| is_mended.set(on)),
        swap(
            move || is_mended.get().into(),
            move |on| {
                if on == 1 {
                    viewer(mended.clone(), usize::MAX, Some(before))
                } else {
                    viewer(run.clone(), usize::MAX, None)
                }
            },
        ),
    ];
    group("trace", parts)
}

fn field(fact: Fact, given: RwSignal<Value>) -> AnyView {
    let label = words().of("fact", fact.name());
    let value = move || given.with(|json| typed(&json[fact.name()]));
    let set = move |text: String| given.update(|json| json[fact.name()] = text.into());
    if fact.words().is_empty() {
        return input(label, Entry::Line, value, set);
    }
    let options = [t("diagnosis.unknown")]
        .into_iter()
        .chain(fact.words().iter().map(|word| words().of("fact.word", word)));
    let chosen = move || {
        fact.words().iter().position(|word| word.eq_ignore_ascii_case(value().trim())).map_or(0, |at| at + 1)
    };
    select(label, options.map(String::from).collect(), chosen, move |at| {
        set(at.checked_sub(1).map_or("", |at| fact.words()[at]).into())
    })
}
