//! The teacher's page: picks pieces, and packs them as homework. The packer is loaded only for a download.

use super::{Homework, MOST_OWN};
use crate::challenge::figure::own_title;
use crate::host::{dom, drafts, files, location, shell::shell};
use crate::lesson::{Challenge, Kind, Piece, address::Address};
use crate::ui::widgets::*;
use crate::ui::{lesson, share, t, words};
use crate::wire::{Document, Problem, clip, parse};
use leptos::prelude::*;
use maud::html;
use serde_json::{Value, json};
use std::sync::Arc;
use wasm_bindgen::closure::Closure;

#[derive(Clone, Copy)]
struct Desk {
    homework: RwSignal<Homework>,
    languages: &'static str,
    /// The language that was picked for it, where an empty one follows the learner's browser.
    language: RwSignal<Option<String>>,
    status: Status,
}

pub fn desk() -> AnyView {
    let (homework, language) = (RwSignal::new(Homework::default()), RwSignal::new(None::<String>));
    drafts::keep_signal("homework", homework);
    drafts::keep_signal("homework/language", language);
    Desk { homework, languages: from_build("languages").leak(), language, status: Status::default() }.view()
}

/// What the build says of this site, on the page's slot.
fn from_build(name: &str) -> String {
    dom::by_id("homework").and_then(|slot| slot.get_attribute(&["data-", name].concat())).unwrap_or_default()
}

fn on_offer() -> impl Iterator<Item = &'static Piece> {
    lesson().pieces.iter().filter(|piece| piece.kind() != Kind::Own)
}

impl Desk {
    fn edit(self, change: impl FnOnce(&mut Homework)) {
        self.homework.update(change);
        self.status.clear();
    }

    /// Until one is picked: this page's, unless that is the default, which browsers in other languages leave.
    fn language(self) -> String {
        let own = Some(lesson().language.clone()).filter(|own| self.languages.split(' ').next() != Some(own));
        self.language.get().or(own).unwrap_or_default()
    }

    fn language_menu(self) -> AnyView {
        let names = parse(&from_build("language-names")).unwrap_or_default();
        let codes = move || [""].into_iter().chain(self.languages.split(' '));
        let name = |code: &str| names[code].as_str().unwrap_or(t("homework.any-language")).to_owned();
        select(
            t("homework.language"),
            codes().map(name).collect(),
            move || codes().position(|code| code == self.language()).unwrap_or(0),
            move |at| self.language.set(codes().nth(at).map(String::from)),
        )
    }

