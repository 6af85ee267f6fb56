//! What has been measured and found clean, so that it is not measured again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use fanfare_core::hash::Hash;
use fanfare_core::pack::PackData;
use serde::Serialize;

/// The runs of frames, the texts and the mixes that have passed.
///
/// Each is known by a hash of what was seen or heard, and of the pack's pictures, fonts and sounds.
/// So an edit is checked wherever it shows, and nowhere else. A fault is never remembered.
/// Clones share what they learn.
///
/// ```
/// use fanfare::check::{Checker, Passes};
///
/// let pack = fanfare::compile(fanfare::Files::from_iter([("pack.toml", "format = 1")]))?;
/// let passes = Passes::default();
/// assert!(Checker::new(&pack).remembering(&passes).run().passed());
/// let saved: Vec<u8> = passes.to_bytes();
///
/// let next_time = Checker::new(&pack).remembering(&Passes::from_bytes(&saved));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Passes(Arc<Mutex<Uses>>);

/// When each hash was last of use, as a count of uses.
#[derive(Debug, Default)]
struct Uses {
    latest: HashMap<u64, usize>,
    count: usize,
}

impl Passes {
    /// The most that are saved. Those that have gone unused for longest are left out.
    pub const MOST: usize = 1 << 16;

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Other bytes, and those of another version,
    /// match nothing.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let passes = Self::default();
        for hash in bytes.as_chunks().0.iter().take(Self::MOST) {
            passes.add(Hash(u64::from_le_bytes(*hash)));
        }
        passes
    }

    /// For a file that lasts from one check to the next.
    pub fn to_bytes(&self) -> Vec<u8> {
        let uses = self.uses();
        let mut hashes: Vec<_> = uses.latest.iter().collect();
        hashes.sort_by_key(|(_, used)| **used);
        let kept = &hashes[hashes.len().saturating_sub(Self::MOST)..];
        (kept.iter().flat_map(|(hash, _)| hash.to_le_bytes())).collect()
    }

    /// The findings of `measure`, which does not run if what `subject` stands for has passed.
    pub(crate) fn unless_passed<T>(
        &self,
        subject: Hash,
        measure: impl FnOnce() -> Vec<T>,
    ) -> Vec<T> {
        let findings = if self.has(subject) {
            Vec::new()
        } else {
            measure()
        };
        if findings.is_empty() {
            self.add(subject);
        }
        findings
    }

    pub(crate) fn has(&self, subject: Hash) -> bool {
        self.uses().latest.contains_key(&subject.0)
    }

    pub(crate) fn add(&self, subject: Hash) {
        let mut uses = self.uses();
        uses.count += 1;
        let count = uses.count;
        uses.latest.insert(subject.0, count);
    }

    fn uses(&self) -> MutexGuard<'_, Uses> {
        self.0.lock().unwrap_or_else(|poison| poison.into_inner())
    }
}

/// Hashes of what frames and events only name.
pub struct Assets {
    pub seen: Hash,
    pub heard: Hash,
}

impl Assets {
    pub fn of(pack: &PackData) -> Self {
        let version = Hash::default().text(env!("CARGO_PKG_VERSION"));
        let files = (pack.blobs.iter()).fold(version, |hash, blob| hash.bytes(blob));
        let theme = &pack.theme;
        let colors = (&theme.palette, &theme.high_contrast);
        Self {
            seen: with_value(files, &(&pack.images, &pack.fonts, &theme.fonts, colors)),
            heard: with_value(files, &(&pack.sounds, pack.policy.voices)),
        }
    }
}

pub fn with_value(hash: Hash, value: &impl Serialize) -> Hash {
    hash.bytes(&serde_json::to_vec(value).expect("a pack's data is JSON"))
}
