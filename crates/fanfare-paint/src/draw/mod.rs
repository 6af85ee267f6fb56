//! Walks a display list, and draws each item on a canvas.

mod flip;
mod light;
mod raster;
mod shape;
mod specks;
mod text;

use std::collections::BTreeMap;
use std::ops::Range;

use fanfare_core::display::{DisplayList, Geometry, Op, Paint, Placement, Style};
use kurbo::{Affine, BezPath, PathEl, Rect};

use crate::Image;
use crate::assets::Assets;
use crate::canvas::{Canvas, Ink, Shader};
use crate::inspect::{Report, TextFills};
pub use raster::backdrop;

/// Clips and flips nested deeper than this are not drawn.
const DEEPEST: usize = 256;

/// What stays the same through a frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub list: &'a DisplayList,
    pub assets: &'a Assets,
    pub slots: &'a BTreeMap<String, Image>,
    pub fills: TextFills,
}

/// A canvas, and the memory that drawing on it reuses.
#[derive(Default)]
pub struct Easel {
    pub canvas: Canvas,
    path: BezPath,
    /// For the face of a flip.
    inner: Option<Box<Easel>>,
}

struct Pass<'a> {
    scene: Scene<'a>,
    easel: &'a mut Easel,
    /// From the units of the items to the canvas's pixels.
    view: Affine,
    /// What a shape must cover to count as covering the canvas, in the units of the items.
    viewport: Rect,
    depth: usize,
    report: Option<&'a mut Report>,
}

/// Draws a whole list, with its view centred on the canvas and scaled to fit.
pub fn list(scene: Scene, easel: &mut Easel, report: Option<&mut Report>) {
    let (viewport, target) = (scene.list.view, easel.canvas.bounds());
    let scale = (target.width() / viewport.width()).min(target.height() / viewport.height());
    let view = Affine::translate(-viewport.center().to_vec2())
        .then_scale(scale)
        .then_translate(target.center().to_vec2());
    if view.is_finite() {
        let mut pass = Pass {
            scene,
            easel,
            view,
            viewport,
            depth: 0,
            report,
        };
        pass.ops(0..scene.list.ops.len());
    }
}

impl Pass<'_> {
    fn ops(&mut self, mut range: Range<usize>) {
        let ops = &self.scene.list.ops;
        while let Some(index) = range.next() {
            match &ops[index] {
                Op::Shape(shape) => self.shape(shape),
                Op::Text(text) => self.text(index, text),
                Op::Raster(raster) => self.raster(raster),
                Op::Light(light) => self.light(light),
                Op::Specks(specks) => self.specks(specks),
                Op::Clip(transform, geometry) => {
                    self.clip(*transform, geometry, take_group(ops, &mut range));
                }
                Op::Flip(flip) => self.flip(flip, take_group(ops, &mut range)),
                Op::End => {}
            }
        }
    }

    fn clip(&mut self, transform: Affine, geometry: &Geometry, inside: Range<usize>) {
        let covers = self.is_covered_by(geometry, transform);
        let transform = self.view * transform;
        if self.depth >= DEEPEST || !self.easel.canvas.shows(geometry.bounds(), transform) {
            return;
        }
        // An unclipped canvas can draw light more cheaply.
        if !covers {
            let path = shape::outline(geometry);
            self.easel.canvas.push_clip(path.elements(), transform);
        }
        self.depth += 1;
        self.ops(inside);
        self.depth -= 1;
        if !covers {
            self.easel.canvas.pop_clip();
        }
    }

    /// The transform to the canvas's pixels, if an item within `bounds` would show.
    fn placed(&self, place: &Placement, bounds: Rect) -> Option<Affine> {
        let transform = self.view * place.transform;
        let has_area = transform.determinant().abs() > 1e-12;
        let shows = place.opacity >= 0.002 && self.easel.canvas.shows(bounds, transform);
        (has_area && shows).then_some(transform)
    }

    /// Calls `draw` with the ink of a paint whose own space is `space` within the path's.
    fn with_ink(
        &mut self,
        paint: &Paint,
        space: Affine,
        place: &Placement,
        draw: impl FnOnce(&mut Canvas, Ink),
    ) {
        let ramp;
        let (shader, space) = match paint {
            Paint::Solid(color) => (Shader::Solid(*color), space),
            Paint::Gradient(gradient) => {
                ramp = self.scene.assets.ramp(&gradient.stops);
                let shader = match gradient.focus {
                    None => Shader::Linear(&ramp),
                    Some(focus) => Shader::Radial(&ramp, focus),
                };
                (shader, space * gradient.transform)
            }
        };
        draw(&mut self.easel.canvas, ink(shader, space, place));
    }

    /// `place` leads to the canvas's pixels here, not to the stage.
    fn paint(&mut self, path: &[PathEl], style: Style, paint: (&Paint, Affine), place: &Placement) {
        self.with_ink(paint.0, paint.1, place, |canvas, ink| {
            canvas.draw(path, style, place.transform, &ink);
        });
    }
}

fn ink<'a>(shader: Shader<'a>, space: Affine, place: &Placement) -> Ink<'a> {
    Ink {
        shader,
        space,
        opacity: place.opacity,
        mix: place.blend.into(),
        grain: 1.0,
    }
}

/// Takes from `rest` the ops up to the `End` that closes the group just opened.
fn take_group(ops: &[Op], rest: &mut Range<usize>) -> Range<usize> {
    let (start, last) = (rest.start, rest.end);
    let mut open = 1;
    let end = rest.find(|&index| {
        match ops[index] {
            Op::Clip(..) | Op::Flip(_) => open += 1,
            Op::End => open -= 1,
            _ => {}
        }
        open == 0
    });
    start..end.unwrap_or(last)
}
