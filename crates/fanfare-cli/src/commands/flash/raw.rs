//! RGBA frames at an even rate, from a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use fanfare::check::flash::Options;
use fanfare_export::bitmap::PixelSize;

use super::footage::{Footage, Viewer, fill};

pub struct RawFrames<'a> {
    pub path: &'a Path,
    pub size: PixelSize,
    pub fps: f64,
}

impl Footage for RawFrames<'_> {
    fn options(&self) -> Options {
        Options::new(self.size.width, self.size.height, self.fps)
    }

    fn plays(&self) -> u32 {
        1
    }

    fn play(&self, viewer: &mut Viewer) -> Result<Duration> {
        let mut source: Box<dyn Read> = if self.path == Path::new("-") {
            Box::new(io::stdin().lock())
        } else {
            Box::new(File::open(self.path)?)
        };
        let time_of = |frame: u64| Duration::from_secs_f64(frame as f64 / self.fps);
        let mut frame = vec![0; self.size.area() * 4];
        let mut count = 0;
        while fill(&mut source, &mut frame)? && viewer(time_of(count), &frame)?.is_continue() {
            count += 1;
        }
        Ok(time_of(count))
    }
}
