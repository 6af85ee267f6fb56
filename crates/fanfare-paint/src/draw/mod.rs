//! Runs a frame's commands on a canvas, and on the surfaces that they ask for.

mod light;
mod particles;
mod raster;
mod ribbon;
mod shape;
mod surface;
mod text;

use std::collections::BTreeMap;

use fanfare_core::display::{DisplayList, Paint, Placement, Style};
use fanfare_core::lower::{Command, Lowering};
use kurbo::{Affine, BezPath, Rect};

use crate::Image;
use crate::assets::Assets;
use crate::bitmap::Bitmap;
use crate::canvas::{Canvas, Figure, Ink, Shader};
use crate::filter::Filters;
pub use raster::backdrop;

/// What stays the same through a frame.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub list: &'a DisplayList,
    pub assets: &'a Assets,
    pub slots: &'a BTreeMap<String, Image>,
}

/// What drawing keeps from frame to frame.
#[derive(Default)]
pub struct Backend {
    /// One for each surface that can be open at once.
    canvases: Vec<Canvas>,
    surfaces: Vec<Bitmap>,
    filters: Filters,
    path: BezPath,
}

/// Draws on one canvas.
struct Pass<'a> {
    scene: Scene<'a>,
    canvas: &'a mut Canvas,
    surfaces: &'a [Bitmap],
    /// Spare memory.
    path: &'a mut BezPath,
}

impl Backend {
    pub fn run(&mut self, scene: Scene, lowering: &Lowering, canvas: &mut Canvas) {
        self.run_on(scene, &mut lowering.commands(), canvas);
        self.surfaces.truncate(lowering.surface_count());
    }

    pub fn surfaces(&self) -> &[Bitmap] {
        &self.surfaces
    }

    /// Takes commands up to the `Finish` of this canvas.
    fn run_on(&mut self, scene: Scene, commands: &mut &[Command], canvas: &mut Canvas) {
        while let Some(command) = commands.split_off_first() {
            let mut pass = Pass {
                scene,
                canvas,
                surfaces: &self.surfaces,
                path: &mut self.path,
            };
            match command {
                Command::Shape(shape) => pass.shape(shape),
                Command::Flood(place, paint) => pass.flood(place, paint),
                Command::FillRun(fill) => pass.fill_run(fill),
                Command::Backing(backing) => pass.backing(backing),
                Command::Raster(raster) => pass.raster(raster),
                Command::Light(light) => pass.light(light),
                Command::Particles(particles) => pass.particles(particles),
                Command::Sprites(batch) => pass.sprites(batch),
                Command::Ribbon(ribbon) => pass.ribbon(ribbon),
                Command::PushClip(transform, geometry) => {
                    canvas.push_clip(geometry, *transform);
                }
                Command::PopClip => canvas.pop_clip(),
                Command::Begin(surface) => {
                    let count = self.surfaces.len().max(surface.id + 1);
                    self.surfaces.resize_with(count, Bitmap::default);
                    let mut inner = self.canvases.pop().unwrap_or_default();
                    let size = [surface.width as usize, surface.height as usize];
                    inner.begin_in(std::mem::take(&mut self.surfaces[surface.id]), size);
                    inner.swap_traces(canvas);
                    self.run_on(scene, commands, &mut inner);
                    inner.swap_traces(canvas);
                    self.surfaces[surface.id] = inner.take();
                    self.canvases.push(inner);
                }
                Command::Finish => return,
                Command::Filter(surface, filter) => {
                    let mut bitmap = std::mem::take(&mut self.surfaces[surface.id]);
                    self.filters.apply(filter, &mut bitmap, &self.surfaces);
                    self.surfaces[surface.id] = bitmap;
                }
                Command::Composite(composite) => pass.composite(composite),
                Command::Turn(turn) => pass.turn(turn),
            }
        }
    }
}

impl Pass<'_> {
    /// Whether an item within `bounds` would show.
    fn shows(&self, place: &Placement, bounds: Rect) -> bool {
        let has_area = place.transform.determinant().abs() > 1e-12;
        has_area && place.opacity >= 0.002 && self.canvas.shows(bounds, place.transform)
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
        draw(self.canvas, ink(shader, space, place));
    }

    fn paint(
        &mut self,
        figure: &impl Figure,
        style: Style,
        paint: (&Paint, Affine),
        place: &Placement,
    ) {
        self.with_ink(paint.0, paint.1, place, |canvas, ink| {
            canvas.draw(figure, style, place.transform, &ink);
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
