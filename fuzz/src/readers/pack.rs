//! The pack compiler. An input is a pack's files, each under a line such as `#> pack.toml`.

use std::fs;

use fanfare::{Files, Pack};
use fanfare_compile::{Contents, trim};

use super::{Verdict, play, refusal, shipped};

const HEADING: &str = "#> ";
const BLANK_SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"/>";
const BLANK_SOUND: &str = "[[voice]]";
/// Larger files slow every run, and a moment compiles without its art.
const LARGEST_SEED_FILE: usize = 5000;

pub fn run(input: &[u8]) -> Verdict {
    let pack = compile(input)?;
    let _ = trim(&pack, &Contents::default()).map(|shipped| shipped.to_bundle());
    let bundled = Pack::from_bundle(&pack.to_bundle()).expect("what compiles opens as a bundle");
    Ok(play::story(&play::examples(&bundled, |_| {})))
}

pub fn compile(input: &[u8]) -> Result<Pack, String> {
    let (mut files, mut rest) = (Files::default(), input);
    let is_heading = |bytes: &[u8]| bytes == HEADING.as_bytes();
    while let Some(start) = rest.windows(HEADING.len()).rposition(is_heading) {
        let mut parts = rest[start + HEADING.len()..].splitn(2, |byte| *byte == b'\n');
        if let (Some(path), Some(contents)) = (parts.next(), parts.next()) {
            files.insert(String::from_utf8_lossy(path).trim(), contents);
        }
        rest = &rest[..start];
    }
    fanfare::compile(files).map_err(refusal)
}

/// A pack with every key, and a small one around each built-in moment, sound and SVG.
/// Then those of `rare`.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![with_every_key()];
    for source in shipped::sources().chain(shipped::test_sources()) {
        let files: Vec<File> = source.iter().filter_map(File::read).collect();
        for file in &files {
            match file.folder() {
                "moments" => seeds.push(around(file, &files)),
                "sounds" | "images" => seeds.push(alone(file, &files)),
                _ => {}
            }
        }
    }
    let seeds = seeds.into_iter().map(String::into_bytes);
    seeds.chain(rare()).collect()
}

/// What no built-in pack has: the packs in `seeds/`, and one around each of the tests' assets.
pub fn rare() -> Vec<Vec<u8>> {
    let written = fs::read_dir(shipped::folder("fuzz/seeds")).expect("the seeds are there");
    let mut seeds = Vec::from_iter(written.flatten().flat_map(|it| fs::read(it.path())));
    let assets = [
        ("assets/drawings", "images", "layer = [{ image = 'a' }]"),
        ("assets/pictures", "images", "layer = [{ image = 'a' }]"),
        (
            "assets/fonts",
            "fonts",
            "layer = [{ text = 'I', font = 'a' }]",
        ),
        (
            "stored/format-1/pack/sounds",
            "sounds",
            "sound = [{ play = 'a' }]",
        ),
    ];
    for (source, folder, layer) in assets {
        let source = shipped::folder(&format!("crates/fanfare/tests/{source}"));
        for file in fs::read_dir(source).expect("it is a folder").flatten() {
            let (path, contents) = (file.path(), fs::read(file.path()).unwrap_or_default());
            let extension = path.extension().unwrap_or_default().display();
            if contents.len() <= LARGEST_SEED_FILE && extension.to_string() != "toml" {
                let pack = format!("{}{HEADING}{folder}/a.{extension}\n", showing(layer, ""));
                seeds.push([pack.as_bytes(), &contents].concat());
            }
        }
    }
    seeds
}

fn showing(layer: &str, palette: &str) -> String {
    format!(
        "{HEADING}pack.toml\nformat = 1\n[palette]{palette}\n{HEADING}facts/a.toml\n\
         {HEADING}moments/a.toml\nrule.on = \"a\"\nresult.headline = \"A\"\nexample = {{}}\n{layer}\n"
    )
}

