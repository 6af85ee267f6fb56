//! What is analysed, and by which rule.

use std::time::Duration;

use super::area::{Grid, Limit};
use super::{FaultKind, Ground, Transfer};

const LONGEST_SIDE: u32 = 8192;
const FASTEST: f64 = 100_000.0;
const MOST_TICKS: f64 = 240.0;
const LONGEST_HOURS: u64 = 100;
/// The pixels of the screen on which WCAG measures its rectangle.
const SMALLEST_SCREEN: f64 = 1024.0 * 768.0;
/// Transitions within this long are in step: two frames at 30 a second, and three at 60.
const IN_STEP_SECONDS: f64 = 1.0 / 20.0;
/// Within this long, a pixel that flashes has gone both ways, whatever its phase.
const CYCLE_SECONDS: f64 = 1.0 / 3.0;

/// How large an area may flash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standard {
    /// WCAG 2.3.1: a quarter of any rectangle of 341 by 256 pixels.
    #[default]
    Wcag,
    /// A quarter of the screen.
    Broadcast,
}

/// Describes the frames that an [`Analyzer`](super::Analyzer) will be given.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Frames a second.
    pub fps: f64,
    /// The rule to judge by.
    pub standard: Standard,
    /// Whether colours are already multiplied by their alpha.
    pub premultiplied: bool,
    /// Whether the report has a heat map.
    pub heat_map: bool,
    /// How a pixel's bytes stand for light.
    pub transfer: Transfer,
    /// The width of a pixel over its height, as it is shown.
    pub pixel_aspect: f64,
    /// The width and height that the frames cover on the viewer's screen. Without it, frames with
    /// fewer pixels than 1024 by 768 are judged as enlarged to that many.
    pub shown_at: Option<[u32; 2]>,
    /// The part of the standard's area that may flash.
    pub(crate) share: f64,
    /// The one ground to judge transparent pixels over, in place of both.
    pub(crate) ground: Option<Ground>,
    /// The one kind of flash to look for, in place of both.
    pub(crate) kind: Option<FaultKind>,
}

/// Why frames cannot be analysed. Its text gives the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(super) String);

/// Time in ticks: frames, up to a rate past which several frames share a tick.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    fps: f64,
    rate: f64,
    /// The fewest ticks that make a second or more.
    pub second: u8,
    /// The most ticks by which transitions in step may differ.
    pub in_step: usize,
    /// The most by which they may differ within the slowest flash.
    pub in_cycle: usize,
}

impl Options {
    /// The most that may flash in step by WCAG.
    pub(crate) const WCAG_PIXELS: u32 = 341 * 256 / 4;

    /// Frames of straight RGBA, judged by WCAG.
    pub fn new(width: u32, height: u32, fps: f64) -> Self {
        Self {
            width,
            height,
            fps,
            standard: Standard::default(),
            premultiplied: false,
            heat_map: false,
            transfer: Transfer::default(),
            pixel_aspect: 1.0,
            shown_at: None,
            share: 1.0,
            ground: None,
            kind: None,
        }
    }

    /// For frames that each have a time of their own, which is kept to 1/240 s. Add them with
    /// [`Analyzer::push_at`](super::Analyzer::push_at).
    pub fn variable_rate(width: u32, height: u32) -> Self {
        Self::new(width, height, MOST_TICKS)
    }

    /// The width and height at which the frames are judged to be shown.
    pub fn shown_size(&self) -> [f64; 2] {
        if let Some(size) = self.shown_at {
            return size.map(f64::from);
        }
        // A player stretches the side that is short, and shrinks neither.
        let width = f64::from(self.width) * self.pixel_aspect.max(1.0);
        let height = f64::from(self.height) / self.pixel_aspect.min(1.0);
        let enlargement = (SMALLEST_SCREEN / (width * height)).sqrt().max(1.0);
        [width * enlargement, height * enlargement]
    }

    pub(super) fn grid(&self) -> Result<Grid, Error> {
        let sides = 1..=LONGEST_SIDE;
        if !sides.contains(&self.width) || !sides.contains(&self.height) {
            let (width, height) = (self.width, self.height);
            return Err(Error(format!(
                "frames of {width}x{height} cannot be analysed: \
                 each side must be from 1 to {LONGEST_SIDE}"
            )));
        }
        let is_side = |side: &f64| side.is_finite() && *side > 0.0;
        if !(is_side(&self.pixel_aspect) && self.shown_size().iter().all(is_side)) {
            let remedy = "give a pixel aspect and a shown size that are above 0";
            return Err(Error(format!("frames cannot be shown so: {remedy}")));
        }
        Ok(Grid {
            width: self.width as usize,
            height: self.height as usize,
        })
    }

    pub(super) fn clock(&self) -> Result<Clock, Error> {
        if !(0.01..=FASTEST).contains(&self.fps) {
            return Err(Error(format!(
                "{} frames a second cannot be analysed: give a rate from 0.01 to {FASTEST}",
                self.fps
            )));
        }
        let rate = self.fps.min(MOST_TICKS);
        // Rounded up to whole ticks, each of which stands for the time since the one before.
        let apart = |seconds: f64| ((rate * seconds - 0.01).ceil() as usize).saturating_sub(1);
        Ok(Clock {
            fps: self.fps,
            rate,
            second: rate.ceil() as u8,
            in_step: apart(IN_STEP_SECONDS),
            in_cycle: apart(CYCLE_SECONDS),
        })
    }

    pub(super) fn limit(&self, grid: Grid) -> Limit {
        let [shown_width, shown_height] = self.shown_size();
        let across = grid.width as f64 / shown_width;
        let down = grid.height as f64 / shown_height;
        let window = match self.standard {
            Standard::Wcag => Grid {
                width: ((341.0 * across).ceil() as usize).min(grid.width),
                height: ((256.0 * down).ceil() as usize).min(grid.height),
            },
            Standard::Broadcast => grid,
        };
        let area = match self.standard {
            Standard::Wcag => f64::from(Self::WCAG_PIXELS) * across * down,
            Standard::Broadcast => (grid.width * grid.height) as f64 / 4.0,
        };
        Limit {
            window,
            pixels: (area * self.share) as u32,
        }
    }
}

impl Clock {
    pub fn tick(&self, frame: u64) -> u64 {
        if self.rate == self.fps {
            frame
        } else {
            (frame as f64 * self.rate / self.fps) as u64
        }
    }

    pub fn tick_at(&self, time: Duration) -> Result<u64, Error> {
        let hours = time.as_secs() / 3600;
        if hours >= LONGEST_HOURS {
            return Err(Error(format!(
                "a frame comes after {hours} hours: cut the video into parts of under {LONGEST_HOURS}"
            )));
        }
        Ok((time.as_nanos() as f64 * self.rate / 1e9).round() as u64)
    }

    pub fn milliseconds(&self, tick: u64) -> u64 {
        (tick as f64 * 1000.0 / self.rate).round() as u64
    }
}
