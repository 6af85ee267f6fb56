//! A video's frames through ffmpeg, each at its own time. One that is damaged partway is an error.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use fanfare::check::flash::{Options, Transfer};
use fanfare_export::ffmpeg;

use super::footage::{FOREVER, Footage, Viewer, fill};
use super::probe::{Video, missing};

/// Raw frames carry no times, so these filters make them rising microseconds, and print each on
/// standard error. They print only for a frame that has a tag.
const PRINT_TIMES: &str = "settb=AVTB,\
    setpts='if(isnan(PREV_OUTPTS),PTS,max(PTS,PREV_OUTPTS+1))',\
    metadata=mode=add:key=timed:value=1,\
    metadata=mode=print:key=timed:direct=1:file='pipe\\:2'";
const TAG_LINE: &str = "timed=1";

impl Footage for Video {
    fn options(&self) -> Options {
        let mut options = Options::variable_rate(self.size.width, self.size.height);
        options.pixel_aspect = self.pixel_aspect;
        options.transfer = self.transfer;
        options
    }

    fn plays(&self) -> u32 {
        if self.loops { FOREVER } else { 1 }
    }

    fn play(&self, viewer: &mut Viewer) -> Result<Duration> {
        let mut command = self.decoder();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|fault| missing(&command, &fault))?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (mut frames, log) = pipes.context("ffmpeg has no output")?;
        let (sender, times) = mpsc::channel();
        thread::spawn(move || {
            let lines = BufReader::new(log).split(b'\n').map_while(Result::ok);
            let lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
            (lines.filter(|line| line != TAG_LINE)).try_for_each(|line| sender.send(line))
        });
        let outcome = self.show(&mut frames, &times, viewer);
        let is_whole = matches!(outcome, Ok((_, true)));
        if !is_whole {
            child.kill().ok();
        }
        let status = child.wait()?;
        ensure!(!is_whole || status.success(), damage(&status.to_string()));
        Ok(outcome?.0)
    }
}

impl Video {
    fn decoder(&self) -> Command {
        let mut command = ffmpeg::command();
        command.args(["-nostdin", "-xerror"]);
        if let Some(decoder) = self.decoder {
            command.args(["-c:v", decoder]);
        }
        let (matrix, pixels) = match self.transfer {
            Transfer::Srgb => ("auto", "rgba"),
            _ => ("bt2020", "rgb48le"),
        };
        let fields = if self.is_interlaced {
            "yadif=mode=send_field:deint=interlaced,"
        } else {
            ""
        };
        let scale = format!(
            "scale={}:in_color_matrix={matrix}:flags=bicubic+accurate_rnd+full_chroma_int",
            self.size
        );
        command.arg("-i").arg(&self.input);
        command.args(["-map", &format!("0:{}", self.stream)]);
        command.args(["-vf", &format!("{fields}{PRINT_TIMES},{scale}")]);
        command.args([
            self.timing_option,
            "passthrough",
            "-enc_time_base",
            "1:1000000",
        ]);
        command.args(["-f", "rawvideo", "-pix_fmt", pixels, "-"]);
        command
    }

    /// Gives the time at which the last frame ends, and whether the viewer saw them all.
    fn show(
        &self,
        frames: &mut dyn Read,
        log: &Receiver<String>,
        viewer: &mut Viewer,
    ) -> Result<(Duration, bool)> {
        let is_hdr = self.transfer != Transfer::Srgb;
        let mut frame = vec![0; self.size.area() * if is_hdr { 6 } else { 4 }];
        let mut packed = Vec::new();
        let (mut first, mut last, mut end) = (None, Duration::ZERO, Duration::ZERO);
        for line in log {
            let micros = time_in(&line).ok_or_else(|| damage(&line))?;
            if !fill(frames, &mut frame).unwrap_or(false) {
                let complaint = log.iter().find(|line| time_in(line).is_none());
                return Err(damage(&complaint.unwrap_or_default()));
            }
            let since_first = micros.saturating_sub(*first.get_or_insert(micros));
            let time = last.max(Duration::from_micros(since_first.max(0) as u64));
            // The last frame is taken to last as long as the one before.
            (last, end) = (time, time + (time - last));
            if is_hdr {
                pack_ten_bits(&frame, &mut packed);
            }
            if viewer(time, if is_hdr { &packed } else { &frame })?.is_break() {
                return Ok((end, false));
            }
        }
        Ok((end, true))
    }
}

/// The microseconds of a line such as `frame:2 pts:66667 pts_time:0.066667`.
fn time_in(line: &str) -> Option<i64> {
    let (_, rest) = line.strip_prefix("frame:")?.split_once("pts:")?;
    rest.split_whitespace().next()?.parse().ok()
}

fn damage(complaint: &str) -> anyhow::Error {
    anyhow!("ffmpeg could not decode all of it\n  {complaint}")
}

fn pack_ten_bits(rgb48: &[u8], packed: &mut Vec<u8>) {
    packed.resize(rgb48.len() / 6 * 4, 0);
    for (pixel, wide) in packed
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(rgb48.as_chunks::<6>().0)
    {
        let part = |at: usize| u32::from(u16::from_le_bytes([wide[at], wide[at + 1]]) >> 6);
        *pixel = (part(0) | part(2) << 10 | part(4) << 20).to_le_bytes();
    }
}
