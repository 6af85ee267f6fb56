//! Packs as their authors write them, from source files to frames.

mod bundles;
mod catalogue;
mod compositing;
mod composition;
mod docs;
mod errors;
mod extending;
mod identity;
mod imports;
mod layers;
mod limits;
mod motion;
mod overrides;
mod privacy;
mod rich_text;
mod scoring;
mod support;
mod trimming;
