//! Finds flashes in a stream of frames, by the WCAG 2.3.1 or the broadcast rule.
//!
//! Every pixel is followed on its own, from valley to peak and back over any number of frames, so
//! smooth pulses and moving things count as jumps do. Memory does not grow with a video's length.

mod area;
mod cells;
mod color;
mod hdr;
mod heat;
mod history;
mod ledger;
mod marks;
mod options;
mod prefetch;
mod report;
mod screen;
mod swing;

use std::time::Duration;

pub(crate) use area::Edges;
use area::Grid;
pub use color::Ground;
use color::{Colors, Lanes, RUN};
use fearless_simd::Simd;
pub use hdr::Transfer;
use options::Clock;
pub use options::{Error, Options, Standard};
use prefetch::{AHEAD, prefetch};
pub use report::{Fault, FaultKind, Report};
use screen::Screen;

/// Takes frames one at a time. Transparent ones are judged over black and over white.
///
/// ```
/// # use fanfare_check::flash::{Analyzer, FaultKind, Options};
/// let mut analyzer = Analyzer::new(Options::new(320, 180, 30.0))?;
/// for frame in 0..30 {
///     let grey = if frame % 2 == 0 { 0 } else { 255 };
///     analyzer.push(&[grey, grey, grey, 255].repeat(320 * 180))?;
/// }
/// assert_eq!(analyzer.finish().faults[0].kind, FaultKind::Luminance);
/// # Ok::<(), fanfare_check::flash::Error>(())
/// ```
pub struct Analyzer {
    options: Options,
    grid: Grid,
    clock: Clock,
    frames: u64,
    tick: u64,
    previous: Vec<Lanes<u32>>,
    /// Or over the one ground that the options name.
    over_black: Screen,
    /// The same as over black, and so absent, until a pixel is transparent.
    over_white: Option<Screen>,
    /// For the heat map: the frame at which most pixels flashed, and how many.
    busiest: Option<(Vec<Lanes<u32>>, u32)>,
}

impl Analyzer {
    /// Fails for a size or a frame rate that is out of range.
    pub fn new(options: Options) -> Result<Self, Error> {
        let (grid, clock) = (options.grid()?, options.clock()?);
        Ok(Self {
            options,
            grid,
            clock,
            frames: 0,
            tick: 0,
            previous: vec![[0; RUN]; grid.runs()],
            over_black: Screen::new(&options, grid, clock),
            over_white: None,
            busiest: None,
        })
    }

    /// Adds the next frame, as rows of sRGB red, green, blue and alpha unless the options say
    /// otherwise.
    pub fn push(&mut self, rgba: &[u8]) -> Result<(), Error> {
        self.push_at_tick(self.clock.tick(self.frames), rgba)
    }

    /// Adds the next frame, which appears that long after the first. Its time is kept to the
    /// nearest frame of the options' rate.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use fanfare_check::flash::{Analyzer, FaultKind, Options};
    /// let mut analyzer = Analyzer::new(Options::variable_rate(4, 4))?;
    /// analyzer.push_at(Duration::ZERO, &[0, 0, 0, 255].repeat(16))?;
    /// analyzer.push_at(Duration::from_secs(60), &[255; 64])?;
    /// assert!(analyzer.finish().faults.is_empty());
    /// # Ok::<(), fanfare_check::flash::Error>(())
    /// ```
    pub fn push_at(&mut self, time: Duration, rgba: &[u8]) -> Result<(), Error> {
        self.push_at_tick(self.clock.tick_at(time)?, rgba)
    }

    fn push_at_tick(&mut self, tick: u64, rgba: &[u8]) -> Result<(), Error> {
        let length = self.grid.width * self.grid.height * 4;
        if rgba.len() != length {
            return Err(Error(format!(
                "a frame has {} bytes where its size needs {length}: give RGBA rows with no padding",
                rgba.len()
            )));
        }
        self.run_to(tick);
        fearless_simd::dispatch!(fearless_simd::Level::new(), simd => self.scan(simd, rgba));
        self.frames += 1;
        if self.options.heat_map {
            self.keep_if_busiest();
        }
        Ok(())
    }

    /// Adds a frame that is the same as the last, at no cost.
    pub fn repeat(&mut self) {
        self.frames += u64::from(self.frames > 0);
    }

    /// Says that what follows is not seen. A transition that came to rest in so many last frames, which
    /// are less than a second's, may only have paused. It is not counted unless it has turned back.
    pub(crate) fn cut_off(&mut self, frames: usize) {
        self.run_to(self.clock.tick(self.frames.saturating_sub(1)));
        for screen in std::iter::once(&mut self.over_black).chain(&mut self.over_white) {
            screen.drop_unfinished(frames);
        }
    }

