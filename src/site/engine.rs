//! The files of a site that no lesson changes: styles, scripts and wasm.

use super::File;

/// In the order that they cascade in. The middle group styles nothing of the opening figure.
const STYLES: [&[&str]; 3] = [
    &["base.css", "essay.css", "chapters.css", "picture.css", "stage.css"],
    &["tools.css", "checker.css", "traffic.css", "stack.css"],
    &["hosting.css"],
];
const LEARNERS_MODULES: [&str; 8] = [
    "page.js",
    "page_bg.wasm",
    "tools.js",
    "tools_bg.wasm",
    "search.js",
    "search_bg.wasm",
    "text.js",
    "text_bg.wasm",
];
const SITE_ONLY: [&str; 3] = ["teacher.js", "teacher_bg.wasm", PREVIEW];
/// What a shared link to the site shows.
pub const PREVIEW: &str = "preview.png";

/// A shipped script, which is some files of `www/script` joined in one scope.
#[derive(Clone, Copy)]
pub enum Script {
    Boot,
    OneFile,
    Homework,
    Embed,
    Scorm,
}

impl Script {
    const ALL: [Self; 5] = [Self::Boot, Self::OneFile, Self::Homework, Self::Embed, Self::Scorm];

    pub fn name(self) -> &'static str {
        ["boot.js", "one-file.js", "homework.js", "embed.js", "scorm.js"][self as usize]
    }

    fn sources(self) -> impl Iterator<Item = String> {
        let parts = match self {
            Self::Boot => {
                "shared source download drafts options loader search focus chapters place opening terms excerpt frame lms sharing start"
            }
            Self::OneFile => {
                "shared source bundle download drafts options loader search focus chapters place opening terms excerpt frame lms sharing start"
            }
            Self::Homework => "shared source download drafts options focus homework",
            Self::Embed => "embed",
            Self::Scorm => "scorm-api scorm-unsent scorm",
        };
        parts.split(' ').map(|part| format!("script/{part}.js"))
    }
}

pub struct Engine(Vec<File>);

impl Engine {
    /// The files that packages for learners are made from.
    pub fn names_for_packages() -> Vec<String> {
        let mut names: Vec<_> =
            STYLES.concat().into_iter().chain(LEARNERS_MODULES).map(String::from).collect();
        names.extend(Script::ALL.into_iter().flat_map(Script::sources));
        names.sort();
        names.dedup();
        names
    }

    pub fn names() -> Vec<String> {
        [Self::names_for_packages(), SITE_ONLY.map(String::from).into()].concat()
    }

    pub fn new(files: Vec<File>) -> Self {
        Self(files)
    }

    pub(super) fn files(&self) -> &[File] {
        &self.0
    }

    /// Of the files that packages are made from, in the order of their names.
    pub(super) fn package_files(&self) -> impl Iterator<Item = &[u8]> {
        let find = |name: String| self.0.iter().find(|file| file.0 == name);
        Self::names_for_packages().into_iter().filter_map(find).map(|file| &file.1[..])
    }

    fn text(&self, name: &str) -> String {
        self.0
            .iter()
            .find(|file| file.0 == name)
            .map_or_else(String::new, |file| String::from_utf8_lossy(&file.1).into())
    }

    pub(super) fn learners_modules(&self) -> Vec<File> {
        self.0.iter().filter(|file| LEARNERS_MODULES.contains(&file.0.as_str())).cloned().collect()
    }

    pub(super) fn styles(&self) -> [String; 3] {
        STYLES.map(|group| group.iter().map(|name| self.text(name)).collect())
    }

    pub(super) fn script(&self, script: Script) -> String {
        let body: String = script.sources().map(|name| self.text(&name)).collect();
        ["(() => {\n", &body, "})();\n"].concat()
    }

    pub(super) fn script_file(&self, script: Script) -> File {
        (script.name().into(), self.script(script).into_bytes())
    }
}
