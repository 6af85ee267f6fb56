//! What an analysis found.

use std::fmt;

use serde::Serialize;

use super::{Edges, Ground};
use crate::HeatMap;

/// The verdict on a video.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// In time order. The video passes when there is none.
    pub faults: Vec<Fault>,
    /// How many frames were analysed.
    pub frames: u64,
    /// At the video's size, if the options asked for it.
    pub heat_map: Option<HeatMap>,
}

/// Which quantity flashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FaultKind {
    /// Between darker and lighter.
    Luminance,
    /// To and from saturated red.
    Red,
}

/// A stretch of time in which too large an area flashes more than three times a second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Which quantity flashed.
    pub kind: FaultKind,
    /// The millisecond of the first transition too many. Six more lie in the second before it.
    pub at: u64,
    /// The millisecond of the last one.
    pub until: u64,
    /// The left, top, width and height of the flashing pixels, at the worst time and place.
    pub region: [u32; 4],
    /// How many pixels flashed together there.
    pub pixels: u32,
    /// How many may: in step, or three times that many in any phase.
    pub limit: u32,
    /// The ground behind transparent pixels, if the fault depends on it.
    pub over: Option<Ground>,
    /// When and where it was over the limit, if that is only a share of the standard's.
    #[serde(skip)]
    pub(crate) spells: Vec<Spell>,
}

/// A part of a fault that has no long break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spell {
    /// The first and last ticks of the transitions that were counted.
    pub ticks: [u64; 2],
    /// The edges round every window that was over the limit.
    pub reach: Option<Edges>,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            FaultKind::Luminance => "luminance",
            FaultKind::Red => "red",
        };
        let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
        if self.until > self.at {
            let (from, to) = (seconds(self.at), seconds(self.until));
            write!(out, "{kind} flashes from {from:.2} s to {to:.2} s")?;
        } else {
            write!(out, "{kind} flashes at {:.2} s", seconds(self.at))?;
        }
        if let Some(ground) = self.over {
            write!(out, " {}", ground.words())?;
        }
        let [left, top, width, height] = self.region;
        write!(
            out,
            ": {} px together where {} may, within {width}x{height} at ({left}, {top})",
            self.pixels, self.limit
        )
    }
}
