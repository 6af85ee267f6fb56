//! Still bitmaps, which a pack keeps as they are, and animated ones, which become flipbooks.

use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Blob, Flipbook, Image};
use fanfare_image::PictureFile;
use kurbo::Size;

use super::Picture;
use super::bitmaps::Bitmaps;

const MOST_FRAMES: usize = 1000;
const MOST_MEGAPIXELS: usize = 128;

pub fn read(name: &str, bytes: &Arc<[u8]>) -> Result<Picture, Diagnosis> {
    let file = PictureFile::open(bytes)?;
    let [width, height] = file.size();
    let size = Size::new(width.into(), height.into());
    if count_frames(&file)? > 1
        && let Some(animation) = file.animation()?
    {
        let plays = animation.plays;
        let (mut bitmaps, mut frames, mut ends) = (Bitmaps::of(name), Vec::new(), 0.0);
        for frame in animation {
            let (pixels, length) = frame?;
            ends += length;
            frames.push((bitmaps.add(&pixels)?, ends));
        }
        let flipbook = Flipbook {
            size,
            frames,
            plays,
        };
        return Ok(bitmaps.into_picture(Image::Flipbook(Arc::new(flipbook))));
    }
    // So that no painter meets a broken one.
    file.check()?;
    Ok(Picture {
        image: Image::Raster {
            file: Blob(0),
            size,
        },
        files: vec![bytes.clone()],
        decoded_bytes: 4 * size.area() as usize,
    })
}

/// Decoding is far quicker than storing, so an animation past a limit is refused by this first.
pub fn count_frames(file: &PictureFile<'_>) -> Result<usize, Diagnosis> {
    let Some(animation) = file.animation()? else {
        return Ok(1);
    };
    let mut count = 0;
    for frame in animation {
        count += 1;
        if count > MOST_FRAMES || count * (frame?.0.len() / 4) > MOST_MEGAPIXELS << 20 {
            return Err(Diagnosis::new(
                format!(
                    "this animation passes the limit of {MOST_FRAMES} frames, or of \
                {MOST_MEGAPIXELS} megapixels in all"
                ),
                "make it smaller or shorter",
            ));
        }
    }
    Ok(count)
}
