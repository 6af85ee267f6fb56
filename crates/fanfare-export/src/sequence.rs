//! Numbered PNG files, named by a pattern such as `frames/%04d.png`.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Export, Monitor};
use crate::pending::PendingFiles;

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

pub fn write(export: &Export, destination: &Path, monitor: Monitor) -> Result<PendingFiles> {
    let name = destination
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let pattern = Pattern::find(&name).context("a sequence's name needs a number, as %04d.png")?;
    let folder = destination.parent().unwrap_or(Path::new(""));
    let batch = export.frames(monitor)?;
    let count = batch.times.len();
    // An earlier sequence that was longer would play on after this one's last frame.
    let is_there = |frame: &usize| folder.join(pattern.name(*frame)).is_file();
    let end = count.max(count - 1 + (count - 1..).take_while(is_there).count());
    for frame in 0..end {
        export.inputs.protect(&folder.join(pattern.name(frame)))?;
    }
    let mut pending = PendingFiles::for_folder(folder)?;
    (count..end).for_each(|frame| pending.remove(pattern.name(frame)));
    let mut frame = 0;
    batch.run_bled(
        |picture| picture.to_png(),
        |file| {
            frame += 1;
            pending.write(&pattern.name(frame - 1), &file)
        },
    )?;
    Ok(pending)
}
