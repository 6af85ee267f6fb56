//! One picture of the stage, with what a game and a screen reader need beside it.

use std::sync::Arc;

use crate::display::{DisplayList, Op};

/// What to show now. The newest frame replaces the last.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub(crate) list: DisplayList,
    pub(crate) buttons: Vec<Button>,
    pub(crate) curves: Vec<Curve>,
}

/// Where an action on offer is drawn, in stage units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Button {
    pub action: Arc<str>,
    pub label: Arc<str>,
    /// Left, top, width and height.
    pub area: [f64; 4],
}

/// A named value that a moment animates, for the game to apply to its own objects.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// The number that sending the fact returned.
    pub play: u64,
    pub name: Arc<str>,
    pub value: f64,
}

/// For painters. A function, so that the display list stays out of `Frame`'s public methods.
pub fn display_list(frame: &Frame) -> &DisplayList {
    &frame.list
}

impl Frame {
    /// Whether nothing is drawn.
    pub fn is_empty(&self) -> bool {
        self.list.ops.is_empty()
    }

    /// Each string now visible, whole, back to front.
    pub fn text(&self) -> impl Iterator<Item = &str> {
        self.list.ops.iter().filter_map(|op| match op {
            Op::Text(text) => self.list.chars.get(text.range.clone()),
            _ => None,
        })
    }

    pub fn buttons(&self) -> &[Button] {
        &self.buttons
    }

    pub fn curves(&self) -> &[Curve] {
        &self.curves
    }

    /// Empties the frame and keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.list.ops.clear();
        self.list.specks.clear();
        self.list.chars.clear();
        self.buttons.clear();
        self.curves.clear();
    }
}
