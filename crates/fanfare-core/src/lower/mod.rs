//! From a display list to the commands that a backend runs. Not public API.
//!
//! All that backends would otherwise each decide is decided here: what is out of sight, how a
//! drawing becomes paths, how large a group's surface is, which passes make an effect, and what
//! can be kept from the last frame.

mod bounds;
mod command;
mod draft;
mod drawing;
mod effects;
mod flip;
mod flow;
mod isolate;
mod mesh;
mod particles;
mod pixel;
mod ruler;
mod shape;
mod slice;
mod surfaces;
mod text;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use command::{
    Backing, Command, Composite, DrawnSprite, FillRun, Filter, PlacedRun, SpriteBatch, Surface,
    Turn,
};
pub use draft::Fidelity;
use effects::Noise;
use kurbo::{Affine, Rect};
use mesh::Mesher;
pub use mesh::{Frames, Upload};
use pixel::Grid;
pub use ruler::HostRuler;
use surfaces::Surfaces;

use crate::display::{
    DisplayList, Geometry, Group, Light, Op, Particles, Placement, Plane, Raster, Text,
};
use crate::text::{Layout, Layouts, Shaper};

/// Groups nested deeper than this are not drawn.
const DEEPEST: usize = 256;
/// A group with a surface of its own counts as so many levels.
const DEPTH_OF_SURFACE: usize = 8;
/// Less opacity than this changes no pixel.
const FAINTEST: f32 = 0.002;

/// What lowering must ask of a backend.
pub trait Host: Shaper {
    /// A number that changes whenever the bitmap of that name does. `None` if it may change unseen.
    fn image_version(&self, name: &str) -> Option<u64>;

    /// Whether it draws a list that has a `pixel` without antialiasing.
    fn has_hard_edges(&self) -> bool {
        false
    }
}

/// Lowers the frames of one backend, and knows which surfaces that backend holds.
#[derive(Default)]
pub struct Lowering {
    /// The only plane to draw. `None` draws both, the front one last.
    pub plane: Option<Plane>,
    pub fidelity: Fidelity,
    last_plane: Option<Plane>,
    commands: Vec<Command>,
    surfaces: Surfaces,
    noise: Noise,
    layouts: Layouts,
    /// In pixel mode, the list with its ops on whole cells.
    snapped: DisplayList,
    mesher: Mesher,
}

impl Lowering {
    /// Lowers a list, with its view centred on a target of so many pixels and scaled to fit. The
    /// backend must run every frame's commands, or else start again with a new `Lowering`.
    pub fn lower(&mut self, list: &DisplayList, size: [u32; 2], host: &mut dyn Host) {
        self.commands.clear();
        self.walk(list, size, host, self.plane, false);
        // A host that draws the planes in turn has yet to ask for the surfaces of the front one.
        let last = std::mem::replace(&mut self.last_plane, self.plane);
        if (last, self.plane) != (Some(Plane::Front), Some(Plane::Behind)) {
            self.surfaces.end_frame(list.ops.is_empty());
        }
    }

    fn walk(
        &mut self,
        list: &DisplayList,
        [width, height]: [u32; 2],
        host: &mut dyn Host,
        only: Option<Plane>,
        is_mesh: bool,
    ) {
        let list = &*self.arranged(list, host);
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let view = fitted(list.view, bounds);
        if view.is_finite() {
            let (grid, mut list) = (Grid::of(list, view), list);
            if let Some(grid) = grid {
                self.snapped.clone_from(list);
                grid.snap(&mut self.snapped, 0..list.ops.len(), 0);
                list = &self.snapped;
            }
            let mut pass = Pass {
                list,
                host,
                commands: &mut self.commands,
                surfaces: &mut self.surfaces,
                noise: &mut self.noise,
                layouts: &mut self.layouts,
                mesher: &mut self.mesher,
                target: Target {
                    view,
                    bounds,
                    seen: view.transform_rect_bbox(list.view),
                    is_clipped: false,
                    is_mesh,
                    // Meshes have tiles of their own, and pixel art must keep its cells.
                    fidelity: match grid {
                        None if !is_mesh => self.fidelity,
                        _ => Fidelity::Exact,
                    },
                    depth: 0,
                },
            };
            match grid {
                Some(grid) => pass.in_cells(grid, &|pass| pass.planes(only)),
                None => pass.planes(only),
            }
        }
    }

    /// A list with its rows and columns laid out.
    pub fn arranged<'a>(
        &mut self,
        list: &'a DisplayList,
        host: &mut dyn Host,
    ) -> Cow<'a, DisplayList> {
        flow::arranged(list, &mut self.layouts, host)
    }

    /// How one of a list's texts is laid out.
    pub fn layout(&mut self, text: &Text, list: &DisplayList, host: &mut dyn Host) -> Arc<Layout> {
        self.layouts.of(text, list, host)
    }

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// After this frame, the backend can free the surfaces whose `id` is this or more.
    pub fn surface_count(&self) -> usize {
        self.surfaces.count()
    }
}

/// The transform that centres a list's view on a target, and scales it to fit.
pub fn fitted(view: Rect, target: Rect) -> Affine {
    let scale = (target.width() / view.width()).min(target.height() / view.height());
    Affine::translate(-view.center().to_vec2())
        .then_scale(scale)
        .then_translate(target.center().to_vec2())
}

/// How long a unit along each axis becomes.
pub fn stretch(transform: Affine) -> [f64; 2] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [(a * a + b * b).sqrt(), (c * c + d * d).sqrt()]
}

