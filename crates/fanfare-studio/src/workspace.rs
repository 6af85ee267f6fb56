//! The packs that are open, and the news of their changes.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use fanfare::Files;
use fanfare_export::inputs::pack_folder;
use fanfare_export::pending::PendingFiles;
use serde::Serialize;
use tokio::sync::watch;

use super::locked;
use super::project::{Origin, PackSummary, Project};

const LONGEST_NAME: usize = 64;

pub struct Workspace {
    projects: Mutex<Vec<Arc<Project>>>,
    /// Counts the changes that pages should hear of.
    changes: watch::Sender<u64>,
}

/// The contents of `studio.json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkspaceSummary {
    /// False in a review site, where nothing can be changed, checked or exported.
    live: bool,
    change: u64,
    packs: Vec<PackSummary>,
}

impl Workspace {
    /// Opens a pack, or all that are built in. A folder opens even with faults, to be mended.
    pub fn open(pack: Option<&Path>) -> Result<Self> {
        let origins = match pack {
            Some(pack) => vec![origin_of(pack)?],
            None => (fanfare_packs::names().into_iter())
                .map(Origin::Builtin)
                .collect(),
        };
        let opening: Vec<_> = (origins.into_iter())
            .map(|origin| thread::spawn(|| Arc::new(Project::open(origin))))
            .collect();
        let projects = opening.into_iter().map(|thread| thread.join().ok());
        let projects: Option<Vec<_>> = projects.collect();
        let mut projects = projects.context("a pack could not be opened")?;
        // A pack that builds on another comes after it.
        projects.sort_by_key(|project| {
            project
                .compiled()
                .map_or(0, |compiled| compiled.source_packs())
        });
        Ok(Self {
            projects: Mutex::new(projects),
            changes: watch::Sender::new(0),
        })
    }

    pub(crate) fn projects(&self) -> Vec<Arc<Project>> {
        locked(&self.projects).clone()
    }

    pub(crate) fn project(&self, id: &str) -> Result<Arc<Project>> {
        let found = self.projects().into_iter().find(|project| project.id == id);
        found.with_context(|| format!("no pack `{id}` is open"))
    }

    pub(crate) fn summary(&self, live: bool) -> WorkspaceSummary {
        let change = *self.changes.borrow();
        let projects = self.projects();
        let packs = projects
            .iter()
            .map(|project| project.summary(live))
            .collect();
        WorkspaceSummary {
            live,
            change,
            packs,
        }
    }

    pub(crate) fn announce_change(&self) {
        self.changes.send_modify(|count| *count += 1);
    }

    pub(crate) async fn changed_since(&self, seen: u64) {
        self.changes
            .subscribe()
            .wait_for(|count| *count != seen)
            .await
            .ok();
    }

    /// Copies a built-in pack to a new folder of the working directory, and opens that.
    pub(crate) fn copy(&self, original: &Project, name: &str) -> Result<Arc<Project>> {
        let Origin::Builtin(builtin) = &original.origin else {
            bail!("only a built-in pack can be copied");
        };
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        ensure!(
            (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_plain),
            "name the copy with letters, digits and hyphens, {LONGEST_NAME} at most"
        );
        let folder = env::current_dir()?.canonicalize()?.join(name);
        ensure!(
            folder.symlink_metadata().is_err() && self.project(name).is_err(),
            "there is already something called `{name}` here: choose another name"
        );
        let pending = PendingFiles::for_folder(&folder)?;
        for (path, contents) in Files::builtin(builtin).unwrap_or_default().iter() {
            pending.write(path, contents)?;
        }
        pending.commit()?;
        let project = Arc::new(Project::open(Origin::Folder(folder)));
        locked(&self.projects).insert(0, project.clone());
        self.announce_change();
        Ok(project)
    }
}

fn origin_of(pack: &Path) -> Result<Origin> {
    if let Some(folder) = pack_folder(pack) {
        return Ok(Origin::Folder(folder));
    }
    let name = pack.to_string_lossy().into_owned();
    if !pack.is_file() && Files::builtin(&name).is_some() {
        return Ok(Origin::Builtin(name));
    }
    // All that is left is a bundle, and loading tells why anything else is no pack.
    fanfare::load(pack)?;
    Ok(Origin::Bundle(pack.canonicalize()?))
}
