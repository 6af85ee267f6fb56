//! Lends the engine the browser's Unicode tables.

use fanfare_core::unicode::{HOST, Unicode};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../src/text/script.js")]
extern "C" {
    fn upper(text: &str) -> String;
    fn lower(text: &str) -> String;
    #[wasm_bindgen(js_name = graphemeCount)]
    fn grapheme_count(text: &str) -> usize;
    #[wasm_bindgen(js_name = firstGrapheme)]
    fn first_grapheme(text: &str) -> String;
}

#[wasm_bindgen(start)]
fn lend() {
    HOST.get_or_init(|| Unicode {
        upper,
        lower,
        grapheme_count,
        first_grapheme,
    });
}
