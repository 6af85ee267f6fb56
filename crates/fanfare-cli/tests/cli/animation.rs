use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use crate::support::{Desk, PALE, distance, fact, rgb};

/// Each frame as it is shown, with its delay in milliseconds.
fn gif_frames(file: &[u8]) -> Vec<(RgbaImage, u32)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut shown = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch = RgbaImage::from_raw(
            frame.width.into(),
            frame.height.into(),
            frame.buffer.to_vec(),
        );
        imageops::overlay(
            &mut shown,
            &patch.unwrap(),
            frame.left.into(),
            frame.top.into(),
        );
        frames.push((shown.clone(), u32::from(frame.delay) * 10));
    }
    frames
}

fn wav_samples(desk: &Desk, name: &str) -> Vec<i16> {
    let reader = hound::WavReader::open(desk.path(name)).unwrap();
    let spec = reader.spec();
    assert_eq!(
        (spec.sample_rate, spec.channels, spec.bits_per_sample),
        (48_000, 2, 16)
    );
    reader.into_samples().map(Result::unwrap).collect()
}

#[test]
fn raw_frames_are_the_stills_of_their_times() {
    let desk = Desk::new();
    let raw = desk
        .run("render PACK --example disc --size 192x108 --fps 10 -o -", 0)
        .stdout;
    let frames: Vec<_> = raw.chunks(192 * 108 * 4).collect();
    assert_eq!(frames.len(), 5);
    for (index, frame) in frames.iter().enumerate() {
        let still = desk.still(&format!("--example disc --at {}", index * 100));
        assert!(*frame == still.as_raw(), "frame {index}");
    }
}

#[test]
fn an_export_runs_for_the_examples_length_or_the_one_asked_for() {
    let desk = Desk::new();
    let frames = |options: &str| {
        let words = format!("render PACK --example demo --size 4x4 --fps 10 -o -{options}");
        desk.run(&words, 0).stdout.len() / 64
    };
    assert_eq!(
        [frames(""), frames(" --before"), frames(" --length 300")],
        [11, 11, 3]
    );
}

#[test]
fn a_sequence_is_numbered_from_zero_in_a_new_folder() {
    let desk = Desk::new();
    desk.ok("render PACK --example disc --size 192x108 --fps 5 -o out/frames/f%03d.png");
    assert_eq!(
        desk.names("out/frames"),
        ["f000.png", "f001.png", "f002.png"]
    );
    assert_eq!(
        desk.picture("out/frames/f001.png"),
        desk.still("--example disc --at 200")
    );
}

#[test]
fn a_gif_keeps_time_at_a_rate_that_its_clock_cannot_divide() {
    let desk = Desk::new();
    desk.ok("render PACK --example disc --size 192x108 --fps 30 -o a.gif");
    let mut now = 0;
    for (frame, delay) in gif_frames(&desk.read("a.gif")) {
        let left = (0..192)
            .find(|&x| distance(rgb(&frame, x, 54), PALE) < 100)
            .unwrap();
        let expected = 18.0 + 48.0 * f64::from(now) / 400.0;
        assert!(
            (f64::from(left) - expected).abs() <= 1.0,
            "{left} at {now} ms"
        );
        now += delay;
    }
    assert_eq!(now, 400 + 1000);

    desk.ok("render PACK --example disc --size 32x18 --fps 29.97 --length 700 -o a.gif");
    let delays = gif_frames(&desk.read("a.gif")).into_iter();
    assert_eq!(delays.map(|(_, delay)| delay).sum::<u32>(), 700);
}

#[test]
fn a_gifs_gradient_is_true_and_does_not_crawl() {
    let desk = Desk::new();
    desk.ok("render PACK --example cheer --size 192x108 -o a.gif");
    let frames = gif_frames(&desk.read("a.gif"));
    assert_eq!(frames.len(), 21);
    let below_dot = |frame: &RgbaImage| imageops::crop_imm(frame, 0, 28, 192, 80).to_image();
    let first = below_dot(&frames[0].0);
    assert!(frames.iter().all(|(frame, _)| below_dot(frame) == first));

    let blurred = |picture: &RgbaImage| imageops::thumbnail(picture, 48, 20).into_raw();
    let truth = blurred(&below_dot(&desk.still("--example cheer")));
    let errors = truth
        .iter()
        .zip(blurred(&first))
        .map(|(one, other)| f64::from(one.abs_diff(other)));
    let mean = errors.sum::<f64>() / (48.0 * 20.0 * 3.0);
    assert!(mean < 1.5, "{mean}");
}

