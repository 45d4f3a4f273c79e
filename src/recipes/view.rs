//! One recipe at a time, in one language, and one of its files.

use super::{MAIN_CHOICES, key, text_of};
use crate::host::{drafts, files};
use crate::lesson::{Kind, Piece, Recipe};
use crate::ui::widgets::*;
use crate::ui::{on_page, share, t, words};
use leptos::prelude::*;
use maud::html;
use std::sync::Arc;

/// Each language's name, and the ending of the files that it has no use for.
const LANGUAGES: [(&str, &str); 2] = [("JavaScript", ".py"), ("Python", ".js")];

fn recipe(piece: &'static Piece, Recipe { id, files: all }: &'static Recipe, language: usize) -> AnyView {
    let mut names = Vec::from_iter(all.iter().filter(|name| !name.ends_with(LANGUAGES[language].1)));
    crate::model::sort_few(&mut names, |name| name.ends_with(".lua"));
    let (shown, status) = (RwSignal::new(names[0]), Status::default());
    let short = |name: &'static String| name.rsplit('/').next().unwrap_or_default();
    let text = move || text_of(words(), piece, id, shown.get());
    let tab =
        |name: &'static String| button(name).pressed(move || shown.get() == name).on(move || shown.set(name));
    let buttons = vec![
        share::copy(t("recipes.copy"), status, Arc::new(move || text().into())),
        button(t("recipes.download")).on(move || files::download(short(shown.get()), text().as_bytes())),
        status.view(),
    ];
    let link =
        on_page(Kind::OwnCode).zip(words().find(&key(piece, id, "file.link"))).filter(|_| language == 0);
    let parts = vec![
        group("tabs files", names.into_iter().map(tab).collect()),
        figure("", move || super::file(shown.get(), text())),
        group("buttons", buttons),
        fixed(
            "",
            html! { @if let Some((own, detail)) = link { p.to-checker { a href={ "#" (own.id) "/" (detail) } { (t("recipes.check")) } } } },
        ),
    ];
    group("", parts)
}

pub fn recipes(piece: &'static Piece, all: &'static [Recipe]) -> AnyView {
    let (chosen, language) = (RwSignal::new(0), RwSignal::new(0));
    drafts::keep_signal(&piece.id, chosen);
    drafts::keep_signal(&[&piece.id, "/language"].concat(), language);
    let choice = move |label: &'static str, signal: RwSignal<usize>, index| {
        button(label).pressed(move || signal.get() == index).on(move || signal.set(index))
    };
    let choices = move |range: std::ops::Range<usize>| {
        group(
            "buttons chooser",
            range.map(|index| choice(t(&key(piece, &all[index].id, "title")), chosen, index)).collect(),
        )
    };
    let languages = LANGUAGES.iter().zip(0..).map(|(each, index)| choice(each.0, language, index));
    let current = move || &all[chosen.get() % all.len()];
    let parts = vec![
        choices(0..MAIN_CHOICES),
        fold(t("recipes.more"), move || choices(MAIN_CHOICES..all.len())),
        figure("", move || words().html(&key(piece, &current().id, "text"))),
        group("buttons quiet", languages.collect()),
        swap(
            move || 2 * chosen.get() + language.get() % 2,
            move |both| recipe(piece, &all[both / 2 % all.len()], both % 2),
        ),
    ];
    group("card stack", parts)
}
