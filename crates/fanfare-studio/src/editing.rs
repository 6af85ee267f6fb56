//! Writes the Studio's edits to a pack's files, and takes them back.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use fanfare::{Files, Pack, PackError};
use fanfare_compile::edit::{self, Segment};
use fanfare_export::pending::PendingFiles;
use serde::Deserialize;
use serde_json::Value as Json;

use super::compiled::{CompiledPack, SourceFile};
use super::locked;
use super::project::{Origin, Project};
use super::timeline::Viewing;

const MOST_UNDOS: usize = 200;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    file: String,
    /// That of the text which the page was showing.
    version: String,
    #[serde(flatten)]
    change: Change,
}

#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Change {
    Value {
        #[cfg_attr(test, ts(type = "(string | number)[]"))]
        path: Vec<Segment>,
        #[cfg_attr(test, ts(type = "Plain"))]
        value: Json,
    },
    /// Moves a beat by so many milliseconds, as it falls in one play of a script.
    Beat {
        beat: String,
        shift: i32,
        play: u64,
        viewing: Viewing,
    },
    /// Adds a layer, given as TOML, before the one of that identity or else last.
    Insert {
        insert: String,
        before: Option<String>,
    },
    Remove {
        remove: String,
    },
    Reorder {
        reorder: String,
        before: Option<String>,
    },
}

#[derive(Default)]
pub struct UndoHistory {
    done: Vec<FileChange>,
    undone: Vec<FileChange>,
}

/// A file's contents on each side of an edit. With none, the file is inherited.
struct FileChange {
    label: String,
    file: String,
    from: Option<Arc<[u8]>>,
    to: Option<Arc<[u8]>>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} has been changed elsewhere, so nothing was written")]
pub struct Conflict(String);

impl UndoHistory {
    /// What an undo and a redo would change.
    pub fn labels(&self) -> (Option<String>, Option<String>) {
        let label = |changes: &[FileChange]| changes.last().map(|change| change.label.clone());
        (label(&self.done), label(&self.undone))
    }
}

impl Project {
    /// Saves the edit, if the pack still compiles. An inherited file is copied into the pack.
    /// Gives the file's new version.
    pub fn edit(&self, edit: &Edit) -> Result<String> {
        let folder = self.own_folder()?;
        let mut history = locked(&self.history);
        let compiled = self.compiled()?;
        let source = compiled.source(&edit.file)?;
        let from = source.body.is_own.then(|| source.body.bytes.clone());
        ensure!(
            edit.version == source.version(),
            Conflict(edit.file.clone())
        );
        expect(folder, &edit.file, from.as_deref())?;

        let (bytes, files, pack) = edit.try_out(&compiled, source, &Files::from_folder(folder)?)?;
        let change = FileChange {
            label: edit.label(),
            file: edit.file.clone(),
            from,
            to: Some(bytes.into()),
        };
        change.apply(folder)?;
        history.undone.clear();
        if history.done.len() >= MOST_UNDOS {
            history.done.remove(0);
        }
        history.done.push(change);
        self.adopt(files, Ok(pack), &history);
        Ok(self.compiled()?.source(&edit.file)?.version())
    }

    pub fn step_history(&self, direction: Direction) -> Result<()> {
        let folder = self.own_folder()?;
        let history = &mut *locked(&self.history);
        let (past, future) = match direction {
            Direction::Undo => (&mut history.done, &mut history.undone),
            Direction::Redo => (&mut history.undone, &mut history.done),
        };
        let change = past.last().context("there is no such change")?.reversed();
        change.apply(folder)?;
        past.pop();
        future.push(change);
        let files = Files::from_folder(folder)?;
        self.adopt(files.clone(), fanfare::compile(files), history);
        Ok(())
    }

    fn own_folder(&self) -> Result<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Ok(folder),
            Origin::Builtin(_) => bail!("a built-in pack cannot be changed: make your own copy"),
            Origin::Bundle(_) => bail!("a bundle cannot be changed: open the pack's folder"),
        }
    }
}

impl Edit {
    /// The file's new contents, and the pack with them. Nothing is written.
    fn try_out(
        &self,
        compiled: &CompiledPack,
        source: &SourceFile,
        files: &Files,
    ) -> Result<(Vec<u8>, Files, Pack)> {
        let compile = |text: &str| {
            let bytes = edit::encode_like(&source.body.bytes, text);
            let mut files = files.clone();
            files.insert(&self.file, &bytes);
            let pack = fanfare::compile(files.clone()).map_err(first_problem)?;
            Ok((bytes, files, pack))
        };
        let edited = |text: Result<String, String>| compile(&text.map_err(Error::msg)?);
        let text = &source.body.text;
        match &self.change {
            Change::Value { path, value } => edited(edit::set(text, path, value)),
            Change::Insert { insert, before } => {
                edited(edit::insert_layer(text, insert, before.as_deref()))
            }
            Change::Remove { remove } => edited(edit::remove_layer(text, remove)),
            Change::Reorder { reorder, before } => {
                edited(edit::move_layer(text, reorder, before.as_deref()))
            }
            Change::Beat {
                beat,
                shift,
                play,
                viewing,
            } => {
                let shift = f64::from(*shift);
                let time = |pack: &Pack| viewing.beat_time(pack, *play, &self.file, beat);
                let now = time(&compiled.pack)
                    .with_context(|| format!("this play has no beat `{beat}`"))?;
                for text in edit::moved_beat(text, beat, shift).map_err(Error::msg)? {
                    let (bytes, files, pack) = compile(&text)?;
                    if time(&pack).is_some_and(|moved| (moved - now - shift).abs() <= 1.0) {
                        return Ok((bytes, files, pack));
                    }
                }
                bail!("`{beat}` cannot lie there, outside the moment: move the moment's end first")
            }
        }
    }

    fn label(&self) -> String {
        let key = |step: &Segment| match step {
            Segment::Key(key) => Some(key.clone()),
            Segment::Index(_) => None,
        };
        match &self.change {
            Change::Beat { beat, .. } => beat.clone(),
            Change::Insert { .. } | Change::Remove { .. } | Change::Reorder { .. } => {
                "layers".to_owned()
            }
            Change::Value { path, .. } => path.iter().rev().find_map(key).unwrap_or_default(),
        }
    }
}

impl FileChange {
    fn reversed(&self) -> Self {
        Self {
            label: self.label.clone(),
            file: self.file.clone(),
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }

    /// Replaces the file in one step, if it is still as it was.
    fn apply(&self, folder: &Path) -> Result<()> {
        let path = folder.join(&self.file);
        expect(folder, &self.file, self.from.as_deref())?;
        let Some(contents) = &self.to else {
            return Ok(fs::remove_file(path)?);
        };
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let (pending, draft) = PendingFiles::for_file(&path)?;
        fs::write(draft, contents).with_context(|| format!("cannot write {}", self.file))?;
        // Writing takes time, in which an editor may have saved.
        expect(folder, &self.file, self.from.as_deref())?;
        pending.commit().map(drop)
    }
}

/// Fails unless the file lies inside the folder, with these contents or none.
fn expect(folder: &Path, file: &str, contents: Option<&[u8]>) -> Result<()> {
    let path = folder.join(file);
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
    ensure!(found.as_deref() == contents, Conflict(file.to_owned()));
    Ok(())
}

fn first_problem(fault: PackError) -> Error {
    match fault.problems().first() {
        Some(problem) => anyhow!("{}: {}", problem.message, problem.remedy),
        None => fault.into(),
    }
}
