//! A pack's files laid over those of the packs that it extends, sorted by what they define.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use fanfare_core::decode;
use fanfare_core::pack::Place;
use fanfare_packs::BASE;

use crate::files::{Files, LARGEST_PACK, REMOVE_UNUSED};
use crate::node::{Node, Source, Spot};
use crate::problem::{PackError, line_of};
use crate::report::Report;

const LONGEST_CHAIN: usize = 16;
const LARGEST_TEXT: usize = 1 << 20;
/// Parsed, TOML takes some thirty times its size.
const MOST_TOML: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct File {
    pub source: Rc<Source>,
    /// In lower case.
    pub extension: String,
    pub bytes: Arc<[u8]>,
    /// The tree of a TOML file that parses. One that does not has been reported.
    pub toml: Option<Node>,
    /// Whether it belongs to the pack being compiled, not to one that it extends.
    pub is_own: bool,
}

/// Files by name: their path in their folder, without the extension.
pub type Shelf = BTreeMap<String, File>;

#[derive(Default)]
pub struct Library {
    pub name: String,
    /// Each `pack.toml`, from the base pack's to this one's.
    pub manifests: Vec<Node>,
    /// Each language's strings files, in the same order.
    pub strings: Vec<(String, File)>,
    pub facts: Shelf,
    pub moments: Shelf,
    pub parts: Shelf,
    pub sounds: Shelf,
    pub images: Shelf,
    pub fonts: Shelf,
    pub examples: Shelf,
    /// By their whole path.
    pub licenses: Shelf,
}

impl Library {
    /// `None` when a `pack.toml` is unusable, as every other fault would follow from that one.
    pub fn gather(files: Files, report: &Report) -> Option<Self> {
        let mut chain = Vec::new();
        let mut next = Some(files);
        while let Some(files) = next {
            let manifest = open(&files, "pack.toml", chain.is_empty(), report).toml?;
            if let Some((cause, remedy)) = fault_of_chain(&chain, &files) {
                let spot = &manifest.get("extends").unwrap_or(&manifest).spot;
                report.error(spot, cause, remedy);
                return None;
            }
            let is_base = files.folder.is_none() && files.label == BASE;
            next = if is_base {
                None
            } else {
                Some(parent(&files, &manifest, report)?)
            };
            chain.push((files, manifest));
        }
        let mut library = Self::default();
        for (depth, (files, manifest)) in chain.into_iter().enumerate().rev() {
            library.remove(&manifest, report);
            library.shelve(&files, depth == 0, report);
            library.name = name_of(&files);
            library.manifests.push(manifest);
        }
        Some(library)
    }

    /// The line of a moment or part that a place names.
    pub fn spot(&self, place: &Place) -> Option<Spot> {
        let mut sources = self
            .moments
            .values()
            .chain(self.parts.values())
            .map(|file| &file.source);
        let source = sources.find(|source| source.path == place.file)?.clone();
        let mut lines = source.text.split_inclusive('\n');
        let start = lines
            .by_ref()
            .take(place.line.saturating_sub(1) as usize)
            .map(str::len)
            .sum();
        let span = start..start + lines.next().map_or(0, str::len);
        Some(Spot { source, span })
    }

    fn remove(&mut self, manifest: &Node, report: &Report) {
        for (name, node) in report.texts(manifest.get("remove")) {
            let example = self.examples.remove(name);
            if self.moments.remove(name).or(example).is_none() {
                let known = self
                    .moments
                    .keys()
                    .chain(self.examples.keys())
                    .map(String::as_str);
                report.unknown(&node.spot, "inherited moment or example", name, known);
            }
        }
    }

    fn shelve(&mut self, files: &Files, is_own: bool, report: &Report) {
        let mut taken = BTreeMap::new();
        for path in files.contents.keys() {
            let Some((folder, rest)) = path.split_once('/') else {
                continue;
            };
            let Some((name, extension)) = rest.rsplit_once('.') else {
                continue;
            };
            let open = || open(files, path, is_own, report);
            let shelf = match (folder, extension.to_lowercase().as_str()) {
                (_, "license") => {
                    self.licenses.insert(path.clone(), open());
                    continue;
                }
                ("strings", "toml") => {
                    self.strings.push((name.to_owned(), open()));
                    continue;
                }
                ("facts", "toml") => &mut self.facts,
                ("moments", "toml") => &mut self.moments,
                ("parts", "toml") => &mut self.parts,
                ("examples", "toml" | "jsonl") => &mut self.examples,
                ("sounds", "toml" | "wav" | "ogg" | "flac") => &mut self.sounds,
                ("images", "svg" | "png" | "jpg" | "jpeg" | "webp") => &mut self.images,
                ("fonts", "ttf" | "otf") => &mut self.fonts,
                (_, other) => {
                    if let Some(remedy) = conversion(folder, other) {
                        report.file_error(
                            &open().source,
                            format!("a pack cannot use a .{other} file"),
                            remedy,
                        );
                    }
                    continue;
                }
            };
            let file = open();
            if let Some(twin) = taken.insert((folder, name), path) {
                report.file_error(
                    &file.source,
                    format!("{twin} has the same name"),
                    "rename or remove one",
                );
            }
            shelf.insert(name.to_owned(), file);
        }
    }
}

