//! The place, opacity and shake that pass from a layer to its children.

use kurbo::{Affine, Vec2};

use crate::display::{Blend, Placement};
use crate::timeline::shake::{FARTHEST_SHAKE, limited};

/// What a layer takes from its parent.
#[derive(Clone, Copy, Debug)]
pub struct Inherited {
    pub transform: Affine,
    pub opacity: f64,
    pub blend: Option<Blend>,
    pub shake: Vec2,
    /// The part of the shake that an enclosing group has already applied.
    pub shaken: Vec2,
    /// From the units of the enclosing group to the stage's. `None` outside any.
    pub group: Option<Affine>,
}

impl Inherited {
    #[inline]
    pub fn placement(&self, usual_blend: Blend) -> Placement {
        let is_shaken = self.shake != Vec2::ZERO || self.shaken != Vec2::ZERO;
        Placement {
            transform: if is_shaken {
                self.transform.then_translate(self.own_shake())
            } else {
                self.transform
            },
            opacity: self.opacity as f32,
            blend: self.blend.unwrap_or(usual_blend),
        }
    }

    /// What its group has yet to apply, in that group's units.
    fn own_shake(&self) -> Vec2 {
        let shake = limited(self.shake, FARTHEST_SHAKE) - self.shaken;
        self.group.map_or(shake, |group| {
            (group.with_translation(Vec2::ZERO).inverse() * shake.to_point()).to_vec2()
        })
    }

    /// What the contents inherit, when this layer is a flip or an isolated group.
    pub fn inside_group(&self) -> Self {
        Self {
            transform: Affine::IDENTITY,
            opacity: 1.0,
            blend: None,
            shake: self.shake,
            shaken: limited(self.shake, FARTHEST_SHAKE),
            group: Some(self.on_stage()),
        }
    }

    /// From the layer's own units to the stage's.
    pub fn on_stage(&self) -> Affine {
        self.group
            .map_or(self.transform, |group| group * self.transform)
    }

    /// From the stage's units to the enclosing group's, for what keeps its place on the stage.
    pub fn stage(&self) -> Affine {
        self.group.map_or(Affine::IDENTITY, Affine::inverse)
    }
}
