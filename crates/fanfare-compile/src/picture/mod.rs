//! Reads the files of a pack's `images` folder.

mod bitmaps;
mod neighbours;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bitmaps::png;
use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::hash::Hash;
use fanfare_core::pack::{Image, VectorOp};
pub use neighbours::Neighbours;
pub use svg::GlyphDocument;

use crate::memo::Memo;

/// Each with the digest of its neighbours, if it drew on them.
static PICTURES: Memo<(Picture, Option<u64>)> = Memo::new();

#[derive(Clone, Debug)]
pub struct Picture {
    /// Its blobs index `files`.
    image: Image,
    files: Vec<Arc<[u8]>>,
    /// About how much memory it takes in a game.
    pub decoded_bytes: usize,
}

impl Picture {
    /// Adds its files to a pack's.
    pub fn store(mut self, blobs: &mut Vec<Arc<[u8]>>) -> Image {
        let first = blobs.len();
        blobs.append(&mut self.files);
        match &mut self.image {
            Image::Raster { file, .. } => file.0 += first,
            Image::Flipbook(flipbook) => {
                for (frame, _) in &mut Arc::make_mut(flipbook).frames {
                    frame.file.0 += first;
                }
            }
            Image::Vector(vector) => {
                for op in &mut Arc::make_mut(vector).ops {
                    if let VectorOp::Pixels(sizes) = op {
                        sizes
                            .iter_mut()
                            .for_each(|size| size.bitmap.file.0 += first);
                    }
                }
            }
        }
        self.image
    }
}

/// Reads an image. The caller names the file of a fault.
pub fn read(
    name: &str,
    extension: &str,
    bytes: &Arc<[u8]>,
    neighbours: &Neighbours,
) -> Result<Picture, Diagnosis> {
    let key = Hash::default().text(name).text(extension).bytes(bytes).0;
    if let Some((picture, digest)) = PICTURES.get(key)
        && digest.is_none_or(|digest| digest == neighbours.digest())
    {
        return Ok(picture);
    }
    let (picture, digest) = neighbours.watching(|| match extension {
        "svg" => svg::read(name, bytes, neighbours),
        _ => raster::read(name, bytes),
    });
    let picture = picture?;
    if !picture.files.is_empty() {
        let size = bytes.len() + picture.files.iter().map(|file| file.len()).sum::<usize>();
        PICTURES.keep(key, size, &(picture.clone(), digest));
    }
    Ok(picture)
}
