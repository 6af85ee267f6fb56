//! Numbered PNG files, named by a pattern such as `frames/%04d.png`.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Export, Watch};
use crate::staging::Staging;

/// A file name around its `%d` or `%04d`.
pub struct Pattern<'a> {
    before: &'a str,
    digits: usize,
    after: &'a str,
}

impl<'a> Pattern<'a> {
    pub fn find(name: &'a str) -> Option<Self> {
        let (before, rest) = name.rsplit_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let digits = match width {
            "" => 0,
            _ => usize::from(width.parse::<u8>().ok()?),
        };
        Some(Self {
            before,
            digits,
            after,
        })
    }

    fn name(&self, frame: usize) -> String {
        format!("{}{frame:02$}{}", self.before, self.after, self.digits)
    }
}

pub fn stage(export: &Export, destination: &Path, watch: Watch) -> Result<Staging> {
    let name = destination
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let pattern = Pattern::find(&name).context("a sequence's name needs a number, as %04d.png")?;
    let staging = Staging::for_folder(destination.parent().unwrap_or(Path::new("")))?;
    let mut frame = 0;
    export.shoot(watch)?.run_bled(
        |picture| picture.to_png(),
        |file| {
            frame += 1;
            staging.write(&pattern.name(frame - 1), &file)
        },
    )?;
    Ok(staging)
}
