//! The pages: the live lesson, "Read all scenarios", and the teacher's page.

use super::engine::{PREVIEW, Script};
use super::essay::Essay;
use super::{Site, data, maps, read_all, sharing, stills};
use crate::lesson::{Kind, Lesson, Piece, substitute};
use crate::model::{Named, named};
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

    fn stamped(&self, file: &str) -> String {
        format!("./{file}?v={}", self.stamp)
    }

    /// The script element that starts a page: from its file, or with `inline` code.
    pub(super) fn starter(&self, page: Page, script: Script, inline: bool) -> Markup {
        let languages: Vec<_> = self.lessons.iter().map(|lesson| lesson.language.as_str()).collect();
        html! {
            script async[!inline] src=[(!inline).then(|| self.stamped(script.name()))] data-page=(page.name()) data-languages=(languages.join(" ")) data-stamp=(self.stamp) data-lesson=(self.lessons[0].id) data-pinned[self.lessons[0].pins_language] {
                @if inline { (data::in_script(&self.engine.script(script))) }
            }
        }
    }

    pub(super) fn document(&self, lesson: &Lesson, title: &str, head: Markup, body: Markup) -> String {
        self.styled(lesson, title, head, body, self.engine.styles())
    }

    fn styled(
        &self,
        lesson: &Lesson,
        title: &str,
        head: Markup,
        body: Markup,
        styles: [String; 3],
    ) -> String {
        let [first, tools, last] = styles.map(PreEscaped);
        let head = html! {
            meta name="description" content=(lesson.words.get("site.description"));
            meta property="og:title" content=(title);
            meta property="og:description" content=(lesson.words.get("site.description"));
            @if self.for_teachers { meta property="og:image" content=(PREVIEW); }
            (head)
            style { (first) } style #tool-styles { (tools) } style { (last) }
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

    fn link(&self, page: Page, lesson: &Lesson, fragment: &str, label: &str) -> Markup {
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
            @if page == Page::Live { div #settings {} }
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

    fn notices(&self, lesson: &Lesson) -> Markup {
        let (words, read_all) = (&lesson.words, self.link(Page::ReadAll, lesson, "", "site.read-all"));
        html! {
            div #notices {
                noscript { p.notice { (words.get("site.no-script")) " " (read_all) } }
                @for name in ["wasm-blocked", "needs-host", "crashed"] {
                    p.notice id=(name) role="alert" hidden { (words.of("site", name)) " " (read_all) }
                }
                div #download-failed .notice role="alert" hidden {
                    p { (words.get("site.download-failed")) " " (read_all) }
                    button { (words.get("site.retry")) }
                }
                @for name in ["lms-failed", "lms-unsaved", "lms-absent", "lms-preview"] {
                    p.notice id=(name) role="alert" hidden { (words.of("site", name)) }
                }
                (no_such_piece(lesson))
            }
            p #announcer .unseen role="status" {}
        }
    }

    pub(super) fn live(&self, lesson: &Lesson) -> String {
        let head = self.starter(Page::Live, Script::Boot, false);
        let body = html! {
            (self.masthead(Page::Live, lesson))
            (self.notices(lesson))
            (Essay { lesson, live: true, figure: &|piece| self.slot(lesson, piece) }.markup())
            @if self.for_teachers { (sharing::dialog(lesson)) }
            script #lesson-data type="application/json" { (data::in_script(&data::first(lesson))) }
        };
        let [first, _, last] = self.engine.styles();
        self.styled(lesson, lesson.words.get("site.title"), head, body, [first, String::new(), last])
    }

    fn slot(&self, lesson: &Lesson, piece: &Piece) -> Markup {
        let words = &lesson.words;
        let as_text = self.link(Page::ReadAll, lesson, &["#", &piece.id].concat(), "site.as-text");
        let placeholder = html! { p.placeholder { (words.get("site.figure-loading")) " " (as_text) } };
        html! {
            @if piece.kind != Kind::Prose {
                div.slot.plain[piece.plain] data-slot=(piece.id) data-tool[piece.kind.is_tool()] data-later[data::is_later(lesson, piece)] data-kind=(piece.kind.name()) {
                    @if stills::opening(lesson) == Some(piece) { (stills::frames(lesson, piece)) } @else { (placeholder) }
                }
                (sharing::buttons(words, piece, self.for_teachers))
            }
            @if piece.kind == Kind::Challenge && maps::has_levels(lesson) { (maps::next_level(lesson, piece)) }
            @if piece.kind == Kind::Lab {
                // A challenge that is made here opens in the piece for teachers' own challenges.
                @let can_author = lesson.piece_of(Kind::Own).is_some();
                @for tool in ["check"].into_iter().chain(can_author.then_some("author")) {
                    details.fold.lab-tool {
                        summary { (words.of(tool, "title")) }
                        div.slot data-slot=(piece.id) data-tool=(tool) data-later { (placeholder) }
                    }
                }
            }
        }
    }

    pub(super) fn read_all_body(&self, lesson: &Lesson) -> Markup {
        html! {
            (self.masthead(Page::ReadAll, lesson))
            div #notices { (no_such_piece(lesson)) }
            (Essay { lesson, live: false, figure: &|piece| read_all::piece(lesson, piece) }.markup())
        }
    }

    pub(super) fn read_all(&self, lesson: &Lesson) -> String {
        let head = self.starter(Page::ReadAll, Script::Boot, false);
        self.document(lesson, lesson.words.get("site.title"), head, self.read_all_body(lesson))
    }

    /// Of all that the teacher's page fetches for a package, so that it can tell a damaged download.
    fn homework_fingerprint(&self) -> String {
        let lessons: Vec<_> = self.lessons.iter().map(data::whole).collect();
        super::fingerprint(lessons.iter().map(String::as_bytes).chain(self.engine.package_files()))
    }

    pub(super) fn teacher(&self, lesson: &Lesson) -> String {
        let words = &lesson.words;
        let names = self.lessons.iter().map(|each| (&each.language, each.words.get("site.language")));
        let language_names = serde_json::Value::from_iter(names);
        let body = html! {
            (self.masthead(Page::Teacher, lesson))
            (self.notices(lesson))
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
                    div #homework .slot data-fingerprint=(self.homework_fingerprint()) data-language-names=(language_names) { p.placeholder { (words.get("site.figure-loading")) } }
                }
            }
        };
        let title = [words.get("site.teachers"), " · ", words.get("site.title")].concat();
        self.document(lesson, &title, self.starter(Page::Teacher, Script::Homework, false), body)
    }
}

fn no_such_piece(lesson: &Lesson) -> Markup {
    html! { p #no-such-piece .notice role="alert" hidden { (lesson.words.get("site.no-such-piece")) } }
}
