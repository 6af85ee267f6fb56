//! The pictures inside an SVG. They are decoded here, since resvg knows nothing of colour profiles
//! or EXIF, and since nothing else may choose which file to open.

use std::collections::HashMap;
use std::sync::Arc;

use data_url::DataUrl;
use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::hash::Hash;
use fanfare_image::PictureFile;
use image::{RgbaImage, imageops};
use usvg::ImageKind;

use super::cost::Drawn;
use super::plain::Properties;
use super::{Home, Source};
use crate::picture::bitmaps::quick_png;
use crate::picture::raster::count_frames;

const MOST_MEGAPIXELS: usize = 128;
const MOST_PICTURES: usize = 256;
const DEEPEST: usize = 1;

pub struct Embedded<'a> {
    home: Home<'a>,
    /// By the links that the rewritten SVG has for them.
    kinds: HashMap<String, ImageKind>,
    sizes: HashMap<String, [f64; 2]>,
    pixels: usize,
}

impl<'a> Embedded<'a> {
    pub fn new(home: Home<'a>) -> Self {
        Self {
            home,
            kinds: HashMap::new(),
            sizes: HashMap::new(),
            pixels: 0,
        }
    }

    pub fn kinds(&self) -> &HashMap<String, ImageKind> {
        &self.kinds
    }

    /// Reads the picture that an element links to, and points the element at it.
    pub fn add_linked(&mut self, link: &str, element: &mut Properties) -> Result<(), Diagnosis> {
        let key = format!("linked-{}", Hash::default().text(link).0);
        if !self.kinds.contains_key(&key) {
            self.read(link, &key)?;
        }
        // A picture may be shrunk, so its own size must not decide its place.
        let is_auto = |side| element.get(side).is_none_or(|length| length == "auto");
        if is_auto("width") && is_auto("height") {
            let [width, height] = self.sizes[&key];
            element.set("width", width.to_string());
            element.set("height", height.to_string());
        }
        element.set("href", key);
        Ok(())
    }

    /// Gives the link for it.
    pub fn add_pixels(&mut self, pixels: RgbaImage) -> Result<String, Diagnosis> {
        let key = format!("drawn-{}", self.kinds.len());
        self.count(pixels.len() / 4)?;
        self.keep(&key, &pixels)?;
        Ok(key)
    }

    /// resvg skips pixels of a picture that it draws small, so this averages them first. Says
    /// whether any picture changed.
    pub fn shrink(&mut self, drawn: &Drawn) -> Result<bool, Diagnosis> {
        let mut has_changed = false;
        for kind in self.kinds.values_mut() {
            if let ImageKind::PNG(file) = kind
                && let Some(&scale) = drawn.get(&Arc::as_ptr(file))
                && scale < 0.7
            {
                *file = Arc::new(quick_png(&shrunk(
                    PictureFile::open(file)?.pixels()?,
                    scale,
                ))?);
                has_changed = true;
            }
        }
        Ok(has_changed)
    }

    fn read(&mut self, link: &str, key: &str) -> Result<(), Diagnosis> {
        let (bytes, is_svg): (Arc<[u8]>, _) = if let Ok(url) = DataUrl::process(link) {
            let (bytes, _) = (url.decode_to_vec()).map_err(|_| {
                Diagnosis::new("the picture's data is damaged", "export the SVG again")
            })?;
            (bytes.into(), url.mime_type().subtype == "svg+xml")
        } else {
            let file = self.home.neighbours.image(self.home.name, link);
            let file = file.ok_or_else(|| {
                Diagnosis::new(
                    format!("`{link:.200}` is not among this pack's images"),
                    "embed the picture, or put it in `images` and link to it by a relative path",
                )
            })?;
            (file.clone(), link.to_lowercase().ends_with(".svg"))
        };
        if is_svg {
            return self.read_svg(&bytes, key);
        }
        let file = PictureFile::open(&bytes)?;
        let [width, height] = file.size();
        self.count(width as usize * height as usize)?;
        if count_frames(&file)? > 1 {
            return Err(Diagnosis::new(
                "the picture moves",
                "give it an image layer of its own",
            ));
        }
        self.keep(key, &file.pixels()?)
    }

    fn read_svg(&mut self, bytes: &[u8], key: &str) -> Result<(), Diagnosis> {
        /// What an SVG counts as, since it may be large once its references are written out.
        const PIXELS: usize = 4 << 20;
        if self.home.depth >= DEEPEST {
            return Err(Diagnosis::new(
                "an SVG inside an SVG holds another",
                "paste its shapes in its place",
            ));
        }
        let home = Home {
            depth: self.home.depth + 1,
            ..self.home
        };
        let source = Source::read(bytes, home)?;
        self.count(PIXELS + source.embedded.pixels)?;
        let tree = source.tree()?;
        let size = [tree.size().width(), tree.size().height()].map(f64::from);
        self.sizes.insert(key.to_owned(), size);
        self.kinds.insert(key.to_owned(), ImageKind::SVG(tree));
        Ok(())
    }

    fn keep(&mut self, key: &str, pixels: &RgbaImage) -> Result<(), Diagnosis> {
        let size = [pixels.width(), pixels.height()].map(f64::from);
        let kind = ImageKind::PNG(Arc::new(quick_png(pixels)?));
        self.sizes.insert(key.to_owned(), size);
        self.kinds.insert(key.to_owned(), kind);
        Ok(())
    }

    fn count(&mut self, pixels: usize) -> Result<(), Diagnosis> {
        self.pixels += pixels;
        if self.pixels > MOST_MEGAPIXELS << 20 || self.kinds.len() >= MOST_PICTURES {
            return Err(Diagnosis::new(
                format!(
                    "this SVG passes the limit of {MOST_PICTURES} pictures, or of \
                {MOST_MEGAPIXELS} megapixels of them"
                ),
                "save it as a PNG",
            ));
        }
        Ok(())
    }
}

/// Colours are weighed by their alpha, so that those of clear pixels do not tint the edges.
fn shrunk(mut picture: RgbaImage, scale: f64) -> RgbaImage {
    for image::Rgba([r, g, b, a]) in picture.pixels_mut() {
        [*r, *g, *b] = [*r, *g, *b].map(|level| (u16::from(level) * u16::from(*a) / 255) as u8);
    }
    let side = |pixels: u32| (f64::from(pixels) * scale).ceil().max(1.0) as u32;
    let mut small = imageops::thumbnail(&picture, side(picture.width()), side(picture.height()));
    super::pixels::make_straight(&mut small);
    small
}
