//! Packs as their authors write them, from source files to frames.

mod docs;
