//! The policy's switches, grouped and in plain words.

use super::Lab;

use crate::model::{KeyPart, Named, Policy};
use crate::ui::menu::one_of;
use crate::ui::widgets::*;
use crate::ui::{app, t, words};
use crate::wire::{Field, Switch};
use serde_json::Value;

const GROUPS: [(&str, &[Switch]); 4] = [
    ("writes", &[Switch::Write, Switch::Events, Switch::Versions]),
    ("reads", &[Switch::Hit, Switch::Fill, Switch::Access, Switch::LoadFrom]),
    ("entries", &[Switch::Caches, Switch::Projection, Switch::Copies, Switch::Ttl, Switch::Key]),
    ("failures", &[Switch::OnCacheError, Switch::OnSourceError]),
];

pub fn panel(lab: Lab) -> AnyView {
    let mut parts = vec![presets(lab)];
    for (name, switches) in GROUPS {
        let controls = switches.iter().map(|switch| control(lab, *switch)).collect();
        parts.push(fieldset(words().of("lab.group", name), "form", controls));
    }
    group("", parts)
}

fn presets(lab: Lab) -> AnyView {
    let designs = || app().lesson.designs();
    let names = designs().into_iter().map(|design| words().of("preset", design.0));
    let chosen =
        move || designs().iter().position(|design| design.1 == lab.policy()).map_or(0, |index| index + 1);
    let choose = move |index: usize| {
        if let Some(index) = index.checked_sub(1) {
            lab.set_policy(designs()[index].1);
        }
    };
    select(
        t("lab.preset"),
        [t("lab.custom")].into_iter().chain(names).map(String::from).collect(),
        chosen,
        choose,
    )
}

fn control(lab: Lab, switch: Switch) -> AnyView {
    let status = Status::default();
    let set = move |value: Value| {
        let patch = Value::from_iter([(switch.name(), value)]);
        match Switch::patch(lab.policy(), &Field::root(&patch)) {
            Ok(policy) => {
                status.clear();
                lab.set_policy(policy);
            }
            Err(problem) => status.fail(&problem),
        }
    };
    match switch {
        Switch::Key => {
            let part = |&part: &KeyPart| {
                let include =
                    move |on| lab.set_policy(Policy { key: lab.policy().key.with(part, on), ..lab.policy() });
                checkbox(words().of("value.key", part.name()), move || lab.policy().key.has(part), include)
            };
            fieldset(t("switch.key"), "buttons", KeyPart::ALL.iter().map(part).collect())
        }
        Switch::Ttl => {
            let shown = move || lab.policy().ttl.map_or(String::new(), |ticks| ticks.to_string());
            let typed = move |text: String| match text.trim() {
                "" => set(Value::Null),
                text => set(text.parse::<u64>().map_or(text.into(), Value::from)),
            };
            group("", vec![input(t("value.ttl.label"), Entry::Number, shown, typed), status.view()])
        }
        _ => one_of(
            switch,
            switch.names().iter().map(|name| Value::from(*name)).collect(),
            move || lab.policy(),
            set,
        ),
    }
}
