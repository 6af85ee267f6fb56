//! The files that a command reads, none of which it may replace.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fanfare_core::decode;
use walkdir::WalkDir;

const LARGEST_FILE: usize = 256 << 20;
/// More than the compiler lets a pack extend and import.
const MOST_FOLDERS: usize = 2000;

/// What is the same for a file under every name that it has.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

/// Each file, with what it is to the user, such as `the script`.
#[derive(Default)]
pub struct Inputs(HashMap<Identity, &'static str>);

impl Inputs {
    /// The files of a pack's folder and of those that it extends and imports, or its bundle.
    pub fn of_pack(pack: &Path) -> Self {
        let mut inputs = Self::default();
        if pack_folder(pack).is_none() {
            inputs.add(pack, "the pack's bundle");
        }
        for source in pack_sources(pack) {
            let entries = WalkDir::new(source).follow_links(true);
            for entry in entries.into_iter().flatten() {
                inputs.add(entry.path(), "a file of the pack");
            }
        }
        inputs
    }

    /// `-` is the file, if any, that standard input comes from.
    pub fn add(&mut self, path: &Path, role: &'static str) {
        let is_piped = path == Path::new("-");
        let path = if is_piped {
            Path::new("/dev/stdin")
        } else {
            path
        };
        self.0.extend(identity(path).map(|file| (file, role)));
    }

    /// Fails if one of them is at that path, which is about to be replaced or removed.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if let Some(role) = identity(output).and_then(|file| self.0.get(&file)) {
            bail!(
                "{} is {role}, and would be lost: give the output another name or folder",
                output.display()
            );
        }
        Ok(())
    }

    /// Fails if one of them lies in that folder, which is about to be replaced.
    pub fn protect_within(&self, folder: &Path) -> Result<()> {
        let mut entries = WalkDir::new(folder).into_iter().flatten();
        entries.try_for_each(|entry| self.protect(entry.path()))
    }
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    let file = path.metadata().ok().filter(|found| found.is_file())?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    path.canonicalize().ok().filter(|path| path.is_file())
}

/// The manifests and the folders of files, there or not, that a pack's folder is compiled from.
pub fn pack_sources(pack: &Path) -> Vec<PathBuf> {
    let folders = pack_folder(pack).into_iter();
    let folders = folders.flat_map(|folder| source_folders(&folder));
    let names = || fanfare_compile::FOLDERS.into_iter().chain(["pack.toml"]);
    let inside = |folder: PathBuf| names().map(move |name| folder.join(name));
    folders.flat_map(inside).collect()
}

/// The real path of the folder that a `PACK` argument names, if it names one.
pub fn pack_folder(pack: &Path) -> Option<PathBuf> {
    let manifest = if pack.ends_with("pack.toml") {
        pack.to_owned()
    } else {
        pack.join("pack.toml")
    };
    let manifest = std::path::absolute(manifest).ok()?;
    let folder = manifest.parent().filter(|_| manifest.is_file())?;
    folder.canonicalize().ok()
}

/// A pack's own folder, then those of the packs that it extends and imports, at any remove.
pub fn source_folders(own: &Path) -> Vec<PathBuf> {
    let mut folders = vec![own.to_owned()];
    for next in 0..MOST_FOLDERS {
        let Some(folder) = folders.get(next) else {
            break;
        };
        for named in named_folders(folder).unwrap_or_default() {
            if !folders.contains(&named) {
                folders.push(named);
            }
        }
    }
    folders
}

fn named_folders(folder: &Path) -> Option<Vec<PathBuf>> {
    let manifest: toml_edit::DocumentMut = read_text(&folder.join("pack.toml"))?.parse().ok()?;
    let imports = manifest.get("imports");
    let listed = (0..).map_while(|index| imports?.get(index));
    let entries = listed.chain(imports).chain(manifest.get("extends"));
    let names = entries.filter_map(|entry| entry.get("pack").unwrap_or(entry).as_str());
    let paths = names.map(|name| name.replace('\\', "/"));
    let paths = paths.filter(|path| path.contains('/'));
    Some((paths.flat_map(|path| folder.join(path).canonicalize())).collect())
}

pub fn read_text(path: &Path) -> Option<String> {
    decode::text(&read_file(path).ok()?).ok()
}

/// Reads a whole file of a sane size.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_within(path, LARGEST_FILE)
}

pub fn read_within(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || read_all(File::open(path)?, limit);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_all(reader: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    let megabytes = limit >> 20;
    ensure!(
        bytes.len() <= limit,
        "it is over the limit of {megabytes} MB"
    );
    Ok(bytes)
}
