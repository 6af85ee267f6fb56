//! Rows and columns that are as large as what they hold. A list has them at their least size, with
//! every item on the origin, and the lowering moves them: so metrics never reach a digest.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, Rect, Vec2};

use super::{DisplayList, TextStyle};
use crate::hash::Hash;

#[derive(Debug)]
pub struct Flow {
    /// Equal for flows that are laid out alike.
    pub key: Hash,
    pub is_row: bool,
    /// Whether left and right change places, for a language that is read from the right.
    pub is_mirrored: bool,
    pub gap: f64,
    pub padding: Vec2,
    /// Where a smaller item lies across it, from 0 to 1.
    pub align: f64,
    /// Its panel as the list has it.
    pub least: Rect,
    /// The point of it that stays put as it grows, in fractions.
    pub origin: [f64; 2],
    pub items: Vec<Extent>,
}

/// The room that an item takes, whether or not it is drawn yet.
#[derive(Clone, Debug)]
pub enum Extent {
    Fixed(Rect),
    /// Its marked words.
    Text(Arc<str>, Arc<TextStyle>),
    Flow(Arc<Flow>),
}

/// Some ops that a flow places.
#[derive(Clone, Debug)]
pub struct Flowed {
    pub flow: Arc<Flow>,
    pub part: FlowPart,
    /// From the flow's units to those of the ops.
    pub transform: Affine,
    pub ops: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub enum FlowPart {
    /// Its own rectangle or image, which grows.
    Panel,
    /// By its index in `items`.
    Item(usize),
    /// At a point of the panel, in fractions.
    Pinned([f64; 2]),
}

impl DisplayList {
    /// Takes the flows of a list whose ops are about to follow its own.
    pub fn append_flows(&mut self, other: &Self) {
        let before = self.ops.len();
        self.flows.extend(other.flows.iter().map(|flowed| Flowed {
            ops: before + flowed.ops.start..before + flowed.ops.end,
            ..flowed.clone()
        }));
    }
}
