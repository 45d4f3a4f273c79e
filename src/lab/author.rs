//! Turns the lab's set-up into a challenge: a link, an embed and a file.

use super::check::Subject;
use crate::challenge::figure::own_title;
use crate::host::shell::shell;
use crate::host::{drafts, location};
use crate::lesson::Challenge;
use crate::lesson::Kind;
use crate::lesson::address::Address;
use crate::model::{Named, Promise};
use crate::ui::widgets::*;
use crate::ui::{lesson, share, t, words};
use crate::wire::{Problem, Switch};
use crate::words::narrate;
use leptos::prelude::*;
use maud::html;
use serde_json::json;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Draft {
    subject: Subject,
    title: RwSignal<String>,
    text: RwSignal<String>,
    promise: RwSignal<Promise>,
    unlocked: RwSignal<Vec<Switch>>,
}

#[derive(Clone)]
struct Made {
    challenge: Challenge,
    summary: String,
}

impl Draft {
    fn challenge(self) -> Challenge {
        let scenario = self.subject.scenario();
        let unlock = self
            .unlocked
            .get()
            .into_iter()
            .map(|switch| (switch, Challenge::usual_values(switch, scenario.policy)));
        let unlock = unlock.collect();
        Challenge {
            title: self.title.get(),
            text: self.text.get(),
            promise: self.promise.get(),
            scenario,
            unlock,
        }
    }

    /// It goes through its own file format, so it meets the limits that a learner's page will apply.
    fn make(self) -> Result<Made, Problem> {
        let challenge = Challenge::read(&self.challenge().json())?;
        let (start, samples) = (challenge.scenario.policy, words().samples());
        let fixes = challenge.solve(samples)?;
        let par = challenge.check(start, samples).trace(challenge.promise).map_or(0, <[_]>::len);
        let counts = words().fill(
            "author.made",
            &[("par", &par), ("fixes", &fixes.len()), ("designs", &challenge.designs().len())],
        );
        let fix = narrate::switches(words(), start, challenge.plainest(&fixes)[0]);
        Ok(Made { summary: [counts, words().fill("author.fix", &[("switches", &fix)])].join(" "), challenge })
    }

    fn keep(self) {
        drafts::keep_signal("author/title", self.title);
        drafts::keep_signal("author/text", self.text);
        let earlier = drafts::keep("author", move || {
            let unlocked: Vec<_> = self.unlocked.get().into_iter().map(Named::name).collect();
            json!({ "promise": self.promise.get().name(), "unlocked": unlocked })
        });
        self.promise.set(earlier["promise"].as_str().and_then(Promise::from_name).unwrap_or_default());
        self.unlocked.set(drafts::strings(&earlier["unlocked"]).filter_map(Switch::from_name).collect());
    }

    fn unlock_box(self, switch: Switch) -> AnyView {
        let set = move |on: bool| {
            self.unlocked.update(|unlocked| {
                unlocked.retain(|other| *other != switch);
                unlocked.extend(on.then_some(switch));
            });
        };
        checkbox(words().of("switch", switch.name()), move || self.unlocked.get().contains(&switch), set)
    }
}

fn results(Made { challenge, summary }: Made) -> AnyView {
    let (json, piece) = (challenge.json(), lesson().piece_of(Kind::Own).map_or("", |piece| &piece.id));
    let mut parts = vec![fixed("", html! { p.verdict.right { (summary) } })];
    match Address::carrying(piece, &json) {
        None => parts.push(note("meta", t("author.too-long"))),
        Some(address) => {
            let (link, fragment) = (location::link(&address), address.fragment());
            let embed = shell().snippet(piece, own_title(words(), &challenge), &fragment);
            let try_it = html! { a href=(link) target="_blank" { (t("author.try")) } };
            parts.push(share::copyable(
                t("author.link"),
                t("share.copy-link"),
                Arc::new(move || link.clone()),
            ));
            parts.push(share::copyable(
                t("author.embed"),
                t("author.copy-embed"),
                Arc::new(move || embed.clone()),
            ));
            parts.push(fixed("", try_it));
        }
    }
    let file = share::copy_or_download("cache-challenge.json", move || format!("{json:#}\n"));
    parts.push(fieldset(t("author.file"), "", vec![file]));
    group("stack", parts)
}

pub fn panel() -> AnyView {
    let draft = Draft {
        subject: Subject::default(),
        title: RwSignal::default(),
        text: RwSignal::default(),
        promise: RwSignal::default(),
        unlocked: RwSignal::default(),
    };
    draft.keep();
    let (status, made) = (Status::default(), RwSignal::new(None::<Made>));
    // A link must never be on show beside a draft that it does not hold.
    crate::ui::widgets::on_change(Memo::new(move |_| draft.challenge()), move || {
        made.set(None);
        status.clear();
    });
    let make = move || match draft.make() {
        Ok(result) => {
            crate::host::dom::announce(&result.summary);
            made.set(Some(result));
        }
        Err(mut problem) => {
            // The reader of challenges names the JSON's fields, and this form has labels of its own for them.
            for (_, field) in problem.args.iter_mut().filter(|arg| arg.0 == "field") {
                if let Some(label) =
                    words().find(&["author.", if field == "title" { "name" } else { field }].concat())
                {
                    *field = words().fill("diagnosis.field", &[("label", &label)]);
                }
            }
            status.fail(&problem)
        }
    };
    let judged = || crate::lab::LAB.run().scenario.goals.promises();
    let promises = move |_| {
        let labels = judged().iter().map(|promise| narrate::promise(words(), promise).into()).collect();
        if !judged().has(draft.promise.get()) {
            draft.promise.set(Promise::default());
        }
        select(
            t("author.promise"),
            labels,
            move || judged().iter().position(|promise| promise == draft.promise.get()).unwrap_or(0),
            move |index| draft.promise.set(judged().iter().nth(index).unwrap_or_default()),
        )
    };
    let parts = vec![
        note("", t("author.intro")),
        bound(t("author.name"), Entry::Line, draft.title),
        bound(t("author.text"), Entry::Lines, draft.text),
        swap(move || judged().iter().map(|promise| 1 << promise.index()).sum(), promises),
        draft.subject.controls(),
        fieldset(
            t("author.unlock"),
            "unlocks",
            Switch::ALL.iter().map(|switch| draft.unlock_box(*switch)).collect(),
        ),
        button(t("author.make")).primary().unless(|| crate::lab::LAB.obstacle()).explaining(status).on(make),
        status.view(),
        when(move || made.with(Option::is_some), move || made.get().map_or(().into_any(), results)),
    ];
    group("card stack", parts)
}
