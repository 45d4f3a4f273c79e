//! The HTTP console.

use super::figure as markup;
use super::{Console, Language, Mode, Settings, Vary, WAIT};
use crate::host::{dom, drafts};
use crate::lesson::Piece;
use crate::model::Named;
use crate::run::Role;
use crate::ui::widgets::*;
use crate::ui::{t, words};
use leptos::prelude::*;

pub fn console(piece: &'static Piece) -> AnyView {
    let (console, commands) =
        (RwSignal::new(Console::about(t("sample.first"))), StoredValue::new(Vec::new()));
    let send = move |command: &str| {
        commands.update_value(|commands| commands.push(command.to_owned()));
        console.update(|console| {
            _ = console.command(command, words().samples().next_title(&console.application))
        });
    };
    let earlier = drafts::keep(&piece.id, move || commands.get_value().into());
    drafts::strings(&earlier).for_each(send);
    let announce = move || dom::announce_markup(&console.with(|console| markup::spoken(words(), console)));
    let act = move |button: Button, command: &'static str| {
        button.on(move || {
            send(command);
            announce();
        })
    };
    let named = |command| act(button(words().of("http.do", command)), command);
    let is_private = move || console.with(|console| console.application.end.source.private);
    let actions = vec![
        act(button(t("http.do.fetch")).primary(), "fetch"),
        act(Button::labelled(|| words().fill("http.do.wait", &[("seconds", &WAIT)])), "wait"),
        named("write"),
    ];
    let more = vec![
        named("post"),
        named("post-elsewhere"),
        act(
            Button::labelled(move || {
                t(if is_private() { "lab.make-public" } else { "lab.make-private" }).into()
            }),
            "visibility",
        ),
        button(t("lab.reset")).on(move || {
            console.set(Console::about(t("sample.first")));
            commands.set_value(Vec::new());
            announce();
        }),
    ];
    let setting = |label,
                   name: &'static str,
                   names: &'static [&str],
                   show: fn(&str) -> String,
                   chosen: fn(Settings) -> usize| {
        let options = names.iter().map(|name| show(name)).collect();
        select(
            label,
            options,
            move || chosen(console.with(|console| console.settings)),
            move |index| send(&[name, " ", names[index]].concat()),
        )
    };
    let settings = vec![
        setting(
            "Cache-Control",
            "mode",
            Mode::NAMES,
            |name| markup::cache_control(Mode::from_name(name).unwrap_or_default()),
            |now| now.mode.index(),
        ),
        setting(
            "Vary",
            "vary",
            Vary::NAMES,
            |name| words().of("http.vary", name).into(),
            |now| now.vary.index(),
        ),
        setting(
            "Accept-Language",
            "language",
            Language::NAMES,
            |name| name.into(),
            |now| now.language.index(),
        ),
        setting("Cookie", "role", Role::NAMES, |name| format!("role={name}"), |now| now.role.index()),
    ];
    let draw = move |markup: fn(&crate::words::Words, &Console) -> maud::Markup| {
        figure("", move || console.with(|console| markup(words(), console)))
    };
    group(
        "card stack",
        vec![
            draw(markup::layers),
            group("buttons", actions),
            draw(markup::views),
            group("buttons quiet", more),
            group("form", settings),
            fold(t("http.log"), move || draw(markup::log)),
        ],
    )
}
