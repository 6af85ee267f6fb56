//! Converts a picture's colours to sRGB, from the space that its file names.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageDecoder, ImageFormat, RgbaImage};
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, Transform8BitExecutor, TransformOptions, curve_from_gamma,
};

pub enum ToSrgb {
    Color(Arc<Transform8BitExecutor>),
    /// What each level of grey becomes.
    Gray(Vec<u8>),
}

impl ToSrgb {
    /// `None` when the file names no space. One that cannot be used is ignored, as in a browser.
    pub fn of(bytes: &[u8], format: ImageFormat, decoder: &mut impl ImageDecoder) -> Option<Self> {
        let source = match format {
            ImageFormat::Png => of_png(bytes)?,
            _ => ColorProfile::new_from_slice(&decoder.icc_profile().ok()??).ok()?,
        };
        let transform = |from, to| {
            let options = TransformOptions::default();
            let made = source.create_transform_8bit(from, &ColorProfile::new_srgb(), to, options);
            made.ok()
        };
        match source.color_space {
            DataColorSpace::Rgb => transform(Layout::Rgba, Layout::Rgba).map(Self::Color),
            DataColorSpace::Gray => {
                let (levels, mut rgb) = (Vec::from_iter(0..=255), [0; 3 * 256]);
                let to_rgb = transform(Layout::Gray, Layout::Rgb)?;
                to_rgb.transform(&levels, &mut rgb).ok()?;
                Some(Self::Gray(rgb.into_iter().step_by(3).collect()))
            }
            _ => None,
        }
    }

    pub fn convert(&self, picture: &mut RgbaImage) {
        match self {
            Self::Color(transform) => {
                let mut converted = vec![0; 4 * picture.width() as usize];
                for row in picture.chunks_exact_mut(converted.len()) {
                    if transform.transform(row, &mut converted).is_ok() {
                        row.copy_from_slice(&converted);
                    }
                }
            }
            Self::Gray(levels) => {
                for level in picture.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
                    *level = levels[usize::from(*level)];
                }
            }
        }
    }
}

/// A PNG has four ways to name its space. They are tried in the order that its standard gives.
fn of_png(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    if let Some(points) = info.coding_independent_code_points {
        return Some(ColorProfile::new_from_cicp(CicpProfile {
            color_primaries: points.color_primaries.try_into().ok()?,
            transfer_characteristics: points.transfer_function.try_into().ok()?,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        }));
    }
    if let Some(icc) = &info.icc_profile {
        return ColorProfile::new_from_slice(icc).ok();
    }
    let gamma = info.gama_chunk.filter(|_| info.srgb.is_none())?;
    let exponent = 1.0 / gamma.into_value();
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    match info.chrm_chunk {
        Some(corners) => {
            let [white, red, green, blue] =
                [corners.white, corners.red, corners.green, corners.blue]
                    .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
            profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
        }
        // Programs write a gamma of 2.2 when they mean sRGB.
        None if (exponent / 2.2 - 1.0).abs() < 0.05 => return None,
        None => {}
    }
    for curve in [
        &mut profile.red_trc,
        &mut profile.green_trc,
        &mut profile.blue_trc,
    ] {
        *curve = Some(curve_from_gamma(exponent));
    }
    exponent.is_finite().then_some(profile)
}
