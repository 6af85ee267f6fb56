//! Puts the lowering's questions to the player.

use fanfare_core::lower::Host;
use fanfare_core::pack::PackData;
use fanfare_core::text::{Grapheme, JOINING_SCRIPTS, Metrics, Run, Shaper};
use kurbo::Rect;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The `Shaper` of `text/shaper.ts`, which says what its answers mean.
    #[wasm_bindgen(typescript_type = "object")]
    pub type PageShaper;

    #[wasm_bindgen(method, js_name = capHeight)]
    fn cap_height(this: &PageShaper, font: &str) -> f64;
    #[wasm_bindgen(method)]
    fn graphemes(this: &PageShaper, text: &str, joining_scripts: &str) -> Vec<u32>;
    #[wasm_bindgen(method)]
    fn measure(this: &PageShaper, text: &str, font: &str, language: &str, rtl: bool) -> Vec<f64>;

    /// The `Slots` of `pictures.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type PageSlots;

    #[wasm_bindgen(method)]
    fn version(this: &PageSlots, slot: &str) -> Option<u32>;
}

pub struct Browser<'a> {
    pub pack: &'a PackData,
    pub shaper: &'a PageShaper,
    pub slots: &'a PageSlots,
}

impl Host for Browser<'_> {
    fn image_version(&self, name: &str) -> Option<u64> {
        if self.pack.images.contains_key(name) {
            return Some(0);
        }
        self.slots.version(name).map(u64::from)
    }
}

impl Shaper for Browser<'_> {
    fn cap_height(&mut self, font: &str) -> f64 {
        self.shaper.cap_height(font)
    }

    fn graphemes(&mut self, text: &str) -> Vec<Grapheme> {
        let unpack = |packed: &u32| Grapheme {
            length: *packed as usize / 8,
            may_start_line: packed & 1 != 0,
            joins: packed & 2 != 0,
            is_digit: packed & 4 != 0,
        };
        let packed = self.shaper.graphemes(text, JOINING_SCRIPTS);
        packed.iter().map(unpack).collect()
    }

    fn measure(&mut self, run: &Run) -> Metrics {
        match (self.shaper).measure(&run.text, &run.font, &run.language, run.is_right_to_left)[..] {
            [advance, left, top, right, bottom] => Metrics {
                advance,
                ink: Rect::new(left, top, right, bottom),
            },
            _ => Metrics::default(),
        }
    }
}
