//! The files of a site that no lesson changes: styles, scripts and wasm.

use super::File;

/// What a shared link to the site shows.
pub const PREVIEW: &str = "preview.png";
/// It holds the site's stamp, which names the folder of all that a page fetches.
pub const VERSION: &str = "version.txt";

pub struct Engine(Vec<File>);

impl Engine {
    /// Packages for learners are made from these. The modules come first.
    pub const FOR_LEARNERS: [&str; 15] = [
        "app.js",
        "app_bg.wasm",
        "search.js",
        "search_bg.wasm",
        "interpreter.js",
        "interpreter_bg.wasm",
        "editor.js",
        "font-latin.woff2",
        "font-latin-ext.woff2",
        "font-cyrillic.woff2",
        "font-licence.txt",
        "boot.js",
        "one-file.js",
        "scorm.js",
        "site.css",
    ];
    /// The page's script fetches these, or its styles do.
    pub const MODULES: &[&str] = Self::FOR_LEARNERS.split_at(11).0;
    pub const FOR_TEACHERS: [&str; 2] = ["packer.js", "packer_bg.wasm"];
    /// Other sites link to these, so their addresses never change.
    pub const AT_THE_TOP: [&str; 2] = ["embed.js", PREVIEW];

    pub fn new(files: Vec<File>) -> Self {
        Self(files)
    }

    /// Those of these files that it has, in the order asked for.
    pub(super) fn files(&self, names: &[&str]) -> Vec<File> {
        names.iter().filter_map(|name| self.0.iter().find(|file| file.0 == *name)).cloned().collect()
    }

    pub(super) fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|file| &file.1[..])
    }

    pub(super) fn text(&self, name: &str) -> String {
        self.files(&[name]).iter().map(|file| String::from_utf8_lossy(&file.1)).collect()
    }

    /// Reads the engine from a built site, or from a folder of its files alone.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read(folder: &std::path::Path) -> Result<Self, crate::wire::Problem> {
        use crate::wire::Problem;
        let stamp = std::fs::read_to_string(folder.join(VERSION)).ok();
        let inner = stamp.map_or(folder.into(), |stamp| folder.join(super::folder_of(stamp.trim())));
        let read = |name: &str| {
            let file = if Self::AT_THE_TOP.contains(&name) { folder } else { &inner }.join(name);
            let problem =
                |reason| Problem::new("no-engine").with("file", file.display()).with("reason", reason);
            std::fs::read(&file).map(|bytes| (name.to_owned(), bytes)).map_err(problem)
        };
        // This comes first, since another release's engine has other files.
        let (_, wasm) = read("app_bg.wasm").or_else(|problem| read("page_bg.wasm").map_err(|_| problem))?;
        if !wasm.windows(crate::RELEASE.len()).any(|bytes| bytes == crate::RELEASE.as_bytes()) {
            return Err(Problem::new("other-engine")
                .with("file", folder.display())
                .with("version", env!("CARGO_PKG_VERSION")));
        }
        let names = Self::FOR_LEARNERS.into_iter().chain(Self::FOR_TEACHERS).chain(Self::AT_THE_TOP);
        names.map(read).collect::<Result<_, _>>().map(Self)
    }
}
