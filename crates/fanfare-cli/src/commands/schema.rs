//! `fanfare schema`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use fanfare_core::suggest;
use fanfare_export::pending::PendingFiles;

use super::Status;
use crate::{interrupt, output};

/// Print or write the JSON Schemas that give editors completion for a pack's files
#[derive(Args)]
#[command(after_help = "Examples:\n  fanfare schema moment\n  fanfare schema -o my-pack/schemas")]
pub struct Schema {
    /// The kind of file, such as pack, fact or moment; all, when left out
    kind: Option<String>,
    /// Write a file for each into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

/// The schema of one kind of a pack's files.
pub struct SchemaFile {
    pub name: String,
    schema: serde_json::Value,
}

impl SchemaFile {
    pub fn all() -> Vec<Self> {
        let schemas = fanfare_compile::schemas().into_iter();
        let file = |(name, schema)| Self { name, schema };
        schemas.map(file).collect()
    }

    /// Such as `moment`.
    pub fn kind(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", self.schema)
    }
}

impl Schema {
    pub fn run(self) -> Result<Status> {
        let mut files = SchemaFile::all();
        if let Some(kind) = &self.kind {
            let found = files.iter().position(|file| file.kind() == kind);
            let index = found.ok_or_else(|| {
                let remedy = suggest::remedy(kind, files.iter().map(SchemaFile::kind));
                anyhow!("there is no schema `{kind}`: {remedy}")
            })?;
            files = vec![files.swap_remove(index)];
        }
        match (&self.output, &self.kind) {
            (Some(folder), _) => {
                interrupt::defer()?;
                let pending = PendingFiles::for_folder(folder)?;
                for file in &files {
                    pending.write(&file.name, file.text().as_bytes())?;
                }
                pending.commit()?;
                let count = output::counted(files.len(), "schema");
                output::note(format_args!("Wrote {count} to {}", folder.display()));
            }
            (None, Some(_)) => output::print(&files[0].text())?,
            (None, None) => {
                let entry = |file: SchemaFile| (file.kind().to_owned(), file.schema);
                let all: serde_json::Value = files.into_iter().map(entry).collect();
                output::print(&format!("{all:#}\n"))?;
            }
        }
        Ok(Status::Done)
    }
}
