//! A pack with changes that are not saved, compiled as quickly as it can be.

use anyhow::{Context, Error, Result, anyhow};
use fanfare::{Pack, PackError};
use fanfare_compile::edit::{Swap, swap};
use fanfare_core::pack;
use serde::Serialize;

use crate::compiled::CompiledPack;
use crate::edit::{Change, changed};
use crate::sources::SourceDocument;
use crate::text::path;

/// What a draft's answer says before its bundle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    /// That of the saved pack, to which a patch applies.
    revision: String,
    documents: Vec<SourceDocument>,
    /// If the bundle is a patch: the composition that each of its own replaces.
    swapped: Option<Vec<usize>>,
    /// The sounds that a patch changes.
    sounds: Vec<String>,
}

pub fn compile(saved: &CompiledPack, changes: &[Change]) -> Result<CompiledPack> {
    Ok(compile_and_patch(saved, changes)?.0)
}

/// The draft, and its answer: the length of some JSON, that JSON, and a bundle.
pub fn answer(
    saved: &CompiledPack,
    changes: &[Change],
    wants_whole: bool,
) -> Result<(CompiledPack, Vec<u8>)> {
    let (draft, patch) = compile_and_patch(saved, changes)?;
    let (patch, swapped) = patch.filter(|_| !wants_whole).unzip();
    let json = serde_json::to_vec(&Draft {
        revision: saved.revision().to_owned(),
        documents: draft.sources.show_changed(changes),
        swapped,
        sounds: (patch.as_ref()).map_or(Vec::new(), |patch| changed_sounds(&draft, patch)),
    })?;
    let bundle = patch.as_ref().unwrap_or(&draft.pack).to_bundle();
    let length = u32::try_from(json.len())?.to_le_bytes();
    Ok((draft, [&length, json.as_slice(), &bundle].concat()))
}

pub fn first_problem(fault: PackError) -> Error {
    match fault.problems().first() {
        Some(problem) => anyhow!("{}: {}", problem.message, problem.remedy),
        None => fault.into(),
    }
}

type Patch = (Pack, Vec<usize>);

fn compile_and_patch(
    saved: &CompiledPack,
    changes: &[Change],
) -> Result<(CompiledPack, Option<Patch>)> {
    let files = saved.files.clone().context("a bundle has no files")?;
    let (files, sources) = (changed(files, changes), saved.sources.with(changes));
    let paths = Vec::from_iter(changes.iter().map(|change| change.path.as_str()));
    let swapped = match changes.iter().all(keeps_its_signature) {
        true => swap(&saved.pack, files.clone(), &paths).map_err(first_problem)?,
        false => None,
    };
    Ok(match swapped {
        Some(Swap {
            pack,
            patch,
            bodies,
        }) => (
            CompiledPack::of_parts(pack, Some(files), sources),
            Some((patch, bodies)),
        ),
        None => {
            let pack = fanfare::compile(files.clone()).map_err(first_problem)?;
            (CompiledPack::new(pack, Some(files), &sources), None)
        }
    })
}

/// Whether all that the rest of the pack knows of the file is as it was.
fn keeps_its_signature(change: &Change) -> bool {
    let [Some(old), Some(new)] =
        [&change.from, &change.to].map(|side| Some(side.as_ref()?.document().ok()?.value()))
    else {
        return false;
    };
    let known = [
        path!["rule"],
        path!["params"],
        path!["example"],
        path!["result", "actions"],
        path!["timing", "budget"],
    ];
    known.iter().all(|path| old.at(path) == new.at(path))
}

/// Those of the patch, and those that play them.
fn changed_sounds(draft: &CompiledPack, patch: &Pack) -> Vec<String> {
    let mut names = Vec::from_iter(pack::data(patch).sounds.keys().cloned());
    loop {
        let player = draft.data().sounds.iter().find(|(name, sound)| {
            let mut played = sound.voices.iter().flat_map(|voice| &voice.play);
            !names.contains(name) && played.any(|played| names.contains(played))
        });
        match player {
            Some((name, _)) => names.push(name.clone()),
            None => return names,
        }
    }
}
