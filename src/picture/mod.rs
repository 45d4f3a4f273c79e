//! One picture of the present and how it came about: a lane for each party, and a row for each step.
//!
//! `from_run` and `heads` turn the model's run into a [`Trace`]. `draw` and `view` know only the trace.

pub mod draw;
mod from_run;
mod heads;
mod scene;
pub mod trace;
#[cfg(feature = "app")]
pub mod view;

pub use from_run::Framing;
pub use heads::audience;
pub use scene::{Scene, breaches, caption};
pub use trace::Trace;

use crate::words::narrate;
use maud::{Markup, html};

/// A version has one colour and one label wherever a copy of it sits. Version 0 is grey.
pub fn colour(version: u32) -> u32 {
    const COLOURS: u32 = 6;
    version.checked_sub(1).map_or(0, |index| index % COLOURS + 1)
}

pub fn badge(version: Option<u32>) -> Markup {
    html! {
        @match version {
            Some(number) => span class={ "badge v" (colour(number)) } { (narrate::version(version)) },
            None => (narrate::version(None)),
        }
    }
}

pub fn picture(scene: &Scene, framing: Framing) -> Markup {
    draw::still(&draw::Drawing::of(&scene.trace(framing)))
}
