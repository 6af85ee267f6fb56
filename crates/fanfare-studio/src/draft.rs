//! A pack with changes that are not saved, compiled as quickly as it can be.

use anyhow::{Context, Error, Result, anyhow};
use fanfare::{Files, Pack, PackError};
use fanfare_compile::edit::swap;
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

/// A draft, and if it could be swapped in, the patch and the compositions that it replaces.
pub struct Drafted {
    pub compiled: CompiledPack,
    patch: Option<(Pack, Vec<usize>)>,
}

pub fn compile(saved: &CompiledPack, changes: &[Change]) -> Result<Drafted> {
    if let Some(drafted) = patch(saved, changes)? {
        return Ok(drafted);
    }
    let files = files_of(saved, changes)?;
    let pack = fanfare::compile(files.clone()).map_err(first_problem)?;
    Ok(Drafted {
        compiled: CompiledPack::new(pack, Some(files), &saved.sources.with(changes)),
        patch: None,
    })
}

/// `None` if it would take a whole compile.
pub fn patch(saved: &CompiledPack, changes: &[Change]) -> Result<Option<Drafted>> {
    if !changes.iter().all(keeps_its_signature) {
        return Ok(None);
    }
    let files = files_of(saved, changes)?;
    let paths = Vec::from_iter(changes.iter().map(|change| change.path.as_str()));
    let swapped = swap(&saved.pack, files.clone(), &paths).map_err(first_problem)?;
    Ok(swapped.map(|swap| Drafted {
        compiled: CompiledPack::of_parts(swap.pack, Some(files), saved.sources.with(changes)),
        patch: Some((swap.patch, swap.bodies)),
    }))
}

impl Drafted {
    /// For the page: the length of some JSON, that JSON, and a bundle.
    pub fn answer(&self, saved: &CompiledPack, changes: &[Change]) -> Result<Vec<u8>> {
        let (compiled, (patch, swapped)) = (&self.compiled, self.patch.clone().unzip());
        let json = serde_json::to_vec(&Draft {
            revision: saved.revision().to_owned(),
            documents: compiled.sources.show_changed(changes),
            swapped,
            sounds: (patch.as_ref()).map_or(Vec::new(), |patch| changed_sounds(compiled, patch)),
        })?;
        let bundle = patch.as_ref().unwrap_or(&compiled.pack).to_bundle();
        let length = u32::try_from(json.len())?.to_le_bytes();
        Ok([&length, json.as_slice(), &bundle].concat())
    }
}

pub fn first_problem(fault: PackError) -> Error {
    match fault.problems().first() {
        Some(problem) => anyhow!("{}: {}", problem.message, problem.remedy),
        None => fault.into(),
    }
}

fn files_of(saved: &CompiledPack, changes: &[Change]) -> Result<Files> {
    let files = saved.files.clone().context("a bundle has no files")?;
    Ok(changed(files, changes))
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
