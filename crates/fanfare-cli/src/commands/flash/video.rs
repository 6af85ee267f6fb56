//! A video file's frames, through ffmpeg.

use std::ffi::OsString;
use std::io::Seek;
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use crate::export::bitmap::Size;
use crate::export::ffmpeg;

pub struct Video {
    /// In the form that keeps ffmpeg from reading it as an option or an address.
    input: OsString,
    pub size: Size,
    pub fps: f64,
    /// ffmpeg's own VP8 and VP9 decoders drop alpha.
    decoder: Option<&'static str>,
}

/// Reads a number or a fraction.
pub fn parse_rate(text: &str) -> Result<f64, String> {
    let (over, under) = text.split_once('/').unwrap_or((text, "1"));
    let number = |part: &str| part.trim().parse::<f64>().ok();
    (number(over).zip(number(under)))
        .map(|(over, under)| over / under)
        .filter(|rate| rate.is_finite() && *rate > 0.0)
        .ok_or_else(|| "write a rate above 0, such as 60, 29.97 or 30000/1001".to_owned())
}

impl Video {
    pub fn probe(path: &Path) -> Result<Self> {
        /// A variable rate is sampled no faster, as its base may be a clock's, such as 90 kHz.
        const FASTEST_VARIABLE: f64 = 240.0;
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let mut input = OsString::from("file:");
        input.push(path);
        let mut command = prober();
        command.args(["-v", "error", "-select_streams", "V:0"]);
        command.args(["-show_streams", "-of", "json"]).arg(&input);
        let output = (command.output()).map_err(|fault| missing(&command, &fault))?;
        if !output.status.success() {
            bail!(
                "ffmpeg cannot read it{}",
                ffmpeg::last_words(&output.stderr[..])
            );
        }
        let found: Value = serde_json::from_slice(&output.stdout)?;
        let stream = &found["streams"][0];
        let side = |name: &str| stream[name].as_u64().context("it has no picture");
        let size = format!("{}x{}", side("width")?, side("height")?);
        let rate = |name: &str| parse_rate(stream[name].as_str()?).ok();
        let base = rate("r_frame_rate").or(rate("avg_frame_rate"));
        let base = base.context("it states no frame rate")?;
        let mean = rate("avg_frame_rate").unwrap_or(0.0);
        let has_alpha = ["alpha_mode", "ALPHA_MODE"]
            .iter()
            .any(|tag| stream["tags"][tag] == "1");
        Ok(Self {
            input,
            size: size
                .parse()
                .map_err(|fault| anyhow!("it is {size}, and {fault}"))?,
            fps: base.min(FASTEST_VARIABLE).max(mean),
            decoder: match stream["codec_name"].as_str() {
                Some("vp8") if has_alpha => Some("libvpx"),
                Some("vp9") if has_alpha => Some("libvpx-vp9"),
                _ => None,
            },
        })
    }

    /// Gives `read` RGBA frames at an even rate. A video that is damaged partway is an error.
    pub fn decode<T>(&self, read: impl FnOnce(&mut ChildStdout) -> Result<T>) -> Result<T> {
        let mut command = ffmpeg::command();
        command.args(["-nostdin", "-xerror", "-noautorotate"]);
        if let Some(decoder) = self.decoder {
            command.args(["-c:v", decoder]);
        }
        let Size { width, height } = self.size;
        let filters = format!("fps={},scale={width}:{height}", self.fps);
        command.arg("-i").arg(&self.input);
        command.args(["-map", "0:V:0", "-vf", &filters]);
        command.args(["-sws_flags", "accurate_rnd+full_chroma_int"]);
        command.args(["-f", "rawvideo", "-pix_fmt", "rgba", "-"]);
        let mut log = tempfile::tempfile()?;
        command.stdout(Stdio::piped()).stderr(log.try_clone()?);
        let mut child = command.spawn().map_err(|fault| missing(&command, &fault))?;
        // Dropping the pipe ends ffmpeg, should reading stop early.
        let frames = child.stdout.take().context("ffmpeg has no output");
        let result = frames.and_then(|mut frames| read(&mut frames));
        let status = child.wait()?;
        log.rewind()?;
        let complaints = ffmpeg::last_words(log);
        if !status.success() || !complaints.is_empty() {
            bail!("ffmpeg could not decode all of it{complaints}");
        }
        result
    }
}

/// The ffprobe that stands beside our ffmpeg.
fn prober() -> Command {
    let ffmpeg = ffmpeg::command();
    let name = format!("ffprobe{}", std::env::consts::EXE_SUFFIX);
    Command::new(Path::new(ffmpeg.get_program()).with_file_name(name))
}

fn missing(command: &Command, fault: &std::io::Error) -> anyhow::Error {
    anyhow!(
        "reading a video needs ffmpeg and its ffprobe, and `{}` did not start: {fault}\n\
         Install ffmpeg, or set FANFARE_FFMPEG to its path. Raw frames (--raw) need neither.",
        command.get_program().display()
    )
}
