//! `fanfare flash`: any video, checked for flashes.

mod animation;
mod footage;
mod probe;
mod raw;
mod video;

use std::path::{Path, PathBuf};

use animation::Animation;
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use fanfare::check::flash::{Standard, Transfer};
use fanfare_export::bitmap::{Bitmap, PixelSize};
use fanfare_export::inputs::Inputs;
use fanfare_export::{parse_rate, pending};
use footage::{FOREVER, Footage, Verdict};
use probe::Video;
use raw::RawFrames;
use serde_json::json;

use super::Status;
use crate::{interrupt, output};

/// Check any video for flashes
#[derive(Args)]
pub struct Flash {
    /// A video or an animated picture; with --raw, a file of RGBA frames, or - for standard input
    #[arg(value_name = "VIDEO")]
    video: PathBuf,
    /// How large an area may flash
    #[arg(long, value_enum, default_value = "wcag", ignore_case = true)]
    standard: Rule,
    /// The pixels that it covers on the viewer's screen [default: its own, or 1024x768's if more]
    #[arg(long, value_name = "WxH")]
    shown_at: Option<PixelSize>,
    /// Judge a video as playing in a loop; an animated picture says so itself
    #[arg(long = "loop", conflicts_with = "raw")]
    loops: bool,
    /// Read raw RGBA frames of this size
    #[arg(long, value_name = "WxH", requires = "fps")]
    raw: Option<PixelSize>,
    /// The rate of the raw frames, such as 60, 29.97 or 30000/1001
    #[arg(long, value_name = "N", requires = "raw", value_parser = parse_rate)]
    fps: Option<f64>,
    /// Write a PNG that shows where pixels flashed
    #[arg(long, value_name = "FILE")]
    heat_map: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rule {
    /// WCAG 2.3.1: a quarter of any 341x256 rectangle
    Wcag,
    /// A quarter of the screen
    Broadcast,
}

impl Flash {
    pub fn run(self) -> Result<Status> {
        if let Some(path) = &self.heat_map {
            self.try_heat_map(path)?;
        }
        let verdict =
            (self.judge()).with_context(|| format!("cannot check {}", name_of(&self.video)))?;
        if let (Some(path), Some(map)) = (&self.heat_map, &verdict.report.heat_map) {
            let picture = Bitmap::from_rgba(PixelSize::new(map.width, map.height), &map.rgba);
            interrupt::defer()?;
            pending::write(path, &picture.to_png()?)?;
        }
        output::print(&if self.json {
            as_json(&verdict)
        } else {
            as_text(&verdict)
        })?;
        Ok(if verdict.report.faults.is_empty() {
            Status::Done
        } else {
            Status::Faults
        })
    }

    /// Finds out before a long analysis if its picture could not be saved.
    fn try_heat_map(&self, path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default();
        ensure!(
            ending.eq_ignore_ascii_case("png"),
            "a heat map is a PNG: end its name in .png"
        );
        let mut inputs = Inputs::default();
        inputs.add(&self.video, "what is being checked");
        inputs.protect(path)?;
        pending::try_destination(path)
    }

    fn judge(&self) -> Result<Verdict> {
        let footage = self.open()?;
        let mut options = footage.options();
        options.heat_map = self.heat_map.is_some();
        options.shown_at = self.shown_at.map(|size| [size.width, size.height]);
        options.standard = match self.standard {
            Rule::Wcag => Standard::Wcag,
            Rule::Broadcast => Standard::Broadcast,
        };
        let plays = if self.loops { FOREVER } else { footage.plays() };
        footage::judge(&*footage, options, plays)
    }

    fn open(&self) -> Result<Box<dyn Footage + '_>> {
        let path = &self.video;
        if let Some((size, fps)) = self.raw.zip(self.fps) {
            return Ok(Box::new(RawFrames { path, size, fps }));
        }
        ensure!(
            path != Path::new("-"),
            "it takes raw frames only: add --raw WxH --fps N, or name a video file"
        );
        ensure!(path.metadata()?.is_file(), "it is not a file");
        Ok(match Animation::open(path)? {
            Some(animation) => Box::new(animation),
            None => Box::new(Video::probe(path)?),
        })
    }
}

fn name_of(video: &Path) -> String {
    if video == Path::new("-") {
        "standard input".to_owned()
    } else {
        video.display().to_string()
    }
}

/// The mean rate, or 0 for a still.
fn rate(verdict: &Verdict) -> f64 {
    let rate = (verdict.fps * 100.0).round() / 100.0;
    if rate.is_finite() { rate } else { 0.0 }
}

fn shown_size(verdict: &Verdict) -> [u32; 2] {
    verdict.options.shown_size().map(|side| side.round() as u32)
}

fn as_json(verdict: &Verdict) -> String {
    let Verdict {
        options, report, ..
    } = verdict;
    let value = json!({
        "passed": report.faults.is_empty(),
        "standard": options.standard,
        "width": options.width,
        "height": options.height,
        "shown_at": shown_size(verdict),
        "transfer": options.transfer,
        "loops": verdict.loops,
        "fps": rate(verdict),
        "frames": report.frames,
        "faults": report.faults,
    });
    format!("{value:#}\n")
}

fn as_text(verdict: &Verdict) -> String {
    let Verdict {
        options, report, ..
    } = verdict;
    let mut text = String::new();
    for fault in &report.faults {
        text += &format!("fault: {fault}\n");
    }
    let frames = output::counted(report.frames as usize, "frame");
    let (width, height) = (options.width, options.height);
    text += &format!(
        "Checked {frames} of {width}x{height} at {} fps",
        rate(verdict)
    );
    if options.transfer != Transfer::Srgb {
        text += ", in HDR";
    }
    if verdict.loops {
        text += ", in a loop";
    }
    let is_wcag = options.standard == Standard::Wcag;
    if is_wcag && shown_size(verdict) != [width, height] {
        let [width, height] = shown_size(verdict);
        text += &format!(", shown at {width}x{height}");
    }
    let rule = if is_wcag { "WCAG 2.3.1" } else { "broadcast" };
    text += &match report.faults.len() {
        0 => format!(", by the {rule} rule: no fault.\n"),
        count => format!(
            ", by the {rule} rule: {}.\n\
             Slow each to three flashes a second, or make it smaller or lower in contrast.\n",
            output::counted(count, "fault")
        ),
    };
    text
}
