//! Saves transactions to a pack's folder, and takes them back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use fanfare::Files;
use serde::{Deserialize, Serialize};

use crate::compiled::CompiledPack;
use crate::disk::{self, Conflict};
use crate::draft::{self, first_problem};
use crate::edit::{Change, Editor, Op, changed, split};
use crate::locked;
use crate::project::{Origin, Project};
use crate::sources::{SourceDocument, SourceFile};
use crate::text::Id;

const MOST_UNDOS: usize = 200;
const MOST_UNDO_BYTES: usize = 256 << 20;
const MOST_OPS: usize = 2000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Transaction {
    /// Names it for undo.
    pub label: String,
    pub ops: Vec<Op>,
    /// Those of the files that the page was showing.
    #[serde(default)]
    pub versions: BTreeMap<String, String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    revision: String,
    /// The paths that were written or removed.
    files: Vec<String>,
    documents: Vec<SourceDocument>,
    /// The elements that the ops made.
    pub created: Vec<Id>,
}

#[derive(Default)]
pub struct UndoHistory {
    done: Vec<Saved>,
    undone: Vec<Saved>,
}

struct Saved {
    label: String,
    changes: Vec<Change>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

impl UndoHistory {
    /// What an undo and a redo would change.
    pub fn labels(&self) -> (Option<String>, Option<String>) {
        let label = |saves: &[Saved]| saves.last().map(|saved| saved.label.clone());
        (label(&self.done), label(&self.undone))
    }

    fn push(&mut self, saved: Saved) {
        self.undone.clear();
        self.done.push(saved);
        let size = |saves: &[Saved]| -> usize {
            let changes = saves.iter().flat_map(|saved| &saved.changes);
            let sides = changes.flat_map(|change| [&change.from, &change.to]);
            sides.flat_map(SourceFile::on_disk).map(|it| it.len()).sum()
        };
        while self.done.len() > MOST_UNDOS || size(&self.done[1..]) > MOST_UNDO_BYTES {
            self.done.remove(0);
        }
    }
}

impl Transaction {
    fn apply(&self, pack: &CompiledPack, editor: &mut Editor<'_>) -> Result<()> {
        ensure!(
            self.ops.len() <= MOST_OPS,
            "one change can have {MOST_OPS} steps at most: select less"
        );
        for (file, version) in &self.versions {
            let now = pack.sources.get(file).map(|source| source.version());
            ensure!(now.as_ref() == Some(version), Conflict(file.clone()));
        }
        editor.apply_all(&self.ops)
    }
}

impl Project {
    pub fn transact(&self, transaction: &Transaction) -> Result<Outcome> {
        self.save(&transaction.label, |pack, editor| {
            transaction.apply(pack, editor)
        })
    }

    /// Compiles the transaction and keeps it for `drafted`. Gives the answer for the page.
    pub fn draft(&self, transaction: &Transaction, only_a_patch: bool) -> Result<Vec<u8>> {
        let pack = self.compiled()?;
        let mut editor = Editor::new(&pack);
        transaction.apply(&pack, &mut editor)?;
        let changes = editor.changes();
        let drafted = match only_a_patch {
            true => draft::patch(&pack, &changes)?.context("it needs a whole compile")?,
            false => draft::compile(&pack, &changes)?,
        };
        let answer = drafted.answer(&pack, &changes)?;
        *locked(&self.draft) = Some(Arc::new(drafted.compiled));
        Ok(answer)
    }

    /// The latest draft, or the saved pack if that is later.
    pub fn drafted(&self) -> Result<Arc<CompiledPack>> {
        let draft = locked(&self.draft).clone();
        draft.map_or_else(|| self.compiled(), Ok)
    }

    pub fn upload(&self, name: &str, bytes: &[u8]) -> Result<Outcome> {
        let outcome = self.save(name, |pack, editor| {
            let file = editor.add_asset(name, bytes.into())?;
            // A font is read only once something uses it.
            if let ("fonts", font) = split(&file) {
                let mut trial = editor.clone();
                trial.apply_all(&[Op::set("pack.toml", &["fonts", "body"], font.into())])?;
                draft::compile(pack, &trial.changes())?;
            }
            Ok(())
        });
        outcome.with_context(|| format!("{name} was not added"))
    }

    pub fn step_history(&self, direction: Direction) -> Result<Outcome> {
        let folder = self.own_folder()?;
        let history = &mut *locked(&self.history);
        let (past, future) = match direction {
            Direction::Undo => (&mut history.done, &mut history.undone),
            Direction::Redo => (&mut history.undone, &mut history.done),
        };
        let Saved { label, changes } = past.last().context("there is no such change")?;
        let changes = Vec::from_iter(changes.iter().map(Change::reversed));
        disk::write(folder, &changes)?;
        future.push(Saved {
            label: label.clone(),
            changes: changes.clone(),
        });
        past.pop();
        let files = Files::from_folder(folder)?;
        self.adopt(files.clone(), fanfare::compile(files), &changes, history);
        self.outcome(&changes, Vec::new())
    }

    /// Writes what `edit` changes, if the pack still compiles. An inherited file is copied into it.
    fn save(
        &self,
        label: &str,
        edit: impl FnOnce(&CompiledPack, &mut Editor<'_>) -> Result<()>,
    ) -> Result<Outcome> {
        let folder = self.own_folder()?;
        let mut history = locked(&self.history);
        let pack = self.compiled()?;
        let mut editor = Editor::new(&pack);
        edit(&pack, &mut editor)?;
        let changes = editor.changes();
        if !changes.is_empty() {
            disk::check(folder, &changes)?;
            let files = changed(Files::from_folder(folder)?, &changes);
            let compiled = fanfare::compile(files.clone());
            let compiled = compiled.map_err(|fault| self.refusal(fault, &changes))?;
            disk::write(folder, &changes)?;
            history.push(Saved {
                label: label.to_owned(),
                changes: changes.clone(),
            });
            self.adopt(files, Ok(compiled), &changes, &history);
        }
        self.outcome(&changes, editor.created)
    }

    /// It names the file that would break, if that is not the one being changed.
    fn refusal(&self, fault: fanfare::PackError, changes: &[Change]) -> anyhow::Error {
        let problem = fault.problems().first();
        let file = problem.map_or(String::new(), |it| it.file.replace('\\', "/"));
        let is_changed = changes.iter().all(|change| file.ends_with(&change.path));
        let folder = self.own_folder().unwrap_or(Path::new(""));
        let file = Path::new(&file)
            .strip_prefix(folder)
            .unwrap_or(file.as_ref());
        match is_changed || file.as_os_str().is_empty() {
            true => first_problem(fault),
            false => first_problem(fault).context(format!("this would break {}", file.display())),
        }
    }

    fn outcome(&self, changes: &[Change], created: Vec<Id>) -> Result<Outcome> {
        let pack = self.compiled()?;
        Ok(Outcome {
            revision: pack.revision().to_owned(),
            files: changes.iter().map(|change| change.path.clone()).collect(),
            documents: pack.sources.show_changed(changes),
            created,
        })
    }

    fn own_folder(&self) -> Result<&Path> {
        match &self.origin {
            Origin::Folder(folder) => Ok(folder),
            Origin::Builtin(_) => bail!("a built-in pack cannot be changed: make your own copy"),
            Origin::Bundle(_) => bail!("a bundle cannot be changed: open the pack's folder"),
        }
    }
}
