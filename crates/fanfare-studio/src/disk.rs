//! Changes several files of a folder, all or none, and only if they are as they were last seen.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fanfare_export::pending::PendingFiles;

use crate::edit::Change;
use crate::sources::SourceFile;

#[derive(Debug, thiserror::Error)]
#[error("{0} has been changed elsewhere, so nothing was written")]
pub struct Conflict(pub String);

pub fn check(folder: &Path, changes: &[Change]) -> Result<()> {
    changes.iter().try_for_each(|change| expect(folder, change))
}

pub fn write(folder: &Path, changes: &[Change]) -> Result<()> {
    check(folder, changes)?;
    let outcome = write_all(folder, changes);
    for change in changes {
        // Only a folder that this has left empty can go.
        let path = folder.join(&change.path);
        let above = path.ancestors().skip(1).take_while(|it| *it != folder);
        above.for_each(|it| _ = fs::remove_dir(it));
    }
    outcome
}

fn write_all(folder: &Path, changes: &[Change]) -> Result<()> {
    // All that is likely to fail, such as a full disk, does so before the first file is replaced.
    let prepared = changes.iter().map(|change| prepare(folder, change));
    let prepared = prepared.collect::<Result<Vec<_>>>()?;
    // Files are removed last, so that a crash half way through a rename loses nothing.
    let mut steps = Vec::from_iter(changes.iter().zip(prepared));
    steps.sort_by_key(|(_, pending)| pending.is_none());
    let mut done: Vec<&Change> = Vec::new();
    for (change, pending) in steps {
        if let Err(fault) = replace(folder, change, pending) {
            for undo in done.iter().rev().map(|change| change.reversed()) {
                let undone = prepare(folder, &undo).and_then(|it| replace(folder, &undo, it));
                undone.with_context(|| format!("{fault:#}; and {} was not put back", undo.path))?;
            }
            return Err(fault);
        }
        done.push(change);
    }
    Ok(())
}

/// The new contents, beside the file. There are none for one that is to go.
fn prepare(folder: &Path, change: &Change) -> Result<Option<PendingFiles>> {
    let Some(contents) = SourceFile::on_disk(&change.to) else {
        return Ok(None);
    };
    let (path, failure) = (folder.join(&change.path), || {
        format!("cannot write {}", change.path)
    });
    fs::create_dir_all(path.parent().unwrap_or(folder)).with_context(failure)?;
    let (pending, draft) = PendingFiles::for_file(&path)?;
    fs::write(draft, contents).with_context(failure)?;
    Ok(Some(pending))
}

fn replace(folder: &Path, change: &Change, pending: Option<PendingFiles>) -> Result<()> {
    // Writing takes time, in which an editor may have saved.
    expect(folder, change)?;
    match pending {
        Some(pending) => pending.commit().map(drop),
        None => fs::remove_file(folder.join(&change.path))
            .with_context(|| format!("cannot remove {}", change.path)),
    }
}

/// Fails unless the file lies inside the folder, and is as the change found it.
fn expect(folder: &Path, change: &Change) -> Result<()> {
    let (file, path) = (&change.path, folder.join(&change.path));
    let nearest = path
        .ancestors()
        .find(|path| path.symlink_metadata().is_ok());
    let real = nearest.and_then(|path| path.canonicalize().ok());
    ensure!(
        real.is_some_and(|real| real.starts_with(folder)),
        "{file} is a link that leads outside the pack, so nothing was written"
    );
    let found = match fs::read(&path) {
        Err(fault) if fault.kind() == ErrorKind::NotFound => None,
        other => Some(other.with_context(|| format!("cannot read {file}"))?),
    };
    let expected = SourceFile::on_disk(&change.from).map(|bytes| &**bytes);
    ensure!(found.as_deref() == expected, Conflict(file.clone()));
    Ok(())
}
