//! Checks the lesson's files against the model, and writes pages and packages from them.

#[cfg(not(target_arch = "wasm32"))]
pub mod content;
mod data;
mod engine;
#[cfg(not(target_arch = "wasm32"))]
pub mod engine_folder;
mod essay;
pub mod homework;
mod maps;
pub mod package;
mod page;
mod read_all;
mod sharing;
mod stills;

pub use engine::Engine;

use crate::lesson::Lesson;
use engine::Script;
use page::Page;
use sha2::{Digest, Sha256};

/// A file's name and bytes.
pub type File = (String, Vec<u8>);

pub fn fingerprint<'a>(contents: impl IntoIterator<Item = &'a [u8]>) -> String {
    let digest = contents.into_iter().fold(Sha256::new(), Digest::chain_update).finalize();
    digest[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The whole of one language's lesson, from which the teacher's page makes homework.
pub fn lesson_file(language: &str) -> String {
    format!("lesson.{language}.json")
}

/// A lesson in each of its languages, the default first, around one engine.
struct Site<'a> {
    lessons: &'a [Lesson],
    engine: &'a Engine,
    /// Goes into the address of all that a page fetches, so that a cached copy never meets a newer page.
    stamp: String,
    /// Packages have no address to embed, and no teacher's page.
    for_teachers: bool,
}

impl<'a> Site<'a> {
    fn new(lessons: &'a [Lesson], engine: &'a Engine, for_teachers: bool) -> Self {
        let content: String = lessons.iter().map(data::whole).collect();
        let stamp = fingerprint(engine.files().iter().map(|file| &file.1[..]).chain([content.as_bytes()]));
        Self { lessons, engine, stamp, for_teachers }
    }

    /// All that a learner's browser may ask for, but the script that starts it.
    fn learners_files(&self) -> Vec<File> {
        let mut files = self.engine.learners_modules();
        for lesson in self.lessons {
            let texts = [
                (self.name(Page::Live, lesson), self.live(lesson)),
                (self.name(Page::ReadAll, lesson), self.read_all(lesson)),
                (data::later_file(lesson), data::later(lesson, &self.engine.styles()[1])),
            ];
            files.extend(texts.map(|(name, text)| (name, text.into_bytes())));
        }
        files
    }
}

/// Every file of the static site. It includes its engine, so another site can be built from it.
pub fn files(lessons: &[Lesson], engine: &Engine) -> Vec<File> {
    let site = Site::new(lessons, engine, true);
    let mut files = site.learners_files();
    files.extend([Script::Boot, Script::Homework, Script::Embed].map(|script| engine.script_file(script)));
    for lesson in lessons {
        files.push((site.name(Page::Teacher, lesson), site.teacher(lesson).into_bytes()));
        files.push((lesson_file(&lesson.language), data::whole(lesson).into_bytes()));
    }
    let rest: Vec<_> = engine.files().iter().filter(|file| !files.contains(file)).cloned().collect();
    [files, rest].concat()
}
