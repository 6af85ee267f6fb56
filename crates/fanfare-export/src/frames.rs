//! Painting frames on every core, in order, with only a few in memory at a time.

use std::num::NonZero;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use anyhow::{Context, Result};
use fanfare::Pixels;

use super::bitmap::{Bitmap, PixelSize};
use super::{Monitor, Presentation};

/// Fewer painters work at once when their pictures would take more than this many bytes.
const MEMORY_BUDGET: usize = 2 << 30;
/// A painter's own surfaces, the frame in its hands, and the one that waits.
const PICTURES_PER_PAINTER: usize = 5;

pub struct FrameBatch<'a> {
    pub presentation: &'a Presentation,
    /// In rising order.
    pub times: Vec<f64>,
    pub size: PixelSize,
    pub stage: &'static str,
    pub monitor: Monitor<'a>,
}

impl<'a> FrameBatch<'a> {
    pub fn new(presentation: &'a Presentation, times: Vec<f64>, monitor: Monitor<'a>) -> Self {
        Self {
            presentation,
            times,
            size: presentation.size(),
            stage: "Rendering",
            monitor,
        }
    }

    /// Runs `prepare` on each frame where it was painted, then `take` on the results in order.
    pub fn run<T: Send>(
        &self,
        prepare: impl Fn(Bitmap) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.run_uncopied(|pixels| prepare(pixels.into()), take)
    }

    /// As `run`, with the painter's own pixels.
    pub fn run_uncopied<T: Send>(
        &self,
        prepare: impl Fn(&Pixels) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let total = self.times.len();
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let affordable = MEMORY_BUDGET / (self.size.area() * 4 * PICTURES_PER_PAINTER);
        let painters = cores.min(affordable).min(total).max(1);
        let prepare = &prepare;
        thread::scope(|scope| {
            // Returning drops these, which stops the painters.
            let outputs: Vec<_> = (0..painters)
                .map(|first| {
                    let (sender, receiver) = sync_channel(1);
                    let times = self.times.iter().copied().skip(first).step_by(painters);
                    scope.spawn(move || {
                        if let Err(fault) = self.paint(times, prepare, &sender) {
                            sender.send(Err(fault)).ok();
                        }
                    });
                    receiver
                })
                .collect();
            for done in 0..total {
                self.monitor.report(self.stage, done, total)?;
                let output = outputs[done % painters].recv();
                take(output.context("a painter stopped")??)?;
            }
            Ok(self.monitor.report(self.stage, total, total)?)
        })
    }

    fn paint<T>(
        &self,
        times: impl Iterator<Item = f64>,
        prepare: impl Fn(&Pixels) -> Result<T>,
        output: &SyncSender<Result<T>>,
    ) -> Result<()> {
        let mut painter = self.presentation.frame_painter(self.size);
        for time in times {
            if output.send(Ok(prepare(painter.paint(time)?)?)).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// As `run`, for formats that keep alpha: clear pixels take the colour of visible neighbours.
    pub fn run_bled<T: Send>(
        &self,
        prepare: impl Fn(Bitmap) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let bled = |mut frame: Bitmap| {
            if self.presentation.is_transparent() {
                frame.bleed();
            }
            prepare(frame)
        };
        self.run(bled, take)
    }
}