#[test]
fn an_atlas_rebuilds_each_frame_from_the_sprite_sheet() {
    let desk = Desk::new();
    let options = "--example disc --transparent";
    desk.ok(&format!(
        "render PACK {options} --size 192x108 --fps 10 --length 700 --sprites -o disc.png"
    ));
    let (sheet, atlas) = (desk.picture("disc.png"), desk.json("disc.json"));
    assert_eq!(atlas["meta"]["image"], "disc.png");
    assert_eq!(
        atlas["meta"]["size"],
        json!({ "w": sheet.width(), "h": sheet.height() })
    );
    let names = atlas["animations"]["disc"].as_array().unwrap();
    let entries: Vec<&Value> = names
        .iter()
        .map(|name| &atlas["frames"][name.as_str().unwrap()])
        .collect();
    assert_eq!(entries.len(), 7);
    assert_eq!(
        entries[4]["frame"], entries[6]["frame"],
        "still frames share a sprite"
    );
    let area = |area: &Value| ["x", "y", "w", "h"].map(|key| area[key].as_u64().unwrap() as u32);
    for (index, entry) in entries.iter().enumerate() {
        let ([x, y, width, height], [left, top, ..]) =
            (area(&entry["frame"]), area(&entry["spriteSourceSize"]));
        let mut rebuilt = RgbaImage::new(192, 108);
        let sprite = imageops::crop_imm(&sheet, x, y, width, height).to_image();
        imageops::replace(&mut rebuilt, &sprite, left.into(), top.into());
        let still = desk.still(&format!("{options} --at {}", index * 100));
        let mut pairs = rebuilt.pixels().zip(still.pixels());
        assert!(pairs.all(|(one, other)| one == other || (one[3], other[3]) == (0, 0)));
    }
}

#[test]
fn a_large_sprite_sheet_is_in_pages_that_a_smaller_one_takes_away() {
    let desk = Desk::new();
    let words = "render PACK --example disc --size 4000x1400 --fps 10 --sprites -o a.png";
    desk.ok(&format!("{words} --length 300"));
    assert_eq!(desk.names("."), ["a-1.json", "a-1.png", "a.json", "a.png"]);
    let (first, second) = (desk.json("a.json"), desk.json("a-1.json"));
    assert_eq!(
        first["animations"]["a"],
        json!(["a-0000", "a-0001", "a-0002"])
    );
    assert_eq!(first["meta"]["related_multi_packs"], json!(["a-1.json"]));
    assert_eq!(first["textures"][1]["image"], "a-1.png");
    assert_eq!(first["textures"][1]["frames"][0]["filename"], "a-0002");
    assert_eq!(first["meta"]["size"], json!({ "w": 4000, "h": 2802 }));
    assert_eq!(second["frames"]["a-0002"]["frame"]["y"], 0);
    desk.ok("render PACK --example disc --size 4000x1400 --at 200 -o still.png");
    assert!(desk.picture("a-1.png") == desk.picture("still.png"));

    desk.ok(&format!("{words} --length 100"));
    assert_eq!(desk.names("."), ["a.json", "a.png", "still.png"]);
    desk.write("a-1.png", "mine");
    desk.refusal(&format!("{words} --length 300"));
    assert_eq!(desk.read("a-1.png"), b"mine");
}

#[test]
fn exported_sound_starts_within_a_sample_of_its_beat() {
    let desk = Desk::new();
    for start in [0, 1237] {
        desk.script(&[fact(start, "a", "patches")]);
        desk.ok("render PACK --script script.jsonl -o a.wav");
        let samples = wav_samples(&desk, "a.wav");
        let onset = samples.iter().position(|sample| *sample != 0).unwrap() / 2;
        assert!(onset.abs_diff((start as usize + 250) * 48) <= 1, "{onset}");
        assert_eq!(samples.len(), (start as usize + 400) * 96);
    }
}

#[test]
fn a_muted_export_and_the_plain_comparison_are_silent() {
    let desk = Desk::new();
    for option in ["--muted", "--before"] {
        desk.ok(&format!("render PACK --example patches {option} -o a.wav"));
        assert_eq!(wav_samples(&desk, "a.wav"), vec![0; 400 * 96]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_length() {
    use std::io::{Read, copy, sink};
    const FRAME: u64 = 128 * 72 * 4;
    let desk = Desk::new();
    let mut command = desk.command("render PACK --example disc --size 128x72 --length 60s -o -");
    let mut child = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut frames = child.stdout.take().unwrap();
    let mut peak_kilobytes_after = |count: u64| {
        assert_eq!(
            copy(&mut frames.by_ref().take(count * FRAME), &mut sink()).unwrap(),
            count * FRAME
        );
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .lines()
            .find(|line| line.starts_with("VmHWM"))
            .unwrap();
        peak.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    let (early, late) = (peak_kilobytes_after(500), peak_kilobytes_after(2000));
    assert!(late < early + 8000, "{early} kB grew to {late} kB");
    drop(frames);
    assert!(child.wait().unwrap().success(), "a closed pipe is no fault");
}
