//! The doors to the browser's APIs, and to the page's scripts.

pub mod api;
pub mod dom;
pub mod drafts;
pub mod files;
pub mod location;
pub mod search;
pub mod shell;
