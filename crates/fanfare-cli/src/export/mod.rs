//! From a [`Show`] to files. An export that fails or is cancelled leaves nothing behind.

pub mod bitmap;
pub mod ffmpeg;
mod format;
mod frames;
mod gif;
mod haptics;
mod sequence;
mod sheet;
mod show;
mod sound;
mod sprites;
mod video;

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
pub use format::Format;
pub use show::{Look, Show};

use crate::staging::Staging;

/// What to make of a show.
pub struct Export<'a> {
    pub show: &'a Show,
    pub format: Format,
    pub fps: u32,
    /// The times of a still or of a contact sheet's frames, in milliseconds. Empty for the usual.
    pub times: &'a [f64],
}

/// How a caller follows an export, and stops it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
    /// Set it from any thread, and the export soon fails with [`Cancelled`].
    pub cancel: &'a AtomicBool,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What is being done, such as `Rendering`. Each stage counts from 0.
    pub stage: &'static str,
    pub done: usize,
    pub total: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("the export was cancelled, and no file was changed")]
pub struct Cancelled;

impl Export<'_> {
    /// Writes the file, or all the files of a sequence or sprite sheet.
    pub fn save(&self, destination: &Path, watch: Watch) -> Result<()> {
        self.format.check(self)?;
        let staging = self.stage(destination, watch);
        // A cancelled encoder fails in its own words, which are not the cause.
        watch.check()?;
        staging?.commit()
    }

    /// Writes raw frames: RGBA with straight alpha, row by row, frame after frame.
    pub fn stream(&self, out: &mut dyn Write, watch: Watch) -> Result<()> {
        let shoot = self.shoot(watch)?;
        shoot.run(Ok, |frame| Ok(out.write_all(frame.bytes())?))?;
        Ok(out.flush()?)
    }

    fn stage(&self, destination: &Path, watch: Watch) -> Result<Staging> {
        if self.format == Format::Sequence {
            return sequence::stage(self, destination, watch);
        }
        let (staging, path) = Staging::for_file(destination)?;
        self.write(&path, watch)
            .with_context(|| format!("cannot export {}", destination.display()))?;
        Ok(staging)
    }

    fn write(&self, path: &Path, watch: Watch) -> Result<()> {
        let contents = match self.format {
            Format::Png => self.still()?,
            Format::Sheet => sheet::draw(self, watch)?.to_png()?,
            Format::Ahap => haptics::ahap(&haptics::pulses(self.show)).into_bytes(),
            Format::Android => haptics::android(&haptics::pulses(self.show)).into_bytes(),
            Format::Raw => return self.stream(&mut std::fs::File::create(path)?, watch),
            Format::Gif => return gif::write(self, path, watch),
            Format::Wav => return sound::write(self.show, self.show.length()?, path, watch),
            Format::Video(container) => return video::write(self, container, path, watch),
            Format::Sprites => return sprites::write(self, path, watch),
            Format::Sequence => bail!("a sequence is not one file"),
        };
        Ok(std::fs::write(path, contents)?)
    }

    fn still(&self) -> Result<Vec<u8>> {
        let time = self.times.first().copied().unwrap_or(self.show.settled());
        let mut picture = self.show.camera(self.show.size()).picture(time)?;
        if self.show.is_transparent() {
            picture.bleed();
        }
        picture.to_png()
    }

    /// Every frame from 0 to the first that is at or past the show's end.
    fn shoot<'a>(&'a self, watch: Watch<'a>) -> Result<frames::Shoot<'a>> {
        let fps = f64::from(self.fps);
        let last = (self.show.length()? * fps / 1000.0).ceil() as u32;
        let times = (0..=last).map(|frame| f64::from(frame) * 1000.0 / fps);
        Ok(frames::Shoot::new(self.show, times.collect(), watch))
    }
}

impl Watch<'_> {
    fn check(&self) -> Result<(), Cancelled> {
        if self.cancel.load(Ordering::Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), Cancelled> {
        (self.on_progress)(Progress { stage, done, total });
        self.check()
    }
}
