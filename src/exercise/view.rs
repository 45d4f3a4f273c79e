//! An exercise: its goal, the editor, the edits to tap, and the check.

use super::figure::{goal, reasons};
use super::results::Results;
use super::summary::{Grade, Request};
use super::work::Work;
use crate::host::{dom, drafts};
use crate::lesson::progress::DONE;
use crate::lesson::{Edit, Exercise};
use crate::ui::widgets::*;
use crate::ui::{lesson, progress, t, words};
use leptos::prelude::*;
use maud::{Markup, html};
use std::sync::Arc;

const HINTS: [&str; 2] = ["hint.1", "hint.2"];

#[derive(Clone, Copy)]
struct Attempt {
    exercise: &'static Exercise,
    work: Work,
    /// The edits that make up the code, with a bit for each. It is None for code that was typed.
    chosen: Memo<Option<u32>>,
}

impl Attempt {
    /// What the learner typed is put aside before a tap replaces it, so that they can go back to it.
    fn typed_note(self) -> String {
        [&self.exercise.id, "/typed"].concat()
    }

    fn replace_code(self, code: &str) {
        if self.chosen.get().is_none() && self.work.linked.with(Option::is_none) {
            progress::write(&self.typed_note(), &self.work.text("source"));
        }
        self.work.set("source", code);
        dom::announce(t("exercise.code-changed"));
    }

    fn edits(self) -> AnyView {
        let Self { exercise, chosen, .. } = self;
        let control = |(bit, edit): (usize, &'static Edit)| {
            let kept = move || chosen.get().filter(|_| exercise.combines).unwrap_or(0);
            Button::showing(
                || html! { span { (words().html(&exercise.key(&["edit.", &edit.id, ".text"].concat()))) } },
            )
            .named(bit.to_string())
            .pressed(move || chosen.get().is_some_and(|chosen| chosen & 1 << bit != 0))
            .on(move || self.replace_code(&exercise.code_with(kept() ^ 1 << bit)))
        };
        let typed = move || progress::note(&self.typed_note());
        let back = when(
            move || chosen.get().is_some() && !typed().is_empty(),
            move || button(t("exercise.back-to-typed")).class("link").on(move || self.replace_code(&typed())),
        );
        group("edits", exercise.edits.iter().enumerate().map(control).chain([back]).collect())
    }

    /// The author's word on the edit that has just been checked.
    fn comment(self) -> Option<Markup> {
        let chosen = self.chosen.get().filter(|chosen| *chosen > 0 && !self.exercise.combines)?;
        let key = self
            .exercise
            .key(&["edit.", &self.exercise.edits[chosen.trailing_zeros() as usize].id, ".why"].concat());
        Some(html! { p.comment { (words().html(&key)) } })
    }
}

fn hints(exercise: &'static Exercise) -> (AnyView, AnyView) {
    let read = RwSignal::new(0);
    drafts::keep_signal(&[&exercise.id, "/hints"].concat(), read);
    let hint = move |index: usize| words().html(&exercise.key(HINTS[index]));
    let ask = move || {
        button(t("challenge.hint")).on(move || {
            dom::announce_markup(&hint(read.get()));
            read.update(|read| *read += 1);
        })
    };
    let shown = figure(
        "",
        move || html! { @for index in 0..read.get().min(HINTS.len()) { p.status { (hint(index)) } } },
    );
    (when(move || lesson().hints && read.get() < HINTS.len(), ask), shown)
}

pub fn exercise(exercise: &'static Exercise) -> AnyView {
    let work = Work::new(&exercise.id, vec![("source", &exercise.start)]);
    let source = Memo::new(move |_| work.text("source"));
    let chosen = Memo::new(move |_| {
        source.with(|source| exercise.choices().find(|chosen| exercise.code_with(*chosen) == *source))
    });
    let attempt = Attempt { exercise, work, chosen };
    let results = Results::new(move || Request::Exercise(exercise.id.clone(), source.get()));
    let has_passed = move || results.with_current(|summary| summary.grade == Grade::Passed) == Some(true);
    // A pass on screen has always earned its mark, unless the code came from a link.
    effect(move || {
        if !progress::has(&exercise.id, DONE) && work.linked.with(Option::is_none) && untrack(has_passed) {
            results.clear();
        }
    });
    let check = results.button(move || {
        if work.linked.with_untracked(Option::is_none) {
            progress::mark(&exercise.id, DONE);
        }
    });
    let (ask_hint, shown_hints) = hints(exercise);
    let restart = button(t("challenge.restart")).on(move || attempt.replace_code(&exercise.start));
    let edits = move || attempt.edits();
    let coding = vec![
        work.link_notice(),
        work.editor("source", t("exercise.code"), Arc::new(move || results.marked_line())),
        // A list of the fixes would say where the bugs are, so it starts folded.
        if exercise.combines {
            fold(t("exercise.edits-folded"), edits)
        } else {
            fieldset(t("exercise.edits"), "", vec![edits()])
        },
        group("buttons actions", vec![check, ask_hint, restart]),
        shown_hints,
    ];
    let comment = move || results.with_current(|_| attempt.comment()).flatten().unwrap_or_default();
    let otherwise = move || match has_passed() {
        true => reasons(words(), exercise),
        false => results.invitation(),
    };
    let parts = vec![
        group("coding", coding),
        group("checking", vec![results.findings(comment)]),
        group("showing", vec![results.ordering(otherwise)]),
    ];
    group("", vec![fixed("", goal(words(), exercise)), group("exercise", parts), work.copy_link()])
}
