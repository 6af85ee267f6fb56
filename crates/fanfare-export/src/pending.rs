//! Files that appear whole or not at all.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

/// A hidden folder in which files are written, and from which `commit` moves them into place.
/// Dropped without that, it leaves nothing behind.
pub struct PendingFiles {
    hidden: TempDir,
    folder: PathBuf,
    /// Files of the folder that go once the new ones are in place.
    outdated: Vec<String>,
}

impl PendingFiles {
    /// Files for a folder, which `commit` creates if need be.
    pub fn for_folder(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(Path::new(".").join(folder))?;
        // A rename is atomic only within one file system, so stay as near as possible.
        let nearest = folder.ancestors().find(|path| path.exists());
        let nearest = nearest.unwrap_or(&folder);
        let hidden = tempfile::Builder::new()
            .prefix(".fanfare-")
            .tempdir_in(nearest)
            .map_err(|fault| std::io::Error::from(fault.kind()))
            .with_context(|| format!("cannot write in {}", nearest.display()))?;
        Ok(Self {
            hidden,
            folder,
            outdated: Vec::new(),
        })
    }

    /// One file of an existing folder, and the path at which to write it.
    pub fn for_file(destination: &Path) -> Result<(Self, PathBuf)> {
        // Write through a link, and keep the link.
        let target = fs::canonicalize(destination).unwrap_or_else(|_| destination.to_owned());
        refuse_other_than_file(&target)?;
        let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else {
            bail!("`{}` is not the name of a file", destination.display());
        };
        if !Path::new(".").join(folder).is_dir() {
            bail!(
                "cannot write {}: there is no folder {}; create it first",
                destination.display(),
                folder.display()
            );
        }
        let pending = Self::for_folder(folder)?;
        let path = pending.path(name);
        Ok((pending, path))
    }

    /// Where to write what will be the folder's entry of that name.
    pub fn path(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.hidden.path().join(name.as_ref())
    }

    /// Where the entry of that name will be.
    pub fn destination(&self, name: impl AsRef<OsStr>) -> PathBuf {
        self.folder.join(name.as_ref())
    }

    /// Has `commit` remove a file of the folder.
    pub fn remove(&mut self, name: String) {
        self.outdated.push(name);
    }

    /// Writes a file whose name may lead through folders.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.path(name);
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", self.folder.join(name).display()))
    }

    /// Moves all that was written into place, and says where. A file that is replaced hands on its
    /// permissions.
    pub fn commit(self) -> Result<Vec<PathBuf>> {
        let mut names = fs::read_dir(self.hidden.path())?
            .map(|entry| Ok(entry?.file_name()))
            .collect::<Result<Vec<OsString>>>()?;
        names.sort();
        for name in &names {
            let target = self.folder.join(name);
            refuse_other_than_file(&target)?;
            if let Ok(old) = fs::metadata(&target) {
                // The new file must be on disk before it takes the place of a good one.
                let new = fs::File::options().write(true).open(self.path(name))?;
                new.sync_all()?;
                new.set_permissions(old.permissions())?;
            }
        }
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        for name in &names {
            let target = self.folder.join(name);
            fs::rename(self.path(name), &target)
                .with_context(|| format!("cannot write {}", target.display()))?;
        }
        let outdated = self.outdated.iter().map(|name| self.destination(name));
        for path in outdated.filter(|path| path.is_file()) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(names.iter().map(|name| self.destination(name)).collect())
    }
}

/// Fails now if a file could not be written there later.
pub fn try_destination(destination: &Path) -> Result<()> {
    PendingFiles::for_file(destination).map(drop)
}

/// Replaces a file in one step.
pub fn write(destination: &Path, contents: &[u8]) -> Result<()> {
    let (pending, path) = PendingFiles::for_file(destination)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", destination.display()))?;
    pending.commit().map(drop)
}

fn refuse_other_than_file(path: &Path) -> Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => bail!("{} is a folder: name a file", path.display()),
        Ok(found) if !found.is_file() => {
            bail!("{} is not an ordinary file: name one", path.display())
        }
        _ => Ok(()),
    }
}
