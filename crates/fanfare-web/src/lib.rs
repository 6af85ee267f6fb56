//! The engine as WebAssembly, for the npm package in `web/player`. It adds no behaviour.
//!
//! Inputs and events cross as JSON, and each frame as flat numbers. A fault is thrown as its message.

mod browser;
mod bundle;
mod codec;
mod info;
#[cfg(target_arch = "wasm32")]
mod math;
mod memory;
mod picture;
mod screen;
mod tools;
#[cfg(test)]
mod typescript;

pub use bundle::Bundle;
pub use memory::{check_memory, merge_memory};
pub use screen::Screen;
pub use tools::Tools;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key of these maps is text")
}

/// A hash, cut to what a JavaScript number holds exactly.
fn key(hash: u64) -> f64 {
    (hash >> 11) as f64
}
