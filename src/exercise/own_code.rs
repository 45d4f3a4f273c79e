//! The editor for a learner's own functions, tables and example calls.

use super::results::Results;
use super::summary::Request;
use super::work::Work;
use crate::host::files;
use crate::lesson::{OwnCode, Piece};
use crate::ui::t;
use crate::ui::widgets::*;
use maud::html;
use std::sync::Arc;

const COMMAND: &str = "cache-lesson check-code program.js examples.json";

pub fn own_code(piece: &'static Piece, example: &'static OwnCode) -> AnyView {
    let starts = [("source", &example.source[..]), ("tables", &example.tables), ("calls", &example.calls)];
    let work = Work::new(&piece.id, starts.into());
    let results = Results::new(move || {
        Request::Own(OwnCode {
            source: work.text("source"),
            tables: work.text("tables"),
            calls: work.text("calls"),
        })
    });
    let input = move |part, label| {
        fieldset(t(label), "", vec![work.editor(part, t(label), Arc::new(Default::default))])
    };
    let restart = move || {
        let confirm = button(t("exercise.own.restart-now"))
            .on(move || starts.iter().for_each(|(part, text)| work.set(part, text)));
        group("", vec![note("", t("exercise.own.restart-warning")), confirm])
    };
    let examples =
        move || results.with_current(|summary| summary.examples.clone()).filter(|json| !json.is_empty());
    let command = move || {
        let status = Status::default();
        let downloads = vec![
            button("program.js").on(move || files::download("program.js", work.text("source").as_bytes())),
            button("examples.json")
                .unless(move || examples().is_none().then(|| t("exercise.own.check-first")))
                .explaining(status)
                .on(move || files::download("examples.json", examples().unwrap_or_default().as_bytes())),
        ];
        let listing = fixed("", crate::markup::listing(t("exercise.own.command"), COMMAND));
        group(
            "",
            vec![
                note("", t("exercise.own.command-help")),
                group("buttons", downloads),
                status.view(),
                listing,
            ],
        )
    };
    let coding = vec![
        work.link_notice(),
        fieldset(
            t("exercise.own.functions"),
            "",
            vec![work.editor("source", t("exercise.own.functions"), Arc::new(move || results.marked_line()))],
        ),
        fold(t("exercise.own.offers"), || {
            fixed(
                "",
                html! { @for name in ["redis", "db", "rest"] { p { (super::figure::sentence(t(&["exercise.own.offer.", name].concat()))) } } },
            )
        }),
        input("tables", "exercise.own.tables"),
        input("calls", "exercise.own.calls"),
        group("buttons actions", vec![results.button(|| {})]),
    ];
    let parts = vec![
        group("coding", coding),
        group("checking", vec![results.findings(maud::Markup::default)]),
        group("showing", vec![results.ordering(move || results.invitation())]),
    ];
    group(
        "",
        vec![
            group("exercise own-code", parts),
            work.copy_link(),
            fold(t("exercise.own.command"), command),
            fold(t("exercise.own.restart"), restart),
        ],
    )
}
