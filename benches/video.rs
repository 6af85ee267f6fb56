//! The Legendary as a 1080p MP4, beside ffmpeg alone and beside screenshots of a browser.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use fanfare_benches::{HEIGHT, Outcome, WIDTH, rival, time};

const FRAMES: u32 = 300;
const RENDER: &str = "render craft --example legendary --fps 60 --length 5s --output";
/// The command's own conversion and encoder, which `is_same_encoding` holds this to.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709:out_range=tv\
    :flags=bicubic+accurate_rnd+full_chroma_int+full_chroma_inp,format=yuv420p \
    -c:v libx264 -preset faster -crf 16";
const ROUNDS: usize = 3;

fn main() -> Outcome {
    // The raw frames take 2.5 GB.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let [raw, ours, alone, browser] = ["frames.rgba", "ours.mp4", "alone.mp4", "browser.mp4"]
        .map(|name| folder.path().join(name));
    render(&raw)?;
    fs::File::open(&raw)?.sync_all()?;
    assert_eq!(
        raw.metadata()?.len(),
        u64::from(FRAMES * WIDTH * HEIGHT * 4)
    );

    // They take turns, so that a busy spell of the machine slows both.
    let (mut our_time, mut ffmpeg_time) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        our_time = our_time.min(time(|| render(&ours))?);
        ffmpeg_time = ffmpeg_time.min(time(|| encode(&raw, &alone))?);
    }
    println!("The Legendary as MP4, {FRAMES} frames of {WIDTH} by {HEIGHT}: {our_time:.2?}");

    assert!(is_same_encoding(&ours, &alone)?);
    let ratio = our_time.div_duration_f64(ffmpeg_time);
    println!("  {ratio:>5.2} times as long as ffmpeg alone ({ffmpeg_time:.2?})");

    let (frames, output) = (FRAMES.to_string(), browser.to_string_lossy());
    let times = rival("screenshots.js", &[&frames, ENCODING, &output])?;
    assert!(is_same_encoding(&ours, &browser)?);
    for (time, way) in times
        .iter()
        .zip(["Playwright's screenshots", "hurried ones"])
    {
        let ratio = time.div_duration_f64(our_time);
        println!("  {ratio:>5.2} times as fast as Chromium, with {way} ({time:.2?})");
    }
    Ok(())
}

fn render(output: &Path) -> Outcome {
    let beside_deps = std::env::current_exe()?.with_file_name("../fanfare");
    run(Command::new(beside_deps)
        .args(RENDER.split(' '))
        .arg(output))
}

fn encode(raw: &Path, output: &Path) -> Outcome {
    let input = format!("-y -f rawvideo -pixel_format rgba -video_size {WIDTH}x{HEIGHT} -r 60 -i");
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(input.split(' ')).arg(raw);
    run(ffmpeg.args(ENCODING.split(' ')).arg(output))
}

fn run(command: &mut Command) -> Outcome {
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|fault| format!("{:?}: {fault}", command.get_program()))?;
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

/// x264 writes its settings into the video, as text that ends at a zero byte.
fn is_same_encoding(one: &Path, other: &Path) -> Outcome<bool> {
    let settings = |video| -> Outcome<Vec<u8>> {
        let bytes = fs::read(video)?;
        let start = bytes.windows(8).position(|text| text == b"options:");
        let text = &bytes[start.ok_or("the video is not from x264")?..];
        Ok(text.iter().copied().take_while(|byte| *byte != 0).collect())
    };
    Ok(settings(one)? == settings(other)?)
}