/// Why `next` cannot join the packs that extend it: a cause and a remedy.
fn fault_of_chain(chain: &[(Files, Node)], next: &Files) -> Option<(String, &'static str)> {
    const UNLINK: &str = "remove `extends` from one of them";
    let earlier = || chain.iter().map(|(files, _)| files);
    if next.folder.is_some() && earlier().any(|files| files.folder == next.folder) {
        return Some(("packs extend each other in a circle".to_owned(), UNLINK));
    }
    if chain.len() >= LONGEST_CHAIN {
        let cause = format!("packs extend each other past the limit of {LONGEST_CHAIN} deep");
        return Some((cause, UNLINK));
    }
    for (ending, what, most) in [("", "files", LARGEST_PACK), (".toml", "TOML", MOST_TOML)] {
        let sizes = earlier().chain([next]).map(|files| files.size_of(ending));
        if sizes.sum::<u64>() > most {
            let megabytes = most >> 20;
            let cause = format!(
                "with what it extends, the pack is past the limit of {megabytes} MB of {what}"
            );
            return Some((cause, REMOVE_UNUSED));
        }
    }
    None
}

/// What to do with a file that its author probably meant the pack to use.
fn conversion(folder: &str, extension: &str) -> Option<&'static str> {
    match (folder, extension) {
        ("sounds", "mp3" | "m4a" | "aac" | "aif" | "aiff" | "opus") => {
            Some("convert it to WAV, Ogg Vorbis or FLAC")
        }
        ("images", "gif" | "bmp" | "heic" | "avif" | "tif" | "tiff") => {
            Some("convert it to PNG, JPEG, WebP or SVG")
        }
        ("fonts", "woff" | "woff2" | "ttc") => Some("use the font's TTF or OTF file"),
        ("facts" | "moments" | "parts" | "strings", "txt" | "json" | "yaml" | "yml") => {
            Some("write it as TOML, in a file whose name ends in .toml")
        }
        _ => None,
    }
}

fn name_of(files: &Files) -> String {
    match files.folder.as_ref().and_then(|folder| folder.file_name()) {
        Some(name) => name.to_string_lossy().into_owned(),
        None if files.label.is_empty() => "pack".to_owned(),
        None => files.label.clone(),
    }
}

fn parent(files: &Files, manifest: &Node, report: &Report) -> Option<Files> {
    let node = manifest.get("extends");
    let name = if node.is_some() {
        report.text(node)?
    } else {
        BASE
    };
    let spot = &node.unwrap_or(manifest).spot;
    if !name.contains(['/', '\\']) {
        let builtin = Files::builtin(name);
        if builtin.is_none() {
            report.unknown(
                spot,
                "built-in pack",
                name,
                fanfare_packs::names().iter().map(String::as_str),
            );
        }
        return builtin;
    }
    let Some(folder) = &files.folder else {
        report.error(
            spot,
            "only a pack in a folder can extend another folder",
            "name a built-in pack",
        );
        return None;
    };
    let found = Files::from_folder(folder.join(name.replace('\\', "/")));
    for problem in found
        .as_ref()
        .err()
        .map(PackError::problems)
        .unwrap_or_default()
    {
        report.error(spot, &problem.message, &problem.remedy);
    }
    found.ok()
}

fn open(files: &Files, path: &str, is_own: bool, report: &Report) -> File {
    let found = files.contents.get(path);
    let bytes = found.cloned().unwrap_or_default();
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let text = match extension.as_str() {
        _ if found.is_none() => Err("a pack needs this file".to_owned()),
        "toml" | "license" if bytes.len() > LARGEST_TEXT => Err(format!(
            "it is larger than the limit of {} MB",
            LARGEST_TEXT >> 20
        )),
        "toml" | "license" => decode::text(&bytes),
        _ => Ok(String::new()),
    };
    let source = Rc::new(Source {
        pack: name_of(files),
        path: path.to_owned(),
        shown: if files.label.is_empty() {
            path.to_owned()
        } else {
            format!("{}/{path}", files.label)
        },
        text: text.clone().unwrap_or_default(),
    });
    let toml = match text {
        Err(cause) => {
            report.file_error(&source, cause, "save it as a small UTF-8 text file");
            None
        }
        Ok(_) if extension == "toml" => parse(&source, report),
        Ok(_) => None,
    };
    File {
        source,
        extension,
        bytes,
        toml,
        is_own,
    }
}

fn parse(source: &Rc<Source>, report: &Report) -> Option<Node> {
    let (spot, cause) = match Node::parse(source) {
        Ok(node) => return Some(node),
        Err(fault) => fault,
    };
    let start = source.text.floor_char_boundary(spot.span.start);
    let line = source.text.lines().nth(line_of(&source.text, start) - 1);
    let line = line.unwrap_or_default();
    let remedy = match source.text[start..].chars().next() {
        Some('“' | '”' | '‘' | '’') => {
            "use straight quotes: a word processor has curled these"
        }
        _ if source.text.contains('\r') && !source.text.contains('\n') => {
            "its lines end in CR alone: save it with LF or CRLF line endings"
        }
        _ if source.text.trim_start().starts_with("```") => {
            "remove the ``` lines that came with it when it was pasted"
        }
        _ if line.contains(['\u{a0}', '\u{3000}']) => {
            "this line has a no-break or wide space: retype its spaces"
        }
        _ if cause.contains("duplicate") => {
            "give each key once in a table; a new layer starts with [[layer]]"
        }
        _ if cause.contains("the limit") => "split it up, or flatten it",
        _ if cause.contains("escape") => "write a backslash as \\\\, or use 'single quotes'",
        _ => "this is not TOML: text, times and expressions go in quotes, as in at = \"300ms\"",
    };
    report.error(&spot, cause, remedy);
    None
}
