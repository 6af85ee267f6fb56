//! Frames with their times, and how a loop of them is watched.

use std::io::{ErrorKind, Read};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fanfare::check::flash::{Analyzer, Fault, Options, Report, Transfer};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

pub const FOREVER: u32 = u32::MAX;
/// By this long into the second play, every flash across the seam has come.
const SEAM: Duration = Duration::from_secs(2);
/// Watching goes on for this much more, as a transition that it cuts off only seems to end.
const RUN_OUT: Duration = Duration::from_millis(500);

/// Takes a frame and the time at which it appears.
pub type Viewer<'a> = dyn FnMut(Duration, &[u8]) -> Result<ControlFlow<()>> + 'a;

pub trait Footage {
    fn options(&self) -> Options;

    /// How many times it plays by itself.
    fn plays(&self) -> u32;

    /// Shows it once from 0, until the viewer stops it. Gives the time at which it ends.
    fn play(&self, viewer: &mut Viewer) -> Result<Duration>;
}

pub struct Verdict {
    pub options: Options,
    /// Its frames are those of one play.
    pub report: Report,
    /// The mean rate.
    pub fps: f64,
    pub loops: bool,
}

pub fn judge(footage: &dyn Footage, options: Options, plays: u32) -> Result<Verdict> {
    let mut analyzer = Analyzer::new(options)?;
    let style = ProgressStyle::with_template("{spinner} Checked {pos} frames")?;
    let progress = ProgressBar::new_spinner().with_style(style);
    let mut frames = 0;
    let mut is_visible = options.transfer != Transfer::Srgb;
    let length = footage.play(&mut |time, frame| {
        is_visible = is_visible || frame.as_chunks::<4>().0.iter().any(|pixel| pixel[3] > 0);
        analyzer.push_at(time, frame)?;
        frames += 1;
        progress.inc(1);
        Ok(ControlFlow::Continue(()))
    })?;
    ensure!(frames > 0, "it has no frames");
    let loops = plays > 1 && frames > 1 && !length.is_zero();
    let end = length + SEAM + RUN_OUT;
    let starts = (1..plays).map(|play| length * play);
    for start in starts.take_while(|start| loops && *start < end) {
        footage.play(&mut |time, frame| {
            if start + time >= end {
                return Ok(ControlFlow::Break(()));
            }
            analyzer.push_at(start + time, frame)?;
            Ok(ControlFlow::Continue(()))
        })?;
    }
    progress.finish_and_clear();
    if !is_visible {
        output::warning("every pixel is transparent: the fourth byte of each is its alpha");
    }
    let mut report = analyzer.finish();
    report.frames = frames;
    report.faults = first_of_each(report.faults, length);
    Ok(Verdict {
        options,
        report,
        fps: frames as f64 / length.as_secs_f64(),
        loops,
    })
}

/// Leaves out the faults that only come round again, and those of the run-out.
fn first_of_each(faults: Vec<Fault>, length: Duration) -> Vec<Fault> {
    /// Milliseconds by which rounding may move a fault from one play to the next.
    const SLACK: u64 = 10;
    let (length, seam) = (length.as_millis() as u64, SEAM.as_millis() as u64);
    let mut kept: Vec<Fault> = Vec::new();
    for fault in faults.into_iter().filter(|fault| fault.at < length + seam) {
        let is_repeat = kept.iter().any(|earlier| {
            let again = earlier.at + length..=earlier.until + length + 2 * SLACK;
            earlier.kind == fault.kind && again.contains(&(fault.at + SLACK))
        });
        if !is_repeat {
            kept.push(fault);
        }
    }
    kept
}

/// Reads a whole frame, or returns false at the end.
pub fn fill(source: &mut dyn Read, frame: &mut [u8]) -> Result<bool> {
    let (mut filled, length) = (0, frame.len());
    while filled < length {
        match source.read(&mut frame[filled..]) {
            Ok(0) if filled == 0 => return Ok(false),
            Ok(0) => bail!(
                "it ends {filled} bytes into a frame of {length}: \
                 see that the size is right, and that each pixel has 4 bytes"
            ),
            Ok(count) => filled += count,
            Err(fault) if fault.kind() == ErrorKind::Interrupted => {}
            Err(fault) => return Err(fault.into()),
        }
    }
    Ok(true)
}
