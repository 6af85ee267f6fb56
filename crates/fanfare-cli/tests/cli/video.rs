use image::RgbaImage;
use serde_json::Value;

use crate::support::{Desk, PALE, PATCHES, assert_says, distance, has_ffmpeg, rgb};

/// Decodes as BT.709, whatever the tags say.
fn frames(desk: &Desk, file: &str) -> Vec<RgbaImage> {
    // ffmpeg's own VP9 decoder drops alpha.
    let decoder = if file.ends_with(".webm") {
        "-c:v libvpx-vp9 "
    } else {
        ""
    };
    let filter = "scale=in_color_matrix=bt709:in_range=tv:flags=accurate_rnd+full_chroma_int";
    let raw = desk.tool(&format!(
        "ffmpeg {decoder}-i {file} -vf {filter} -f rawvideo -pix_fmt rgba -"
    ));
    let frame = |bytes: &[u8]| RgbaImage::from_raw(192, 108, bytes.to_vec()).unwrap();
    raw.chunks(192 * 108 * 4).map(frame).collect()
}

fn luma(color: [u8; 3]) -> f64 {
    let [red, green, blue] = color.map(f64::from);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[test]
fn video_is_bt709_with_its_sound_on_the_beat() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    for (file, codec) in [("a.mp4", "h264"), ("a.webm", "vp9"), ("a.mov", "prores")] {
        desk.ok(&format!(
            "render PACK --example patches --size 192x108 --fps 10 -o {file}"
        ));
        let probe = desk.tool(&format!("ffprobe -of json -show_streams {file}"));
        let stream = &serde_json::from_slice::<Value>(&probe).unwrap()["streams"][0];
        assert_eq!(stream["codec_name"], codec);
        for tag in ["color_space", "color_primaries", "color_transfer"] {
            assert_eq!(stream[tag], "bt709", "{tag} of {file}");
        }

        let frames = frames(&desk, file);
        assert_eq!(frames.len(), 5, "{file}");
        for (column, color) in (0..).zip(PATCHES) {
            let found = rgb(&frames[4], 16 + 32 * column, 54);
            assert!(
                distance(found, color) <= 3,
                "{file}: {found:?} for {color:?}"
            );
        }

        let sound = desk.tool(&format!("ffmpeg -i {file} -ac 1 -ar 48000 -f s16le -"));
        let mut samples = sound
            .as_chunks()
            .0
            .iter()
            .map(|bytes| i16::from_le_bytes(*bytes));
        let onset = samples
            .position(|sample| sample.unsigned_abs() > 2000)
            .unwrap();
        assert!(onset.abs_diff(250 * 48) <= 48, "{file}: {onset}");
    }
}

#[test]
fn video_lasts_as_long_as_asked_at_televisions_rates_too() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    for (fps, length, rate, frames, seconds) in [
        ("30", 1000, "30/1", "30", "1.000000"),
        ("29.97", 1001, "30000/1001", "30", "1.001000"),
        ("60000/1001", 2000, "60000/1001", "120", "2.002000"),
    ] {
        let options = format!("--size 32x18 --fps {fps} --length {length}");
        desk.ok(&format!("render PACK --example disc {options} -o a.mp4"));
        let probe = desk.tool("ffprobe -of json -show_streams a.mp4");
        let stream = &serde_json::from_slice::<Value>(&probe).unwrap()["streams"][0];
        let found = ["r_frame_rate", "nb_frames", "duration"].map(|key| &stream[key]);
        assert_eq!(found, [rate, frames, seconds]);
    }
}

#[test]
fn webm_and_prores_keep_alpha_with_no_dark_fringe() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    for file in ["a.webm", "a.mov"] {
        desk.ok(&format!(
            "render PACK --example disc --size 192x108 --fps 10 --transparent -o {file}"
        ));
        let frame = frames(&desk, file).pop().unwrap();
        for (place, alpha) in [((4, 4), 0), ((96, 54), 255), ((10, 104), 128)] {
            assert!(frame[place][3].abs_diff(alpha) <= 3, "{file} at {place:?}");
        }
        for (x, y, pixel) in frame.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 32) {
            let darkening = luma(PALE) - luma(rgb(&frame, x, y));
            assert!(darkening < 10.0, "{file} at {x}, {y}: {pixel:?}");
        }
    }
}

#[test]
fn without_ffmpeg_video_says_how_to_get_it_and_the_rest_works() {
    let desk = Desk::new();
    let render = |file: &str| {
        let mut command = desk.command(&format!(
            "render PACK --example disc --size 32x18 -o {file}"
        ));
        command
            .env("PATH", desk.path("."))
            .env_remove("FANFARE_FFMPEG")
            .output()
            .unwrap()
    };
    let video = render("a.mp4");
    assert_eq!(video.status.code(), Some(2));
    assert_says(
        &String::from_utf8_lossy(&video.stderr),
        &["needs ffmpeg", "Install"],
    );
    for file in ["a.gif", "a.png", "a.wav"] {
        assert!(render(file).status.success());
    }
    assert_eq!(desk.names("."), ["a.gif", "a.png", "a.wav"]);
}
