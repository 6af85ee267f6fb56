//! Creates, copies, renames and deletes a pack's files.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fanfare_compile::grammar::Named;

use super::rename::Renaming;
use super::{Edit, Editor, Reading, has_layers, is_toml, mentions, split};
use crate::text::{Document, Raw, Snippet, path};

const LONGEST_NAME: usize = 64;
const TOML_FOLDERS: [&str; 6] = ["examples", "facts", "moments", "parts", "sounds", "strings"];
/// What can be uploaded, by the folder that it goes to.
const ASSETS: [(&str, &[&str]); 3] = [
    (
        "images",
        &["png", "jpg", "jpeg", "gif", "webp", "apng", "svg"],
    ),
    ("fonts", &["ttf", "otf", "woff", "woff2"]),
    ("sounds", &["wav", "mp3", "ogg", "flac"]),
];

impl Editor<'_> {
    /// Adds a picture, a font or a sound under a plain form of its name, and gives its path.
    pub fn add_asset(&mut self, given: &str, bytes: Arc<[u8]>) -> Result<String> {
        let (stem, extension) = given.rsplit_once('.').unwrap_or((given, ""));
        let extension = extension.to_lowercase();
        let Some((folder, _)) = ASSETS.iter().find(|(_, all)| all.contains(&&*extension)) else {
            bail!(
                "a pack cannot use `{given}`: add a picture (PNG, JPEG, GIF, WebP, SVG), a font \
                 (TTF, OTF, WOFF, WOFF2) or a sound (WAV, MP3, Ogg Vorbis, FLAC)"
            );
        };
        let stem = stem.to_lowercase();
        let words = stem.split(|letter: char| !letter.is_alphanumeric());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let name = String::from_iter(name.chars().take(LONGEST_NAME - 8));
        let names = (2..).map(|count| format!("{name}-{count}"));
        let paths = [name.clone()].into_iter().chain(names);
        let mut paths = paths.map(|name| format!("{folder}/{name}.{extension}"));
        let file = paths
            .find(|file| self.twin(file).is_none())
            .unwrap_or_default();
        self.check_new(&file)?;
        self.edits.insert(file.clone(), Edit::Bytes(bytes));
        Ok(file)
    }

    pub(super) fn create_file(&mut self, file: &str, document: Document) -> Result<()> {
        let (folder, _) = split(file);
        ensure!(
            TOML_FOLDERS.contains(&folder) && file.ends_with(".toml"),
            "`{file}` is no place for a TOML file of a pack"
        );
        self.check_new(file)?;
        // It names its schema as the files beside it do.
        let is_beside = |other: &&String| other.matches('/').count() == file.matches('/').count();
        let others = self.documents_in(&format!("{folder}/"));
        let others = others.iter().filter(is_beside).filter(|it| self.is_own(it));
        let schema = others.flat_map(|it| self.read(it).ok()?.text().lines().next());
        let schema = { schema }.find(|line| line.starts_with("#:schema"));
        let document = match schema {
            Some(schema) => Document::parse(&format!("{schema}\n{}", document.text()))?,
            None => document,
        };
        let edit = Edit::Text(Box::new(document), Arc::default());
        self.edits.insert(file.to_owned(), edit);
        Ok(())
    }

    pub(super) fn copy_file(&mut self, file: &str, to: &str) -> Result<()> {
        let extension = |file: &str| file.rsplit('.').next().map(str::to_lowercase);
        let is_alike = split(file).0 == split(to).0 && extension(file) == extension(to);
        ensure!(is_alike, "`{to}` is not the same kind of file as `{file}`");
        self.check_new(to)?;
        let bytes = self.bytes(file)?;
        let edit = match is_toml(file) {
            true => Edit::Text(Box::new(self.read(file)?.clone()), bytes),
            false => Edit::Bytes(bytes),
        };
        self.edits.insert(to.to_owned(), edit);
        Ok(())
    }

    pub(super) fn rename_file(&mut self, file: &str, to: &str) -> Result<()> {
        if file == to {
            return Ok(());
        }
        self.refuse_inherited(file, "copy it instead")?;
        let ((folder, old), (_, new)) = (split(file), split(to));
        let reading = match folder {
            "moments" => Some(Reading::Name(Named::Moment)),
            "parts" => Some(Reading::Name(Named::Part)),
            "images" => Some(Reading::Name(Named::Image)),
            "sounds" => Some(Reading::Name(Named::Sound)),
            "fonts" => Some(Reading::Name(Named::Font)),
            "facts" => Some(Reading::Fact),
            _ => None,
        };
        self.check_new(to)?;
        reading.map_or(Ok(()), |it| self.rename_mentions(it, Renaming { old, new }))?;
        self.copy_file(file, to)?;
        self.edits.insert(file.to_owned(), Edit::Gone);
        for (place, extension) in self.companions(file) {
            self.rename_file(
                &format!("{place}/{old}.{extension}"),
                &format!("{place}/{new}.{extension}"),
            )?;
        }
        Ok(())
    }

    pub(super) fn delete_file(&mut self, file: &str) -> Result<()> {
        ensure!(file != "pack.toml", "a pack needs its pack.toml");
        self.bytes(file)?;
        let (folder, name) = split(file);
        if matches!(folder, "moments" | "examples") && !self.is_own(file) {
            let manifest = self.write("pack.toml")?;
            manifest.insert(&path!["remove"], usize::MAX, Snippet::new(name.into()))?;
            return Ok(());
        }
        self.refuse_inherited(file, "it does no harm while nothing uses it")?;
        self.edits.insert(file.to_owned(), Edit::Gone);
        if folder != "moments" {
            return Ok(());
        }
        let manifest = self.read("pack.toml")?.value();
        let mut listings = mentions(self.pack.data(), "pack.toml", manifest);
        listings.retain(|it| it.reading == Reading::Name(Named::Moment) && it.text == name);
        for listing in listings.iter().rev() {
            // An allowance with no moment would be for them all.
            let is_allowance = listing.path[0].key() == Some("allow");
            let length = if is_allowance { 2 } else { listing.path.len() };
            self.write("pack.toml")?.remove(&listing.path[..length])?;
        }
        Ok(())
    }

    /// Imports each built-in pack that a changed moment or part has begun to name.
    pub(super) fn add_imports(&mut self) -> Result<()> {
        let pack = self.pack.data();
        let mut wanted = Vec::new();
        for (file, edit) in self.edits.iter().filter(|(file, _)| has_layers(file)) {
            let Edit::Text(document, _) = edit else {
                continue;
            };
            for mention in mentions(pack, file, document.value()) {
                let is_file = |named| {
                    matches!(
                        named,
                        Named::Part | Named::Moment | Named::Image | Named::Sound
                    )
                };
                if let Some((library, _)) = mention.text.split_once('/')
                    && matches!(mention.reading, Reading::Name(named) if is_file(named))
                    && !pack.imports.contains(&format!("{library}/"))
                    && !self.paths().iter().any(|it| split(it).1 == mention.text)
                    && !wanted.contains(&Raw::from(library))
                    && fanfare_packs::names().iter().any(|name| name == library)
                {
                    wanted.push(library.into());
                }
            }
        }
        for library in wanted {
            let manifest = self.write("pack.toml")?;
            let imports = manifest.value().get("imports").map(Raw::each);
            if !imports.is_some_and(|imports| imports.contains(&library)) {
                manifest.insert(&path!["imports"], usize::MAX, Snippet::new(library))?;
            }
        }
        Ok(())
    }

    /// The folder and the extension of each file that goes by this one's name: a moment's example,
    /// or an asset's licence.
    fn companions<'a>(&self, file: &'a str) -> Vec<(&'a str, &'static str)> {
        let (folder, name) = split(file);
        let mut all = match folder {
            "moments" => vec![("examples", "toml"), ("examples", "jsonl")],
            _ => vec![(folder, "LICENSE")],
        };
        all.retain(|(folder, extension)| {
            let companion = format!("{folder}/{name}.{extension}");
            self.exists(&companion) && self.is_own(&companion)
        });
        all
    }

    fn is_own(&self, file: &str) -> bool {
        self.edits.contains_key(file) || self.source(file).is_ok_and(|it| it.file.is_own)
    }

    fn refuse_inherited(&self, file: &str, remedy: &str) -> Result<()> {
        if !self.is_own(file) {
            let pack = &self.source(file)?.file.pack;
            bail!("{file} belongs to the pack `{pack}`: {remedy}");
        }
        Ok(())
    }

    /// A file that defines the same name, as a system that ignores case would see it.
    fn twin(&self, file: &str) -> Option<String> {
        let key = |file: &str| {
            let (folder, name) = split(file);
            (
                folder.to_owned(),
                name.to_lowercase(),
                file.ends_with(".LICENSE"),
            )
        };
        // A pack's strings add to those that it inherits.
        let counts = |other: &String| split(file).0 != "strings" || self.is_own(other);
        (self.paths().into_iter()).find(|other| key(other) == key(file) && counts(other))
    }

    fn check_new(&self, file: &str) -> Result<()> {
        let (folder, name) = split(file);
        let extension = file
            .rsplit_once('.')
            .context("a file needs an extension")?
            .1;
        let is_plain = |piece: &str| {
            let is_allowed = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
            let length = piece.chars().count();
            (1..=LONGEST_NAME).contains(&length) && piece.chars().all(is_allowed)
        };
        ensure!(
            fanfare_compile::FOLDERS.contains(&folder)
                && name.split('/').chain([extension]).all(is_plain),
            "`{name}` cannot be a name: use letters, digits, - and _, {LONGEST_NAME} at most"
        );
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_device = match stem.to_lowercase().as_str() {
            "con" | "prn" | "aux" | "nul" => stem == name,
            "com" | "lpt" => stem.len() + 1 == name.len(),
            _ => false,
        };
        ensure!(
            !is_device,
            "Windows allows no file called `{name}`: choose another name"
        );
        match self.twin(file) {
            Some(twin) => bail!("there is already {twin}: choose another name"),
            None => Ok(()),
        }
    }
}
