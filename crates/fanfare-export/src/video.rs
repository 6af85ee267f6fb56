//! Video with sound, converted to BT.709 and tagged so.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use fanfare::Pixels;
use yuv::{
    YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix,
};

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
/// Each colour sample is the mean of four pixels, and so lies in their middle.
const PLANAR_INPUT: &str = "-pixel_format yuv420p -color_range tv -chroma_sample_location center";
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
    // For the usual format, ffmpeg's own exact conversion takes longer than painting does.
    let converts_here = codecs.pixel_format == "yuv420p";
    let (input, filters) = if converts_here {
        (PLANAR_INPUT, TAGGING.to_owned())
    } else {
        let format = codecs.pixel_format;
        (
            "-pixel_format rgba",
            format!("{CONVERSION},format={format},{TAGGING}"),
        )
    };
    let mut command = ffmpeg::command();
    command
        .args(["-f", "rawvideo"])
        .args(input.split(' '))
        .args(["-video_size", &presentation.size().to_string()])
        .args(["-framerate", &export.fps.to_string()])
        .args(["-i", "pipe:0", "-i"])
        .arg(&soundtrack)
        .args(["-vf", &filters]);
    for options in [codecs.picture, TAGS, codecs.sound, codecs.container] {
        command.args(options.split(' '));
    }
    ffmpeg::run(command.arg(path), monitor, |mut input| {
        if !converts_here {
            return batch.run_bled(Ok, |frame| Ok(input.write_all(frame.bytes())?));
        }
        batch.run_uncopied(to_planes, |frame| {
            for plane in [frame.y_plane, frame.u_plane, frame.v_plane] {
                input.write_all(plane.borrow())?;
            }
            Ok(())
        })
    })
}

/// The frame is opaque.
fn to_planes(frame: &Pixels) -> Result<YuvPlanarImageMut<'static, u8>> {
    let (width, height, rgba) = (frame.width(), frame.height(), frame.premultiplied());
    let mut planes = YuvPlanarImageMut::alloc(width, height, YuvChromaSubsampling::Yuv420);
    let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
    let mode = YuvConversionMode::Balanced;
    yuv::rgba_to_yuv420(&mut planes, rgba, 4 * width, range, matrix, mode)?;
    Ok(planes)
}
