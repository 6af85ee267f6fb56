//! The steps that a transaction is made of.

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::{Editor, has_layers, layers, seeds};
use crate::text::{Document, Id, Path, Raw, Segment, Snippet, join};
use crate::timeline::Viewing;

/// A key of a table, or an element of a list by its position or its id.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Step {
    Key(String),
    Index(usize),
    Element { id: Id },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Op {
    /// Rewrites only what differs, and makes the tables that are missing.
    Set {
        file: String,
        path: Vec<Step>,
        value: Raw,
    },
    /// Also removes the tables that this empties, and the layers inside a layer.
    Remove {
        file: String,
        path: Vec<Step>,
    },
    /// Into the list at that path, before an element or else last.
    Insert {
        file: String,
        path: Vec<Step>,
        value: Raw,
        #[cfg_attr(test, ts(optional))]
        before: Option<Step>,
    },
    Move {
        file: String,
        path: Vec<Step>,
        #[cfg_attr(test, ts(optional))]
        before: Option<Step>,
    },
    /// Renames a key or a layer, and whatever refers to it.
    Rename {
        file: String,
        path: Vec<Step>,
        to: String,
    },
    /// They may name each other as parents and masks.
    AddLayers {
        file: String,
        layers: Vec<Raw>,
        #[cfg_attr(test, ts(optional))]
        parent: Option<Id>,
        #[cfg_attr(test, ts(optional))]
        before: Option<Id>,
    },
    /// With no parent, it goes to the top level.
    MoveLayer {
        file: String,
        layer: Id,
        #[cfg_attr(test, ts(optional))]
        parent: Option<Id>,
        #[cfg_attr(test, ts(optional))]
        before: Option<Id>,
    },
    CopyLayer {
        file: String,
        layer: Id,
    },
    /// Moves layers to a new part, and uses that in their place.
    MakePart {
        file: String,
        layers: Vec<Id>,
        name: String,
    },
    /// Moves a beat by so many milliseconds, as it falls in one play of a script.
    ShiftBeat {
        file: String,
        beat: String,
        shift: i32,
        play: u64,
        viewing: Viewing,
    },
    CreateFile {
        file: String,
        value: Raw,
    },
    CopyFile {
        file: String,
        to: String,
    },
    /// Whatever names it follows.
    RenameFile {
        file: String,
        to: String,
    },
    DeleteFile {
        file: String,
    },
}

#[cfg(test)]
impl ts_rs::TS for Raw {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &ts_rs::Config) -> String {
        "Raw".to_owned()
    }

    fn inline(config: &ts_rs::Config) -> String {
        Self::name(config)
    }
}

impl Op {
    pub fn set(file: &str, keys: &[&str], value: Raw) -> Self {
        Self::Set {
            file: file.to_owned(),
            path: keys
                .iter()
                .map(|key| Step::Key((*key).to_owned()))
                .collect(),
            value,
        }
    }

    fn file(&self) -> &str {
        let (Self::Set { file, .. }
        | Self::Remove { file, .. }
        | Self::Insert { file, .. }
        | Self::Move { file, .. }
        | Self::Rename { file, .. }
        | Self::AddLayers { file, .. }
        | Self::MoveLayer { file, .. }
        | Self::CopyLayer { file, .. }
        | Self::MakePart { file, .. }
        | Self::ShiftBeat { file, .. }
        | Self::CreateFile { file, .. }
        | Self::CopyFile { file, .. }
        | Self::RenameFile { file, .. }
        | Self::DeleteFile { file }) = self;
        file
    }
}

