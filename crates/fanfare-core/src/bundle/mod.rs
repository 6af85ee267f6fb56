//! The one file that a game ships.
//!
//! Little-endian: the magic, a `u32` format, a `u64` checksum of the rest, then chunks that each
//! start with a `u32` length. The first chunk is the pack as JSON, and its blobs follow. From
//! format 2, the last is the least version that plays it. A later format keeps this framing, so
//! that any engine can name the version that it needs.

mod join;
mod stored;

use crate::diagnosis::Diagnosis;
use crate::hash::Hash;
use crate::pack::{self, Pack, PackData};

const MAGIC: &[u8; 8] = b"FANFARE\0";
const FORMAT: u32 = 2;
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The least version that plays what this one writes. A minor release may add a key, a choice or
/// a meaning anywhere in a pack, and a patch never does. It comes from the crate's own version, so
/// there is nothing to raise by hand.
const LEAST_VERSION: &str = concat!(
    env!("CARGO_PKG_VERSION_MAJOR"),
    ".",
    env!("CARGO_PKG_VERSION_MINOR")
);

/// Why some bytes are not a bundle that this version can open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Diagnosis::from(self))]
#[non_exhaustive]
pub enum BundleError {
    /// It is some other kind of file.
    Foreign,
    /// A later version wrote it.
    #[non_exhaustive]
    TooNew {
        /// Its format.
        format: u64,
        /// What would play it, such as `Fanfare 0.3 or later`.
        needs: String,
    },
    /// It was cut short or changed.
    #[non_exhaustive]
    Damaged(String),
    /// Bundles that were to be opened together are not pieces of one pack.
    Unrelated,
}

impl From<&BundleError> for Diagnosis {
    fn from(error: &BundleError) -> Self {
        match error {
            BundleError::Foreign => Self::new(
                "this is not a Fanfare bundle",
                "make one with `fanfare build`",
            ),
            BundleError::TooNew { needs, .. } => Self::new(
                format!("this bundle needs {needs}, and this is Fanfare {VERSION}"),
                "update Fanfare, or build the bundle with this version",
            ),
            BundleError::Damaged(how) => Self::new(
                format!("this bundle is damaged ({how})"),
                "build or download it again",
            ),
            BundleError::Unrelated => Self::new(
                "these bundles are not pieces of one version of one pack",
                "build each with `--only`, or combine the packs with `imports`",
            ),
        }
    }
}

impl Pack {
    /// The pack as one file, which [`Pack::from_bundle`] opens without the compiler, in this
    /// version of Fanfare and any later one.
    pub fn to_bundle(&self) -> Vec<u8> {
        let json =
            serde_json::to_vec(pack::data(self)).expect("every key of a pack's maps is text");
        let mut chunks = Vec::new();
        for chunk in [json.as_slice()]
            .into_iter()
            .chain(pack::data(self).blobs.iter().map(|blob| &**blob))
            .chain([LEAST_VERSION.as_bytes()])
        {
            chunks.extend((chunk.len() as u32).to_le_bytes());
            chunks.extend(chunk);
        }
        let checksum = Hash::default().bytes(&chunks).0;
        [
            MAGIC.as_slice(),
            &FORMAT.to_le_bytes(),
            &checksum.to_le_bytes(),
            &chunks,
        ]
        .concat()
    }

    /// Opens a bundle from `fanfare build` or [`Pack::to_bundle`].
    ///
    /// # Errors
    ///
    /// When the bytes are not a bundle, are damaged, or need a later version of Fanfare.
    pub fn from_bundle(bytes: &[u8]) -> Result<Self, BundleError> {
        open(bytes).map(PackData::into_pack)
    }
}

fn open(bytes: &[u8]) -> Result<PackData, BundleError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(BundleError::Foreign)?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let format = u32::from_le_bytes(*format);
    let too_new = |needs| BundleError::TooNew {
        format: format.into(),
        needs,
    };
    let mut chunks = chunks(rest)?;
    let least = (format > 1).then(|| chunks.pop().and_then(version));
    match least {
        Some(Some(least)) if Some(least) > version(LEAST_VERSION.as_bytes()) => {
            let (major, minor) = least;
            return Err(too_new(format!("Fanfare {major}.{minor} or later")));
        }
        _ if format > FORMAT => return Err(too_new(later(None))),
        Some(None) => return Err(damaged("it names no version")),
        _ => {}
    }
    let (json, blobs) = chunks.split_first().ok_or_else(cut_short)?;
    let json = str::from_utf8(json).map_err(|_| damaged("its pack is not text"))?;
    let json = serde_json::from_str(json).map_err(|fault| damaged(&fault.to_string()))?;
    // The checksum matched, so this is as it was written, perhaps by a build between releases.
    let data: PackData = stored::read(&json, format < FORMAT).map_err(|unknown| match unknown {
        _ if format == 1 => damaged("its pack cannot be read"),
        name => too_new(later(name)),
    })?;
    if data
        .moments
        .iter()
        .any(|moment| moment.fact >= data.facts.len() || moment.body >= data.compositions.len())
    {
        return Err(damaged("a moment refers to something that is missing"));
    }
    if let Some(name) = crate::timeline::unknown_name(&data) {
        return Err(too_new(later(Some(name))));
    }
    let blobs = blobs.iter().map(|blob| (*blob).into()).collect();
    Ok(PackData { blobs, ..data })
}

/// Splits what follows the format, once its checksum matches.
fn chunks(bytes: &[u8]) -> Result<Vec<&[u8]>, BundleError> {
    let (checksum, mut rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(*checksum) != Hash::default().bytes(rest).0 {
        return Err(damaged("its checksum does not match"));
    }
    let mut chunks = Vec::new();
    while let Some((length, tail)) = rest.split_first_chunk() {
        let chunk;
        (chunk, rest) = tail
            .split_at_checked(u32::from_le_bytes(*length) as usize)
            .ok_or_else(cut_short)?;
        chunks.push(chunk);
    }
    Ok(chunks)
}

/// The major and the minor number.
fn version(text: &[u8]) -> Option<(u32, u32)> {
    let mut numbers = str::from_utf8(text).ok()?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// What a bundle needs that has a field or a variant of this name.
fn later(unknown: Option<&str>) -> String {
    let knows = unknown.map(|name| format!(", which knows `{name}`"));
    format!("a later Fanfare{}", knows.unwrap_or_default())
}

fn damaged(cause: &str) -> BundleError {
    BundleError::Damaged(cause.to_owned())
}

fn cut_short() -> BundleError {
    damaged("it is cut short")
}
