//! Runs the binary as a user does, and decodes what it writes.

mod animation;
mod checks;
#[cfg(unix)]
mod failures;
mod flash;
mod haptics;
mod overwrites;
mod packs;
mod shipped;
mod stills;
mod studio;
mod support;
mod trace;
mod video;
