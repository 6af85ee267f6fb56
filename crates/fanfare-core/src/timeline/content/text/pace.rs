//! Keeps text that changes under the flash limit.

use crate::display::TextStyle;
use crate::timeline::node::Inherited;

/// The milliseconds between the changes of a large text. The limit is six changes in a second, and
/// one is kept for a counter's last.
pub const CALM_TICK: f64 = 200.0;

/// For letters that could flash: how many calm ticks of their play make one of the viewer's.
pub fn stride(style: &TextStyle, letters: usize, own: &Inherited, speed: f64) -> Option<usize> {
    (letters > 0 && is_large(style, letters, own)).then(|| libm::ceil(speed).max(1.0) as usize)
}

/// Whether so many changing letters could flash over more of the stage than the rule allows.
fn is_large(style: &TextStyle, letters: usize, own: &Inherited) -> bool {
    /// The rule's rectangle.
    const WINDOW: [f64; 2] = [341.0, 256.0];
    /// The rule allows 21,824 pixels, and about half of a letter's box changes in step.
    const SAFE_AREA: f64 = 36_000.0;
    let largest = style.spans.iter().fold(1.0, |most, it| it.scale.max(most));
    let size = style.size * largest * own.on_stage().determinant().abs().sqrt();
    let (width, height) = (0.6 * size * letters as f64, 0.75 * size);
    let lines = libm::ceil(0.6 * style.size * letters as f64 / style.width).min(style.lines.into());
    width.min(WINDOW[0]) * (height * lines).min(WINDOW[1]) > SAFE_AREA
}
