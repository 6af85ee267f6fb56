//! Paints frames on the CPU, whole or as the pictures that meshes need.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`, which re-exports all
//! but [`inspect`].

#![forbid(unsafe_code)]

mod assets;
mod bitmap;
mod canvas;
mod draw;
mod error;
mod filter;
mod image;
#[doc(hidden)]
pub mod inspect;
pub mod mesh;
mod painter;
mod pixels;
mod text;

pub use crate::image::Image;
pub use error::PaintError;
pub use painter::{Backdrop, Painter};
pub use pixels::Pixels;
