//! Reads PNG, JPEG, GIF and WebP files as a browser shows them: upright, and in sRGB.
//!
//! This crate is internal and has no stable API: games depend on `fanfare`.

#![forbid(unsafe_code)]

mod apng;
mod profile;

use std::fmt::Display;
use std::io::Cursor;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::Image;
use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::{LoopCount, Orientation};
use image::{
    AnimationDecoder, DynamicImage, Frame, ImageDecoder, ImageFormat, ImageReader, RgbaImage,
};

use crate::profile::ToSrgb;

type Frames<'a> = Box<dyn Iterator<Item = Result<Frame, Diagnosis>> + 'a>;

/// A picture file whose header has been read.
pub struct PictureFile<'a> {
    bytes: &'a [u8],
    format: ImageFormat,
    size: [u32; 2],
    orientation: Orientation,
    to_srgb: Option<ToSrgb>,
}

/// The frames of an animated file, which are decoded one at a time.
pub struct Animation<'a> {
    /// How often it plays. `None` is for ever.
    pub plays: Option<u32>,
    frames: Frames<'a>,
    file: &'a PictureFile<'a>,
}

impl<'a> PictureFile<'a> {
    /// Tells the format from the contents, and refuses a picture that is too large to decode.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Diagnosis> {
        let format = image::guess_format(bytes).map_err(broken)?;
        let mut decoder = decoder(bytes, format)?;
        let (width, height) = decoder.dimensions();
        Image::check_size(width, height)?;
        Ok(Self {
            bytes,
            format,
            size: [width, height],
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            to_srgb: ToSrgb::of(bytes, format, &mut decoder),
        })
    }

    /// Its width and height, upright.
    pub fn size(&self) -> [u32; 2] {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let [width, height] = self.size;
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
            _ => [width, height],
        }
    }

    /// Decodes it only to see that it is whole.
    pub fn check(&self) -> Result<(), Diagnosis> {
        self.as_stored().map(drop)
    }

    /// Its pixels, with straight alpha: those of the first frame, if it is animated.
    pub fn pixels(&self) -> Result<RgbaImage, Diagnosis> {
        Ok(self.as_shown(self.as_stored()?))
    }

    /// `None` for a file that cannot have more than one frame.
    pub fn animation(&self) -> Result<Option<Animation<'_>>, Diagnosis> {
        let source = || Cursor::new(self.bytes);
        let (plays, frames): (_, Frames<'_>) = match self.format {
            ImageFormat::Png => match apng::Apng::open(self.bytes)? {
                Some(apng) => (apng.plays(), Box::new(apng)),
                None => return Ok(None),
            },
            ImageFormat::Gif => {
                // A GIF counts its repeats, and one that gives no count plays once.
                let plays = match gif::Decoder::new(source()).map_err(broken)?.repeat() {
                    gif::Repeat::Finite(repeats) => Some(u32::from(repeats) + 1),
                    gif::Repeat::Infinite => None,
                };
                (plays, frames(GifDecoder::new(source()).map_err(broken)?))
            }
            ImageFormat::WebP => {
                if !WebPDecoder::new(source()).map_err(broken)?.has_animation() {
                    return Ok(None);
                }
                let decoder = WebPDecoder::new(with_alpha(self.bytes)).map_err(broken)?;
                let plays = match decoder.loop_count() {
                    LoopCount::Finite(plays) => Some(plays.get()),
                    LoopCount::Infinite => None,
                };
                (plays, frames(decoder))
            }
            _ => return Ok(None),
        };
        Ok(Some(Animation {
            plays,
            frames,
            file: self,
        }))
    }

    fn as_stored(&self) -> Result<DynamicImage, Diagnosis> {
        DynamicImage::from_decoder(decoder(self.bytes, self.format)?).map_err(broken)
    }

    fn as_shown(&self, mut picture: DynamicImage) -> RgbaImage {
        picture.apply_orientation(self.orientation);
        let mut pixels = picture.into_rgba8();
        if let Some(to_srgb) = &self.to_srgb {
            to_srgb.convert(&mut pixels);
        }
        pixels
    }
}

impl Iterator for Animation<'_> {
    /// A whole frame, and the milliseconds for which it shows.
    type Item = Result<(RgbaImage, f64), Diagnosis>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.frames.next()?.map(|frame| {
            let (numerator, denominator) = frame.delay().numer_denom_ms();
            let delay = f64::from(numerator) / f64::from(denominator);
            // Browsers take so short a delay to mean that none was given.
            let delay = if delay > 10.0 { delay } else { 100.0 };
            (self.file.as_shown(frame.into_buffer().into()), delay)
        }))
    }
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Diagnosis> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.into_decoder().map_err(broken)
}

/// An animated WebP whose frames are opaque patches says that it has no alpha. Browsers still leave
/// the rest of it clear, and the decoder would make that black.
fn with_alpha(webp: &[u8]) -> Cursor<Vec<u8>> {
    const FLAGS: usize = 20;
    const HAS_ALPHA: u8 = 0x10;
    let mut webp = webp.to_vec();
    webp[FLAGS] |= HAS_ALPHA;
    Cursor::new(webp)
}

fn frames<'a>(decoder: impl AnimationDecoder<'a>) -> Frames<'a> {
    Box::new(decoder.into_frames().map(|frame| frame.map_err(broken)))
}

fn broken(fault: impl Display) -> Diagnosis {
    Diagnosis::new(
        format!("this is not a whole GIF, PNG, JPEG or WebP image ({fault})"),
        "export it again",
    )
}
