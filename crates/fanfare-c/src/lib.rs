//! Fanfare as a C library. Its interface is `include/fanfare.h`; Rust games use the `fanfare` crate.

#![allow(unsafe_code)]
#![allow(
    clippy::missing_safety_doc,
    reason = "the top of the header states one contract for every function"
)]
#![warn(missing_docs)]

mod boundary;
mod engine;
mod event;
mod feedback;
mod frame;
mod list;
mod mesh;
mod paint;
mod sound;

pub use boundary::fanfare_error;
pub use engine::*;
pub use event::*;
pub use feedback::*;
pub use frame::*;
pub use mesh::*;
pub use paint::*;
pub use sound::*;

/// Rises by one whenever this header gains a function, a field or a kind of event.
pub const FANFARE_VERSION: u32 = 2;

/// The library's own `FANFARE_VERSION`. A game can use one that is at least its header's.
#[unsafe(no_mangle)]
pub extern "C" fn fanfare_version() -> u32 {
    FANFARE_VERSION
}
