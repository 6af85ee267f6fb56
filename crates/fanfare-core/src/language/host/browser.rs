//! The answers of the browser, from the web player's `text/language.ts`. `native.rs` says what each
//! function does.

use unicode_bidi::BidiClass;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::language::Plural;

#[wasm_bindgen(raw_module = "../src/text/language.js")]
extern "C" {
    #[wasm_bindgen(js_name = upper)]
    pub fn upper_in(text: &str, language: &str) -> String;
    #[wasm_bindgen(js_name = lower)]
    pub fn lower_in(text: &str, language: &str) -> String;
    #[wasm_bindgen(js_name = graphemeCount)]
    pub fn grapheme_count(text: &str) -> usize;
    #[wasm_bindgen(js_name = firstGrapheme)]
    pub fn first_grapheme(text: &str) -> String;
    pub fn expand(language: &str) -> String;
    #[wasm_bindgen(js_name = isRightToLeft)]
    pub fn is_right_to_left(language: &str) -> bool;
    #[wasm_bindgen(js_name = formatNumber)]
    pub fn format_number(number: f64, grouped: bool, language: &str) -> String;
    #[wasm_bindgen(js_name = pluralIndex)]
    fn plural_index(digits: f64, places: u8, language: &str) -> usize;
    #[wasm_bindgen(js_name = bidiIndex)]
    fn bidi_index(character: u32) -> usize;
}

pub fn plural(digits: f64, places: u8, language: &str) -> Plural {
    let found = Plural::ALL.get(plural_index(digits, places, language));
    found.copied().unwrap_or(Plural::Other)
}

pub fn bidi_class(character: char) -> BidiClass {
    use BidiClass::*;
    use unicode_bidi::format_chars as controls;
    /// In the order of `BIDI_CLASSES`.
    const CLASSES: [BidiClass; 11] = [AN, EN, NSM, AL, R, L, ES, ET, CS, WS, BN];
    match character {
        '\n' => B,
        controls::LRE => LRE,
        controls::RLE => RLE,
        controls::LRO => LRO,
        controls::RLO => RLO,
        controls::PDF => PDF,
        controls::LRI => LRI,
        controls::RLI => RLI,
        controls::FSI => FSI,
        controls::PDI => PDI,
        _ => *CLASSES.get(bidi_index(character.into())).unwrap_or(&ON),
    }
}
