//! Packs as their authors write them, from source files to frames.

mod bundles;
mod composition;
mod docs;
mod errors;
mod extending;
mod layers;
mod limits;
mod motion;
mod privacy;
mod support;
