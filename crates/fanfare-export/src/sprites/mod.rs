//! A sprite sheet in pages that any GPU can load, each with its atlas beside it.

mod atlas;
mod page;

use std::path::Path;

use anyhow::{Result, ensure};
use page::{Page, Sprite};
use serde_json::Value;

use crate::inputs::read_file;
use crate::pending::PendingFiles;
use crate::{Export, Monitor};

/// The longest side of a texture that WebGL takes on all devices.
pub const LONGEST_SIDE: u32 = 4096;

/// The files of a sheet: `run.png` and `run.json`, then `run-1.png` and `run-1.json`, and so on.
struct Names {
    first_image: String,
    stem: String,
}

impl Names {
    fn image(&self, page: usize) -> String {
        match page {
            0 => self.first_image.clone(),
            _ => format!("{}-{page}.png", self.stem),
        }
    }

    fn atlas(&self, page: usize) -> String {
        match page {
            0 => format!("{}.json", self.stem),
            _ => format!("{}-{page}.json", self.stem),
        }
    }
}

pub fn write(export: &Export, destination: &Path, monitor: Monitor) -> Result<PendingFiles> {
    let (mut pending, path) = PendingFiles::for_file(destination)?;
    let text = |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().display().to_string();
    let names = Names {
        first_image: text(path.file_name()),
        stem: text(path.file_stem()),
    };
    export
        .inputs
        .protect(&pending.destination(names.atlas(0)))?;
    let earlier_pages = earlier_pages(&pending, &names)?;

    let mut layouts = Vec::new();
    let mut finish = |page: Page| {
        let number = layouts.len();
        // The user has not named these files, so only an earlier sheet's are replaced.
        for name in [names.image(number), names.atlas(number)] {
            let path = pending.destination(name);
            export.inputs.protect(&path)?;
            refuse_stranger(&path, number == 0 || number < earlier_pages)?;
        }
        let (picture, layout) = page.draw();
        layouts.push(layout);
        pending.write(&names.image(number), &picture.to_png()?)
    };
    let mut page = Page::default();
    let trim = |frame| Ok(Sprite::trimmed(&frame));
    export.frames(monitor)?.run(trim, |sprite| {
        if let Some(left_over) = page.add(sprite) {
            finish(std::mem::replace(&mut page, Page::starting_with(left_over)))?;
        }
        Ok(())
    })?;
    finish(page)?;

    for (number, atlas) in atlas::atlases(export, &names, &layouts).iter().enumerate() {
        pending.write(&names.atlas(number), format!("{atlas:#}\n").as_bytes())?;
    }
    for number in layouts.len()..earlier_pages {
        for name in [names.image(number), names.atlas(number)] {
            export.inputs.protect(&pending.destination(&name))?;
            pending.remove(name);
        }
    }
    Ok(pending)
}

/// How many pages the sheet has that this one replaces.
fn earlier_pages(pending: &PendingFiles, names: &Names) -> Result<usize> {
    let path = pending.destination(names.atlas(0));
    let bytes = path.is_file().then(|| read_file(&path)).transpose()?;
    let atlas: Value = serde_json::from_slice(&bytes.unwrap_or_default()).unwrap_or_default();
    refuse_stranger(&path, atlas["meta"]["image"] == *names.first_image)?;
    let others = &atlas["meta"]["related_multi_packs"];
    let is_listed = |page: &usize| others[page - 1] == *names.atlas(*page);
    Ok(1 + (1..).take_while(is_listed).count())
}

fn refuse_stranger(path: &Path, is_of_sheet: bool) -> Result<()> {
    ensure!(
        is_of_sheet || !path.exists(),
        "{} is no part of this sprite sheet, and would be lost: give the sheet another name",
        path.display()
    );
    Ok(())
}
