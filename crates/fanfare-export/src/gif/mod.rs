//! Looping GIF: one palette, a fixed dither, and only what changed in each frame.

mod dither;
mod palette;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use dither::Ditherer;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use palette::Histogram;

use super::bitmap::{Area, PixelSize};
use super::frames::FrameBatch;
use super::{Export, Monitor};

/// Browsers show a frame of less than 20 ms for 100 ms.
pub const MOST_FPS: f64 = 50.0;
/// GIF counts time in hundredths of a second.
const TICK_MS: f64 = 10.0;
/// The last frame stays this many ticks, so that the result can be read before the loop.
const REST: u16 = 100;
const SHORTEST_DELAY: u32 = 2;
/// The index that keeps a pixel of the frame before.
const UNCHANGED: u8 = 255;

pub fn write(export: &Export, path: &Path, monitor: Monitor) -> Result<()> {
    let mut batch = export.frames(monitor)?;
    // Each frame is painted for the very time at which it will be shown.
    let tick_of = |time: &f64| (time / TICK_MS).ceil() as u32;
    let ticks: Vec<u32> = batch.times.iter().map(tick_of).collect();
    batch.times = ticks.iter().map(|&at| f64::from(at) * TICK_MS).collect();

    let last_delay = export.presentation.cut_off().map_or(REST, |length| {
        let end = (length / TICK_MS).round() as u32;
        let last = ticks.last().copied().unwrap_or(0);
        end.saturating_sub(last).max(SHORTEST_DELAY) as u16
    });

    let mut colors = choose_colors(&batch)?;
    let ditherer = Ditherer::new(&colors);
    colors.resize(256, [0; 3]);

    let size = batch.size;
    let file = BufWriter::new(File::create(path)?);
    let (width, height) = (size.width as u16, size.height as u16);
    let mut encoder = Encoder::new(file, width, height, colors.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut writer = GifWriter {
        encoder,
        size,
        shown: vec![UNCHANGED; size.area()],
        waiting: None,
    };
    let mut delays = ticks.windows(2).map(|pair| (pair[1] - pair[0]) as u16);
    batch.run(
        |frame| Ok(ditherer.indices(&frame)),
        |indices| writer.add(indices, delays.next().unwrap_or(last_delay)),
    )?;
    writer.finish()
}

/// Looks at small frames from all through the animation.
fn choose_colors(batch: &FrameBatch) -> Result<Vec<[u8; 3]>> {
    const MOST_FRAMES: usize = 48;
    const LONGEST_SIDE: u32 = 480;
    let PixelSize { width, height } = batch.size;
    let divisor = width.max(height).div_ceil(LONGEST_SIDE);
    let step = batch.times.len().div_ceil(MOST_FRAMES);
    let mut times: Vec<f64> = batch.times.iter().rev().step_by(step).copied().collect();
    times.reverse();
    let survey = FrameBatch {
        times,
        size: PixelSize::new(width.div_ceil(divisor), height.div_ceil(divisor)),
        stage: "Choosing colours",
        ..*batch
    };
    let mut histogram = Histogram::default();
    survey.run(Ok, |frame| {
        histogram.add(&frame.pixels);
        Ok(())
    })?;
    Ok(histogram.palette(usize::from(UNCHANGED)))
}

struct GifWriter {
    encoder: Encoder<BufWriter<File>>,
    size: PixelSize,
    shown: Vec<u8>,
    /// Not yet written, as its delay grows for as long as nothing changes.
    waiting: Option<Frame<'static>>,
}

impl GifWriter {
    fn add(&mut self, indices: Vec<u8>, delay: u16) -> Result<()> {
        let changed = Area::around(self.size, |at| indices[at] != self.shown[at]);
        if changed.is_none()
            && let Some(waiting) = &mut self.waiting
            && let Some(longer) = waiting.delay.checked_add(delay)
        {
            waiting.delay = longer;
            return Ok(());
        }
        let area = changed.unwrap_or(Area::CORNER);
        let mut buffer = Vec::with_capacity(area.size.area());
        for row in area.rows(self.size.width) {
            let pairs = indices[row.clone()].iter().zip(&self.shown[row]);
            buffer.extend(pairs.map(|(new, old)| if new == old { UNCHANGED } else { *new }));
        }
        self.shown = indices;
        self.write_waiting()?;
        self.waiting = Some(Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.x as u16,
            top: area.y as u16,
            width: area.size.width as u16,
            height: area.size.height as u16,
            buffer: buffer.into(),
            ..Frame::default()
        });
        Ok(())
    }

    fn write_waiting(&mut self) -> Result<()> {
        if let Some(frame) = self.waiting.take() {
            self.encoder.write_frame(&frame)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        self.write_waiting()?;
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
