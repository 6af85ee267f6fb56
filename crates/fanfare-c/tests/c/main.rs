//! The library, as programs in C, C# and Lua use it.

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

mod csharp;
mod declarations;
mod feedback;
mod header;
mod love;
mod programs;
mod sound;
mod toolchain;
mod tour;
mod window;
mod windows;
