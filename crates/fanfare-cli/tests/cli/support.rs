//! A scratch folder in which to run the binary, and ways to read what it leaves.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::RgbaImage;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const PACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/pack");
pub const PATCHES: [[u8; 3]; 6] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [233, 165, 47],
    [128, 128, 128],
    [255, 255, 255],
];
pub const PALE: [u8; 3] = [255, 224, 128];

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The words are split at spaces, and `PACK` stands for the test pack.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fanfare"));
        let words = words.split(' ');
        command.args(words.map(|word| if word == "PACK" { PACK } else { word }));
        command.current_dir(self.0.path());
        command.env("FANFARE_CACHE", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    pub fn run(&self, words: &str, status: i32) -> Output {
        let output = self.command(words).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{words}\n{said}");
        output
    }

    /// The standard output of a command that succeeds.
    pub fn ok(&self, words: &str) -> String {
        String::from_utf8(self.run(words, 0).stdout).unwrap()
    }

    /// The standard error of a command that cannot run.
    pub fn refusal(&self, words: &str) -> String {
        String::from_utf8(self.run(words, 2).stderr).unwrap()
    }

    /// The standard output of ffmpeg or ffprobe, whichever the first word names.
    pub fn tool(&self, words: &str) -> Vec<u8> {
        let mut words = words.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(["-v", "error"]).args(words);
        let output = command.current_dir(self.0.path()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
        output.stdout
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes `script.jsonl`.
    pub fn script(&self, lines: &[Value]) {
        let lines: Vec<String> = lines.iter().map(Value::to_string).collect();
        self.write("script.jsonl", lines.join("\n"));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// Renders a PNG of the test pack at a tenth of the stage's size.
    pub fn still(&self, options: &str) -> RgbaImage {
        self.ok(&format!(
            "render PACK --size 192x108 -o still.png {options}"
        ));
        self.picture("still.png")
    }

    /// The names in a folder, hidden ones too, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

pub fn fact(at: u64, id: &str, what: &str) -> Value {
    json!({ "at": at, "do": "fact", "kind": "show", "id": id, "data": { "what": what } })
}

pub fn rgb(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [red, green, blue, _] = picture[(x, y)].0;
    [red, green, blue]
}

/// The greatest difference in any channel.
pub fn distance(one: [u8; 3], other: [u8; 3]) -> u8 {
    (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

pub fn has_ffmpeg() -> bool {
    let is_there = Command::new("ffmpeg").arg("-version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "ffmpeg is not installed");
        // `println!` would be hidden, as the test passes.
        writeln!(std::io::stderr(), "skipped: ffmpeg is not installed").ok();
    }
    is_there
}
