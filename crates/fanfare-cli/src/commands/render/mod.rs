//! `fanfare render`

pub mod values;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use fanfare::Image;
use fanfare_export::bitmap::PixelSize;
use fanfare_export::inputs::{Inputs, read_file};
use fanfare_export::{Export, ExportProgress, Format, FrameRate, Framing, Monitor, Presentation};
use indicatif::{DecimalBytes, ProgressBar, ProgressStyle};

use super::Status;
use crate::source::{Audience, PackArgument, Source};
use crate::{interrupt, omissions, output};

const FORMATS: &str = "\
The ending of the output chooses the format:
  .png            One frame; with --sheet a contact sheet; with --sprites a sprite sheet
  DIR/%04d.png    Every frame, numbered from 0
  .gif            A loop, 800x450 at 25 fps unless told
  .mp4            H.264 with sound (needs ffmpeg)
  .webm  .mov     VP9 or ProRes 4444 with sound, and alpha with --transparent (need ffmpeg)
  .wav            The sound: 48 kHz, 16-bit stereo
  .ahap           The haptics, for Apple's Core Haptics
  .android.json   The haptics, for Android's VibrationEffect.createWaveform
  .rgba  -        Raw RGBA frames, to a file or to standard output

Examples:
  fanfare render craft --example legendary -o legendary.gif
  fanfare render craft --example legendary --sheet -o sheet.png
  fanfare render craft --example legendary --size 1080x1920 --transparent -o reveal.webm
  fanfare render craft --part confetti --with amount=200 --sheet -o sheet.png
  fanfare render puzzle --example three-misses --backdrop my-game.png -o after.mp4";

/// Export a picture, a contact sheet, a video, sound or haptics
#[derive(Args)]
#[command(after_help = FORMATS)]
pub struct Render {
    #[command(flatten)]
    pack: PackArgument,
    /// The file to write; its ending chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time of a .png, or the times of a --sheet, as 100,250,1.4s [default: settled]
    #[arg(long, value_name = "MS", value_delimiter = ',', value_parser = values::time)]
    at: Vec<f64>,
    /// Draw a contact sheet of the beats and the frames between them
    #[arg(long)]
    sheet: bool,
    /// Pack every frame into .png pages, each with a .json atlas (480x270 at 30 fps unless told)
    #[arg(long, conflicts_with = "sheet")]
    sprites: bool,
    /// The viewport in pixels; taller than wide is portrait [default: 1920x1080]
    #[arg(long, value_name = "WxH")]
    size: Option<PixelSize>,
    /// Frames a second, such as 30 or 29.97 [default: 60]
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,
    /// Last this long, and not until all has settled and the sound is over
    #[arg(long, value_name = "MS", value_parser = values::time)]
    length: Option<f64>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    scenery: Scenery,
    #[command(flatten)]
    audience: Audience,
}

#[derive(Args)]
#[command(next_help_heading = "What lies under the moment")]
struct Scenery {
    /// Keep alpha, and draw the moment alone
    #[arg(long, conflicts_with_all = ["background", "backdrop", "before"])]
    transparent: bool,
    /// A flat colour, as #204060 or a name of the pack's palette [default: near black]
    #[arg(long, value_name = "COLOUR")]
    background: Option<String>,
    /// A capture of your game (PNG, JPEG or WebP), in place of the example's own
    #[arg(long, value_name = "FILE")]
    backdrop: Option<PathBuf>,
    /// Show the game without the moment, for comparison
    #[arg(long)]
    before: bool,
    /// Fill an image slot; may be given more than once
    #[arg(long, value_name = "NAME=FILE", value_parser = values::slot)]
    image: Vec<(String, PathBuf)>,
}

impl Render {
    pub fn run(self) -> Result<Status> {
        let format = self.format()?;
        let presentation = self.presentation(format)?;
        let mut rejections = presentation.rejections().peekable();
        if rejections.peek().is_some() {
            for (at, message) in rejections {
                output::note(format_args!(
                    "error: the fact at {at} ms was rejected: {message}"
                ));
            }
            output::note("Nothing was written.");
            return Ok(Status::Faults);
        }
        // A part that leaves nothing behind has nothing to show once it has settled.
        let is_passing = self.source.is_part() && presentation.example().length.is_none();
        let midway = [presentation.settled() / 3.0];
        let is_midway = is_passing && format == Format::Png && self.at.is_empty();
        let export = Export {
            presentation: &presentation,
            format,
            fps: self.fps.unwrap_or(format.usual_fps()),
            times: if is_midway { &midway } else { &self.at },
            inputs: &self.inputs(),
        };
        export.warnings()?.iter().for_each(output::warning);
        if self.is_piped() {
            stream(&export)?;
        } else {
            let cancel = interrupt::defer()?;
            let files = with_progress(&cancel, |monitor| export.save(&self.output, monitor))?;
            self.report(&files);
        }
        Ok(Status::Done)
    }

