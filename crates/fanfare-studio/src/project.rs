//! One open pack: where it comes from, its last good version, and what is wrong with it now.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use fanfare::{Files, Pack, PackError};
use fanfare_core::hash::Hash;
use fanfare_export::inputs::{read_text, source_folders};
use serde::Serialize;

use super::compiled::CompiledPack;
use super::edit::Change;
use super::locked;
use super::saving::UndoHistory;
use super::sources::Sources;

/// Lines shown on each side of a fault.
const EXCERPT_MARGIN: usize = 2;

pub enum Origin {
    Builtin(String),
    /// Its real path, with no link in it.
    Folder(PathBuf),
    Bundle(PathBuf),
}

pub struct Project {
    /// Names it in addresses and in a review site's folders.
    pub id: String,
    pub origin: Origin,
    /// Held through a whole reload or edit, so that they never cross.
    pub history: Mutex<UndoHistory>,
    /// The latest changes that were shown and not saved.
    pub draft: Mutex<Option<Arc<CompiledPack>>>,
    status: Mutex<CompileState>,
}

#[derive(Default)]
struct CompileState {
    compiled: Option<Arc<CompiledPack>>,
    fault: Option<PackError>,
    problems: Vec<ShownProblem>,
    /// Of the files that were last compiled.
    fingerprint: Option<Hash>,
    undo: Option<String>,
    redo: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackSummary {
    id: String,
    name: String,
    about: String,
    #[cfg_attr(test, ts(type = "'builtin' | 'folder' | 'bundle'"))]
    origin: &'static str,
    path: Option<String>,
    /// That of the last version which compiled.
    revision: Option<String>,
    problems: Vec<ShownProblem>,
    undo: Option<String>,
    redo: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownProblem {
    file: String,
    line: usize,
    column: usize,
    message: String,
    remedy: String,
    /// The number and the text of each line around it.
    excerpt: Vec<(usize, String)>,
}

impl Project {
    pub fn open(origin: Origin) -> Self {
        let name = match &origin {
            Origin::Builtin(name) => Some(name.as_ref()),
            Origin::Folder(path) => path.file_name(),
            Origin::Bundle(path) => path.file_stem(),
        };
        let project = Self {
            id: slug(&name.unwrap_or("pack".as_ref()).to_string_lossy()),
            origin,
            history: Mutex::default(),
            draft: Mutex::default(),
            status: Mutex::default(),
        };
        project.reload();
        project
    }

    /// The last version that compiled.
    pub fn compiled(&self) -> Result<Arc<CompiledPack>> {
        let compiled = locked(&self.status).compiled.clone();
        compiled.context("the pack has yet to compile: mend its faults first")
    }

    /// Why the files as they are now do not compile.
    pub fn fault(&self) -> Option<PackError> {
        locked(&self.status).fault.clone()
    }

    /// Compiles the files if they have changed, and says whether they had.
    pub fn reload(&self) -> bool {
        let history = locked(&self.history);
        let files = match &self.origin {
            Origin::Builtin(name) => Files::builtin(name).map(Ok),
            Origin::Folder(folder) => Some(Files::from_folder(folder)),
            Origin::Bundle(_) => None,
        };
        let fingerprint = (files.iter().flatten().next()).map(|files| self.fingerprint(files));
        if fingerprint.is_some() && fingerprint == locked(&self.status).fingerprint {
            return false;
        }
        let outcome = match (files, &self.origin) {
            (Some(files), _) => files.and_then(|files| {
                let pack = fanfare::compile(files.clone())?;
                Ok(CompiledPack::new(pack, Some(files), &self.sources()))
            }),
            (None, Origin::Bundle(path)) => {
                fanfare::load(path).map(|pack| CompiledPack::new(pack, None, &Sources::default()))
            }
            (None, _) => return false,
        };
        self.record(outcome, fingerprint, &history);
        true
    }

    /// Takes up files that an edit has just compiled and saved.
    pub fn adopt(
        &self,
        files: Files,
        pack: Result<Pack, PackError>,
        changes: &[Change],
        history: &UndoHistory,
    ) {
        let fingerprint = self.fingerprint(&files);
        let sources = self.sources().with(changes);
        let outcome = pack.map(|pack| CompiledPack::new(pack, Some(files), &sources));
        self.record(outcome, Some(fingerprint), history);
    }

    /// Its own folder, then those of the packs that it extends and imports.
    pub fn folders(&self) -> Vec<PathBuf> {
        match &self.origin {
            Origin::Folder(own) => source_folders(own),
            _ => Vec::new(),
        }
    }

    /// Its entry in `studio.json`. A review site tells nothing of the author's disk.
    pub fn summary(&self, is_live: bool) -> PackSummary {
        let status = locked(&self.status);
        let data = status.compiled.as_ref().map(|compiled| compiled.data());
        let (origin, path) = match &self.origin {
            Origin::Builtin(_) => ("builtin", None),
            Origin::Folder(path) => ("folder", Some(path)),
            Origin::Bundle(path) => ("bundle", Some(path)),
        };
        PackSummary {
            id: self.id.clone(),
            name: data.map_or(&self.id, |data| &data.name).clone(),
            about: data.map(|data| data.about.clone()).unwrap_or_default(),
            origin,
            path: path
                .filter(|_| is_live)
                .map(|path| path.display().to_string()),
            revision: status
                .compiled
                .as_ref()
                .map(|compiled| compiled.revision().to_owned()),
            problems: status.problems.clone(),
            undo: status.undo.clone(),
            redo: status.redo.clone(),
        }
    }

    fn sources(&self) -> Sources {
        let compiled = self.compiled();
        compiled.map(|it| it.sources.clone()).unwrap_or_default()
    }

    fn record(
        &self,
        outcome: Result<CompiledPack, PackError>,
        fingerprint: Option<Hash>,
        history: &UndoHistory,
    ) {
        // Every page will ask for it, and none should hold the lock while it is worked out.
        outcome.iter().for_each(|compiled| _ = compiled.revision());
        *locked(&self.draft) = None;
        let mut status = locked(&self.status);
        status.fingerprint = fingerprint;
        (status.undo, status.redo) = history.labels();
        status.fault = outcome
            .map(|compiled| status.compiled = Some(Arc::new(compiled)))
            .err();
        status.problems = status
            .fault
            .as_ref()
            .map_or(Vec::new(), |fault| self.in_place(fault));
    }

    fn fingerprint(&self, own: &Files) -> Hash {
        let folders = self.folders();
        let inherited: Vec<Files> = folders
            .iter()
            .skip(1)
            .flat_map(Files::from_folder)
            .collect();
        let files = inherited.iter().chain([own]).flat_map(Files::iter);
        files.fold(Hash::default(), |hash, (path, bytes)| {
            hash.text(path).bytes(bytes)
        })
    }

    /// Each problem, with the lines around it.
    fn in_place(&self, fault: &PackError) -> Vec<ShownProblem> {
        let own = self.folders().into_iter().next().unwrap_or_default();
        let placed = fault.problems().iter().map(|problem| {
            let file = Path::new(&problem.file);
            let is_on_disk = problem.line > 0 && file.is_absolute();
            let text = is_on_disk
                .then(|| read_text(file))
                .flatten()
                .unwrap_or_default();
            let excerpt = ((1..).zip(text.lines().map(str::to_owned)))
                .filter(|(line, _): &(usize, _)| line.abs_diff(problem.line) <= EXCERPT_MARGIN);
            ShownProblem {
                file: file
                    .strip_prefix(&own)
                    .unwrap_or(file)
                    .display()
                    .to_string(),
                line: problem.line,
                column: problem.column,
                message: problem.message.clone(),
                remedy: problem.remedy.clone(),
                excerpt: excerpt.collect(),
            }
        });
        placed.collect()
    }
}

/// A name that is safe in an address and on any file system, and that no other name has.
pub fn slug(name: &str) -> String {
    let byte = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' => char::from(byte).to_string(),
        _ => format!("_{byte:02x}"),
    };
    name.bytes().map(byte).collect()
}
