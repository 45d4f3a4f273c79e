//! The inside of cache-lesson. Nothing here is a public API: the command, its JSON,
//! `window.cacheLesson`, addresses and files are. `docs/architecture.md` is the map.

#[cfg(feature = "app")]
pub mod app;
pub mod artifact;
pub mod challenge;
pub mod check;
#[cfg(any(not(target_arch = "wasm32"), feature = "interpreter"))]
pub mod code;
#[cfg(not(target_arch = "wasm32"))]
pub mod command;
pub mod comparison;
pub mod diagnosis;
pub mod exercise;
pub mod guided;
#[cfg(feature = "app")]
pub mod host;
pub mod http;
#[cfg(feature = "app")]
pub mod lab;
pub mod lesson;
pub mod markup;
pub mod model;
pub mod picture;
pub mod question;
pub mod readiness;
pub mod recipes;
#[cfg(feature = "app")]
pub mod review;
pub mod run;
pub mod site;
pub mod stage;
pub mod teacher;
pub mod traffic;
#[cfg(feature = "app")]
pub mod ui;
pub mod verdicts;
pub mod wire;
pub mod words;

/// The app's wasm holds this text, by which the command tells its own engine from another release's.
pub const RELEASE: &str = concat!("cache-lesson ", env!("CARGO_PKG_VERSION"), ";");
