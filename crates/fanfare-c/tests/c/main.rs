//! The library, as C programs use it.

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

mod header;
mod programs;
mod sound;
mod toolchain;
