//! HTTP caches: the browser console, the CDN console and the header reader.

pub mod browser;
pub mod cdn;
pub mod headers;
