//! One record, the source that owns it, the caches in front of it, and the requests in flight.
//!
//! [`World::apply`] is the only way in which anything changes. There is no clock, randomness,
//! I/O or text here: titles and readers' contexts are numbers that the caller gives meaning to.
//!
//! To learn the subject, read `program.rs`, `fetch.rs`, `write.rs` and `events.rs`, then `promise.rs`.

mod cache;
mod events;
mod fetch;
mod flight;
mod moves;
mod named;
mod policy;
mod program;
mod promise;
mod read;
mod rules;
mod sort;
mod step;
mod switch;
mod world;
mod write;

pub use cache::{CacheId, Entry, Slot};
pub use events::Event;
pub use flight::Flight;
pub use moves::{Move, Node, Part, Refusal, Site};
pub use named::Named;
pub(crate) use named::named;
pub use policy::*;
pub use program::{Position, ReadOp, Tier, WriteOp, Writer, WriterFault};
pub use promise::{DatedFloor, Goals, Promise, Promises};
pub use read::Read;
pub use rules::{Reader, Rules};
pub use sort::sort_few;
pub use step::{Note, Outcome, Status, Step, StepName, Who};
pub use switch::{Group, Setting};
pub use world::{Commit, ContextId, Held, Issued, Origin, Projection, TitleId, World};
pub use write::{Change, Write};