    /// Ends the video.
    pub fn finish(mut self) -> Report {
        let delay = self.over_black.ledgers()[0].marks.delay();
        self.run_to(self.tick + delay as u64 + 1);
        let faults_of = |screen: &Screen| -> Vec<Fault> {
            let ledgers = screen.ledgers().into_iter();
            ledgers.flat_map(|ledger| ledger.faults.clone()).collect()
        };
        let mut faults = faults_of(&self.over_black);
        if let Some(mut on_white) = self.over_white.as_ref().map(faults_of) {
            for fault in &mut faults {
                match on_white.iter().position(|other| other == fault) {
                    Some(same) => drop(on_white.remove(same)),
                    None => fault.over = Some(Ground::Black),
                }
            }
            let over = Some(Ground::White);
            faults.extend(on_white.into_iter().map(|fault| Fault { over, ..fault }));
        }
        faults.sort_by_key(|fault| fault.at);
        let heat_map = self.busiest.take().map(|(mut frame, _)| {
            if self.options.transfer != Transfer::Srgb {
                for pixel in frame.as_flattened_mut() {
                    *pixel = hdr::rough_rgba(*pixel);
                }
            }
            let counts = self.ledgers().filter_map(|ledger| ledger.heat.as_deref());
            heat::paint(self.grid, &frame, &counts.collect::<Vec<_>>(), &faults)
        });
        Report {
            faults,
            frames: self.frames,
            heat_map,
        }
    }

    fn ledgers(&self) -> impl Iterator<Item = &ledger::Ledger> {
        let screens = std::iter::once(&self.over_black).chain(&self.over_white);
        screens.flat_map(Screen::ledgers)
    }

    fn run_to(&mut self, tick: u64) {
        while self.tick < tick {
            self.over_black.end_tick(self.tick);
            if let Some(screen) = &mut self.over_white {
                screen.end_tick(self.tick);
            }
            self.tick += 1;
        }
    }

    fn keep_if_busiest(&mut self) {
        let flashing = self.ledgers().map(|it| it.marks.flashing_now()).sum();
        let busiest = self.busiest.as_ref();
        if busiest.is_none_or(|(_, most)| flashing > *most) {
            self.busiest = Some((self.previous.clone(), flashing));
        }
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, rgba: &[u8]) {
        let mut colors = Colors::BLANK;
        let mut run = 0;
        let (width, pixels) = (self.grid.width, rgba.as_chunks::<4>().0);
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            let (whole, rest) = row.as_chunks::<RUN>();
            // Past the row's end lies opaque black, which never changes.
            let mut padded = [[0, 0, 0, 255]; RUN];
            padded[..rest.len()].copy_from_slice(rest);
            for index in 0..self.grid.runs_in_row() {
                let ahead = pixels.get(y * width + (index + AHEAD) * RUN..);
                prefetch(simd, ahead.and_then(<[_]>::first_chunk::<RUN>));
                prefetch(simd, self.previous.get(run + AHEAD));
                self.scan_run(simd, run, whole.get(index).unwrap_or(&padded), &mut colors);
                run += 1;
            }
        }
    }

    #[inline(always)]
    fn scan_run<S: Simd>(
        &mut self,
        simd: S,
        run: usize,
        bytes: &Lanes<[u8; 4]>,
        colors: &mut Colors,
    ) {
        let previous = &mut self.previous[run];
        let mut pixels = [0; RUN];
        let mut difference = 0;
        for lane in 0..RUN {
            pixels[lane] = u32::from_le_bytes(bytes[lane]);
            difference |= pixels[lane] ^ previous[lane];
        }
        if difference == 0 && self.frames > 0 {
            return;
        }
        *previous = pixels;
        if self.options.transfer != Transfer::Srgb {
            hdr::measure(&pixels, self.options.transfer, colors);
            return self.over_black.show(simd, run, colors, self.tick);
        }
        let is_opaque = color::is_opaque(&pixels);
        if !is_opaque {
            if !self.options.premultiplied {
                color::premultiply(&mut pixels);
            }
            match self.options.ground {
                None if self.over_white.is_none() => {
                    self.over_white = Some(self.over_black.clone());
                }
                Some(Ground::White) => color::lay_over_white(&mut pixels),
                None | Some(Ground::Black) => {}
            }
        }
        colors.measure(simd, &pixels);
        self.over_black.show(simd, run, colors, self.tick);
        if let Some(screen) = &mut self.over_white {
            if !is_opaque {
                color::lay_over_white(&mut pixels);
                colors.measure(simd, &pixels);
            }
            screen.show(simd, run, colors, self.tick);
        }
    }
}
