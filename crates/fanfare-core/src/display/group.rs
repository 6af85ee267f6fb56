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
    /// Holds one raster or drawing, whose corners keep their size while the rest stretches.
    Sliced(Slice),
    /// What it holds is on [`Plane::Behind`], unless it lies in another group itself.
    Behind,
}

/// Which side of the game's HUD a layer is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// Over the game's world, and under its HUD.
    Behind,
    /// Over everything. Layers are here unless their pack says otherwise.
    Front,
}

/// Each is the left, top, right and bottom.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    /// Of the image, in fractions of its crop.
    pub cut: [f64; 4],
    /// As drawn, in its own units. Opposite ones shrink if they would overlap.
    pub border: [f64; 4],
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

    /// The outermost ops of one plane, each with all that it holds, back to front.
    pub fn on_plane(&self, plane: Plane) -> impl Iterator<Item = Range<usize>> {
        self.children(0..self.ops.len()).filter_map(move |child| {
            let is_behind = matches!(child.op, Op::Group(Group::Behind, _));
            (is_behind == (plane == Plane::Behind)).then_some(child.index..child.inside.end)
        })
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
