//! No output takes the place of an input, or of a file that the user did not name.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Desk, assert_says, fact};

const RENDER: &str = "render PACK --size 32x18 --fps 10";

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            all.extend(contents(&path));
        }
        all.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    all
}

/// The pack `child` extends `parent`, which has a picture.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("new parent");
    for folder in ["child", "frames", "parent/images"] {
        fs::create_dir_all(desk.path(folder)).unwrap();
    }
    desk.write("child/pack.toml", "format = 1\nextends = '../parent'\n");
    desk.still("--example disc");
    for copy in ["parent/images/0.png", "frames/1.png"] {
        desk.write(copy, desk.read("still.png"));
    }
    desk.write("run.json", fact(0, "a", "disc").to_string());
    desk.ok("build child -o game.fanfare");
    desk
}

#[track_caller]
fn assert_refused(desk: &Desk, words: &str, cause: &str) {
    let before = contents(&desk.path("."));
    assert_says(&desk.refusal(words), &[cause]);
    assert!(contents(&desk.path(".")) == before, "{words}");
}

#[test]
fn no_command_replaces_what_it_reads() {
    let desk = desk();
    for (words, role) in [
        ("build child -o child/pack.toml", "a file of the pack"),
        (
            "build child/pack.toml -o parent/moments/win.toml",
            "a file of the pack",
        ),
        (
            "build child -o a.fanfare --types frames/../child/pack.toml",
            "a file of the pack",
        ),
        ("build game.fanfare -o ./game.fanfare", "the pack's bundle"),
        (
            "build child -o both --types frames/../both",
            "-o and --types",
        ),
        (
            "render child --example win -o parent/images/0.png",
            "a file of the pack",
        ),
        (
            "render child --example win -o parent/images/%d.png",
            "a file of the pack",
        ),
        (
            "trace PACK --script run.json --memory run.json",
            "the script",
        ),
        (
            "flash still.png --heat-map still.png",
            "what is being checked",
        ),
    ] {
        assert_refused(&desk, words, role);
    }
    for (options, role) in [
        (
            "--example disc --backdrop still.png -o still.png",
            "the backdrop",
        ),
        (
            "--example disc --image art=still.png --sheet -o still.png",
            "--image",
        ),
        (
            "--example disc --backdrop frames/1.png -o frames/%d.png",
            "the backdrop",
        ),
        ("--script run.json --sprites -o run.png", "the script"),
        (
            "--example disc --sprites -o run.png",
            "no part of this sprite sheet",
        ),
    ] {
        assert_refused(&desk, &format!("{RENDER} {options}"), role);
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_links_and_standard_input() {
    use std::os::unix::fs::symlink;
    let desk = desk();
    symlink("still.png", desk.path("soft.png")).unwrap();
    symlink("parent", desk.path("alias")).unwrap();
    fs::hard_link(desk.path("still.png"), desk.path("hard.png")).unwrap();
    for [input, output] in [["still", "soft"], ["soft", "still"], ["still", "hard"]] {
        let words = format!("{RENDER} --example disc --backdrop {input}.png -o {output}.png");
        assert_refused(&desk, &words, "the backdrop");
    }
    assert_refused(
        &desk,
        "build parent -o alias/pack.toml",
        "a file of the pack",
    );

    let mut command = desk.command(&format!("{RENDER} --script - --sprites -o run.png"));
    command.stdin(fs::File::open(desk.path("run.json")).unwrap());
    let said = command.output().unwrap().stderr;
    assert_says(&String::from_utf8_lossy(&said), &["the script"]);
}

#[test]
fn a_shorter_sequence_takes_the_old_ones_frames_away_and_no_others() {
    let desk = Desk::new();
    desk.ok(&format!(
        "{RENDER} --example disc --length 1200 -o %02d.png"
    ));
    let others = ["03.png.bak", "2024.png", "5.png", "cover.png"];
    others.iter().for_each(|name| desk.write(name, ""));
    desk.ok(&format!("{RENDER} --example disc --length 200 -o %02d.png"));
    assert_eq!(
        desk.names("."),
        [&["00.png", "01.png"], &others[..]].concat()
    );
}
