//! What is analysed, and by which rule.

use super::area::{Grid, Limit};

const LONGEST_SIDE: u32 = 8192;
const FASTEST: f64 = 100_000.0;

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
    /// The frames' size over that of the screen that they stand for.
    pub(crate) scale: f64,
    /// The part of the standard's area that may flash.
    pub(crate) share: f64,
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
            scale: 1.0,
            share: 1.0,
        }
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
        Ok(Grid {
            width: self.width as usize,
            height: self.height as usize,
        })
    }

    pub(super) fn clock(&self) -> Result<Clock, Error> {
        const MOST_TICKS: f64 = 240.0;
        if !(0.01..=FASTEST).contains(&self.fps) {
            return Err(Error(format!(
                "{} frames a second cannot be analysed: give a rate from 0.01 to {FASTEST}",
                self.fps
            )));
        }
        let rate = self.fps.min(MOST_TICKS);
        Ok(Clock {
            fps: self.fps,
            rate,
            second: rate.ceil() as u8,
            // 29.97 and 59.94 count as 30 and 60.
            in_step: (rate * 1.002 / 30.0) as usize,
        })
    }

    pub(super) fn limit(&self, grid: Grid) -> Limit {
        let window = match self.standard {
            Standard::Wcag => Grid {
                width: (341.0 * self.scale).ceil() as usize,
                height: (256.0 * self.scale).ceil() as usize,
            },
            Standard::Broadcast => grid,
        };
        let area = match self.standard {
            Standard::Wcag => f64::from(Self::WCAG_PIXELS) * self.scale * self.scale,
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

    pub fn milliseconds(&self, tick: u64) -> u64 {
        (tick as f64 * 1000.0 / self.rate).round() as u64
    }
}
