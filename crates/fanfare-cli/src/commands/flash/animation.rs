//! GIF, animated PNG and animated WebP, as a browser plays them.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fanfare::check::flash::Options;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, Frames, ImageFormat, ImageReader};

use super::footage::{FOREVER, Footage, Viewer};

/// Browsers show a frame that is no longer than this for `SLOWED`.
const TOO_SHORT: Duration = Duration::from_millis(10);
const SLOWED: Duration = Duration::from_millis(100);

pub struct Animation<'a> {
    path: &'a Path,
    size: (u32, u32),
    plays: u32,
}

impl<'a> Animation<'a> {
    /// Gives nothing for any other kind of file.
    pub fn open(path: &'a Path) -> Result<Option<Self>> {
        let Some((plays, _)) = decode(path)? else {
            return Ok(None);
        };
        let size = reader(path)?.into_dimensions()?;
        Ok(Some(Self { path, size, plays }))
    }
}

impl Footage for Animation<'_> {
    fn options(&self) -> Options {
        Options::variable_rate(self.size.0, self.size.1)
    }

    fn plays(&self) -> u32 {
        self.plays
    }

    fn play(&self, viewer: &mut Viewer) -> Result<Duration> {
        let mut now = Duration::ZERO;
        for frame in decode(self.path)?
            .into_iter()
            .flat_map(|(_, frames)| frames)
        {
            let frame = frame?;
            if viewer(now, frame.buffer())?.is_break() {
                break;
            }
            let delay = Duration::from(frame.delay());
            now += if delay <= TOO_SHORT { SLOWED } else { delay };
        }
        Ok(now)
    }
}

fn reader(path: &Path) -> Result<ImageReader<BufReader<File>>> {
    Ok(ImageReader::new(BufReader::new(File::open(path)?)).with_guessed_format()?)
}

/// How many times it plays, and its frames.
fn decode(path: &Path) -> Result<Option<(u32, Frames<'static>)>> {
    let reader = reader(path)?;
    Ok(match (reader.format(), reader.into_inner()) {
        (Some(ImageFormat::Gif), file) => {
            // `image` takes a GIF that plays once for one that loops.
            let plays = match gif::Decoder::new(File::open(path)?)?.repeat() {
                gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
                gif::Repeat::Infinite => FOREVER,
            };
            Some((plays, GifDecoder::new(file)?.into_frames()))
        }
        (Some(ImageFormat::Png), file) => match PngDecoder::new(file)? {
            png if png.is_apng()? => Some(counted(png.apng()?)),
            _ => None,
        },
        (Some(ImageFormat::WebP), file) => {
            (Some(WebPDecoder::new(file)?).filter(WebPDecoder::has_animation)).map(counted)
        }
        _ => None,
    })
}

fn counted(decoder: impl AnimationDecoder<'static>) -> (u32, Frames<'static>) {
    let plays = match decoder.loop_count() {
        LoopCount::Finite(plays) => plays.get(),
        LoopCount::Infinite => FOREVER,
    };
    (plays, decoder.into_frames())
}
