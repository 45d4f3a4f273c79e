//! Checks the lesson's files against the model, and writes pages and packages from them.

#[cfg(not(target_arch = "wasm32"))]
pub mod content;
mod engine;
mod essay;
mod fonts;
mod lesson_files;
mod maps;
mod notices;
mod outline;
pub mod package;
mod page;
mod read_all;
mod review;
mod sharing;
mod stills;
mod views;

pub use engine::Engine;

use crate::lesson::Lesson;
use crate::wire::fingerprint;
use lesson_files::{interpreters_file, lesson_file};
use page::Page;

/// A file's name and bytes.
pub type File = (String, Vec<u8>);

/// The whole of one language's lesson, from which the teacher's packer makes homework.
pub fn packers_file(language: &str) -> String {
    format!("whole.{language}.json")
}

fn as_json(lesson: &Lesson) -> Vec<u8> {
    serde_json::to_vec(lesson).expect("a lesson is plain data")
}

fn folder_of(stamp: &str) -> String {
    format!("v-{stamp}")
}

/// A lesson in each of its languages, the default first, around one engine.
struct Site<'a> {
    lessons: &'a [Lesson],
    engine: &'a Engine,
    /// These are for the packer, in the order of the languages.
    whole_lessons: Vec<File>,
    /// These are the views and the lesson files.
    content: Vec<File>,
    /// A hash of the whole site. It names the folder of all that a page fetches, so no page meets another version's file.
    stamp: String,
    /// Packages have no address to embed, and no teacher's page.
    for_teachers: bool,
}

impl<'a> Site<'a> {
    fn new(lessons: &'a [Lesson], engine: &'a Engine, for_teachers: bool) -> Self {
        let whole_lessons =
            lessons.iter().map(|lesson| (packers_file(&lesson.language), as_json(lesson))).collect();
        let mut site =
            Self { lessons, engine, whole_lessons, content: Vec::new(), stamp: String::new(), for_teachers };
        site.content = lessons
            .iter()
            .flat_map(|lesson| site.view_files(lesson))
            .chain(lessons.iter().flat_map(|lesson| [lesson_file(lesson), interpreters_file(lesson)]))
            .collect();
        site.stamp = fingerprint(
            engine.contents().chain(site.content.iter().chain(&site.whole_lessons).map(|file| &file.1[..])),
        );
        site
    }

    fn pages(&self, pages: &[Page]) -> Vec<File> {
        let file = |page: Page, lesson| (self.name(page, lesson), self.page(page, lesson).into_bytes());
        self.lessons.iter().flat_map(|lesson| pages.iter().map(move |page| file(*page, lesson))).collect()
    }

    /// All that a page may fetch, with these files of the engine.
    fn fetched(&self, engine_files: &[&str]) -> Vec<File> {
        let for_packer = if self.for_teachers { &self.whole_lessons[..] } else { &[] };
        [&self.content, for_packer, &self.engine.files(engine_files)].concat()
    }

    fn stamped(&self, name: &str) -> String {
        [&folder_of(&self.stamp), "/", name].concat()
    }

    /// The files that go on a web host.
    fn hosted(&self, pages: &[Page], engine_files: &[&str]) -> Vec<File> {
        let fetched =
            self.fetched(engine_files).into_iter().map(|(name, bytes)| (self.stamped(&name), bytes));
        let version = (engine::VERSION.into(), self.stamp.clone().into_bytes());
        self.pages(pages).into_iter().chain(fetched).chain([version]).collect()
    }
}

/// Every file of the static site. It includes its engine, so another site can be built from it.
pub fn files(lessons: &[Lesson], engine: &Engine) -> Vec<File> {
    let engine_files = [&Engine::FOR_LEARNERS[..], &Engine::FOR_TEACHERS].concat();
    let hosted =
        Site::new(lessons, engine, true).hosted(&[Page::Live, Page::ReadAll, Page::Teacher], &engine_files);
    [hosted, engine.files(&Engine::AT_THE_TOP)].concat()
}
