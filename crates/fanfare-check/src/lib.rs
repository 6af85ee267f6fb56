//! Flash analysis, and the checks of a Fanfare pack.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`, whose `check` feature
//! re-exports the stable part.

pub mod flash;
