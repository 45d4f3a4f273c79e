//! The inside of cache-lesson. Nothing here is a public API: the command, its JSON,
//! `window.cacheLesson`, addresses and files are. `docs/architecture.md` is the map.

pub mod challenge;
pub mod check;
pub mod evidence;
pub mod figure;
pub mod lesson;
pub mod model;
pub mod run;
pub mod site;
pub mod traffic;
pub mod wire;

#[cfg(not(target_arch = "wasm32"))]
pub mod command;

#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub mod host;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub mod ui;

/// The page's wasm holds this text, by which the command tells its own engine from another release's.
pub const RELEASE: &str = concat!("cache-lesson ", env!("CARGO_PKG_VERSION"), ";");
