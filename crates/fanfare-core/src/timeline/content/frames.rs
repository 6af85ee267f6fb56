//! Which cell of a sheet, and which frame of an animated file, an image layer shows.

use std::sync::Arc;

use kurbo::{Rect, Size};

use crate::pack::{Flipbook, Image, PackData};
use crate::timeline::clock::{Clock, Span};
use crate::timeline::declare::{Table, table};
use crate::timeline::track::{Driver, Track};

table! {
    pub struct FrameKeys {
        /// The columns and rows of a sprite sheet.
        sheet: [f64; 2] = [1.0, 1.0],
        /// The cell of the sheet to show, from 0, row by row; or the frame of an animated image,
        /// which otherwise plays at its own pace.
        frame: Option<Track>,
    }
}

#[derive(Clone, Debug)]
pub struct Frames {
    /// Columns and rows.
    pub sheet: [f64; 2],
    /// The layer's `frame`. It counts the cells of a sheet, or else the frames of a flipbook.
    chosen: Track,
    last: f64,
    flipbook: Option<Arc<Flipbook>>,
    /// When a flipbook that plays at its own pace starts.
    plays_from: Option<f64>,
}

impl Frames {
    pub fn read(layer: Table<'_, FrameKeys>, image: Option<&Image>) -> Self {
        let sheet = layer.sheet().map(|cells| libm::floor(cells).max(1.0));
        let frame = layer.frame();
        let flipbook = match image {
            Some(Image::Flipbook(flipbook)) => Some(flipbook.clone()),
            _ => None,
        };
        let mut count = sheet[0] * sheet[1];
        let mut plays_from = None;
        match &flipbook {
            Some(flipbook) if count == 1.0 && frame.is_some() => {
                count = flipbook.frames.len().max(1) as f64;
            }
            Some(flipbook) => {
                let start = layer.appears();
                let end = start + flipbook.length();
                layer.moves(Span { start, end });
                plays_from = Some(start);
            }
            None => {}
        }
        let last = count - 1.0;
        Self {
            sheet,
            chosen: with_both_ends(frame.unwrap_or(Track::fixed(0.0)), last),
            last,
            flipbook,
            plays_from,
        }
    }

    /// The part of `crop` that shows.
    pub fn cell(&self, crop: Rect, clock: &Clock<'_>) -> Rect {
        let [columns, rows] = self.sheet;
        let index = self.chosen(clock).min(columns * rows - 1.0);
        let size = Size::new(crop.width() / columns, crop.height() / rows);
        let (column, row) = (index % columns, libm::floor(index / columns));
        Rect::from_origin_size(
            crop.origin() + (column * size.width, row * size.height),
            size,
        )
    }

    /// The name of the bitmap that shows, if the image is a flipbook.
    pub fn bitmap(&self, clock: &Clock<'_>) -> Option<&Arc<str>> {
        let flipbook = self.flipbook.as_ref()?;
        let index = match self.plays_from {
            Some(start) => flipbook.frame_at(clock.since(start)),
            None => self.chosen(clock) as usize,
        };
        flipbook.frames.get(index).map(|(frame, _)| &frame.name)
    }

    fn chosen(&self, clock: &Clock<'_>) -> f64 {
        libm::floor(self.chosen.at(clock) + 1e-9).clamp(0.0, self.last)
    }
}

/// Stretches each tween to the far side of its higher frame, which so gets its share of the time.
fn with_both_ends(mut track: Track, last: f64) -> Track {
    const ALMOST_A_FRAME: f64 = 1.0 - 1e-6;
    for driver in &mut track.drivers {
        if let Driver::Tween(tween) = driver {
            let higher = if tween.to >= tween.from {
                &mut tween.to
            } else {
                &mut tween.from
            };
            *higher = libm::floor(*higher).min(last) + ALMOST_A_FRAME;
        }
    }
    track
}

/// In units. In a pack with a `pixel`, each pixel of a bitmap is one cell.
pub fn natural_size(pack: &PackData, image: &Image) -> Size {
    match image {
        Image::Raster { .. } | Image::Flipbook(_) if pack.pixel > 0.0 => image.size() * pack.pixel,
        _ => image.size(),
    }
}
