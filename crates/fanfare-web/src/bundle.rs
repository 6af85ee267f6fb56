//! A loaded pack, and the files, sprites and samples that the player asks of it.

use fanfare_core::pack::{self, Blob, Pack, PackData};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{json, key};

#[wasm_bindgen]
pub struct Bundle(pub(crate) Pack);

#[wasm_bindgen]
impl Bundle {
    /// One bundle, or several of one pack end to end.
    #[wasm_bindgen(constructor)]
    pub fn new(mut bytes: &[u8], lengths: &[u32]) -> Result<Self, String> {
        let mut bundles = Vec::new();
        for length in lengths {
            bundles.push(bytes.split_off(..*length as usize).unwrap_or_default());
        }
        let pack = Pack::from_bundles(&bundles).map_err(|fault| fault.to_string())?;
        Ok(Self(pack))
    }

    /// An `Inventory`.
    pub fn inventory(&self) -> String {
        let pack = self.data();
        let fonts = pack.fonts.iter().map(|(name, file)| (name.clone(), file.0));
        let rasters = pack.bitmaps().into_iter();
        let rasters = rasters.map(|(name, file)| (name.to_owned(), file.0));
        json(&Inventory {
            name: pack.name.clone(),
            fonts: fonts.collect(),
            body_font: pack.theme.fonts.get("body").cloned(),
            rasters: rasters.collect(),
            sounds: pack.sounds.keys().cloned().collect(),
            lights: pack.lights.iter().map(|light| key(light.key())).collect(),
            voices: pack.policy.voices,
        })
    }

    pub fn file(&self, index: usize) -> Vec<u8> {
        let file = self.data().blob(Blob(index));
        file.map(|bytes| bytes.to_vec()).unwrap_or_default()
    }

    /// The premultiplied pixels of one of the inventory's lights.
    pub fn sprite(&self, index: usize) -> Vec<u8> {
        let light = self.data().lights.get(index);
        light.map(|light| light.render().rgba).unwrap_or_default()
    }

    /// The sample rate, then the left channel, then the right.
    pub fn sound(&self, name: &str) -> Vec<f32> {
        let clip = fanfare_sound::synthesize(&self.0, name).unwrap_or_default();
        // Firefox makes no buffer outside these.
        let clip = clip.within_rates(8000..=192_000);
        let mut samples = Vec::with_capacity(1 + 2 * clip.frame_count());
        samples.push(clip.rate() as f32);
        for channel in 0..2 {
            samples.extend(clip.channel(channel));
        }
        samples
    }

    fn data(&self) -> &PackData {
        pack::data(&self.0)
    }
}

/// What the player prepares when a pack loads.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inventory {
    name: String,
    /// Names, and the numbers of their files.
    fonts: Vec<(String, usize)>,
    body_font: Option<String>,
    rasters: Vec<(String, usize)>,
    sounds: Vec<String>,
    /// The key of each sprite.
    lights: Vec<f64>,
    voices: usize,
}
