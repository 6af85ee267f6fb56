//! Video with sound, converted to BT.709 and tagged so.

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use super::{Export, Monitor, ffmpeg, sound};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Mp4,
    WebM,
    QuickTime,
}

/// Tags alone convert nothing: left to itself, ffmpeg uses the BT.601 matrix.
const CONVERSION: &str = "scale=out_color_matrix=bt709:out_range=tv\
    :flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp";
const TAGGING: &str = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
const TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// Each is ffmpeg's options, but for the pixel format.
struct Codecs {
    pixel_format: &'static str,
    picture: &'static str,
    sound: &'static str,
    container: &'static str,
}

impl Container {
    fn codecs(self, has_alpha: bool) -> Codecs {
        match self {
            Self::Mp4 => Codecs {
                pixel_format: "yuv420p",
                picture: "-c:v libx264 -preset faster -crf 16",
                sound: "-c:a aac -b:a 192k",
                container: "-movflags +faststart -f mp4",
            },
            Self::WebM => Codecs {
                pixel_format: if has_alpha { "yuva420p" } else { "yuv420p" },
                picture: "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 5 -row-mt 1 -auto-alt-ref 0",
                sound: "-c:a libopus -b:a 160k",
                container: "-f webm",
            },
            Self::QuickTime => Codecs {
                pixel_format: if has_alpha {
                    "yuva444p10le"
                } else {
                    "yuv444p10le"
                },
                picture: "-c:v prores_ks -profile:v 4444 -vendor apl0",
                sound: "-c:a pcm_s16le",
                container: "-movflags +write_colr -f mov",
            },
        }
    }
}

pub fn write(export: &Export, container: Container, path: &Path, monitor: Monitor) -> Result<()> {
    let presentation = export.presentation;
    let scratch = tempfile::tempdir_in(path.parent().unwrap_or(Path::new(".")))?;
    let soundtrack = scratch.path().join("sound.wav");
    let batch = export.frames(monitor)?;
    let length = export.fps.time_of(batch.times.len());
    sound::write(presentation, length, &soundtrack, monitor)?;

    let codecs = container.codecs(presentation.is_transparent());
    let mut command = ffmpeg::command();
    command
        .args(["-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &presentation.size().to_string()])
        .args(["-framerate", &export.fps.to_string()])
        .args(["-i", "pipe:0", "-i"])
        .arg(&soundtrack)
        .arg("-vf")
        .arg(format!(
            "{CONVERSION},format={},{TAGGING}",
            codecs.pixel_format
        ));
    for options in [codecs.picture, TAGS, codecs.sound, codecs.container] {
        command.args(options.split(' '));
    }
    ffmpeg::run(command.arg(path), monitor, |mut input| {
        batch.run_bled(Ok, |frame| Ok(input.write_all(frame.bytes())?))
    })
}
