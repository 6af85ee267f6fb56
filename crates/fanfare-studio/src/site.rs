//! The Studio's pages and scripts: embedded in a release, and read from disk in a debug build.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail, ensure};

// Defines `EMBEDDED`, `FOLDER` and `FAULT`.
include!(concat!(env!("OUT_DIR"), "/site.rs"));

/// Names a folder of built pages to use in place of the binary's own.
const OVERRIDE: &str = "FANFARE_STUDIO_SITE";

pub enum Site {
    Embedded,
    Folder(PathBuf),
}

impl Site {
    pub fn find() -> Result<Self> {
        let folder = match (env::var_os(OVERRIDE).map(PathBuf::from), FOLDER) {
            (Some(folder), _) => folder,
            (None, Some(folder)) => folder.into(),
            (None, None) if EMBEDDED.is_empty() => bail!("this build has no Studio: {FAULT}"),
            (None, None) => return Ok(Self::Embedded),
        };
        ensure!(
            folder.join("index.html").is_file(),
            "the Studio's pages are not in {}: build them with `cargo xtask web`, \
             or use `cargo run --release`, which does so by itself",
            folder.display()
        );
        Ok(Self::Folder(folder))
    }

    /// Every file's path, with `/` between folders.
    pub fn paths(&self) -> Vec<String> {
        match self {
            Self::Embedded => EMBEDDED
                .iter()
                .map(|(path, _)| (*path).to_owned())
                .collect(),
            Self::Folder(folder) => files_under(folder),
        }
    }

    /// Reads only what `paths` lists, so no path can lead out of the site.
    pub fn read(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        let index = self.paths().iter().position(|known| known == path)?;
        match self {
            Self::Embedded => EMBEDDED.get(index).map(|(_, bytes)| Cow::Borrowed(*bytes)),
            Self::Folder(folder) => fs::read(folder.join(path)).ok().map(Cow::Owned),
        }
    }
}

fn files_under(folder: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let inner = files_under(&entry.path());
            paths.extend(inner.iter().map(|path| format!("{name}/{path}")));
        } else {
            paths.push(name);
        }
    }
    paths
}
