//! Checks the lesson's files against the model, and writes pages and packages from them.

#[cfg(not(target_arch = "wasm32"))]
pub mod content;
mod engine;
mod essay;
mod maps;
mod notices;
mod outline;
pub mod package;
mod page;
mod read_all;
mod sharing;
mod stills;
mod views;

pub use engine::Engine;

use crate::lesson::Lesson;
use crate::wire::fingerprint;
use page::Page;

/// A file's name and bytes.
pub type File = (String, Vec<u8>);

/// The whole of one language's lesson, which the app and the teacher's packer read.
pub fn lesson_file(language: &str) -> String {
    format!("lesson.{language}.json")
}

fn folder_of(stamp: &str) -> String {
    format!("v-{stamp}")
}

/// A lesson in each of its languages, the default first, around one engine.
struct Site<'a> {
    lessons: &'a [Lesson],
    engine: &'a Engine,
    /// Each language's lesson as JSON.
    lesson_files: Vec<File>,
    /// A hash of the whole site. It names the folder of all that a page fetches, so no page meets another version's file.
    stamp: String,
    /// Packages have no address to embed, and no teacher's page.
    for_teachers: bool,
}

impl<'a> Site<'a> {
    fn new(lessons: &'a [Lesson], engine: &'a Engine, for_teachers: bool) -> Self {
        let file = |lesson: &Lesson| {
            (lesson_file(&lesson.language), serde_json::to_vec(lesson).expect("a lesson is plain data"))
        };
        let lesson_files: Vec<_> = lessons.iter().map(file).collect();
        let stamp = fingerprint(engine.contents().chain(lesson_files.iter().map(|file| &file.1[..])));
        Self { lessons, engine, lesson_files, stamp, for_teachers }
    }

    fn pages(&self, pages: &[Page]) -> Vec<File> {
        let file = |page: Page, lesson| (self.name(page, lesson), self.page(page, lesson).into_bytes());
        self.lessons.iter().flat_map(|lesson| pages.iter().map(move |page| file(*page, lesson))).collect()
    }

    /// All that a page may fetch, with these files of the engine.
    fn fetched(&self, engine_files: &[&str]) -> Vec<File> {
        let views = self.lessons.iter().flat_map(|lesson| self.view_files(lesson));
        views.chain(self.lesson_files.clone()).chain(self.engine.files(engine_files)).collect()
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
