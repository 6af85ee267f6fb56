//! Compiles a pack's files to a `Pack`, with every fault reported at once.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`.

#![forbid(unsafe_code)]

pub mod expr;
pub mod files;
pub mod grammar;
pub mod library;
pub mod node;
pub mod problem;
pub mod report;
pub mod sound;
pub mod picture;
