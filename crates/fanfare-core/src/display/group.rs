//! Groups: runs of ops that are clipped, turned or composited together.

use std::ops::Range;

use kurbo::{Affine, Size};

use super::{DisplayList, Geometry, Op, Placement};

#[derive(Clone, Debug)]
pub enum Group {
    /// What it holds stays in the space around it.
    Clip(Affine, Geometry),
    Flip(Flip),
    Isolated(Isolated),
    /// Not drawn: the isolated group that holds it shows through its alpha, or through the inverse.
    Mask {
        is_inverted: bool,
    },
}

/// A face turned about its vertical axis. What it holds is in the face's own units, within `size`
/// about the origin. A point (x, y) lands on `(x cos a, y) / (1 + x sin a / distance)`.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    pub place: Placement,
    pub size: Size,
    /// Radians, within a quarter turn of 0: the engine has already chosen the face.
    pub angle: f64,
    /// Motion blur: the picture is the mean over `angle ± smear`, kept within a quarter turn.
    pub smear: f64,
    pub distance: f64,
}

/// What it holds is in its own units, and becomes one picture. That takes the effects in order,
/// then the masks, then the placement.
#[derive(Clone, Debug)]
pub struct Isolated {
    pub place: Placement,
    /// Indexes the list's `effects`.
    pub effects: Range<usize>,
}

/// A group that is still taking ops.
#[must_use = "close the group"]
pub struct OpenGroup(usize);

/// An op, with its index and the ops that it holds.
#[derive(Clone)]
pub struct Child<'a> {
    pub index: usize,
    pub op: &'a Op,
    pub inside: Range<usize>,
}

impl DisplayList {
    pub fn open(&mut self, group: Group) -> OpenGroup {
        self.ops.push(Op::Group(group, 0));
        OpenGroup(self.ops.len() - 1)
    }

    /// Gives the group all ops since it opened. An empty one goes, but for a mask, which hides.
    pub fn close(&mut self, OpenGroup(index): OpenGroup) {
        let count = self.ops.len() - index - 1;
        match &mut self.ops[index] {
            Op::Group(group, held) if count > 0 || matches!(group, Group::Mask { .. }) => {
                *held = count;
            }
            _ => {
                self.ops.truncate(index);
                self.layers.truncate(index);
            }
        }
    }

    /// The outermost ops of a range, back to front.
    pub fn children(&self, mut range: Range<usize>) -> impl Iterator<Item = Child<'_>> {
        std::iter::from_fn(move || {
            let index = range.next()?;
            let op = self.ops.get(index)?;
            let held = if let Op::Group(_, held) = op {
                *held
            } else {
                0
            };
            let inside = range.start..range.start + held.min(range.len());
            range.start = inside.end;
            Some(Child { index, op, inside })
        })
    }
}
