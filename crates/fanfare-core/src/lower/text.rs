//! Text, which each backend fits for itself.

use kurbo::Rect;

use super::{Command, Pass};
use crate::display::Text;

impl Pass<'_> {
    pub(super) fn text(&mut self, text: &Text) {
        if let Some(place) = self.placed_anywhere(&text.place) {
            let text = text.clone();
            self.commands.push(Command::Text(Text { place, ..text }));
        }
    }

    /// All that the text may cover, in its own units.
    pub(super) fn text_bounds(&mut self, text: &Text) -> Rect {
        let style = &text.style;
        let height = f64::from(style.lines.max(1)) * style.line_height * style.size;
        let [across, down] = style.align;
        let corner = (-style.width * across, -height * down);
        let margin = style.size + style.arch.abs();
        Rect::from_origin_size(corner, (style.width, height)).inflate(margin, margin)
    }
}
