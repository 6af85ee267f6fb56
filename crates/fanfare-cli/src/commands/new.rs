//! `fanfare new`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use fanfare::Files;
use fanfare_core::{pack, suggest};
use fanfare_export::pending::PendingFiles;
use fanfare_packs::STARTER;

use super::Status;
use super::schema::SchemaFile;
use crate::{interrupt, output};

const SCHEMAS: &str = "schemas";

/// Start a pack: a small commented one, or one that extends a built-in
#[derive(Args)]
#[command(after_help = "Examples:\n  fanfare new my-pack\n  fanfare new my-loot --from craft")]
pub struct New {
    /// The folder to write; none of the pack's files may be there already
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Extend this built-in pack, to reskin it or add to it
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

impl New {
    pub fn run(self) -> Result<Status> {
        let mut files = match &self.from {
            Some(parent) => extension(&parent.to_lowercase())?,
            None => Files::builtin(STARTER).context("this build has no starter pack")?,
        };
        let schemas = SchemaFile::all();
        for (path, contents) in files
            .clone()
            .iter()
            .filter(|(path, _)| path.ends_with(".toml"))
        {
            let text = String::from_utf8_lossy(contents);
            files.insert(
                path,
                schema_line(path, &schemas).unwrap_or_default() + &text,
            );
        }
        let pack = fanfare::compile(files.clone())?;
        for schema in &schemas {
            files.insert(&format!("{SCHEMAS}/{}", schema.name), schema.text());
        }
        self.write(&files)?;
        let example = pack::data(&pack).examples.first();
        output::print(&self.next_steps(example.map_or("NAME", |example| &example.name)))?;
        Ok(Status::Done)
    }

    fn write(&self, files: &Files) -> Result<()> {
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        let remedy = "nothing was written; name a new folder";
        ensure!(
            self.folder.is_dir() || !is_there(&self.folder),
            "{} is a file: {remedy}",
            self.folder.display()
        );
        interrupt::defer()?;
        let pending = PendingFiles::for_folder(&self.folder)?;
        for (path, contents) in files.iter() {
            let top = self.folder.join(path.split('/').next().unwrap_or(path));
            ensure!(
                !is_there(&top),
                "{} already exists: {remedy}",
                top.display()
            );
            pending.write(path, contents)?;
        }
        pending.commit().map(drop)
    }

    fn next_steps(&self, example: &str) -> String {
        let mut folder = self.folder.display().to_string();
        if folder.contains(' ') {
            folder = format!("\"{folder}\"");
        }
        format!(
            "Wrote a pack to {folder}. Next:\n  \
             fanfare list {folder}\n  \
             fanfare render {folder} --example {example} -o {example}.gif\n"
        )
    }
}

/// A pack that changes nothing yet, with its parent's colours ready to be changed.
fn extension(parent: &str) -> Result<Files> {
    let offered = fanfare_packs::names();
    let files = Files::builtin(parent).filter(|_| offered.iter().any(|name| name == parent));
    let Some(files) = files else {
        let remedy = suggest::remedy(parent, offered.iter().map(String::as_str));
        bail!("there is no built-in pack `{parent}`: {remedy}");
    };
    let pack = fanfare::compile(files)?;
    let mut text = include_str!("extension.toml").replace("PARENT", parent);
    for (name, ink) in &pack::data(&pack).theme.palette {
        let name = toml_edit::Key::new(name);
        text += &format!("# {name} = {}\n", toml_edit::Value::from(ink));
    }
    Ok(Files::from_iter([("pack.toml", text)]))
}

/// The first line by which editors find a file's schema.
fn schema_line(path: &str, schemas: &[SchemaFile]) -> Option<String> {
    let top = path.split(['/', '.']).next()?;
    let is_for_top = |kind: &str| kind.trim_end_matches('s') == top.trim_end_matches('s');
    let schema = schemas.iter().find(|schema| is_for_top(schema.kind()))?;
    let up = "../".repeat(path.matches('/').count());
    let up = if up.is_empty() { "./" } else { &up };
    Some(format!("#:schema {up}{SCHEMAS}/{}\n", schema.name))
}
