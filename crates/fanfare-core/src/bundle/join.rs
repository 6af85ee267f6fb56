//! Opens several bundles of one pack's moments as one pack.

use super::BundleError;
use crate::pack::{List, NO_INDEX, Pack, PackData};

impl Pack {
    /// Opens bundles that `fanfare build --only` made from one version of one pack, as a pack with
    /// all their moments. So a game loads only the moments that it uses, and one stage ranks them.
    ///
    /// ```no_run
    /// let pieces = [std::fs::read("hit.fanfare")?, std::fs::read("coins.fanfare")?];
    /// let pack = fanfare::Pack::from_bundles(&pieces)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Pack::from_bundle`], and when the bundles are not of one pack, or there is none.
    pub fn from_bundles<B: AsRef<[u8]>>(bundles: &[B]) -> Result<Self, BundleError> {
        let (first, rest) = bundles.split_first().ok_or(BundleError::Foreign)?;
        let mut whole = super::open(first.as_ref())?;
        for bundle in rest {
            let piece = super::open(bundle.as_ref())?;
            if whole.edition.is_none() || whole.edition != piece.edition {
                return Err(BundleError::Unrelated);
            }
            join(&mut whole, piece);
        }
        Ok(whole.into_pack())
    }
}

/// Both come from one compilation, so whatever has one name in both is the same.
fn join(whole: &mut PackData, mut piece: PackData) {
    let mut facts = Vec::new();
    for kind in std::mem::take(&mut piece.facts) {
        let known = whole.facts.iter().position(|known| known.name == kind.name);
        facts.push(known.unwrap_or(whole.facts.len()));
        if known.is_none() {
            whole.facts.push(kind);
        }
    }
    piece.for_each_index(&mut |list, index| {
        let first = match list {
            _ if *index >= NO_INDEX => 0,
            List::Facts => return *index = facts.get(*index).copied().unwrap_or_default(),
            List::Moments => whole.moments.len(),
            List::Compositions => whole.compositions.len(),
            List::Places => whole.places.len(),
        };
        *index = index.saturating_add(first);
    });
    if whole.theme.badge == NO_INDEX {
        (whole.theme.badge, whole.theme.press) = (piece.theme.badge, piece.theme.press);
    }
    for mut moment in piece.moments {
        let mut earned = whole.moments.iter().filter(|known| !known.is_guest());
        if earned.any(|known| known.name == moment.name) {
            moment.make_guest();
        }
        whole.moments.push(moment);
    }
    whole.compositions.append(&mut piece.compositions);
    whole.places.append(&mut piece.places);
    // Each piece has the whole pack's list of blobs, with those that it does not use empty.
    for (known, blob) in whole.blobs.iter_mut().zip(&piece.blobs) {
        if known.is_empty() {
            *known = blob.clone();
        }
    }
    whole.examples.append(&mut piece.examples);
    piece.lights.retain(|light| !whole.lights.contains(light));
    whole.lights.append(&mut piece.lights);
    whole.sounds.extend(piece.sounds);
    whole.haptics.extend(piece.haptics);
    whole.images.extend(piece.images);
    whole.fonts.extend(piece.fonts);
    whole.licenses.extend(piece.licenses);
}
