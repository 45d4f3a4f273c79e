//! The stage, which shows a run: its picture, code, ledger and JSON.

pub mod code;
pub mod ledger;
#[cfg(feature = "app")]
mod ledger_view;
pub mod replay;
#[cfg(feature = "app")]
pub mod transport;
#[cfg(feature = "app")]
pub mod view;
