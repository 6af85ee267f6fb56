//! Easings and colours as the engine reads them, for the pages to draw.

use fanfare_core::style::{Color, Ease, Ink, Palette, Stop};
use serde::{Deserialize, Serialize};

const CURVE_STEPS: u8 = 64;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SampleRequest {
    eases: Vec<String>,
    colors: Vec<String>,
}

/// Null stands for one that cannot be read.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Samples {
    /// At even steps from 0 to 1.
    eases: Vec<Option<Vec<f32>>>,
    /// As CSS.
    colors: Vec<Option<String>>,
}

impl SampleRequest {
    pub fn answer(&self, palette: &Palette) -> Samples {
        let curve = |text: &String| {
            let ease = Ease::parse(text).ok()?;
            let at = |step| ease.at(f64::from(step) / f64::from(CURVE_STEPS)) as f32;
            Some((0..=CURVE_STEPS).map(at).collect())
        };
        Samples {
            eases: self.eases.iter().map(curve).collect(),
            colors: self.colors.iter().map(|text| css(text, palette)).collect(),
        }
    }
}

/// A colour or a gradient as a CSS background.
pub fn css(text: &str, palette: &Palette) -> Option<String> {
    let hex = |color: Color| {
        let [r, g, b, a] =
            [color.r, color.g, color.b, color.a].map(|part| (part * 255.0).round() as u8);
        format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
    };
    let list = |stops: &[Stop]| {
        let stop = |stop: &Stop| format!("{} {:.0}%", hex(stop.color), stop.offset * 100.0);
        stops.iter().map(stop).collect::<Vec<_>>().join(", ")
    };
    Some(match &Ink::parse(text, &[palette]).ok()? {
        Ink::Solid(color) => hex(*color),
        Ink::Linear { degrees, stops } => format!("linear-gradient({degrees}deg, {})", list(stops)),
        Ink::Radial { stops, .. } => format!("radial-gradient({})", list(stops)),
    })
}
