//! Well-known designs, compared under faults.

mod faults;
pub mod figure;
pub mod staleness;
pub mod staleness_table;
#[cfg(feature = "app")]
pub mod view;

pub use faults::Fault;
