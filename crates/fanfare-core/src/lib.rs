//! The engine of Fanfare: packs, facts, the arbiter, timelines and frames.
//!
//! It does no I/O and reads no clock. This crate is internal and has no stable API: games depend
//! on `fanfare`, which re-exports the stable part.

#![forbid(unsafe_code)]

pub mod bundle;
pub mod cache;
pub mod decode;
pub mod demo;
pub mod diagnosis;
mod digest;
pub mod display;
pub mod engine;
pub mod event;
pub mod expr;
pub mod fact;
pub mod feedback;
pub mod field;
pub mod frame;
pub mod hash;
pub mod input;
pub mod language;
pub mod light;
pub mod lower;
pub mod memory;
pub mod mesh;
pub mod pack;
mod path_data;
pub mod preview;
pub mod script;
pub mod settings;
pub mod style;
pub mod suggest;
pub mod text;
pub mod time;
pub mod timeline;
pub mod value;
pub mod viewport;
pub mod world;
