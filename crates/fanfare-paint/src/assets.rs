//! What the clones of a painter share.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};

use fanfare_core::cache::Cache;
use fanfare_core::display::Light;
use fanfare_core::hash::Hash;
use fanfare_core::light::LightSpec;
use fanfare_core::lower::DrawnSprite;
use fanfare_core::pack::{self, Pack};
use fanfare_core::style::Stop;

use crate::Image;
use crate::bitmap::{Bitmap, Texture, lock};
use crate::canvas::Ramp;
use crate::text::Typesetter;

/// In pixels, for the lights prepared at the start and again for those met later.
const LIGHT_BUDGET: usize = 12 << 20;
/// In pixels, for the SVGs that particles show.
const SPRITE_BUDGET: usize = 8 << 20;
const RAMPS_KEPT: usize = 1024;

pub struct Assets {
    images: BTreeMap<String, Image>,
    prepared_lights: HashMap<u64, Arc<Texture>>,
    other_lights: Mutex<Cache<Arc<Texture>>>,
    sprites: Mutex<Cache<Arc<Texture>>>,
    ramps: Mutex<Cache<Arc<Ramp>>>,
    typesetter: Mutex<Typesetter>,
}

impl Assets {
    pub fn new(pack: &Pack) -> Self {
        let pack = pack::data(pack);
        // The compiler has decoded it once, so only a damaged bundle leaves one out.
        let decode = |(name, file): (&str, pack::Blob)| {
            Some((name.to_owned(), Image::decode(pack.blob(file)?).ok()?))
        };
        // The compiler refuses more; the limit is kept here too, for a damaged bundle.
        let mut decoded = 0;
        let images = pack.bitmaps().into_iter().filter_map(decode);
        let images = images.take_while(|(_, image)| {
            decoded += 4 * image.0.area();
            decoded <= pack::Image::MOST_BYTES_IN_A_PACK
        });
        let mut spent = 0;
        let lights = pack.lights.iter().map(|spec| (spec.key(), sprite(spec)));
        let lights = lights.take_while(|(_, sprite)| {
            spent += sprite.area();
            spent <= LIGHT_BUDGET
        });
        Self {
            images: images.inspect(|(_, image)| image.0.prepare()).collect(),
            prepared_lights: lights.inspect(|(_, sprite)| sprite.prepare()).collect(),
            other_lights: Mutex::new(Cache::new(LIGHT_BUDGET / 2, Texture::area)),
            sprites: Mutex::new(Cache::new(SPRITE_BUDGET, Texture::area)),
            ramps: Mutex::new(Cache::new(RAMPS_KEPT, |_| 1)),
            typesetter: Mutex::new(Typesetter::new(pack)),
        }
    }

    pub fn image(&self, name: &str) -> Option<&Image> {
        self.images.get(name)
    }

    pub fn light(&self, light: &Light) -> Arc<Texture> {
        let prepared = self.prepared_lights.get(&light.key).cloned();
        prepared.unwrap_or_else(|| lock(&self.other_lights).get(light.key, || sprite(&light.spec)))
    }

    /// A finished surface as a texture, which has smaller copies.
    pub fn sprite(&self, drawn: DrawnSprite, surface: &Bitmap) -> Arc<Texture> {
        lock(&self.sprites).get(drawn.key, || {
            let (width, height) = (drawn.surface.width as usize, drawn.surface.height as usize);
            Arc::new(surface.part([0, 0, width, height]).into())
        })
    }

    pub fn ramp(&self, stops: &[Stop]) -> Arc<Ramp> {
        let numbers = stops
            .iter()
            .flat_map(|Stop { offset, color }| [*offset, color.r, color.g, color.b, color.a]);
        let key = numbers.fold(Hash::default(), |hash, number| hash.number(number.into()));
        lock(&self.ramps).get(key.0, || Arc::new(Ramp::new(stops)))
    }

    pub fn typesetter(&self) -> MutexGuard<'_, Typesetter> {
        lock(&self.typesetter)
    }
}

fn sprite(spec: &LightSpec) -> Arc<Texture> {
    let sprite = spec.render();
    Arc::new(Bitmap::from_premultiplied(sprite.size, sprite.size, &sprite.rgba).into())
}
