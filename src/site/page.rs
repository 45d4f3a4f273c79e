//! The pages: the live lesson, "Read all scenarios", and the teacher's page.

use super::engine::PREVIEW;
use super::essay::{self, Essay};
use super::{Engine, Site, maps, notices, outline::outline, read_all, sharing, views};
use crate::lesson::{Kind, Lesson};
use crate::model::{Named, named};
use crate::wire::fingerprint;
use crate::words::substitute;
use maud::{Markup, PreEscaped, html};

const SHELL: &str = include_str!("../../index.html");

named! { Page { Live = "index", ReadAll = "read-all", Teacher = "teacher" } }

impl Site<'_> {
    fn is_default(&self, lesson: &Lesson) -> bool {
        lesson.language == self.lessons[0].language
    }

    pub(super) fn name(&self, page: Page, lesson: &Lesson) -> String {
        match self.is_default(lesson) {
            true => format!("{}.html", page.name()),
            false => format!("{}.{}.html", page.name(), lesson.language),
        }
    }

    pub(super) fn page(&self, page: Page, lesson: &Lesson) -> String {
        let words = &lesson.words;
        let (title, body) = match page {
            Page::Live => (words.get("site.title").into(), self.live_body(lesson)),
            Page::ReadAll => (words.get("site.title").into(), self.read_all_body(lesson)),
            Page::Teacher => (
                [words.get("site.teachers"), " · ", words.get("site.title")].concat(),
                self.teacher_body(lesson),
            ),
        };
        self.document(lesson, &title, self.starter(page, false), body)
    }

    /// The script element that starts a page. The one file has its code `inline`.
    pub(super) fn starter(&self, page: Page, inline: bool) -> Markup {
        let languages: Vec<_> = self.lessons.iter().map(|lesson| lesson.language.as_str()).collect();
        html! {
            @if !inline { (super::fonts::faces(&|file| self.stamped(file))) }
            script async[!inline] src=[(!inline).then(|| self.stamped("boot.js"))] data-page=(page.name()) data-languages=(languages.join(" ")) data-stamp=(self.stamp) data-lesson=(self.lessons[0].id) data-pinned[self.lessons[0].pins_language] {
                @if inline { (in_script(&self.engine.text("one-file.js"))) }
            }
        }
    }

    pub(super) fn document(&self, lesson: &Lesson, title: &str, head: Markup, body: Markup) -> String {
        let head = html! {
            meta name="description" content=(lesson.words.get("site.description"));
            meta property="og:title" content=(title);
            meta property="og:description" content=(lesson.words.get("site.description"));
            @if self.for_teachers { meta property="og:image" content=(PREVIEW); }
            (head)
            style { (PreEscaped(self.engine.text("site.css"))) }
        };
        let shell: Vec<_> =
            SHELL.lines().filter(|line| !line.contains("data-trunk")).map(str::trim).collect();
        substitute(&shell.join("\n"), &mut |name| match name {
            "language" => lesson.language.clone(),
            "title" => html! { (title) }.0,
            "head" => head.0.clone(),
            _ => body.0.clone(),
        })
    }

    pub(super) fn link(&self, page: Page, lesson: &Lesson, fragment: &str, label: &str) -> Markup {
        html! { a href={ (self.name(page, lesson)) (fragment) } data-page=(page.name()) { (lesson.words.get(label)) } }
    }

    fn languages(&self, page: Page, current: &Lesson) -> Markup {
        html! {
            @if self.lessons.len() > 1 {
                div.languages role="group" aria-label=(current.words.get("site.languages")) {
                    @for lesson in self.lessons {
                        @let code = &lesson.language;
                        // The default page follows the browser's language unless it is asked for by name.
                        @let href = self.name(page, lesson) + &if self.is_default(lesson) { format!("?lang={code}") } else { String::new() };
                        a href=(href) data-page=(page.name()) hreflang=(code) lang=(code) aria-current=[(*code == current.language).then_some("true")] {
                            (lesson.words.get("site.language"))
                        }
                    }
                }
            }
        }
    }

    /// The lab, the challenges and the text are one tap from everywhere. Settings are at the end of the contents.
    fn masthead(&self, page: Page, lesson: &Lesson) -> Markup {
        let words = &lesson.words;
        let settings = html! {
            (self.languages(page, lesson))
            @if page == Page::Live {
                div #settings .buttons {
                    @for (option, label) in [("motion", "settings.calm"), ("theme", "settings.dark")] { button.toggle data-option=(option) { (words.get(label)) } }
                }
            }
            @if self.for_teachers { (self.link(Page::Teacher, lesson, "", "site.teachers")) }
        };
        html! {
            header.masthead {
                a.skip href="#main" { (words.get("site.skip")) }
                span.brand { "cache-lesson" }
                @if page != Page::Teacher { (maps::contents(lesson, page == Page::Live, settings)) }
                @if page == Page::Live {
                    @if let Some(lab) = lesson.piece_of(Kind::Lab) { a href={ "#" (lab.id) } { (words.get("site.lab")) } }
                    @if maps::has_levels(lesson) { a href={ "#" (maps::LEVELS) } { (words.get("site.challenges")) } }
                    (self.link(Page::ReadAll, lesson, "", "site.read-all-in-bar"))
                } @else {
                    (self.link(Page::Live, lesson, "", "site.interactive"))
                }
                @if page == Page::Teacher { (self.languages(page, lesson)) }
            }
        }
    }

    fn notices(&self, lesson: &Lesson, needs_script: bool) -> Markup {
        let as_text = self.link(Page::ReadAll, lesson, "", "site.read-all");
        html! {
            div #notices { @if needs_script { (notices::not_started(&lesson.words, &as_text)) } }
            (notices::texts(&lesson.words, &as_text))
            script #outline type="application/json" { (in_script(&outline(lesson).to_string())) }
        }
    }

    fn live_body(&self, lesson: &Lesson) -> Markup {
        html! {
            (self.masthead(Page::Live, lesson))
            (self.notices(lesson, true))
            main #main { (self.chapter(lesson, 0)) }
            @if self.for_teachers { (sharing::dialog(lesson)) }
            script #first-frames type="application/json" { (in_script(&views::frames_of(lesson, &lesson.chapters[0]).to_string())) }
        }
    }

    pub(super) fn read_all_body(&self, lesson: &Lesson) -> Markup {
        let essay = Essay { lesson, live: false, figure: &|piece| read_all::piece(lesson, piece) };
        html! {
            (self.masthead(Page::ReadAll, lesson))
            (self.notices(lesson, false))
            main #main .still {
                @for index in 0..lesson.chapters.len() { (essay.chapter(index)) }
                (essay::glossary(lesson, false))
            }
        }
    }

    /// Of all that the teacher's page fetches for a package, so that it can tell a damaged download.
    fn homework_fingerprint(&self) -> String {
        let engine = self.engine.files(&Engine::FOR_LEARNERS);
        fingerprint(self.whole_lessons.iter().chain(&engine).map(|file| &file.1[..]))
    }

    fn teacher_body(&self, lesson: &Lesson) -> Markup {
        let words = &lesson.words;
        let names = self.lessons.iter().map(|each| (&each.language, each.words.get("site.language")));
        let language_names = serde_json::Value::from_iter(names);
        let codes = Vec::from_iter(self.lessons.iter().map(|each| each.language.as_str())).join(" ");
        html! {
            (self.masthead(Page::Teacher, lesson))
            (self.notices(lesson, true))
            main #main {
                h1 { (words.get("site.teachers")) }
                div.prose { p { (words.get("teacher.intro")) } }
                @for (topic, example) in [("embed", Kind::Scenario), ("author", Kind::Lab)] {
                    section.piece {
                        h2 { (words.of("teacher.title", topic)) }
                        div.prose { p {
                            (words.of("teacher.how", topic)) " "
                            @if let Some(piece) = lesson.piece_of(example) {
                                (self.link(Page::Live, lesson, &["#", &piece.id].concat(), &["teacher.go.", topic].concat()))
                            }
                        } }
                    }
                }
                section.piece {
                    h2 { (words.get("teacher.title.homework")) }
                    div.prose { p { (words.get("teacher.how.homework")) } }
                    div #homework .slot data-slot data-tool="homework" data-languages=(codes) data-fingerprint=(self.homework_fingerprint()) data-language-names=(language_names) { p.placeholder { (words.get("site.figure-loading")) } }
                }
            }
        }
    }
}

/// These two sequences are all that can end or derail a script element.
fn in_script(text: &str) -> Markup {
    PreEscaped(text.replace("</", "<\\/").replace("<!", "\\u003c!"))
}
