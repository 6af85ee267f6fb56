//! A pack's files laid over those of the packs that it extends and imports, sorted by what
//! they define.

mod chain;
mod imports;
mod open;
mod overrides;
mod spelling;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use fanfare_core::pack::{Place, import, with_weight};
use fanfare_core::suggest;

use crate::files::{Files, is_ignored};
use crate::node::{Node, Source, Spot};
use crate::report::Problems;
use open::{Standing, Toml, open};
use spelling::Spelling;

#[derive(Clone, Debug)]
pub struct File {
    pub source: Rc<Source>,
    /// In lower case.
    pub extension: String,
    pub bytes: Arc<[u8]>,
    pub toml: Toml,
    /// Whether it belongs to the pack being compiled, not to one that it extends or imports.
    pub is_own: bool,
}

/// Files by key: their pack's home, and then their path in their folder, without the extension.
pub type Shelf = BTreeMap<String, File>;

#[derive(Default)]
pub struct Library {
    pub name: String,
    /// The prefix of all its keys, which is empty unless it is [imported](import).
    pub home: String,
    origin: PathBuf,
    is_lazy: bool,
    /// Its shelves hold their files too.
    pub imports: Vec<Library>,
    /// Each `pack.toml`, from the base pack's to this one's.
    pub manifests: Vec<Node>,
    /// Each language's strings files, in the same order.
    pub strings: Vec<(String, File)>,
    pub facts: Shelf,
    /// The kinds of fact that a game can send, to their keys in `facts`.
    pub kinds: BTreeMap<String, String>,
    /// Those that facts can earn.
    pub moments: Shelf,
    /// The moments of imports that are not included, which others can still play.
    pub guests: Shelf,
    included_at: BTreeMap<String, Spot>,
    pub parts: Shelf,
    pub sounds: Shelf,
    pub images: Shelf,
    pub fonts: Shelf,
    pub examples: Shelf,
    /// By their whole path.
    pub licenses: Shelf,
}

/// What has been met on the way through a pack's imports.
#[derive(Default)]
struct Trail {
    /// The origin and the name of each pack whose imports are being followed.
    importers: Vec<(PathBuf, String)>,
    imports: usize,
    bytes: u64,
    toml_bytes: u64,
    /// Whether an import could not be read.
    is_broken: bool,
    /// Whether even the pack's own files are parsed only if they are used.
    is_lazy: bool,
}

impl Library {
    /// `None` when a `pack.toml` is unusable, as every other fault would follow from that one.
    pub fn gather(files: Files, report: &Problems) -> Option<Self> {
        Self::gather_at(String::new(), files, &mut Trail::default(), report)
    }

    /// For a compile that reads few of the files, and need not report the faults of the rest.
    pub fn gather_lazily(files: Files, report: &Problems) -> Option<Self> {
        let mut trail = Trail {
            is_lazy: true,
            ..Trail::default()
        };
        Self::gather_at(String::new(), files, &mut trail, report)
    }

    fn gather_at(home: String, files: Files, trail: &mut Trail, report: &Problems) -> Option<Self> {
        let mut library = Self {
            name: name_of(&files),
            is_lazy: trail.is_lazy || !home.is_empty(),
            origin: files.origin(),
            home,
            ..Self::default()
        };
        let chain = chain::follow(files, &library.home, trail, report)?;
        let spelling = Spelling::new(chain.iter().map(|(files, _)| files).collect());
        for (depth, link @ (files, manifest)) in chain.iter().enumerate().rev() {
            library.import(link, trail, report);
            if trail.is_broken {
                return None;
            }
            library.include(manifest, report);
            library.remove(manifest, report);
            let is_own = depth == 0 && library.home.is_empty();
            library.shelve(files, is_own, &spelling, report);
            library.apply_overrides(manifest, report);
            library.manifests.push(manifest.clone());
        }
        library.take_facts(report);
        Some(library)
    }

    /// Complains of the files that were parsed only once they were needed, and are not TOML.
    pub fn report_late_faults(&self, report: &Problems) {
        let others = self.facts.values().chain(self.sounds.values());
        (self.bodies().chain(others)).for_each(|file| file.toml.report_fault(report));
    }

    /// The files of its moments and parts.
    pub fn bodies(&self) -> impl Iterator<Item = &File> {
        let moments = self.moments.values().chain(self.guests.values());
        moments.chain(self.parts.values())
    }

    pub fn moment(&self, key: &str) -> Option<&File> {
        self.moments.get(key).or_else(|| self.guests.get(key))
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
        let mut sources = self.bodies().map(|file| &file.source);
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
            let key = self.home.clone() + name;
            let (moment, example) = (self.moments.remove(&key), self.examples.remove(&key));
            if let Some(included) = moment.clone().filter(|_| self.home_of(&key) != self.home) {
                self.guests.insert(key, included);
            } else if moment.or(example).is_none() {
                let known = self
                    .moments
                    .keys()
                    .chain(self.examples.keys())
                    .map(|key| &key[self.home.len()..]);
                report.unknown(&node.spot, "inherited moment or example", name, known);
            }
        }
    }

    fn shelve(&mut self, files: &Files, is_own: bool, spelling: &Spelling, report: &Problems) {
        let mut taken = BTreeMap::new();
        // Files from an archive come with all that a Mac put beside them.
        let is_meant = |path: &&String| !path.split('/').any(is_ignored);
        for path in files.contents.keys().filter(is_meant) {
            let for_examples = path
                .strip_prefix("examples/images/")
                .filter(|_| !path.ends_with(".toml") && !path.ends_with(".jsonl"));
            let inside = for_examples.map(|rest| ("images", rest));
            let Some((folder, rest)) = inside.or(path.split_once('/')) else {
                continue;
            };
            let Some((name, extension)) = rest.rsplit_once('.') else {
                continue;
            };
            let name = spelling.of(name);
            let key = self.home.clone() + &name;
            let home = self.home_of(&key).to_owned();
            let (in_folder, _) = path.split_at(path.len() - rest.len());
            let path_in_pack = format!("{in_folder}{}{rest}", self.home);
            let standing = Standing {
                path: path_in_pack.clone(),
                home: &home,
                is_own,
                is_lazy: self.is_lazy && folder != "strings",
            };
            let open = || open(files, path, standing, report);
            let shelf = match (folder, extension.to_lowercase().as_str()) {
                (_, "license") => {
                    self.licenses.insert(path_in_pack, open());
                    continue;
                }
                ("strings", "toml") => {
                    self.strings.push((name, open()));
                    continue;
                }
                ("facts", "toml") => &mut self.facts,
                ("moments", "toml") if self.guests.contains_key(&key) => &mut self.guests,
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
            if let Some(twin) = taken.insert((folder, name), path) {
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
            shelf.insert(key, file);
        }
    }
}

/// What to write in place of a name that is none of the `keys`, as seen from `home`.
pub fn remedy<'a>(name: &str, home: &str, keys: impl IntoIterator<Item = &'a String>) -> String {
    let name = import::unpinned(home, name).1;
    let known = Vec::from_iter(keys.into_iter().filter_map(|key| key.strip_prefix(home)));
    let ending = format!("/{name}");
    match known.iter().find(|key| key.ends_with(&ending)) {
        Some(imported) => format!("did you mean `{imported}`?"),
        None => suggest::remedy(name, known),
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