struct Pass<'a> {
    list: &'a DisplayList,
    host: &'a mut dyn Host,
    commands: &'a mut Vec<Command>,
    surfaces: &'a mut Surfaces,
    noise: &'a mut Noise,
    layouts: &'a mut Layouts,
    mesher: &'a mut Mesher,
    target: Target,
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Target {
    /// From the units of the ops to its pixels.
    view: Affine,
    bounds: Rect,
    /// The pixels that a shape must cover to count as covering it all.
    seen: Rect,
    is_clipped: bool,
    /// It takes triangles, and not commands.
    is_mesh: bool,
    fidelity: Fidelity,
    depth: usize,
}

/// Adds the commands of what a group holds.
type Contents<'c, 'a> = &'c dyn Fn(&mut Pass<'a>);

impl<'a> Pass<'a> {
    fn planes(&mut self, only: Option<Plane>) {
        for plane in [Plane::Behind, Plane::Front] {
            if only.is_none_or(|only| only == plane) {
                self.list.on_plane(plane).for_each(|range| self.ops(range));
            }
        }
    }

    fn ops(&mut self, range: Range<usize>) {
        for child in self.list.children(range) {
            match child.op {
                op if self.target.fidelity == Fidelity::Draft && self.drafted(op) => {}
                Op::Shape(shape) => self.shape(shape),
                Op::Ground(place, paint) => self.flood(place, paint),
                Op::Text(text) => self.text(text),
                Op::Raster(raster) => self.raster(raster),
                Op::Drawing(vector, how) => self.drawing(vector, how),
                Op::Light(light) => self.light(light),
                Op::Particles(particles) => self.particles(particles),
                Op::Sprites(sprites) => self.sprites(sprites),
                Op::Ribbon(ribbon) => self.ribbon(ribbon),
                Op::Group(Group::Sliced(slice), _) => {
                    for image in &self.list.ops[child.inside] {
                        self.sliced(slice, image);
                    }
                }
                Op::Group(Group::Behind, _) => self.ops(child.inside),
                Op::Group(Group::Clip(transform, geometry), _) => {
                    let draw = |pass: &mut Self, ops: Range<usize>| {
                        pass.clipped(*transform, geometry, &|pass| pass.ops(ops.clone()));
                    };
                    match geometry {
                        Geometry::Path(_) if self.target.is_mesh => {
                            self.mesh_path_clip(child, &draw)
                        }
                        _ => draw(self, child.inside),
                    }
                }
                Op::Group(Group::Flip(flip), _) => self.flip(flip, child.inside),
                Op::Group(Group::Isolated(group), _) => self.isolated(group, child.inside),
                Op::Group(Group::Mask { .. }, _) => {}
            }
        }
    }

    /// Draws on the target.
    fn emit(&mut self, command: Command) {
        if self.target.is_mesh {
            self.mesh_command(&command);
        } else {
            self.commands.push(command);
        }
    }

    fn raster(&mut self, raster: &Raster) {
        if let Some(place) = self.placed(&raster.place, bounds::of_raster(raster)) {
            let raster = raster.clone();
            self.emit(Command::Raster(Raster { place, ..raster }));
        }
    }

    fn light(&mut self, light: &Light) {
        if let Some(place) = self.placed(&light.place, bounds::OF_LIGHT) {
            let light = light.clone();
            self.emit(Command::Light(Light { place, ..light }));
        }
    }

    fn particles(&mut self, particles: &Particles) {
        if let Some(place) = self.placed_anywhere(&particles.place) {
            let particles = particles.clone();
            self.emit(Command::Particles(Particles { place, ..particles }));
        }
    }

    /// The placement on the target's pixels, if something within `bounds` would show there, and is
    /// near enough to be drawn exactly.
    fn placed(&self, place: &Placement, bounds: Rect) -> Option<Placement> {
        const FARTHEST: f64 = 1e7;
        let place = self.placed_anywhere(place)?;
        let area = place.transform.transform_rect_bbox(bounds);
        let is_drawable = bounds.is_finite() && area.size().max_side() < FARTHEST;
        (is_drawable && area.overlaps(self.target.bounds)).then_some(place)
    }

    fn placed_anywhere(&self, place: &Placement) -> Option<Placement> {
        let transform = self.target.view * place.transform;
        let has_area = transform.is_finite() && transform.determinant().abs() > 1e-12;
        (has_area && place.opacity >= FAINTEST).then_some(Placement {
            transform,
            opacity: place.opacity.min(1.0),
            ..*place
        })
    }

    /// Draws on a new surface, which the caller frees.
    fn on_surface(&mut self, size: [u32; 2], view: Affine, contents: Contents<'_, 'a>) -> Surface {
        let surface = self.surfaces.take(size);
        let inner = Target {
            view,
            bounds: surface.bounds(),
            seen: surface.bounds(),
            is_clipped: false,
            is_mesh: false,
            fidelity: self.target.fidelity,
            depth: self.target.depth + DEPTH_OF_SURFACE,
        };
        self.commands.push(Command::Begin(surface));
        self.on(inner, contents);
        self.commands.push(Command::Finish);
        surface
    }

    fn on(&mut self, target: Target, contents: Contents<'_, 'a>) {
        if target.depth <= DEEPEST {
            let outer = std::mem::replace(&mut self.target, target);
            contents(self);
            self.target = outer;
        }
    }
}
