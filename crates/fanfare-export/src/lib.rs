//! From a [`Presentation`] to files. An export that fails or is cancelled leaves nothing behind.
//!
//! This crate is internal and has no stable API: it serves the `fanfare` command and its Studio.

#![forbid(unsafe_code)]

pub mod bitmap;
pub mod ffmpeg;
mod format;
mod frames;
mod gif;
mod haptics;
pub mod inputs;
pub mod pending;
mod presentation;
mod rate;
mod sequence;
mod sheet;
mod sound;
mod sprites;
mod video;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
pub use format::Format;
use inputs::Inputs;
use pending::PendingFiles;
pub use presentation::{Framing, Presentation, find_example};
pub use rate::{FrameRate, parse_rate};

/// What to make of a presentation.
pub struct Export<'a> {
    pub presentation: &'a Presentation,
    pub format: Format,
    pub fps: FrameRate,
    /// The times of a still or of a contact sheet's frames, in milliseconds. Empty for the usual.
    pub times: &'a [f64],
    /// No file of these is replaced.
    pub inputs: &'a Inputs,
}

/// How a caller follows an export, and stops it.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    pub on_progress: &'a (dyn Fn(ExportProgress) + Sync),
    /// Set it from any thread, and the export soon fails with [`Cancelled`].
    pub cancel: &'a AtomicBool,
}

#[derive(Clone, Copy, Debug)]
pub struct ExportProgress {
    /// What is being done, such as `Rendering`. Each stage counts from 0.
    pub stage: &'static str,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("the export was cancelled, and no file was changed")]
pub struct Cancelled;

impl Export<'_> {
    /// Writes the file, or all the files of a sequence or sprite sheet, and says which.
    pub fn save(&self, destination: &Path, monitor: Monitor) -> Result<Vec<PathBuf>> {
        self.format.check(self)?;
        self.inputs.protect(destination)?;
        let pending = self.prepare(destination, monitor);
        // A cancelled encoder fails in its own words, which are not the cause.
        monitor.check()?;
        pending?.commit()
    }

    /// What the files will lack.
    pub fn warnings(&self) -> Result<Vec<String>> {
        Ok(match self.format {
            Format::Ahap | Format::Android if haptics::pulses(self.presentation).is_empty() => {
                vec!["the script plays no haptics, so the pattern is silent".to_owned()]
            }
            format if format.has_picture() => self.presentation.warnings()?,
            _ => Vec::new(),
        })
    }

    /// Writes raw frames: RGBA with straight alpha, row by row, frame after frame.
    pub fn stream(&self, out: &mut dyn Write, monitor: Monitor) -> Result<()> {
        let batch = self.frames(monitor)?;
        batch.run(Ok, |frame| Ok(out.write_all(frame.bytes())?))?;
        Ok(out.flush()?)
    }

    fn prepare(&self, destination: &Path, monitor: Monitor) -> Result<PendingFiles> {
        match self.format {
            Format::Sequence => return sequence::write(self, destination, monitor),
            Format::Sprites => return sprites::write(self, destination, monitor),
            _ => {}
        }
        let (pending, path) = PendingFiles::for_file(destination)?;
        self.write(&path, monitor)
            .with_context(|| format!("cannot export {}", destination.display()))?;
        Ok(pending)
    }

    fn write(&self, path: &Path, monitor: Monitor) -> Result<()> {
        let contents = match self.format {
            Format::Png => self.still()?,
            Format::Sheet => sheet::draw(self, monitor)?.to_png()?,
            Format::Ahap => haptics::ahap(&haptics::pulses(self.presentation)).into_bytes(),
            Format::Android => haptics::android(&haptics::pulses(self.presentation)).into_bytes(),
            Format::Raw => return self.stream(&mut std::fs::File::create(path)?, monitor),
            Format::Gif => return gif::write(self, path, monitor),
            Format::Wav => {
                return sound::write(
                    self.presentation,
                    self.presentation.length()?,
                    path,
                    monitor,
                );
            }
            Format::Video(container) => return video::write(self, container, path, monitor),
            Format::Sequence | Format::Sprites => bail!("this format is not one file"),
        };
        Ok(std::fs::write(path, contents)?)
    }

    fn still(&self) -> Result<Vec<u8>> {
        let time = self
            .times
            .first()
            .copied()
            .unwrap_or(self.presentation.settled());
        let mut picture = self
            .presentation
            .frame_painter(self.presentation.size())
            .picture(time)?;
        if self.presentation.is_transparent() {
            picture.bleed();
        }
        picture.to_png()
    }

    /// As many frames as last the length that was asked for, or else all through the end.
    fn frames<'a>(&'a self, monitor: Monitor<'a>) -> Result<frames::FrameBatch<'a>> {
        let frames = self.fps.frames_in(self.presentation.length()?);
        let count = match self.presentation.cut_off() {
            Some(_) => frames.round().max(1.0),
            None => frames.ceil() + 1.0,
        };
        let times = (0..count as usize).map(|frame| self.fps.time_of(frame));
        Ok(frames::FrameBatch::new(
            self.presentation,
            times.collect(),
            monitor,
        ))
    }
}

impl Monitor<'_> {
    fn check(&self) -> Result<(), Cancelled> {
        if self.cancel.load(Ordering::Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), Cancelled> {
        (self.on_progress)(ExportProgress { stage, done, total });
        self.check()
    }
}
