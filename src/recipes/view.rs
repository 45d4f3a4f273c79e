//! One recipe at a time, and one of its files.

use crate::host::{drafts, files};
use crate::lesson::Piece;
use crate::lesson::Recipe;
use crate::recipes as markup;
use crate::ui::widgets::*;
use crate::ui::{share, t, words};
use leptos::prelude::*;
use std::sync::Arc;

fn recipe(piece: &'static Piece, Recipe { id, files: list }: &'static Recipe) -> AnyView {
    let (shown, status) = (RwSignal::new(0), Status::default());
    let file = move || (list[shown.get()].0.as_str(), list[shown.get()].1.as_str());
    let tab = |(index, (name, _)): (usize, &'static (String, _))| {
        button(name).pressed(move || shown.get() == index).on(move || shown.set(index))
    };
    let buttons = vec![
        share::copy(t("recipes.copy"), status, Arc::new(move || file().1.into())),
        button(t("recipes.download")).on(move || files::download(file().0, file().1.as_bytes())),
        status.view(),
    ];
    let parts = vec![
        fixed("", words().html(&markup::key(piece, id, "text"))),
        group("tabs files", list.iter().enumerate().map(tab).collect()),
        figure("", move || markup::file(file().0, file().1)),
        group("buttons", buttons),
    ];
    group("", parts)
}

pub fn recipes(piece: &'static Piece, all: &'static [Recipe]) -> AnyView {
    let chosen = RwSignal::new(0);
    drafts::keep_number(&piece.id, chosen);
    let tab = |(index, Recipe { id, .. }): (usize, &Recipe)| {
        button(t(&markup::key(piece, id, "title")))
            .pressed(move || chosen.get() == index)
            .on(move || chosen.set(index))
    };
    let chooser = group("buttons chooser", all.iter().enumerate().map(tab).collect());
    group(
        "card stack",
        vec![chooser, swap(move || chosen.get(), move |index| recipe(piece, &all[index % all.len()]))],
    )
}
