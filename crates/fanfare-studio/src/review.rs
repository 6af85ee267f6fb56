//! The read-only Studio as plain files, for any web host.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fanfare_export::inputs::Inputs;
use fanfare_export::pending::PendingFiles;

use super::documents::Document;
use super::{Site, Workspace};

const SUMMARY: &str = "data/studio.json";
/// What a review site has of its own. Other files in its folder, such as a host's, are kept.
const FOLDERS: [&str; 2] = ["assets", "data"];

/// Writes to a folder that is new, empty, or an earlier review site.
pub fn write_review(
    site: &Site,
    workspace: &Workspace,
    folder: &Path,
    inputs: &Inputs,
) -> Result<()> {
    let is_empty = fs::read_dir(folder).map_or(!folder.exists(), |mut all| all.next().is_none());
    ensure!(
        is_empty || folder.join(SUMMARY).is_file(),
        "{} is in use, and is not a review site: name a new or empty folder",
        folder.display()
    );
    for name in FOLDERS {
        inputs.protect_within(&folder.join(name))?;
    }
    let pending = PendingFiles::for_folder(folder)?;
    for path in site.paths() {
        let contents = site
            .read(&path)
            .with_context(|| format!("cannot read the Studio's {path}"))?;
        pending.write(&path, &contents)?;
    }
    pending.write(SUMMARY, &serde_json::to_vec(&workspace.summary(false))?)?;
    for project in workspace.projects() {
        project.fault().map_or(Ok(()), Err)?;
        let compiled = project.compiled()?;
        for document in Document::all(&compiled) {
            let path = format!("data/{}/{}", project.id, document.path());
            pending.write(&path, &document.contents(&compiled)?)?;
        }
    }
    replace(folder, pending)
}

/// Sets the earlier site's folders aside, and puts them back if the new ones cannot be moved in.
fn replace(folder: &Path, pending: PendingFiles) -> Result<()> {
    let aside = PendingFiles::for_folder(folder)?;
    let mut earlier = FOLDERS
        .into_iter()
        .filter(|name| folder.join(name).exists());
    let outcome = earlier
        .try_for_each(|name| Ok(fs::rename(folder.join(name), aside.path(name))?))
        .and_then(|()| pending.commit().map(drop));
    if outcome.is_err() {
        for name in FOLDERS {
            fs::rename(aside.path(name), folder.join(name)).ok();
        }
    }
    outcome
}