impl Editor<'_> {
    pub fn apply_all(&mut self, ops: &[Op]) -> Result<()> {
        for op in ops {
            let file = op.file();
            let before = self.read(file).ok().filter(|_| has_layers(file));
            let before = before.map(seeds::of);
            self.apply(op)?;
            if let Some(before) = before.filter(|_| self.read(file).is_ok()) {
                seeds::keep(self.write(file)?, &before)?;
            }
        }
        self.add_imports()
    }

    fn apply(&mut self, op: &Op) -> Result<()> {
        let file = op.file();
        match op {
            Op::Set { path, value, .. } => {
                let path = resolve(self.read(file)?, path)?;
                match (layer_of(file, &path), value) {
                    (Some((layer, [key])), Raw::Text(id)) if key.key() == Some("id") => {
                        layers::name(self.write(file)?, layer, id)
                    }
                    _ => self.write(file)?.set(&path, value),
                }
            }
            Op::Remove { path, .. } => {
                let path = resolve(self.read(file)?, path)?;
                match layer_of(file, &path) {
                    Some((layer, [])) => layers::remove(self.write(file)?, &[layer]),
                    _ => self.write(file)?.remove_and_tidy(&path),
                }
            }
            Op::Insert {
                path,
                value,
                before,
                ..
            } => {
                let document = self.write(file)?;
                let list = resolve(document, path)?;
                let index = position(document, &list, before.as_ref())?;
                let id = document.insert(&list, index, Snippet::new(value.clone()))?;
                self.created.push(id);
                Ok(())
            }
            Op::Move { path, before, .. } => {
                let document = self.write(file)?;
                let path = resolve(document, path)?;
                let Some((Segment::Index(from), list)) = path.split_last() else {
                    return Ok(());
                };
                document.reorder(list, *from, position(document, list, before.as_ref())?)
            }
            Op::Rename { path, to, .. } => {
                let path = resolve(self.read(file)?, path)?;
                match (layer_of(file, &path), path.split_last()) {
                    (Some((layer, [])), _) => layers::name(self.write(file)?, layer, to),
                    (_, Some((Segment::Key(key), table))) => self.rename_key(file, table, key, to),
                    _ => bail!("only a key or a layer can be renamed"),
                }
            }
            Op::AddLayers {
                layers,
                parent,
                before,
                ..
            } => {
                let snippets = layers.iter().cloned().map(Snippet::new).collect();
                let added = layers::add(self.write(file)?, snippets, *parent, *before)?;
                self.created.extend(added);
                Ok(())
            }
            Op::MoveLayer {
                layer,
                parent,
                before,
                ..
            } => layers::relocate(self.write(file)?, *layer, *parent, *before),
            Op::CopyLayer { layer, .. } => {
                let copies = layers::copy(self.write(file)?, *layer)?;
                self.created.extend(copies);
                Ok(())
            }
            Op::MakePart { layers, name, .. } => self.make_part(file, layers, name),
            Op::ShiftBeat {
                beat,
                shift,
                play,
                viewing,
                ..
            } => self.shift_beat(file, beat, f64::from(*shift), (viewing, *play)),
            Op::CreateFile { value, .. } => self.create_file(file, Document::of(value)?),
            Op::CopyFile { to, .. } => self.copy_file(file, to),
            Op::RenameFile { to, .. } => self.rename_file(file, to),
            Op::DeleteFile { .. } => self.delete_file(file),
        }
    }
}

/// A lone value counts as the first element of a list.
fn resolve(document: &Document, steps: &[Step]) -> Result<Path> {
    steps.iter().try_fold(Vec::new(), |path, step| {
        let is_lone = !matches!(document.value().at(&path), None | Some(Raw::List(_)));
        Ok(match step {
            Step::Key(key) => join(&path, key.as_str()),
            Step::Index(0) if is_lone => path,
            _ => join(&path, position(document, &path, Some(step))?),
        })
    })
}

/// With no step, it is the end of the list.
fn position(document: &Document, list: &[Segment], step: Option<&Step>) -> Result<usize> {
    match step {
        None => Ok(document.length(list)),
        Some(Step::Index(index)) => Ok(*index),
        Some(Step::Element { id }) => {
            let found = document.ids().of(list).iter().position(|known| known == id);
            found.context("there is no such element: it has been removed")
        }
        Some(Step::Key(key)) => bail!("`{key}` is a key, and not a place in a list"),
    }
}

/// The position of the layer that a path leads into, and the rest of the path.
fn layer_of<'a>(file: &str, path: &'a [Segment]) -> Option<(usize, &'a [Segment])> {
    match path {
        [Segment::Key(list), Segment::Index(index), rest @ ..] if list == "layer" => {
            has_layers(file).then_some((*index, rest))
        }
        _ => None,
    }
}
