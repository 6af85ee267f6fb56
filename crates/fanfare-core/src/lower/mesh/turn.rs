//! A face in perspective: meshed flat in upright strips, whose corners are then projected.

use std::ops::Range;

use kurbo::{Affine, Point, Rect, Vec2};

use super::items::Kind;
use super::pen::{Brush, Corner, Sheet};
use super::tiles::Content;
use crate::display::{Blend, Geometry, Placement};
use crate::lower::{Contents, Pass, Target, stretch};
use crate::mesh::Triangles;

/// How a face is seen in one frame.
pub struct Turning<'v> {
    pub face: Rect,
    pub place: Placement,
    /// The pixels to a unit that its face needs.
    pub scale: Vec2,
    /// Its edges travel far within the frame.
    pub is_smeared: bool,
    /// For each angle, its cosine, and its sine over the viewer's distance.
    pub views: &'v [Vec2],
}

impl<'a> Pass<'a> {
    pub(in crate::lower) fn mesh_turn(&mut self, turning: &Turning<'_>, inside: Range<usize>) {
        let Turning { face, place, .. } = *turning;
        let edge = Geometry::Rect(face, 0.0);
        let layers = |pass: &mut Self, ops: Range<usize>| {
            pass.clipped(Affine::IDENTITY, &edge, &|pass| pass.ops(ops.clone()));
        };
        let key = self.key_of(inside.clone());
        let key = key.map(|key| Kind::Ops.key().word(key.0).rect(face).hash);
        // Faded one by one, its layers would show through each other. Smeared one by one they are
        // only a little too sharp, so a face that keeps changing is not painted in every frame.
        let is_lasting = key.is_some_and(|key| self.mesher.recent.recurs(key));
        let is_faded = place.opacity < 0.998 || place.blend != Blend::Normal;
        if is_faded || is_lasting && turning.is_smeared {
            let content = Content {
                key,
                bounds: face,
                draw: &|pass| layers(pass, inside.clone()),
            };
            return self.project(turning, &|pass| {
                let flat = Placement {
                    transform: pass.target.view,
                    opacity: 1.0,
                    ..place
                };
                pass.stamp(&content, flat.transform, &Brush::of(&flat));
            });
        }
        for child in self.list.children(inside) {
            self.project(turning, &|pass| layers(pass, child.index..child.inside.end));
        }
    }

    fn project(&mut self, turning: &Turning<'_>, contents: Contents<'_, 'a>) {
        let Turning { face, scale, .. } = *turning;
        let flat =
            Affine::translate(-face.origin().to_vec2()).then_scale_non_uniform(scale.x, scale.y);
        let bounds = flat.transform_rect_bbox(face).inflate(2.0, 2.0);
        let mut sheet = Sheet::default();
        sheet.strip_width = Some((turning.strip_width() * scale.x) as f32);
        let outer = std::mem::replace(&mut self.mesher.pen.sheet, sheet);
        let target = Target {
            view: flat.then_translate(Vec2::splat(2.0)),
            bounds: bounds + Vec2::splat(2.0),
            seen: bounds + Vec2::splat(2.0),
            depth: self.target.depth + 1,
            ..self.target
        };
        self.on(target, contents);
        let sheet = std::mem::replace(&mut self.mesher.pen.sheet, outer);

        // Narrowest first, and each fainter than the last: where each covers all before it, as
        // turning silhouettes do, the result is their mean.
        let mut views = turning.views;
        while let [first, .., last] | [first @ last] = views {
            let narrowest = if first.x < last.x {
                views.split_off_first()
            } else {
                views.split_off_last()
            };
            let view = narrowest.copied().unwrap_or_default();
            self.draw_view(
                turning,
                &sheet.triangles,
                target.view.inverse(),
                view,
                views.len(),
            );
        }
    }

    /// `later` views are yet to be drawn over this one.
    fn draw_view(
        &mut self,
        turning: &Turning<'_>,
        flat: &Triangles,
        to_face: Affine,
        view: Vec2,
        later: usize,
    ) {
        let (opacity, count) = (turning.place.opacity, turning.views.len() as f32);
        let corner = |index: u32| {
            let vertex = flat.vertices[index as usize];
            let Point { x, y } =
                to_face * Point::new(vertex.position[0].into(), vertex.position[1].into());
            let depth = 1.0 + x * view.y;
            let at = turning.place.transform * Point::new(x * view.x / depth, y / depth);
            let color = vertex.color.map(|level| f32::from(level) / 255.0 * opacity);
            let share = 1.0 / (count - color[3] * later as f32);
            Corner::new(at, vertex.uv, color.map(|level| level * share))
        };
        for batch in &flat.batches {
            let brush = Brush {
                blend: batch.blend,
                is_smooth: batch.is_smooth,
                ..Brush::of(&Placement::at(Affine::IDENTITY))
            };
            let indices = &flat.indices[batch.indices.start as usize..batch.indices.end as usize];
            for triangle in indices.as_chunks::<3>().0 {
                self.mesher.pen.polygon(&triangle.map(corner), &brush);
            }
        }
    }
}

impl Turning<'_> {
    /// In the face's units. Across a strip the texture runs evenly, where perspective would not.
    fn strip_width(&self) -> f64 {
        const MOST_STRIPS: f64 = 96.0;
        // In pixels. A smear hides more.
        let stray = 0.3 * self.views.len() as f64;
        let lean = self
            .views
            .iter()
            .fold(1e-9, |most, view| view.y.abs().max(most));
        let height = self.face.height() * stretch(self.place.transform)[1];
        (4.0 * stray / (lean * height)).max(self.face.width() / MOST_STRIPS)
    }
}
