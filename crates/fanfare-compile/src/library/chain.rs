//! Follows `extends` from a pack to the base pack.

use fanfare_packs::BASE;

use super::open::open;
use crate::files::{Files, LARGEST_PACK, REMOVE_UNUSED};
use crate::node::Node;
use crate::problem::PackError;
use crate::report::Problems;

const LONGEST_CHAIN: usize = 16;
/// Parsed, TOML takes some thirty times its size.
const MOST_TOML: u64 = 16 << 20;

/// Each pack with its `pack.toml`, from this one to the base pack.
pub fn follow(files: Files, report: &Problems) -> Option<Vec<(Files, Node)>> {
    let mut chain = Vec::new();
    let mut next = Some(files);
    while let Some(files) = next {
        let manifest = open(&files, "pack.toml", chain.is_empty(), report).toml?;
        if let Some((cause, remedy)) = fault_of_chain(&chain, &files) {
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
    for (ending, what, most) in [("", "files", LARGEST_PACK), (".toml", "TOML", MOST_TOML)] {
        let sizes = earlier().chain([next]).map(|files| files.size_of(ending));
        if sizes.sum::<u64>() > most {
            let megabytes = most >> 20;
            let cause = format!(
                "with what it extends, the pack is past the limit of {megabytes} MB of {what}"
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
    let spot = &node.unwrap_or(manifest).spot;
    if !name.contains(['/', '\\']) {
        let builtin = Files::builtin(name);
        if builtin.is_none() {
            report.unknown(
                spot,
                "built-in pack",
                name,
                fanfare_packs::names().iter().map(String::as_str),
            );
        }
        return builtin;
    }
    let Some(folder) = &files.folder else {
        report.error(
            spot,
            "only a pack in a folder can extend another folder",
            "name a built-in pack",
        );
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
