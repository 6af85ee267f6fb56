//! Saved memory that several tabs share.

use fanfare_core::memory::{self, Memory};
use wasm_bindgen::prelude::wasm_bindgen;

/// `saved`, with all that an engine has learnt between its memories `before` and `now`.
#[wasm_bindgen(js_name = mergeMemory)]
pub fn merge_memory(saved: &[u8], before: &[u8], now: &[u8]) -> Result<Vec<u8>, String> {
    let mut saved = read(saved)?;
    memory::merge(&mut saved, &read(before)?, &read(now)?);
    Ok(saved.to_bytes())
}

/// Throws if an engine could not start from these bytes.
#[wasm_bindgen(js_name = checkMemory)]
pub fn check_memory(bytes: &[u8]) -> Result<(), String> {
    read(bytes).map(drop)
}

fn read(bytes: &[u8]) -> Result<Memory, String> {
    Memory::from_bytes(bytes).map_err(|fault| fault.to_string())
}
