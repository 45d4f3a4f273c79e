//! The lesson to carry away: the site as a zip, one HTML file, and a SCORM 1.2 package.

use super::page::Page;
use super::{Engine, File, Site};
use crate::lesson::Lesson;
use base64::{Engine as _, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use maud::{PreEscaped, html};
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

const LICENCE: &str = include_str!("../../LICENSE-MIT");
const LEARNERS_PAGES: [Page; 2] = [Page::Live, Page::ReadAll];
const LAUNCHER: &str = "launch.html";
/// The characters that a title in a manifest holds.
const MOST_TITLE: usize = 200;
const IN_MEMORY: &str = "writing to memory cannot fail";

fn licence() -> File {
    ("LICENSE.txt".into(), LICENCE.into())
}

fn zipped(files: &[File]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).expect("names are unique");
        zip.write_all(bytes).expect(IN_MEMORY);
    }
    zip.finish().expect(IN_MEMORY).into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect(IN_MEMORY)
}

pub fn site(lessons: &[Lesson], engine: &Engine) -> Vec<u8> {
    zipped(&[super::files(lessons, engine), vec![licence()]].concat())
}

/// It reads as "Read all scenarios" until its script unpacks the live lesson in its place.
pub fn one_file(lessons: &[Lesson], engine: &Engine) -> Vec<u8> {
    let (site, lesson) = (Site::new(lessons, engine, false), &lessons[0]);
    let body = html! {
        (site.read_all_body(lesson))
        @for (name, bytes) in site.pages(&LEARNERS_PAGES).into_iter().chain(site.fetched(Engine::MODULES)).filter(|file| !file.0.ends_with(".woff2")) {
            script type="application/gzip" data-file=(name) { (BASE64_STANDARD.encode(gzipped(&bytes))) }
        }
        script type="text/plain" { (PreEscaped(LICENCE)) }
    };
    // Without script, its links to other pages would lead nowhere.
    let head = html! {
        (site.starter(Page::Live, true))
        (super::fonts::faces(&|name| engine.files(&[name]).iter().map(|file| ["data:font/woff2;base64,", &BASE64_STANDARD.encode(&file.1)].concat()).collect()))
        noscript { style { "a[data-page] { display: none !important; }" } }
    };
    site.document(lesson, lesson.words.get("site.title"), head, body).into_bytes()
}

/// The launcher holds the LMS's session, so that it outlives a change of language or page in its frame.
pub fn scorm(lessons: &[Lesson], engine: &Engine) -> Vec<u8> {
    let (site, lesson) = (Site::new(lessons, engine, false), &lessons[0]);
    let title = lesson.words.get("site.title");
    let as_text = site.link(Page::ReadAll, lesson, "", "site.read-all");
    let body = html! {
        (super::notices::not_started(&lesson.words, &as_text))
        p #lms-waiting .placeholder role="status" { (lesson.words.get("site.lms-waiting")) }
        iframe.launched data-lesson=(lesson.id) title=(title) allow="fullscreen; clipboard-write" {}
        script src=(site.stamped("scorm.js")) {}
    };
    let mut files =
        vec![(LAUNCHER.into(), site.document(lesson, title, html! {}, body).into_bytes()), licence()];
    files.extend(site.hosted(&LEARNERS_PAGES, &[Engine::MODULES, &["boot.js", "scorm.js"]].concat()));
    files.insert(0, ("imsmanifest.xml".into(), manifest(&lesson.id, title, &files).into_bytes()));
    zipped(&files)
}

/// It has no `masteryscore`, with which Moodle may overwrite the status.
fn manifest(id: &str, title: &str, files: &[File]) -> String {
    // XML has no way to write most control characters.
    let title = title.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    let title: String = title.chars().take(MOST_TITLE).collect();
    let markup = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        manifest identifier={ "lesson-" (id) } version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2" {
            metadata { schema { "ADL SCORM" } schemaversion { "1.2" } }
            organizations default="course" {
                organization identifier="course" {
                    title { (title) }
                    item identifier="item" identifierref="lesson" { title { (title) } }
                }
            }
            resources {
                resource identifier="lesson" type="webcontent" adlcp:scormtype="sco" href=(LAUNCHER) {
                    @for (name, _) in files { file href=(name) {} }
                }
            }
        }
    };
    markup.0
}
