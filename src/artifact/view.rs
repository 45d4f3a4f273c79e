//! The artifact, a section at a time. Each field unfolds to say what it supports.

use super::figure as markup;
use super::{Finding, document};
use crate::lesson::Piece;
use crate::markup::listing;
use crate::stage::view::viewer;
use crate::ui::widgets::*;
use crate::ui::{lesson, share, t};
use leptos::prelude::*;

pub fn artifact(piece: &'static Piece) -> AnyView {
    let findings: &'static [Finding] = super::findings_of(lesson()).leak();
    let sections: &'static [&[Finding]] =
        findings.chunk_by(|one, other| one.section == other.section).collect::<Vec<_>>().leak();
    let open = RwSignal::new(0);
    let tab = |(index, section): (usize, &&[Finding])| {
        button(section[0].section).pressed(move || open.get() == index).on(move || open.set(index))
    };
    let fields = move |index: usize| {
        group("fields", sections[index].iter().map(|finding| field(piece, finding)).collect())
    };
    let json = move || format!("{:#}\n", document(findings));
    let whole = move || {
        group(
            "",
            vec![
                fixed("", listing(t("artifact.whole"), &json())),
                share::copy_or_download("cache-artifact.json", json),
            ],
        )
    };
    group(
        "card",
        vec![
            fieldset(
                t("artifact.sections"),
                "buttons segments",
                sections.iter().enumerate().map(tab).collect(),
            ),
            swap(move || open.get(), fields),
            fold(t("artifact.whole"), whole),
        ],
    )
}

fn field(piece: &'static Piece, finding: &'static Finding) -> AnyView {
    let open = RwSignal::new(false);
    let control = Button::showing(|| markup::field(finding))
        .named(finding.name.into())
        .attribute("aria-expanded", move || Some(open.get()))
        .on(move || open.set(!open.get()));
    let explanation =
        move || {
            let mut parts = vec![fixed("", markup::explanation(lesson(), piece, finding))];
            parts.extend(finding.origin.map(|(run, rows)| {
                fold(t("artifact.see-row"), move || viewer(lesson().run(run), rows, None))
            }));
            group("feedback", parts)
        };
    group("", vec![control, when(move || open.get(), explanation)])
}
