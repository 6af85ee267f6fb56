//! The engine of Fanfare: packs, facts, the arbiter, timelines and frames.
//!
//! It does no I/O and reads no clock. This crate is internal and has no stable API: games depend
//! on `fanfare`, which re-exports the stable part.

#![forbid(unsafe_code)]

pub mod display;
pub mod expr;
pub mod field;
pub mod frame;
pub mod hash;
pub mod light;
pub mod pack;
pub mod style;
pub mod suggest;
pub mod timeline;
pub mod value;
