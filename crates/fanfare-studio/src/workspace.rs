//! The packs that are open, and the news of their changes.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};
use fanfare::Files;
use fanfare_export::inputs::pack_folder;
use fanfare_export::pending::PendingFiles;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use super::link::{GameSummary, Games};
use super::locked;
use super::project::{Origin, PackSummary, Project, slug};

const LONGEST_NAME: usize = 64;

pub struct Workspace {
    projects: Mutex<Vec<Arc<Project>>>,
    /// Counts the changes that pages should hear of.
    changes: watch::Sender<u64>,
    pub(crate) games: Games,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewPack {
    name: String,
    /// A built-in pack to build on. With none, it is empty.
    extends: Option<String>,
}

/// The contents of `studio.json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkspaceSummary {
    /// False in a review site, where nothing can be changed, checked or exported.
    live: bool,
    change: u64,
    packs: Vec<PackSummary>,
    /// Those that have asked for a live link.
    games: Vec<GameSummary>,
    /// The packs that a new one can extend.
    builtin: Vec<String>,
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
            games: Games::default(),
        })
    }

    pub(crate) fn projects(&self) -> Vec<Arc<Project>> {
        locked(&self.projects).clone()
    }

    pub(crate) fn project(&self, id: &str) -> Result<Arc<Project>> {
        let found = self.projects().into_iter().find(|project| project.id == id);
        found.with_context(|| format!("no pack `{id}` is open"))
    }

    /// By the name that its bundles have. One that was compiled from no folder is called `pack`.
    pub(crate) fn project_called(&self, name: &str) -> Result<Arc<Project>> {
        let is_editable = |project: &Arc<Project>| matches!(project.origin, Origin::Folder(_));
        let first = self.projects().into_iter().find(is_editable);
        let found = self
            .project(&slug(name))
            .ok()
            .or(first.filter(|_| name == "pack"));
        found
            .with_context(|| format!("the Studio has no pack `{name}` open: start it on that pack"))
    }

    pub(crate) fn summary(&self, live: bool) -> WorkspaceSummary {
        let change = self.change();
        let projects = self.projects();
        let packs = projects
            .iter()
            .map(|project| project.summary(live))
            .collect();
        WorkspaceSummary {
            live,
            change,
            packs,
            games: self.games.summaries(),
            builtin: fanfare_packs::names(),
        }
    }

    pub(crate) fn change(&self) -> u64 {
        *self.changes.borrow()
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

    pub(crate) fn copy(&self, original: &Project, name: &str) -> Result<Arc<Project>> {
        let Origin::Builtin(builtin) = &original.origin else {
            bail!("only a built-in pack can be copied");
        };
        self.add(name, &Files::builtin(builtin).unwrap_or_default())
    }

    pub(crate) fn create(&self, NewPack { name, extends }: &NewPack) -> Result<Arc<Project>> {
        let mut manifest = "format = 1\n".to_owned();
        if let Some(parent) = extends {
            let is_builtin = fanfare_packs::names().contains(parent);
            ensure!(is_builtin, "there is no built-in pack `{parent}`");
            manifest += &format!("extends = \"{parent}\"\n");
        }
        self.add(name, &Files::from_iter([("pack.toml", manifest)]))
    }

    /// Writes a pack to a new folder of the working directory, and opens that.
    fn add(&self, name: &str, files: &Files) -> Result<Arc<Project>> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        ensure!(
            (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_plain),
            "name the pack with letters, digits and hyphens, {LONGEST_NAME} at most"
        );
        let folder = env::current_dir()?.canonicalize()?.join(name);
        ensure!(
            folder.symlink_metadata().is_err() && self.project(name).is_err(),
            "there is already something called `{name}` here: choose another name"
        );
        let pending = PendingFiles::for_folder(&folder)?;
        for (path, contents) in files.iter() {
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
