use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Desk, PACK, assert_says, fact};

const OLD: &[u8] = b"an earlier export";

/// Starts a long video whose encoder is this shell script.
fn start_with_encoder(desk: &Desk, script: &str) -> Child {
    desk.write("encoder", format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(desk.path("encoder"), Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(desk.path("out")).unwrap();
    desk.write("out/a.mp4", OLD);
    let mut command = desk.command("render PACK --example disc --size 192x108 -o out/a.mp4");
    command.env("FANFARE_FFMPEG", desk.path("encoder"));
    command.stderr(Stdio::piped()).spawn().unwrap()
}

pub fn wait_until(is_ready: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_ready() {
        assert!(Instant::now() < deadline, "the export did not get going");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn signal(number: i32, process: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -{number} {process}")]);
    kill.output().unwrap().status.success()
}

#[track_caller]
fn assert_untouched(desk: &Desk, folder: &str, name: &str) {
    assert_eq!(desk.names(folder), [name]);
    assert_eq!(desk.read(&format!("{folder}/{name}")), OLD);
}

#[test]
fn an_encoder_that_dies_is_quoted_and_changes_nothing() {
    let write_part = "for last; do :; done; echo partial > \"$last\"; echo 'disk is full' >&2";
    for ending in ["exit 3", "cat > /dev/null; exit 3", "kill -9 $$", "exit 0"] {
        let desk = Desk::new();
        let child = start_with_encoder(&desk, &format!("{write_part}; {ending}"));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{ending}");
        assert_says(
            &String::from_utf8_lossy(&output.stderr),
            &["ffmpeg stopped", "disk is full"],
        );
        assert_untouched(&desk, "out", "a.mp4");
    }
}

#[test]
fn a_signal_ends_a_stuck_encoder_and_changes_nothing() {
    for number in [1, 2, 15] {
        let desk = Desk::new();
        let mut child = start_with_encoder(&desk, "echo $$ > part; mv part pid; exec sleep 120");
        wait_until(|| desk.path("pid").exists());
        assert!(signal(number, &child.id().to_string()));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        let encoder = String::from_utf8(desk.read("pid")).unwrap();
        assert!(!signal(0, &encoder), "the encoder still runs");
        assert_untouched(&desk, "out", "a.mp4");
    }
}

#[test]
fn an_interrupted_export_leaves_no_partial_file() {
    for (output, existing, number) in [
        ("a.gif", "a.gif", 2),
        ("%d.png", "0.png", 1),
        ("new/%d.png", "0.png", 2),
    ] {
        let desk = Desk::new();
        desk.write(existing, OLD);
        let words =
            format!("render PACK --example cheer --size 320x180 --length 3000s -o {output}");
        let mut child = desk.command(&words).spawn().unwrap();
        wait_until(|| desk.names(".").len() > 1);
        assert!(signal(number, &child.id().to_string()));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_untouched(&desk, ".", existing);
    }
}

#[test]
fn under_nohup_a_closed_terminal_does_not_stop_an_export() {
    let desk = Desk::new();
    let words = "--example disc --size 32x18 --length 3000s -o %d.png";
    let mut command = Command::new("nohup");
    command
        .args([env!("CARGO_BIN_EXE_fanfare"), "render", PACK])
        .args(words.split(' '));
    let command = command.current_dir(desk.path(".")).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    wait_until(|| !desk.names(".").is_empty());
    assert!(signal(1, &child.id().to_string()));
    let hidden = &desk.names(".")[0];
    let frames = desk.names(hidden).len();
    wait_until(|| desk.names(hidden).len() > frames + 20);
    assert!(signal(15, &child.id().to_string()));
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn bad_options_name_the_cause_and_the_remedy() {
    let desk = Desk::new();
    desk.write("a.png", OLD);
    let crowded_sheet = format!("-o a.png --sheet --at {}", ["1"; 61].join(","));
    for (options, phrases) in [
        ("-o a.png --size 99999x10", &["8192"][..]),
        ("-o a.png --size big", &["WIDTHxHEIGHT"]),
        ("-o a.png --at NaN", &["1.4s"]),
        ("-o a.png --at 1,2", &["--sheet"]),
        (
            "-o a.png --background mauvish",
            &["--background", "mauvish"],
        ),
        ("-o a.png --backdrop a.png", &["a.png", "PNG, JPEG or WebP"]),
        ("-o a.png --image shot=lost.png", &["lost.png"]),
        ("-o a.pgn", &["did you mean `.png`"]),
        ("-o lost/a.png", &["no folder lost"]),
        ("-o a.gif --sheet", &[".png"]),
        ("-o a.mp4 --fps 999", &["240"]),
        (&crowded_sheet, &["60 frames at most"]),
        ("-o a.png --sprites --size 4098x10", &["4096"]),
        ("-o a.gif --fps 60", &["--fps 50"]),
        ("-o a.gif --transparent", &["alpha", ".webm"]),
        ("-o a.mp4 --transparent", &["H.264", "alpha", ".webm"]),
        ("-o a.mp4 --size 321x180", &["322x180"]),
        ("-o a.wav --length 4000s", &["limit is 60"]),
    ] {
        assert_says(
            &desk.refusal(&format!("render PACK --example disc {options}")),
            phrases,
        );
        assert_untouched(&desk, ".", "a.png");
    }
    assert_says(
        &desk.refusal("render PACK --example disk -o a.png"),
        &["did you mean `disc`"],
    );
}

#[test]
fn a_rejected_fact_exports_nothing() {
    let desk = Desk::new();
    desk.write("a.png", OLD);
    desk.script(&[fact(40, "a", "disk")]);
    let said = desk
        .run("render PACK --script script.jsonl -o a.png", 1)
        .stderr;
    assert_says(&String::from_utf8_lossy(&said), &["40 ms", "disc"]);
    assert_eq!(desk.read("a.png"), OLD);
}

#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    let desk = Desk::new();
    desk.write("real.png", OLD);
    fs::set_permissions(desk.path("real.png"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.png", desk.path("still.png")).unwrap();
    assert_eq!(desk.still("--example disc"), desk.picture("real.png"));
    assert!(desk.path("still.png").is_symlink());
    let mode = desk
        .path("real.png")
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_no_fault() {
    let desk = Desk::new();
    for words in [
        "list PACK",
        "schema",
        "trace PACK --example disc",
        "render PACK --example disc -o -",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(words).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{words}"
        );
    }
}
