//! Follows `extends` from a pack to the base pack.

use fanfare_core::suggest;
use fanfare_packs::BASE;

use super::Trail;
use super::open::{Standing, open};
use crate::files::{Files, LARGEST_PACK, REMOVE_UNUSED};
use crate::node::{Node, Spot};
use crate::problem::PackError;
use crate::report::Problems;

const LONGEST_CHAIN: usize = 16;
/// Parsed, TOML takes some thirty times its size.
const MOST_TOML: u64 = 16 << 20;

/// Each pack with its `pack.toml`, from this one to the base pack.
pub fn follow(
    files: Files,
    home: &str,
    trail: &mut Trail,
    report: &Problems,
) -> Option<Vec<(Files, Node)>> {
    let mut chain = Vec::new();
    let mut next = Some(files);
    while let Some(files) = next {
        let standing = Standing {
            path: "pack.toml".to_owned(),
            home,
            is_own: chain.is_empty() && home.is_empty(),
            is_lazy: false,
        };
        let manifest = open(&files, "pack.toml", standing, report)
            .toml
            .as_ref()?
            .clone();
        if let Some((cause, remedy)) =
            fault_of_chain(&chain, &files).or_else(|| excess(&files, trail))
        {
            let spot = &manifest.get("extends").unwrap_or(&manifest).spot;
            report.error(spot, cause, remedy);
            return None;
        }
        let is_base = files.folder.is_none() && files.label == BASE;
        next = if is_base {
            None
        } else {
            Some(parent(&files, &manifest, report)?)
        };
        chain.push((files, manifest));
    }
    Some(chain)
}

/// Why `next` cannot join the packs that extend it: a cause and a remedy.
fn fault_of_chain(chain: &[(Files, Node)], next: &Files) -> Option<(String, &'static str)> {
    const UNLINK: &str = "remove `extends` from one of them";
    let earlier = || chain.iter().map(|(files, _)| files);
    if next.folder.is_some() && earlier().any(|files| files.folder == next.folder) {
        return Some(("packs extend each other in a circle".to_owned(), UNLINK));
    }
    if chain.len() >= LONGEST_CHAIN {
        let cause = format!("packs extend each other past the limit of {LONGEST_CHAIN} deep");
        return Some((cause, UNLINK));
    }
    None
}

/// Counts a pack's bytes with those of the others, and gives the limit that they pass, if any.
fn excess(files: &Files, trail: &mut Trail) -> Option<(String, &'static str)> {
    for (bytes, ending, what, most) in [
        (&mut trail.bytes, "", "files", LARGEST_PACK),
        (&mut trail.toml_bytes, ".toml", "TOML", MOST_TOML),
    ] {
        *bytes += files.size_of(ending);
        if *bytes > most {
            let megabytes = most >> 20;
            let cause = format!(
                "with what it extends and imports, the pack is past the limit of {megabytes} MB of {what}"
            );
            return Some((cause, REMOVE_UNUSED));
        }
    }
    None
}

fn parent(files: &Files, manifest: &Node, report: &Problems) -> Option<Files> {
    let node = manifest.get("extends");
    let name = if node.is_some() {
        report.text(node)?
    } else {
        BASE
    };
    find(files, name, &node.unwrap_or(manifest).spot, report)
}

/// The pack that another names: a built-in one, or with a slash a folder.
pub fn find(from: &Files, name: &str, spot: &Spot, report: &Problems) -> Option<Files> {
    if !name.contains(['/', '\\']) {
        let builtin = Files::builtin(name);
        if builtin.is_none() {
            let is_there = |path: &String| {
                let folder = from.folder.as_ref();
                folder.is_some_and(|folder| folder.join(path).join("pack.toml").exists())
            };
            let near = ["./", "../"].map(|start| format!("{start}{name}"));
            let remedy = match near.into_iter().find(is_there) {
                Some(path) => format!("for the folder, write \"{path}\""),
                None => suggest::remedy(name, fanfare_packs::names().iter().map(String::as_str)),
            };
            report.error(spot, format!("there is no built-in pack `{name}`"), remedy);
        }
        return builtin;
    }
    let Some(folder) = &from.folder else {
        let cause = "only a pack in a folder can extend or import another folder";
        report.error(spot, cause, "name a built-in pack");
        return None;
    };
    let found = Files::from_folder(folder.join(name.replace('\\', "/")));
    for problem in found
        .as_ref()
        .err()
        .map(PackError::problems)
        .unwrap_or_default()
    {
        report.error(spot, &problem.message, &problem.remedy);
    }
    found.ok()
}
