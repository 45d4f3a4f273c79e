//! The policy's switches, grouped and in plain words.

use super::Lab;

use crate::model::{Group, KeyPart, Named, Policy, Setting};
use crate::ui::menu::one_of;
use crate::ui::widgets::*;
use crate::ui::writer;
use crate::ui::writer::Edits;
use crate::ui::{lesson, t, words};
use crate::wire::{Field, Switch};
use leptos::prelude::*;
use serde_json::Value;

pub fn panel(lab: Lab) -> AnyView {
    let mut parts = vec![presets(lab)];
    for &group in Group::ALL {
        let offer =
            |&switch: &Switch| when(move || switch.matters(&lab.policy()), move || control(lab, switch));
        let controls = Switch::ALL.iter().filter(|switch| switch.group() == group).map(offer).collect();
        parts.push(fieldset(words().of("lab.group", group.name()), "form", controls));
    }
    group("", parts)
}

fn presets(lab: Lab) -> AnyView {
    let designs = || lesson().designs();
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
    let try_set = move |value: Value| {
        let patch = Value::from_iter([(switch.name(), value)]);
        Switch::patch(lab.policy(), &Field::root(&patch)).map(|policy| lab.set_policy(policy))
    };
    // A menu offers only values that the switch takes.
    let set = move |value| _ = try_set(value);
    match switch.setting(&mut Policy::default()) {
        Setting::Key(_) => {
            let part = |&part: &KeyPart| {
                let include =
                    move |on| lab.set_policy(Policy { key: lab.policy().key.with(part, on), ..lab.policy() });
                checkbox(words().of("value.key", part.name()), move || lab.policy().key.has(part), include)
            };
            fieldset(t("switch.key"), "buttons", KeyPart::ALL.iter().map(part).collect())
        }
        Setting::Ticks(_) => {
            let label = t(&["value.", switch.name(), ".label"].concat());
            number(label, move || switch.value(lab.policy()).as_u64(), try_set, lab.refused_fields)
        }
        Setting::Choice(_) | Setting::Steps(_) => {
            let named = move || switch.names().iter().map(|name| Value::from(*name));
            // A link or a file may bring a list of steps that has no name.
            let unnamed =
                Memo::new(move |_| Some(switch.value(lab.policy())).filter(|value| !value.is_string()));
            let changes = Memo::new(move |before: Option<&usize>| {
                unnamed.with(|_| before.map_or(0, |count| count + 1))
            });
            let menu = swap(
                move || changes.get(),
                move |_| one_of(switch, named().chain(unnamed.get()).collect(), move || lab.policy(), set),
            );
            if switch == Switch::Write {
                group(
                    "writer",
                    vec![
                        menu,
                        writer::editor(
                            Edits::Any,
                            move || lab.policy().write,
                            move |write| lab.set_policy(Policy { write, ..lab.policy() }),
                        ),
                    ],
                )
            } else {
                menu
            }
        }
    }
}
