//! Exercises in real code, and the editor for a learner's own. The checker itself is in `code`, and loads on demand.

pub mod figure;
#[cfg(feature = "app")]
pub mod own_code;
#[cfg(feature = "app")]
mod results;
pub mod summary;
#[cfg(feature = "app")]
pub mod view;
#[cfg(feature = "app")]
mod work;
