//! `check` and `flash`.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, assert_says, has_ffmpeg};

const MOMENT: &str = "\
[rule]
on = 'win'
[result]
headline = 'Won'
[timing]
duration = '900ms'
[example]
";

fn desk_with_pack(moment: &str) -> Desk {
    let desk = Desk::new();
    for folder in ["game/facts", "game/moments"] {
        std::fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("game/pack.toml", "format = 1");
    desk.write("game/facts/win.toml", "[fields]");
    desk.write("game/moments/win.toml", moment);
    desk
}

fn json_of(desk: &Desk, words: &str, status: i32) -> Value {
    serde_json::from_slice(&desk.run(words, status).stdout).unwrap()
}

/// Frames of 16 by 8 whose left half alternates between black and white.
fn strobe(frames: usize) -> Vec<u8> {
    let pixel = |index: usize| {
        let grey = 255 * u8::from(index % 16 < 8 && index / 128 % 2 == 1);
        [grey, grey, grey, 255]
    };
    (0..frames * 128).flat_map(pixel).collect()
}

#[test]
fn a_fault_is_exit_1_with_its_name_place_and_remedy() {
    let desk = desk_with_pack(MOMENT);
    let text = String::from_utf8(desk.run("check game --only length", 1).stdout).unwrap();
    assert_says(
        &text,
        &[
            "fault[length]",
            "game/moments/win.toml:1",
            "900 ms",
            "remedy:",
        ],
    );
    let report = json_of(&desk, "check game --only length --json", 1);
    assert_eq!(report["passed"], false);
    assert_eq!(report["findings"][0]["name"], "length");
    assert_says(
        &desk.ok("check game --only shake-stage,loudness"),
        &["no fault"],
    );
}

#[test]
fn a_pack_that_does_not_compile_is_a_fault_and_a_missing_one_is_not() {
    let desk = desk_with_pack(&MOMENT.replace("headline", "haedline"));
    let report = json_of(&desk, "check game --json", 1);
    assert_eq!(report["problems"][0]["file"], "game/moments/win.toml");
    assert_says(&desk.refusal("check nowhere"), &["no pack"]);
}

#[test]
fn a_misspelt_filter_is_refused() {
    let desk = desk_with_pack(MOMENT);
    assert_says(&desk.refusal("check game --only lenght"), &["`length`"]);
    assert_says(&desk.refusal("check game --example wim"), &["`win`"]);
}

#[test]
fn raw_frames_give_the_time_the_place_and_a_heat_map() {
    let desk = Desk::new();
    desk.write("frames", strobe(10));
    let words = "flash frames --raw 16x8 --standard broadcast --json --heat-map heat.png --fps";
    let report = json_of(&desk, &format!("{words} 30"), 1);
    assert_eq!(report["faults"][0]["at"], 233);
    assert_eq!(report["faults"][0]["region"], json!([0, 0, 8, 8]));
    let heat = desk.picture("heat.png");
    assert!(heat[(4, 4)][0] > 200 && heat[(12, 4)][0] == 0);
    assert_eq!(json_of(&desk, &format!("{words} 6"), 0)["passed"], true);
}

#[test]
fn frames_that_are_missing_or_cut_short_never_pass() {
    let desk = Desk::new();
    desk.write("short", &strobe(2)[..700]);
    desk.write("empty", "");
    assert_says(
        &desk.refusal("flash short --raw 16x8 --fps 30"),
        &["188 bytes into"],
    );
    assert_says(
        &desk.refusal("flash empty --raw 16x8 --fps 30"),
        &["no frames"],
    );
    assert_says(&desk.refusal("flash -"), &["--raw"]);
}

#[test]
fn a_video_is_judged_at_its_own_rate_and_a_damaged_one_is_refused() {
    if !has_ffmpeg() {
        return;
    }
    let desk = Desk::new();
    desk.write("frames", strobe(12));
    for (rate, status) in [(24, 1), (5, 0)] {
        let words = format!(
            "-v error -y -f rawvideo -pix_fmt rgba -s 16x8 -r {rate} -i frames -c:v ffv1 a.mkv"
        );
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(words.split(' ')).current_dir(desk.path(""));
        assert!(ffmpeg.status().unwrap().success());
        let report = json_of(&desk, "flash a.mkv --standard broadcast --json", status);
        assert_eq!(report["frames"], 12);
    }
    let whole = desk.read("a.mkv");
    desk.write("cut.mkv", &whole[..whole.len() * 4 / 5]);
    desk.write("words.mp4", "no video");
    assert_says(&desk.refusal("flash cut.mkv"), &["cut.mkv"]);
    assert_says(&desk.refusal("flash words.mp4"), &["cannot read it"]);
}
