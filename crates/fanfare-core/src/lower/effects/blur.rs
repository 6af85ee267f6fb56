//! A blur of any size, as a small one on large pixels.

use kurbo::Rect;

use super::sheet::Sheet;
use crate::lower::{Filter, Pass};

/// How often the pixels can be doubled before a blur of this sigma would show them.
pub fn level_for(sigma: f64) -> u32 {
    match sigma {
        ..1.6 => 0,
        ..6.0 => 1,
        _ => libm::log2(sigma / 1.5) as u32,
    }
}

impl Pass<'_> {
    pub(super) fn blur(&mut self, sheet: Sheet, sigma: f64, area: Rect) -> Sheet {
        let coarse = self.fitted(sheet, area, level_for(sigma).max(sheet.level));
        self.blur_in_place(coarse, sigma)
    }

    /// `first` changes the copy before it is blurred.
    pub(super) fn blurred_copy(&mut self, sheet: Sheet, sigma: f64, first: Filter) -> Sheet {
        let area = sheet.area().inflate(3.0 * sigma, 3.0 * sigma);
        let coarse = self.copy(sheet, area, level_for(sigma).max(sheet.level));
        self.filtered(coarse, first);
        self.blur_in_place(coarse, sigma)
    }

    fn blur_in_place(&mut self, sheet: Sheet, sigma: f64) -> Sheet {
        // Shrinking a picture and enlarging it again blur it too, by this variance.
        let resampling = if sheet.level > 0 { 0.25 } else { 0.0 };
        let sigma = sigma / sheet.pixel();
        match (sigma * sigma - resampling).sqrt() {
            rest @ 0.3.. => self.filtered(sheet, Filter::Blur(rest)),
            _ => sheet,
        }
    }
}
