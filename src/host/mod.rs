//! The doors to the browser's APIs.

pub mod api;
pub mod bridge;
pub mod canvas;
pub mod dom;
pub mod drafts;
pub mod files;
pub mod location;
pub mod search;
pub mod storage;
pub mod xpath;
