//! Each item of a list as a viewer meets it, through the groups that hold it.

use std::ops::Range;

use kurbo::Affine;

use super::{DisplayList, Group, Op, Placement};

/// An op that is neither a group nor part of a mask.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub index: usize,
    pub op: &'a Op,
    /// The layer that drew it, as an index into the pack's `places`.
    pub layer: Option<usize>,
    /// From its own units to the stage's. A flip narrows it, and its perspective is left out.
    pub transform: Affine,
    pub opacity: f32,
    /// The radians by which flips turn or smear it.
    pub turn: f64,
}

#[derive(Clone, Copy)]
struct Around {
    transform: Affine,
    opacity: f32,
    turn: f64,
}

impl Around {
    fn with(self, place: &Placement) -> Self {
        Self {
            transform: self.transform * place.transform,
            opacity: self.opacity * place.opacity,
            ..self
        }
    }
}

impl DisplayList {
    /// Back to front.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let stage = Around {
            transform: Affine::IDENTITY,
            opacity: 1.0,
            turn: 0.0,
        };
        let mut open: Vec<(Range<usize>, Around)> = vec![(0..self.ops.len(), stage)];
        std::iter::from_fn(move || {
            loop {
                let (rest, around) = open.last_mut()?;
                let Some(child) = self.children(rest.clone()).next() else {
                    open.pop();
                    continue;
                };
                rest.start = child.inside.end;
                let mut own = child.op.place().map_or(*around, |place| around.with(place));
                match child.op {
                    Op::Group(Group::Mask { .. }, _) => continue,
                    Op::Group(
                        Group::Clip(..) | Group::Isolated(_) | Group::Sliced(_) | Group::Behind,
                        _,
                    ) => {}
                    Op::Group(Group::Flip(flip), _) => {
                        own.transform *= Affine::scale_non_uniform(libm::cos(flip.angle), 1.0);
                        own.turn += flip.angle.abs() + flip.smear;
                    }
                    op => {
                        return Some(Item {
                            index: child.index,
                            op,
                            layer: self.layers.get(child.index).copied().flatten(),
                            transform: own.transform,
                            opacity: own.opacity,
                            turn: own.turn,
                        });
                    }
                }
                open.push((child.inside, own));
            }
        })
    }
}
