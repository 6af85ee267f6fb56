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
mod frame;
mod paint;
mod sound;

pub use boundary::fanfare_error;
pub use engine::*;
pub use event::*;
pub use frame::*;
pub use paint::*;
pub use sound::*;
