//! Lays the frames of an animated PNG over each other.
//!
//! The `image` crate's own reader refuses 16-bit files, and brings back a cleared frame when the
//! one after it is undone.

use std::io::Cursor;

use fanfare_core::diagnosis::Diagnosis;
use image::{Delay, DynamicImage, Frame, GrayAlphaImage, RgbaImage, imageops};
use png::{BlendOp, ColorType, DisposeOp, Transformations};

use crate::broken;

pub struct Apng<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    /// What the next frame is drawn on.
    under: RgbaImage,
    frames_left: u32,
    plays: u32,
}

impl<'a> Apng<'a> {
    /// `None` for a still PNG.
    pub fn open(bytes: &'a [u8]) -> Result<Option<Self>, Diagnosis> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let reader = decoder.read_info().map_err(broken)?;
        let Some(control) = reader.info().animation_control else {
            return Ok(None);
        };
        let mut apng = Self {
            under: RgbaImage::new(reader.info().width, reader.info().height),
            frames_left: control.num_frames,
            plays: control.num_plays,
            reader,
        };
        let starts_with_a_poster = apng.reader.info().frame_control.is_none();
        if starts_with_a_poster {
            apng.patch()?;
        }
        Ok(Some(apng))
    }

    pub fn plays(&self) -> Option<u32> {
        (self.plays > 0).then_some(self.plays)
    }

    fn patch(&mut self) -> Result<RgbaImage, Diagnosis> {
        let mut bytes = vec![0; self.under.len()];
        let read = self.reader.next_frame(&mut bytes).map_err(broken)?;
        bytes.truncate(read.buffer_size());
        let patch = match read.color_type {
            ColorType::GrayscaleAlpha => GrayAlphaImage::from_raw(read.width, read.height, bytes)
                .map(|gray| DynamicImage::from(gray).into_rgba8()),
            _ => RgbaImage::from_raw(read.width, read.height, bytes),
        };
        patch.ok_or_else(|| broken("a frame is cut short"))
    }

    fn frame(&mut self) -> Result<Frame, Diagnosis> {
        let patch = self.patch()?;
        let control = self.reader.info().frame_control.unwrap_or_default();
        let (x, y) = (control.x_offset.into(), control.y_offset.into());
        let mut whole = self.under.clone();
        match control.blend_op {
            BlendOp::Source => imageops::replace(&mut whole, &patch, x, y),
            BlendOp::Over => imageops::overlay(&mut whole, &patch, x, y),
        }
        if control.dispose_op != DisposeOp::Previous {
            self.under.clone_from(&whole);
        }
        if control.dispose_op == DisposeOp::Background {
            let clear = RgbaImage::new(patch.width(), patch.height());
            imageops::replace(&mut self.under, &clear, x, y);
        }
        let per_second = match control.delay_den {
            0 => 100,
            given => given.into(),
        };
        let delay = Delay::from_numer_denom_ms(u32::from(control.delay_num) * 1000, per_second);
        Ok(Frame::from_parts(whole, 0, 0, delay))
    }
}

impl Iterator for Apng<'_> {
    type Item = Result<Frame, Diagnosis>;

    fn next(&mut self) -> Option<Self::Item> {
        self.frames_left = self.frames_left.checked_sub(1)?;
        Some(self.frame())
    }
}