    fn is_piped(&self) -> bool {
        self.output == Path::new("-")
    }

    fn format(&self) -> Result<Format> {
        let named = if self.is_piped() {
            Format::Raw
        } else {
            Format::of(&self.output)?
        };
        let format = match (named, self.sheet, self.sprites) {
            (_, false, false) => named,
            (Format::Png, true, _) => Format::Sheet,
            (Format::Png, _, true) => Format::Sprites,
            _ => bail!("a sheet is one PNG: give -o a name that ends in .png"),
        };
        match (format, self.at.len()) {
            (_, 0) | (Format::Png, 1) | (Format::Sheet, _) => Ok(format),
            (Format::Png, _) => bail!("a .png is one frame: give --at one time, or add --sheet"),
            _ => bail!("--at is for a .png or a --sheet: to end an export early, use --length"),
        }
    }

    fn presentation(&self, format: Format) -> Result<Presentation> {
        let pack = self.source.load(&self.pack)?;
        let (script, example) = self.source.read(&pack)?;
        let scenery = &self.scenery;
        let mut framing = Framing::new(format);
        framing.size = self.size;
        framing.length = self.length;
        framing.is_before = scenery.before;
        framing.capture = scenery.backdrop.as_deref().map(read_image).transpose()?;
        if scenery.transparent {
            framing.ground = None;
        } else if let Some(color) = &scenery.background {
            framing.ground = Some(values::color(color, &pack)?);
        }
        for (name, path) in &scenery.image {
            framing.slots.push((name.clone(), read_image(path)?));
        }
        let engine = self.audience.engine(&pack, &example);
        omissions::warn(engine.clone(), &script);
        Ok(Presentation::new(engine, &script, &example, framing))
    }

    fn inputs(&self) -> Inputs {
        let mut inputs = self.source.inputs(&self.pack);
        if let Some(path) = &self.scenery.backdrop {
            inputs.add(path, "the backdrop");
        }
        for (_, path) in &self.scenery.image {
            inputs.add(path, "the picture of an --image");
        }
        inputs
    }

    fn report(&self, files: &[PathBuf]) {
        let mut line = format!("Wrote {}", self.output.display());
        if self.sprites {
            line += &format!(" and {}", self.output.with_extension("json").display());
            line += &format!(", in {}", output::counted(files.len() / 2, "page"));
        }
        let sizes = files.iter().flat_map(|file| file.metadata());
        line += &format!(" ({})", DecimalBytes(sizes.map(|file| file.len()).sum()));
        output::note(line);
    }
}

fn read_image(path: &Path) -> Result<Image> {
    Image::decode(&read_file(path)?).with_context(|| format!("cannot use {}", path.display()))
}

fn stream(export: &Export) -> Result<()> {
    let mut out = io::stdout().lock();
    ensure!(
        !out.is_terminal(),
        "raw frames are not for a terminal: pipe them to a program, or give -o a file"
    );
    // There is nothing to clean up, so a signal may end the process as it stands.
    match with_progress(&AtomicBool::new(false), |monitor| {
        export.stream(&mut out, monitor)
    }) {
        Err(fault) if output::is_closed_pipe(&fault) => Ok(()),
        other => other,
    }
}

/// Shows a bar on a terminal, once the work has proved to be long.
fn with_progress<T>(cancel: &AtomicBool, work: impl FnOnce(Monitor) -> Result<T>) -> Result<T> {
    const PATIENCE: Duration = Duration::from_millis(400);
    let style = ProgressStyle::with_template("{msg} {bar:32} {percent:>3}%  {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let start = Instant::now();
    let on_progress = |progress: ExportProgress| {
        if start.elapsed() < PATIENCE {
            return;
        }
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        if bar.message() != progress.stage {
            bar.reset_eta();
            bar.set_message(progress.stage);
        }
    };
    let outcome = work(Monitor {
        on_progress: &on_progress,
        cancel,
    });
    bar.finish_and_clear();
    outcome
}
