//! Drawings and groups, as tiles that last while what they hold stays the same.

use std::ops::Range;

use kurbo::Affine;

use super::items::{Kind, brush_of};
use super::pen::Brush;
use super::tiles::Content;
use crate::display::{Blend, Child, Effect, Geometry, Group, Op, Placement, Raster, Slice, Style};
use crate::hash::Hash;
use crate::lower::isolate::Picture;
use crate::lower::{Contents, Pass, bounds};
use crate::style::Color;

impl<'a> Pass<'a> {
    /// A last tint or flash is left to the vertices.
    pub(in crate::lower) fn mesh_picture(&mut self, picture: &Picture<'_, 'a>, place: &Placement) {
        if self.mesh_shine(picture, place).is_some() {
            return;
        }
        let is_recolouring = |effect: &Effect| matches!(effect, Effect::Tint(_) | Effect::Flash(_));
        let drawn = picture.effects.iter().rposition(|it| !is_recolouring(it));
        let (drawn, recolourings) = picture.effects.split_at(drawn.map_or(0, |last| last + 1));
        let (mut kept, mut added) = ([1.0; 4], [0.0; 4]);
        for effect in recolourings {
            let (Effect::Tint(color) | Effect::Flash(color)) = *effect else {
                continue;
            };
            for (channel, level) in [color.r, color.g, color.b].into_iter().enumerate() {
                let (times, plus) = match effect {
                    Effect::Tint(_) => (1.0 + (level - 1.0) * color.a, 0.0),
                    _ => (1.0 - color.a, level * color.a),
                };
                kept[channel] *= times;
                added[channel] = added[channel] * times + plus;
            }
        }
        let brush = Brush::of(place);
        self.stamp_picture(
            &Picture {
                effects: drawn,
                ..*picture
            },
            place,
            &brush.times(kept),
        );
        if added != [0.0; 4] {
            let effects = &[drawn, &[Effect::Flash(Color::WHITE)]].concat();
            self.stamp_picture(
                &Picture {
                    effects,
                    ..*picture
                },
                place,
                &brush.times(added),
            );
        }
    }

    /// One plain shape through one mask is the mask's silhouette, in the shape's paint.
    fn mesh_shine(&mut self, picture: &Picture<'_, 'a>, place: &Placement) -> Option<()> {
        let (mut shape, mut mask) = (None, None);
        for child in self.list.children(picture.masks.clone()) {
            match child.op {
                Op::Shape(only) if shape.is_none() => shape = Some(only),
                Op::Group(Group::Mask { is_inverted: false }, _) if mask.is_none() => {
                    mask = Some(child.inside);
                }
                _ => return None,
            }
        }
        let (shape, mask) = (shape?, mask?);
        let is_plain = shape.style == Style::Fill && !matches!(shape.geometry, Geometry::Path(_));
        let own = Placement {
            transform: place.transform * shape.place.transform,
            opacity: place.opacity * shape.place.opacity,
            ..*place
        };
        let brush = brush_of(&shape.paint, &own, Affine::IDENTITY)
            .filter(|_| is_plain && picture.effects.is_empty())?;
        let silhouette = Picture {
            bounds: self.bounds(mask.clone(), 0)?,
            key: self.key_of(mask.clone()),
            effects: &[Effect::Flash(Color::WHITE)],
            masks: &(0..0),
            contents: &|pass| pass.ops(mask.clone()),
            ..*picture
        };
        let transform = picture.place.transform * shape.place.transform;
        self.clipped(transform, &shape.geometry, &|pass| {
            pass.stamp_picture(&silhouette, place, &brush);
        });
        Some(())
    }

    fn stamp_picture(&mut self, picture: &Picture<'_, 'a>, place: &Placement, brush: &Brush<'_>) {
        let Some(bounds) = self.shown_of(picture) else {
            return;
        };
        let mut children = self.list.children(picture.masks.clone());
        let is_masked = children.any(|it| matches!(it.op, Op::Group(Group::Mask { .. }, _)));
        let whole = Picture {
            place: Placement::at(Affine::IDENTITY),
            ..*picture
        };
        let as_one = |pass: &mut Self| pass.as_one(&whole);
        let is_plain = picture.effects.is_empty() && !is_masked;
        let content = Content {
            key: picture.key_with_effects(),
            bounds,
            draw: if is_plain { picture.contents } else { &as_one },
        };
        self.stamp(&content, place.transform, brush);
    }

    /// One tile, so that no seam opens as it moves.
    pub(in crate::lower) fn mesh_sliced(&mut self, slice: &Slice, image: &Op, how: &Raster) {
        let mut plain = image.clone();
        if let Some(place) = plain.place_mut() {
            *place = Placement::at(Affine::IDENTITY);
        }
        let key = self.host.image_version(&how.name).map(|version| {
            let mut key = Kind::Raster.key();
            key.word(version).op(&plain, self.list);
            key.numbers(&slice.cut).numbers(&slice.border).hash
        });
        let content = Content {
            key,
            bounds: bounds::of_raster(how),
            draw: &|pass| pass.sliced(slice, &plain),
        };
        let to_target = self.target.view * how.place.transform;
        self.stamp(&content, to_target, &Brush::of(&how.place));
    }

    /// No polygon can be cut to a path, so each op has a tile with the clip drawn in.
    pub(in crate::lower) fn mesh_path_clip(
        &mut self,
        clip: Child<'_>,
        draw: &dyn Fn(&mut Self, Range<usize>),
    ) {
        let Some(area) = self.bounds(clip.index..clip.inside.end, 0) else {
            return;
        };
        let salt = Kind::Ops.key().op(clip.op, self.list).hash;
        for child in self.list.children(clip.inside) {
            let ops = child.index..child.inside.end;
            let blend = child.op.place().map_or(Blend::Normal, |place| place.blend);
            let place = Placement {
                blend,
                ..Placement::at(self.target.view)
            };
            let clipped: Contents<'_, 'a> = &|pass| draw(pass, ops.clone());
            let own = self.bounds(ops.clone(), 0);
            if let Some(bounds) = own.and_then(|own| bounds::overlap(own, area)) {
                let content = Content {
                    key: self.key_of(ops.clone()).map(|key: Hash| key.word(salt.0)),
                    bounds,
                    draw: clipped,
                };
                self.stamp(&content, place.transform, &Brush::of(&place));
            }
        }
    }
}
