//! What can be concluded from a run, and from the facts that a real system leaves behind.

pub mod artifact;
pub mod audit;
pub mod cdn;
pub mod diagnosis;
pub mod headers;
pub mod http;
pub mod xpath;
