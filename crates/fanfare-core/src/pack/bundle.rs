//! The one file that a game ships.
//!
//! Little-endian: the magic, a `u32` format, a `u64` checksum of the rest, then chunks that each
//! start with a `u32` length. The first chunk is the pack as JSON, and the others are its blobs.

use super::unpack::unpack;
use super::{Pack, PackData};
use crate::hash::Hash;

const MAGIC: &[u8; 8] = b"FANFARE\0";
const FORMAT: u32 = 1;

/// Why some bytes are not a bundle that this version can open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// It is some other kind of file.
    #[error("this is not a Fanfare bundle; make one with `fanfare build`")]
    Foreign,
    /// A later version wrote it.
    #[non_exhaustive]
    #[error(
        "this bundle is in format {format}, and this Fanfare reads up to {FORMAT}; update Fanfare"
    )]
    TooNew {
        /// Its format.
        format: u64,
    },
    /// It was cut short or changed.
    #[non_exhaustive]
    #[error("this bundle is damaged ({0}); build or download it again")]
    Damaged(String),
}

impl Pack {
    /// The pack as one file, which [`Pack::from_bundle`] opens without the compiler.
    pub fn to_bundle(&self) -> Vec<u8> {
        let json = serde_json::to_vec(&*self.0).expect("every key of a pack's maps is text");
        let mut chunks = Vec::new();
        for chunk in [json.as_slice()]
            .into_iter()
            .chain(self.0.blobs.iter().map(|blob| &**blob))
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
    pub fn from_bundle(bytes: &[u8]) -> Result<Self, BundleError> {
        let cut_short = || BundleError::Damaged("it is cut short".to_owned());
        let rest = bytes.strip_prefix(MAGIC).ok_or(BundleError::Foreign)?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let format = u64::from(u32::from_le_bytes(*format));
        if format > u64::from(FORMAT) {
            return Err(BundleError::TooNew { format });
        }
        let (checksum, mut rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        if u64::from_le_bytes(*checksum) != Hash::default().bytes(rest).0 {
            return Err(BundleError::Damaged(
                "its checksum does not match".to_owned(),
            ));
        }
        let mut chunks = Vec::new();
        while let Some((length, tail)) = rest.split_first_chunk() {
            let chunk;
            (chunk, rest) = tail
                .split_at_checked(u32::from_le_bytes(*length) as usize)
                .ok_or_else(cut_short)?;
            chunks.push(chunk);
        }
        let (json, blobs) = chunks.split_first().ok_or_else(cut_short)?;
        let data: PackData =
            unpack(json).map_err(|fault| BundleError::Damaged(fault.to_string()))?;
        if data
            .moments
            .iter()
            .any(|moment| moment.fact >= data.facts.len() || moment.body >= data.compositions.len())
        {
            return Err(BundleError::Damaged(
                "a moment refers to something that is missing".to_owned(),
            ));
        }
        let blobs = blobs.iter().map(|blob| (*blob).into()).collect();
        Ok(PackData { blobs, ..data }.into_pack())
    }
}
