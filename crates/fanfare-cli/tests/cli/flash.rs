//! `flash`, on files as they are shown.

use serde_json::{Value, json};

use crate::support::{Desk, assert_says, has_ffmpeg};

/// Frames of 16 by 8 whose left half alternates between black and white.
fn strobe(frames: usize) -> Vec<u8> {
    let pixel = |index: usize| {
        let grey = 255 * u8::from(index % 16 < 8 && index / 128 % 2 == 1);
        [grey, grey, grey, 255]
    };
    (0..frames * 128).flat_map(pixel).collect()
}

fn report(desk: &Desk, words: &str, status: i32) -> Value {
    serde_json::from_slice(&desk.run(&format!("flash {words} --json"), status).stdout).unwrap()
}

/// Encodes the RGBA of `frames`, 16 by 8.
fn encode(desk: &Desk, rate: u32, output: &str) {
    let input = format!("-y -f rawvideo -pix_fmt rgba -s 16x8 -r {rate} -i frames");
    desk.tool(&format!("ffmpeg {input} {output}"));
}

/// A GIF of whole frames, each a grey and its delay in hundredths of a second.
fn write_gif(desk: &Desk, repeat: Option<gif::Repeat>, frames: &[(u8, u16)]) {
    let palette: Vec<u8> = (0..=255).flat_map(|grey| [grey; 3]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), 8, 8, &palette).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for &(grey, delay) in frames {
        let frame = gif::Frame::from_indexed_pixels(8, 8, [grey; 64], None);
        encoder.write_frame(&gif::Frame { delay, ..frame }).unwrap();
    }
    desk.write("a.gif", encoder.into_inner().unwrap());
}

#[test]
fn raw_frames_give_the_time_the_place_and_a_heat_map() {
    let desk = Desk::new();
    desk.write("frames", strobe(10));
    let words = "frames --raw 16x8 --standard broadcast --heat-map heat.png --fps";
    let found = report(&desk, &format!("{words} 30"), 1);
    assert_eq!(found["faults"][0]["at"], 233);
    assert_eq!(found["faults"][0]["region"], json!([0, 0, 8, 8]));
    let heat = desk.picture("heat.png");
    assert!(heat[(4, 4)][0] > 200 && heat[(12, 4)][0] == 0);
    assert_eq!(report(&desk, &format!("{words} 6"), 0)["passed"], true);
}

#[test]
fn a_small_picture_fills_the_screen_unless_its_size_there_is_given() {
    let desk = Desk::new();
    desk.write("frames", strobe(10));
    let words = "frames --raw 16x8 --fps 30";
    assert_eq!(report(&desk, words, 1)["shown_at"], json!([1254, 627]));
    report(&desk, &format!("{words} --shown-at 280x140"), 0);
    report(&desk, &format!("{words} --shown-at 320x160"), 1);
}

#[test]
fn frames_that_are_missing_or_cut_short_never_pass() {
    let desk = Desk::new();
    desk.write("short", &strobe(2)[..700]);
    desk.write("empty", "");
    write_gif(&desk, None, &[(0, 50), (255, 50)]);
    let whole = desk.read("a.gif");
    desk.write("a.gif", &whole[..whole.len() - 8]);
    for (words, cause) in [
        ("short --raw 16x8 --fps 30", "188 bytes into"),
        ("empty --raw 16x8 --fps 30", "no frames"),
        ("-", "--raw"),
        ("a.gif", "a.gif"),
    ] {
        assert_says(&desk.refusal(&format!("flash {words}")), &[cause]);
    }
}

#[test]
fn a_gif_is_judged_across_its_seam_as_often_as_it_plays() {
    use gif::Repeat::{Finite, Infinite};
    let desk = Desk::new();
    let blink = |delay| vec![(0, delay), (255, delay)];
    // Four transitions at each end of a long rest make a fault only where they meet.
    let ends = [
        blink(10),
        blink(10),
        vec![(0, 300)],
        vec![(255, 10)],
        blink(10),
    ]
    .concat();
    for (repeat, frames, faults) in [
        (Some(Infinite), blink(10), 1),
        (Some(Infinite), blink(0), 1),
        (Some(Infinite), blink(17), 0),
        (None, blink(10), 0),
        (Some(Finite(2)), blink(10), 0),
        (Some(Finite(3)), blink(10), 1),
        (Some(Infinite), ends.clone(), 1),
        (None, ends, 0),
        (
            Some(Infinite),
            [blink(5).repeat(5), vec![(0, 300)]].concat(),
            1,
        ),
    ] {
        write_gif(&desk, repeat, &frames);
        let found = report(&desk, "a.gif", faults);
        assert_eq!(found["faults"].as_array().unwrap().len(), faults as usize);
        assert_eq!(found["frames"], frames.len());
    }
}

