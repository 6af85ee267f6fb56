//! What ffprobe says of how a video is shown.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};
use fanfare::check::flash::Transfer;
use fanfare_export::bitmap::PixelSize;
use fanfare_export::{ffmpeg, parse_rate};
use serde_json::Value;

pub struct Video {
    /// In the form that keeps ffmpeg from reading it as an option or an address.
    pub input: OsString,
    pub stream: u64,
    /// Turned as it is shown.
    pub size: PixelSize,
    pub pixel_aspect: f64,
    pub transfer: Transfer,
    pub is_interlaced: bool,
    /// Browsers loop an animated AVIF.
    pub loops: bool,
    /// ffmpeg's own VP8 and VP9 decoders drop alpha.
    pub decoder: Option<&'static str>,
    /// The option that says how frames are timed, which ffmpeg 6 renamed.
    pub timing_option: &'static str,
}

impl Video {
    pub fn probe(path: &Path) -> Result<Self> {
        let mut input = OsString::from("file:");
        input.push(path);
        let found = describe(&input)?;
        // An animated picture may also hold a still of itself.
        let stream = (items(&found["streams"]).min_by_key(|stream| stream["nb_frames"] == "1"))
            .context("it has no picture")?;
        let side = |name: &str| stream[name].as_u64().context("it has no picture");
        let (mut width, mut height) = (side("width")?, side("height")?);
        let aspect = stream["sample_aspect_ratio"].as_str().unwrap_or_default();
        let mut pixel_aspect = parse_rate(&aspect.replace(':', "/")).unwrap_or(1.0);
        let rotation = items(&stream["side_data_list"]).find_map(|data| data["rotation"].as_i64());
        if rotation.is_some_and(|degrees| degrees.rem_euclid(180) == 90) {
            (width, height, pixel_aspect) = (height, width, pixel_aspect.recip());
        }
        let size = format!("{width}x{height}");
        let has_alpha = ["alpha_mode", "ALPHA_MODE"]
            .iter()
            .any(|tag| stream["tags"][tag] == "1");
        let is_modern = items(&found["library_versions"]).any(|library| {
            library["name"] == "libavformat" && library["major"].as_u64() > Some(59)
        });
        Ok(Self {
            input,
            stream: stream["index"].as_u64().unwrap_or(0),
            size: (size.parse()).map_err(|fault| anyhow!("it is {size}, and {fault}"))?,
            pixel_aspect,
            transfer: match stream["color_transfer"].as_str() {
                Some("smpte2084") => Transfer::Pq,
                Some("arib-std-b67") => Transfer::Hlg,
                _ => Transfer::Srgb,
            },
            is_interlaced: matches!(
                stream["field_order"].as_str(),
                Some("tt" | "bb" | "tb" | "bt")
            ),
            loops: found["format"]["tags"]["major_brand"] == "avis",
            decoder: match stream["codec_name"].as_str() {
                Some("vp8") if has_alpha => Some("libvpx"),
                Some("vp9") if has_alpha => Some("libvpx-vp9"),
                _ => None,
            },
            timing_option: if is_modern { "-fps_mode" } else { "-vsync" },
        })
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Asks the ffprobe that stands beside our ffmpeg.
fn describe(input: &OsString) -> Result<Value> {
    let name = format!("ffprobe{}", std::env::consts::EXE_SUFFIX);
    let mut command = Command::new(Path::new(ffmpeg::command().get_program()).with_file_name(name));
    command.args(["-v", "error", "-select_streams", "V", "-of", "json"]);
    command.args(["-show_streams", "-show_format", "-show_library_versions"]);
    let output = command.arg(input).output();
    let output = output.map_err(|fault| missing(&command, &fault))?;
    if !output.status.success() {
        bail!(
            "ffmpeg cannot read it{}",
            ffmpeg::last_words(&output.stderr[..])
        );
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}

pub fn missing(command: &Command, fault: &std::io::Error) -> anyhow::Error {
    anyhow!(
        "reading a video needs ffmpeg and its ffprobe, and `{}` did not start: {fault}\n\
         Install ffmpeg, or set FANFARE_FFMPEG to its path. Raw frames (--raw) need neither.",
        command.get_program().display()
    )
}
