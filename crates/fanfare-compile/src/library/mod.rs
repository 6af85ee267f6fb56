//! A pack's files laid over those of the packs that it extends, sorted by what they define.

mod chain;
mod open;
mod spelling;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use fanfare_core::pack::{Place, with_weight};

use crate::files::{Files, is_ignored};
use crate::node::{Node, Source, Spot};
use crate::report::Problems;
use open::open;
use spelling::Spelling;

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
    pub fn gather(files: Files, report: &Problems) -> Option<Self> {
        let chain = chain::follow(files, report)?;
        let mut library = Self::default();
        let spelling = Spelling::new(chain.iter().map(|(files, _)| files).collect());
        for (depth, (files, manifest)) in chain.iter().enumerate().rev() {
            library.remove(manifest, report);
            library.shelve(files, depth == 0, &spelling, report);
            library.name = name_of(files);
            library.manifests.push(manifest.clone());
        }
        Some(library)
    }

    /// The file that a font's name stands for, and the weight in a name such as `inter@700`.
    pub fn font(&self, name: &str) -> Option<(&File, Option<f32>)> {
        if let Some(file) = self.fonts.get(name) {
            return Some((file, None));
        }
        let (file, weight) = with_weight(name)?;
        Some((self.fonts.get(file)?, Some(weight)))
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

    fn remove(&mut self, manifest: &Node, report: &Problems) {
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

    fn shelve(&mut self, files: &Files, is_own: bool, spelling: &Spelling, report: &Problems) {
        let mut taken = BTreeMap::new();
        // Files from an archive come with all that a Mac put beside them.
        let is_meant = |path: &&String| !path.split('/').any(is_ignored);
        for path in files.contents.keys().filter(is_meant) {
            let Some((folder, rest)) = path.split_once('/') else {
                continue;
            };
            let Some((name, extension)) = rest.rsplit_once('.') else {
                continue;
            };
            let name = spelling.of(name);
            let open = || open(files, path, is_own, report);
            let shelf = match (folder, extension.to_lowercase().as_str()) {
                (_, "license") => {
                    self.licenses.insert(path.clone(), open());
                    continue;
                }
                ("strings", "toml") => {
                    self.strings.push((name, open()));
                    continue;
                }
                ("facts", "toml") => &mut self.facts,
                ("moments", "toml") => &mut self.moments,
                ("parts", "toml") => &mut self.parts,
                ("examples", "toml" | "jsonl") => &mut self.examples,
                ("sounds", "toml" | "wav" | "mp3" | "ogg" | "flac") => &mut self.sounds,
                ("images", "svg" | "png" | "jpg" | "jpeg" | "gif" | "webp" | "apng") => {
                    &mut self.images
                }
                ("fonts", "ttf" | "otf" | "woff" | "woff2") => &mut self.fonts,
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
            if let Some(twin) = taken.insert((folder, name.clone()), path) {
                // A web font comes in several formats, and its OTF or TTF sorts first.
                if folder == "fonts" && file.extension.starts_with("woff") {
                    continue;
                }
                report.file_error(
                    &file.source,
                    format!("{twin} has the same name"),
                    "rename or remove one",
                );
            }
            shelf.insert(name, file);
        }
    }
}

/// What to do with a file that its author probably meant the pack to use.
fn conversion(folder: &str, extension: &str) -> Option<&'static str> {
    match (folder, extension) {
        ("sounds", "m4a" | "aac" | "aif" | "aiff" | "opus") => {
            Some("convert it to WAV, MP3, Ogg Vorbis or FLAC")
        }
        ("images", "svgz" | "bmp" | "heic" | "avif" | "tif" | "tiff") => {
            Some("convert it to PNG, JPEG, WebP or SVG")
        }
        ("fonts", "ttc" | "otc") => Some("use the TTF, OTF or WOFF2 file of one of its fonts"),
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
