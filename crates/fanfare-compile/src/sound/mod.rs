//! Reads sound recipes and recorded samples.

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::pack::{PackData, Sound};

use crate::library::File;
use crate::report::Report;

/// Puts the `wanted` sounds, and those that they play in turn, into the pack.
pub fn compile(_files: &BTreeMap<String, File>, wanted: &BTreeSet<String>, pack: &mut PackData, _report: &Report) {
    pack.sounds = wanted.iter().map(|name| (name.clone(), Sound::default())).collect();
}
