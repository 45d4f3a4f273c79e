//! A guided scenario: narrated steps, with a prediction before the decisive one.

pub mod figure;
mod position;
#[cfg(feature = "app")]
pub mod view;

pub use position::Position;
