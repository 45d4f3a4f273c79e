//! An audit record and an XPath expression, both editable.

use super::audit;
use super::audit::{SAMPLES, SELECTOR, Sample};
use super::evaluate as xpath;
use crate::host::{dom, drafts};
use crate::model::Named;
use crate::ui::widgets::*;
use crate::ui::{lesson, t, words};
use leptos::prelude::*;
use maud::{Markup, html};

/// Keeps a long lab run within the limits on XML.
const MOST_FILLS: usize = 40;

fn outcome(xml: &str, expression: &str) -> Markup {
    html! {
        @match xpath::evaluate(xml, expression) {
            Err(problem) => p.status { (words().problem(&problem)) },
            Ok(found) => {
                p.heading { (words().fill(&["selector.result.", found.kind].concat(), &[("value", &found.value)])) }
                @for node in &found.nodes { p { code { (node) } } }
                @let name = found.conclusion.name();
                p class={ "verdict " (name) } { (words().fill(found.conclusion.message(), &[("count", &found.matches)])) }
            }
        }
    }
}

pub fn selector() -> AnyView {
    let (xml, expression) = (RwSignal::new(String::new()), RwSignal::new(SELECTOR.to_owned()));
    let result = RwSignal::new(html! {});
    let show = move |record: String| {
        xml.set(record.replace("><", ">\n<"));
        result.set(outcome(&xml.get_untracked(), &expression.get_untracked()));
    };
    let sample =
        |(_, run, with_decision): (&str, &str, bool)| Sample::of(&lesson().run(run), with_decision).xml;
    show(sample(SAMPLES[0]));
    drafts::keep_signal("selector/xml", xml);
    drafts::keep_signal("selector/xpath", expression);
    result.set(outcome(&xml.get_untracked(), &expression.get_untracked()));
    let announce = move || dom::announce_markup(&result.get());

    let mut records: Vec<_> = SAMPLES
        .into_iter()
        .map(|each| {
            button(words().of("selector.sample", each.0)).on(move || {
                show(sample(each));
                announce();
            })
        })
        .collect();
    records.push(crate::lab::lab_button(t("selector.from-lab"), move |run| {
        let fills = audit::decisions(&run);
        show(audit::xml(&fills[fills.len().saturating_sub(MOST_FILLS)..]));
        announce();
    }));
    let evaluate = move || {
        result.set(outcome(&xml.get(), &expression.get()));
        announce();
    };
    // A result is cleared by an edit, so that it never stands beside text that it is not about.
    let editor = move |label, signal: RwSignal<String>| {
        input(
            t(label),
            Entry::Lines,
            move || signal.get(),
            move |text| {
                signal.set(text);
                result.set(html! {});
            },
        )
    };
    let restore = button(t("selector.restore")).on(move || {
        expression.set(SELECTOR.into());
        evaluate();
    });
    group(
        "card stack editor",
        vec![
            fieldset(t("selector.records"), "buttons quiet", records),
            editor("selector.xml", xml),
            editor("selector.xpath", expression),
            group("buttons", vec![button(t("selector.run")).primary().on(evaluate), restore]),
            figure("", move || result.get()),
        ],
    )
}