#[test]
fn other_animations_loop_as_they_say_and_a_video_when_told() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("frames", strobe(2));
    for (output, words, status) in [
        ("-plays 0 -f apng a.png", "a.png", 1),
        ("-plays 1 -f apng a.png", "a.png", 0),
        ("-loop 0 -lossless 1 a.webp", "a.webp", 1),
        ("-loop 1 -lossless 1 a.webp", "a.webp", 0),
        ("-c:v ffv1 a.mkv", "a.mkv --loop", 1),
        ("-c:v ffv1 a.mkv", "a.mkv", 0),
    ] {
        encode(&desk, 10, output);
        assert_eq!(report(&desk, words, status)["frames"], 2, "{output}");
    }
}

#[test]
fn a_video_is_judged_at_its_own_rate_and_a_damaged_one_is_refused() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("frames", strobe(12));
    for (rate, status) in [(24, 1), (7, 1), (6, 0)] {
        encode(&desk, rate, "-c:v ffv1 a.mkv");
        assert_eq!(report(&desk, "a.mkv", status)["frames"], 12);
    }
    let whole = desk.read("a.mkv");
    desk.write("cut.mkv", &whole[..whole.len() * 4 / 5]);
    desk.write("words.mp4", "no video");
    assert_says(&desk.refusal("flash cut.mkv"), &["cut.mkv"]);
    assert_says(&desk.refusal("flash words.mp4"), &["cannot read it"]);
}

#[test]
fn each_frame_of_a_variable_rate_comes_at_its_own_time() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("frames", strobe(1830));
    // Two frames a second for a minute, then every frame.
    encode(
        &desk,
        30,
        "-vf select='gte(n,1800)+not(mod(n,15))' -vsync vfr a.mp4",
    );
    let found = report(&desk, "a.mp4", 1);
    assert_eq!(found["frames"], 150);
    assert_eq!(found["faults"][0]["at"], 60_167);
}

#[test]
fn a_video_is_turned_stretched_and_deinterlaced_as_it_is_shown() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("frames", strobe(12));
    encode(&desk, 30, "-vf setsar=2 a.mp4");
    let wide = report(&desk, "a.mp4", 1);
    assert_eq!(wide["shown_at"], json!([1774, 443]));

    // A phone's quarter turn, written into the track's matrix: ffmpeg's options for it vary.
    let mut file = desk.read("a.mp4");
    let matrix = file.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    let turn = [0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes);
    file[matrix..matrix + 20].copy_from_slice(turn.as_flattened());
    desk.write("turned.mp4", file);
    let turned = report(&desk, "turned.mp4 --standard broadcast", 1);
    assert_eq!(turned["shown_at"], json!([443, 1774]));
    assert_eq!(turned["faults"][0]["region"], json!([0, 0, 8, 8]));

    // Each frame is the same still stripes, and its two fields are black and white.
    encode(
        &desk,
        50,
        "-vf tinterlace=merge,setfield=tff -field_order tt -c:v ffv1 a.mkv",
    );
    report(&desk, "a.mkv", 1);
}

#[test]
fn hdr_is_judged_in_the_light_of_its_display() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    // Signals of 0 to 255. By PQ, 64 is 5 nits, 128 is 94, 192 is 1,010 and 193 is 1,047.
    for (transfer, colors, faults) in [
        ("smpte2084", [[0; 3], [64; 3]], &[][..]),
        ("smpte2084", [[112; 3], [128; 3]], &["luminance"]),
        ("smpte2084", [[184; 3], [192; 3]], &["luminance"]),
        ("smpte2084", [[192; 3], [193; 3]], &[]),
        ("smpte2084", [[0; 3], [100, 55, 36]], &["red"]),
        ("arib-std-b67", [[0; 3], [64; 3]], &[]),
        ("arib-std-b67", [[236; 3], [255; 3]], &["luminance"]),
    ] {
        let pixels = colors.map(|[red, green, blue]| [red, green, blue, 255].repeat(128));
        desk.write("frames", pixels.concat().repeat(6));
        let color = "-vf scale=out_color_matrix=bt2020 -colorspace bt2020nc -pix_fmt yuv444p10le";
        encode(
            &desk,
            30,
            &format!("{color} -color_trc {transfer} -c:v ffv1 a.mkv"),
        );
        let found = report(&desk, "a.mkv", i32::from(!faults.is_empty()));
        let kinds = found["faults"].as_array().unwrap().iter();
        let kinds: Vec<_> = kinds.map(|fault| fault["kind"].as_str().unwrap()).collect();
        assert_eq!(kinds, faults, "{transfer} {colors:?}");
    }
}
