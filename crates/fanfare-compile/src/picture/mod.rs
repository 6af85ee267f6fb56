//! Reads the files of a pack's `images` folder.

mod clip;
mod expansion;
mod ink;
mod raster;
mod svg;
#[cfg(test)]
mod tests;

use fanfare_core::pack::Vector;

#[derive(Clone, Debug)]
pub enum Picture {
    /// A bitmap that decodes, and its size as shown. The pack keeps the file itself.
    Raster(kurbo::Size),
    Vector(Vector),
}

impl Picture {
    /// About how much memory it takes in a game.
    pub fn decoded_bytes(&self) -> usize {
        match self {
            Self::Raster(size) => 4 * size.area() as usize,
            Self::Vector(vector) => {
                let segments: usize = vector.ops.iter().map(svg::segments).sum();
                size_of_val(vector.ops.as_slice()) + segments * size_of::<kurbo::PathEl>()
            }
        }
    }
}

/// Reads an image. A fault's text gives the cause and the remedy; the caller names the file.
pub fn read(extension: &str, bytes: &[u8]) -> Result<Picture, String> {
    match extension.to_ascii_lowercase().as_str() {
        "svg" => svg::lower(bytes).map(Picture::Vector),
        "png" | "jpg" | "jpeg" | "webp" => raster::measure(bytes).map(Picture::Raster),
        other => Err(format!(
            "`.{other}` images cannot be read: save it as SVG, PNG, JPEG or WebP"
        )),
    }
}
