//! Synthesises and mixes Fanfare's sound, to the same samples live and offline.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`, which re-exports
//! [`Mixer`], [`SoundSender`] and [`SoundStream`].

mod clip;
mod mixer;
mod synth;

pub use clip::Clip;
pub use mixer::{Mixer, SoundSender, SoundStream, offline, soundtrack};
pub use synth::synthesize;

/// The rate that recipes are made at, and that a mixer runs at unless told otherwise.
pub const SAMPLE_RATE: u32 = 48_000;
