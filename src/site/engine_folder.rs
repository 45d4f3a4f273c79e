//! Reads the engine from a built site, and readies its scripts and styles for shipping.

use super::{Engine, File};
use crate::wire::Problem;
use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::{Browsers, Targets};
use std::path::Path;

/// The oldest browsers that the README promises.
fn targets() -> Targets {
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    let safari = version(16, 4);
    let (chrome, firefox) = (version(111, 0), version(121, 0));
    Browsers { safari, ios_saf: safari, chrome, edge: chrome, firefox, ..Browsers::default() }.into()
}

/// Rewrites what those browsers lack, such as `light-dark()` and nesting.
pub fn lowered(css: &str) -> Result<String, String> {
    let mut sheet = StyleSheet::parse(css, ParserOptions::default()).map_err(|error| error.to_string())?;
    let targets = targets();
    sheet.minify(MinifyOptions { targets, ..MinifyOptions::default() }).map_err(|error| error.to_string())?;
    let printed = sheet.to_css(PrinterOptions { minify: true, targets, ..PrinterOptions::default() });
    Ok(printed.map_err(|error| error.to_string())?.code)
}

fn shipped(folder: &Path, name: String) -> Result<File, Problem> {
    let file = folder.join(&name);
    let text = || std::fs::read_to_string(&file).map_err(|error| error.to_string());
    let bytes = match name.rsplit('.').next() {
        // Trunk's own minifier cannot parse today's JavaScript.
        Some("js") => text().and_then(|text| Ok(minifier::js::minify(&text)?.to_string().into())),
        Some("css") => text().and_then(|text| Ok(lowered(&text)?.into())),
        _ => std::fs::read(&file).map_err(|error| error.to_string()),
    };
    let problem = |reason| Problem::new("no-engine").with("file", file.display()).with("reason", reason);
    Ok((name, bytes.map_err(problem)?))
}

impl Engine {
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        // This comes first, since another release's engine may have other files.
        let (_, wasm) = shipped(folder, "page_bg.wasm".into())?;
        if !wasm.windows(crate::RELEASE.len()).any(|bytes| bytes == crate::RELEASE.as_bytes()) {
            let problem = Problem::new("other-engine").with("file", folder.display());
            return Err(problem.with("version", env!("CARGO_PKG_VERSION")));
        }
        Ok(Self::new(Self::names().into_iter().map(|name| shipped(folder, name)).collect::<Result<_, _>>()?))
    }
}
