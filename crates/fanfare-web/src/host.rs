//! Lends the engine what the browser has already.

use fanfare_core::host::{HOST, Host};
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

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn any_number(text: &str) -> f64;
}

#[wasm_bindgen(start)]
fn lend() {
    HOST.get_or_init(|| Host {
        upper,
        lower,
        grapheme_count,
        first_grapheme,
        any_number,
        throw: |message| wasm_bindgen::throw_val(message.into()),
    });
}
