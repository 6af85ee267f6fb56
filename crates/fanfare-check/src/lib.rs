//! Flash analysis, and the checks of a Fanfare pack.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`, whose `check` feature
//! re-exports the stable part.

mod checker;
mod checks;
mod finding;
pub mod flash;
mod passes;
mod report;
mod survey;

pub use checker::{Checker, Progress, UnknownName};
pub use finding::{Finding, FindingKind, HeatMap};
pub use passes::Passes;
pub use report::Report;
