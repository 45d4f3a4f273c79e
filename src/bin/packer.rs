//! Packs a teacher's homework with the code that the command uses. `www/script/homework.js` is its only caller.

use cache_lesson::site::{Engine, File, package, packers_file};
use cache_lesson::teacher::Homework;
use cache_lesson::wire::fingerprint;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Packer {
    /// Each language's lesson comes first, and then the engine.
    files: Vec<File>,
    languages: usize,
}

#[wasm_bindgen]
impl Packer {
    #[wasm_bindgen(constructor)]
    pub fn new(languages: &str) -> Self {
        let names = languages.split(' ').map(packers_file).chain(Engine::FOR_LEARNERS.map(String::from));
        Self {
            files: names.map(|name| (name, Vec::new())).collect(),
            languages: languages.split(' ').count(),
        }
    }

    pub fn needs(&self) -> Vec<String> {
        self.files.iter().map(|file| file.0.clone()).collect()
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        if let Some(file) = self.files.iter_mut().find(|file| file.0 == name) {
            file.1 = bytes;
        }
    }

    pub fn finish(mut self, homework: &str, is_scorm: bool, expected: &str) -> Result<Vec<u8>, JsError> {
        // A sign-in page or half a file can arrive as a success.
        if fingerprint(self.files.iter().map(|file| &file.1[..])) != expected {
            return Err(JsError::new("A file of the site did not arrive whole."));
        }
        let engine = Engine::new(self.files.split_off(self.languages));
        let whole: Vec<_> =
            self.files.iter().map(|file| serde_json::from_slice(&file.1)).collect::<Result<_, _>>()?;
        let lessons = serde_json::from_str::<Homework>(homework)?.in_languages(&whole);
        Ok(if is_scorm { package::scorm(&lessons, &engine) } else { package::one_file(&lessons, &engine) })
    }
}

fn main() {}
