//! `fanfare flash`: any video, checked for flashes.

mod video;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use fanfare::check::flash::{Analyzer, Options, Report, Standard};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use video::Video;

use super::Status;
use crate::export::bitmap::{Bitmap, Size};
use crate::output;
use crate::staging::Staging;

/// Check any video for flashes
#[derive(Args)]
pub struct Flash {
    /// A file that ffmpeg reads; with --raw, a file of RGBA frames, or - for standard input
    #[arg(value_name = "VIDEO")]
    video: PathBuf,
    /// How large an area may flash
    #[arg(long, value_enum, default_value = "wcag", ignore_case = true)]
    standard: Rule,
    /// Read raw RGBA frames of this size
    #[arg(long, value_name = "WxH", requires = "fps")]
    raw: Option<Size>,
    /// The rate of the raw frames, such as 60, 29.97 or 30000/1001
    #[arg(long, value_name = "N", requires = "raw", value_parser = video::parse_rate)]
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
        let heat_map = self.heat_map.as_deref().map(stage_png).transpose()?;
        let (options, report) =
            (self.analyse()).with_context(|| format!("cannot check {}", name_of(&self.video)))?;
        if let (Some((staging, path)), Some(map)) = (heat_map, &report.heat_map) {
            let picture = Bitmap {
                size: Size::new(map.width, map.height),
                pixels: map.rgba.as_chunks().0.to_vec(),
            };
            std::fs::write(path, picture.to_png()?).context("cannot write the heat map")?;
            staging.commit()?;
        }
        output::print(&if self.json {
            as_json(&options, &report)
        } else {
            as_text(&options, &report)
        })?;
        Ok(if report.faults.is_empty() {
            Status::Done
        } else {
            Status::Faults
        })
    }

    fn analyse(&self) -> Result<(Options, Report)> {
        let is_piped = self.video == Path::new("-");
        if let Some((size, fps)) = self.raw.zip(self.fps) {
            return if is_piped {
                self.read(io::stdin().lock(), size, fps)
            } else {
                self.read(std::fs::File::open(&self.video)?, size, fps)
            };
        }
        ensure!(
            !is_piped,
            "it takes raw frames only: add --raw WxH --fps N, or name a video file"
        );
        let video = Video::probe(&self.video)?;
        video.decode(|frames| self.read(frames, video.size, video.fps))
    }

    fn read(&self, mut frames: impl Read, size: Size, fps: f64) -> Result<(Options, Report)> {
        let mut options = Options::new(size.width, size.height, fps);
        options.heat_map = self.heat_map.is_some();
        options.standard = match self.standard {
            Rule::Wcag => Standard::Wcag,
            Rule::Broadcast => Standard::Broadcast,
        };
        let mut analyzer = Analyzer::new(options)?;
        let style = ProgressStyle::with_template("{spinner} Checked {pos} frames")?;
        let progress = ProgressBar::new_spinner().with_style(style);
        let mut frame = vec![0; size.area() * 4];
        let mut is_visible = false;
        while fill(&mut frames, &mut frame)? {
            is_visible = is_visible || frame.as_chunks::<4>().0.iter().any(|pixel| pixel[3] > 0);
            analyzer.push(&frame)?;
            progress.inc(1);
        }
        progress.finish_and_clear();
        let report = analyzer.finish();
        ensure!(report.frames > 0, "it has no frames");
        if !is_visible {
            output::warning("every pixel is transparent: the fourth byte of each is its alpha");
        }
        Ok((options, report))
    }
}

fn name_of(video: &Path) -> String {
    if video == Path::new("-") {
        "standard input".to_owned()
    } else {
        video.display().to_string()
    }
}

fn stage_png(path: &Path) -> Result<(Staging, PathBuf)> {
    let is_png = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("png"));
    ensure!(is_png, "a heat map is a PNG: end its name in .png");
    Staging::for_file(path)
}

/// Reads a whole frame, or returns false at the end.
fn fill(source: &mut impl Read, frame: &mut [u8]) -> Result<bool> {
    let (mut filled, length) = (0, frame.len());
    while filled < length {
        match source.read(&mut frame[filled..]) {
            Ok(0) if filled == 0 => return Ok(false),
            Ok(0) => bail!(
                "it ends {filled} bytes into a frame of {length}: \
                 see that the size is right, and that each pixel has 4 bytes"
            ),
            Ok(count) => filled += count,
            Err(fault) if fault.kind() == io::ErrorKind::Interrupted => {}
            Err(fault) => return Err(fault.into()),
        }
    }
    Ok(true)
}

fn as_json(options: &Options, report: &Report) -> String {
    let value = json!({
        "passed": report.faults.is_empty(),
        "standard": options.standard,
        "width": options.width,
        "height": options.height,
        "fps": options.fps,
        "frames": report.frames,
        "faults": report.faults,
    });
    format!("{value:#}\n")
}

fn as_text(options: &Options, report: &Report) -> String {
    let mut text = String::new();
    for fault in &report.faults {
        text += &format!("fault: {fault}\n");
    }
    let (rule, verdict) = (options.standard, report.faults.len());
    text += &format!(
        "Checked {} of {}x{} at {} fps by the {} rule: {}.\n",
        output::counted(report.frames as usize, "frame"),
        options.width,
        options.height,
        (options.fps * 100.0).round() / 100.0,
        if rule == Standard::Wcag {
            "WCAG 2.3.1"
        } else {
            "broadcast"
        },
        if verdict == 0 {
            "no fault".to_owned()
        } else {
            output::counted(verdict, "fault")
        },
    );
    if verdict > 0 {
        text += "Slow each to three flashes a second, or make it smaller or lower in contrast.\n";
    }
    text
}