    fn pieces(self) -> AnyView {
        let lesson = lesson();
        let preset = |label: String, pieces: Vec<String>| {
            Button::labelled(move || label.clone())
                .on(move || self.edit(|work| work.pieces.clone_from(&pieces)))
        };
        let offered =
            |ids: &[String]| on_offer().map(|piece| piece.id.clone()).filter(|id| ids.contains(id)).collect();
        let tick = |piece: &'static Piece| {
            let set = move |on: bool| {
                self.edit(|work| {
                    work.pieces.retain(|id| *id != piece.id);
                    work.pieces.extend(on.then(|| piece.id.clone()));
                });
            };
            checkbox(
                t(&piece.key("title")),
                move || self.homework.with(|work| work.pieces.contains(&piece.id)),
                set,
            )
        };
        let chapters = lesson.chapters.iter().map(|chapter| {
            let title = t(&chapter.key("title"));
            let label = words().fill("homework.add-chapter", &[("count", &lesson.minutes(&chapter.main))]);
            let add = Button::labelled(move || label.clone()).class("link").on(move || {
                self.edit(|work| work.pieces.extend(offered(&chapter.main) as Vec<String>));
            });
            let ticks = lesson.listed(chapter.ids()).filter(|piece| piece.kind() != Kind::Own).map(tick);
            fieldset(title, "", [add].into_iter().chain(ticks).collect())
        });
        let route = |(minutes, ids): &(String, Vec<String>)| {
            preset(words().fill("homework.route", &[("count", minutes)]), offered(ids))
        };
        let main =
            lesson.chapters.iter().filter(|chapter| !chapter.extra).flat_map(|chapter| chapter.main.clone());
        let others = [
            ("homework.main", offered(&main.collect::<Vec<_>>())),
            ("homework.challenges", lesson.levels().iter().map(|piece| piece.id.clone()).collect()),
            ("homework.none", Vec::new()),
        ];
        let presets =
            lesson.routes.iter().map(route).chain(others.map(|(label, ids)| preset(t(label).into(), ids)));
        group(
            "",
            vec![
                fieldset(t("homework.pick"), "buttons quiet", presets.collect()),
                group("picks", chapters.collect()),
            ],
        )
    }

    /// The ticked pieces on this site, with nothing to download.
    fn playlist(self) -> AnyView {
        let link = move || {
            let work = self.homework.get();
            let ids = lesson()
                .in_reading_order()
                .map(|piece| piece.id.as_str())
                .filter(|id| work.pieces.iter().any(|picked| picked == id));
            let language =
                Some(self.language()).filter(|code| !code.is_empty()).map(|code| ["&lang=", &code].concat());
            let folder = location::link(&Address::default());
            let folder = folder.rsplit_once('/').map_or("", |split| split.0);
            format!(
                "{folder}/index.html?list={}{}",
                ids.collect::<Vec<_>>().join(","),
                language.unwrap_or_default()
            )
        };
        when(
            move || self.homework.with(|work| !work.pieces.is_empty()),
            move || share::copyable(t("homework.link"), t("share.copy-link"), Arc::new(link)),
        )
    }

    fn own_challenges(self) -> AnyView {
        let (status, pasted) = (Status::default(), RwSignal::new(String::new()));
        let add = move |json: Result<Value, Problem>| match json
            .and_then(|json| Challenge::solvable(&json, words().samples()))
        {
            Ok(_) if self.homework.get().own.len() == MOST_OWN => {
                status.say(&words().fill("homework.too-many", &[("most", &MOST_OWN)]));
            }
            Ok(own) => {
                status.say(&words().fill("homework.added", &[("title", &own_title(words(), &own))]));
                pasted.set(String::new());
                self.edit(|work| work.own.extend((!work.own.contains(&own)).then_some(own)));
            }
            Err(problem) => status.fail(&problem),
        };
        let add_link = move || add(Address::data_in(&pasted.get(), Document::Challenge));
        let list = move || {
            html! {
                @for (index, own) in self.homework.get().own.iter().enumerate() {
                    @let title = clip(own_title(words(), own));
                    div.own-row.quiet { span { (title) } button data-pick=(index) { (t("homework.remove")) span.unseen { " " (title) } } }
                }
            }
        };
        let remove = move |index: String| {
            status.clear();
            self.edit(|work| _ = index.parse().map(|index| work.own.remove(index)));
        };
        let controls = vec![
            picker("", list, remove),
            group(
                "copyable",
                vec![bound(t("homework.paste"), Entry::Line, pasted), button(t("homework.add")).on(add_link)],
            ),
            file_input(
                t("own.file"),
                Arc::new(move |text| add(text.and_then(|text| Document::Challenge.parse(&text)))),
            ),
            status.view(),
        ];
        fieldset(t("homework.own"), "stack", controls)
    }

    fn tally(self) -> (usize, usize) {
        let work = self.homework.get();
        let graded = on_offer().filter(|piece| piece.is_graded() && work.pieces.contains(&piece.id));
        (
            on_offer().filter(|piece| work.pieces.contains(&piece.id)).count() + work.own.len(),
            graded.count() + work.own.len(),
        )
    }

    fn download(self, name: &'static str, is_scorm: bool) {
        let work = Homework { language: self.language(), ..self.homework.get() };
        self.status.say(t("homework.working"));
        let on_end = Closure::once_into_js(move |file: Option<Vec<u8>>| {
            let Some(bytes) = file else { return self.status.say(t("homework.failed")) };
            files::download(name, &bytes);
            self.status.say(&words().fill("homework.done", &[("file", &name)]));
        });
        shell().pack_homework(&json!(work).to_string(), is_scorm, &on_end);
    }

    fn view(self) -> AnyView {
        let homework = self.homework;
        let download = |label, name, is_scorm| {
            let empty = move || (self.tally().0 == 0).then(|| t("homework.empty"));
            button(t(label))
                .primary()
                .unless(empty)
                .explaining(self.status)
                .on(move || self.download(name, is_scorm))
        };
        let include = vec![
            checkbox(
                t("homework.hints"),
                move || homework.get().hints,
                move |on| self.edit(|work| work.hints = on),
            ),
            checkbox(
                t("homework.solutions"),
                move || homework.get().solutions,
                move |on| self.edit(|work| work.solutions = on),
            ),
        ];
        let downloads = vec![
            download("homework.scorm", "cache-homework-scorm.zip", true),
            download("homework.file", "cache-homework.html", false),
        ];
        let tally = move || {
            words().fill("homework.tally", &[("count", &self.tally().0), ("graded", &self.tally().1)])
        };
        let parts = vec![
            input(
                t("homework.name"),
                Entry::Line,
                move || homework.get().title,
                move |title| self.edit(|work| work.title = title),
            ),
            self.language_menu(),
            self.pieces(),
            self.own_challenges(),
            fieldset(t("homework.include"), "buttons", include),
            live_status("status", tally),
            self.playlist(),
            group("buttons", downloads),
            self.status.view(),
        ];
        group("card stack", parts)
    }
}