/// The stored pack, with text in place of its bitmap and its recording, and an example of its
/// largest moment.
fn with_every_key() -> String {
    let stored = shipped::folder("crates/fanfare/tests/stored/format-1");
    let files = Files::from_folder(stored.join("pack")).expect("the stored pack opens");
    let written = |(path, bytes): (&str, &[u8])| match path.rsplit_once('.') {
        Some((name, "png")) => format!("{HEADING}{name}.svg\n{BLANK_SVG}\n"),
        Some((name, "wav")) => format!("{HEADING}{name}.toml\n{BLANK_SOUND}\n"),
        _ => format!("{HEADING}{path}\n{}\n", String::from_utf8_lossy(bytes)),
    };
    let script = fs::read_to_string(stored.join("script.jsonl")).expect("it has a script");
    let opening = script.lines().next().unwrap_or_default();
    let example = ("examples/opening.jsonl", opening.as_bytes());
    files.iter().chain([example]).map(written).collect()
}

#[derive(Clone, Copy, PartialEq)]
struct File<'a> {
    path: &'a str,
    text: &'a str,
}

impl<'a> File<'a> {
    fn read((path, bytes): (&'a str, &'a [u8])) -> Option<Self> {
        let text = str::from_utf8(bytes).ok()?;
        (text.len() <= LARGEST_SEED_FILE || path.ends_with(".svg")).then_some(Self { path, text })
    }

    fn folder(&self) -> &str {
        self.path.split('/').next().unwrap_or_default()
    }

    fn name(&self) -> &str {
        let inside = self.path.split_once('/').map_or("", |(_, inside)| inside);
        inside.split('.').next().unwrap_or_default()
    }

    /// Whether it quotes the other's name, whole or as the end of a computed one.
    fn may_use(&self, other: &Self) -> bool {
        let name = other.name();
        let ending = name.rfind('-').map(|hyphen| &name[hyphen..]);
        self.text.contains(&format!("\"{name}\""))
            || self.text.contains(&format!("'{name}'"))
            || ending.is_some_and(|ending| self.text.contains(&format!("}}{ending}\"")))
    }

    fn written(&self, text: &str) -> String {
        format!("{HEADING}{}\n{text}\n", self.path)
    }
}

fn alone(file: &File, files: &[File]) -> String {
    let name = file.name();
    // Art can take its colours from the palette.
    let manifests = files.iter().filter(|file| file.path == "pack.toml");
    let mut tables = manifests.flat_map(|manifest| manifest.text.split("\n["));
    let palette = tables.find_map(|table| table.strip_prefix("palette]"));
    let palette = palette.unwrap_or_default();
    let layer = match file.folder() {
        "sounds" => format!("sound = [{{ play = \"{name}\" }}]"),
        _ => format!("layer = [{{ image = \"{name}\" }}]"),
    };
    showing(&layer, palette) + &file.written(file.text)
}

/// A moment with the files that it uses. Their sounds and art are stand-ins, for speed.
fn around(moment: &File, files: &[File]) -> String {
    let mut used = vec![*moment];
    let is_missing = |used: &[File], file: &File| {
        !used.contains(file) && used.iter().any(|user| user.may_use(file))
    };
    while let Some(file) = files.iter().find(|file| is_missing(&used, file)) {
        used.push(*file);
    }
    let written = |file: &File| match file.folder() {
        "pack.toml" => file.written(&without_tables(file.text, &["fonts", "ladders", "[allow"])),
        "strings" => file.written(file.text),
        "images" => file.written(BLANK_SVG),
        "sounds" => file.written(BLANK_SOUND),
        _ if used.contains(file) && file.folder() != "examples" => file.written(file.text),
        _ => String::new(),
    };
    files.iter().map(written).collect()
}

fn without_tables(toml: &str, names: &[&str]) -> String {
    let is_kept = |table: &&str| !names.iter().any(|name| table.starts_with(name));
    let tables: Vec<&str> = toml.split("\n[").filter(is_kept).collect();
    tables.join("\n[")
}
