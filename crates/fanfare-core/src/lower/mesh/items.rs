//! Shapes, grounds, text, bitmaps and light, as triangles.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Rect, Vec2};

use super::atlas::uv;
use super::outline::{Tracer, clip_edges};
use super::pen::{Brush, Corner, FULL, Slope, premultiplied};
use super::tiles::Content;
use crate::digest::Digest;
use crate::display::{Geometry, Gradient, Light, Paint, Placement, Raster, Shape, Style};
use crate::hash::Hash;
use crate::lower::{Backing, Command, Composite, FillRun, Pass, bounds, stretch};
use crate::style::Color;

const WHITE: Paint = Paint::Solid(Color::WHITE);

/// Keeps the keys of different kinds of tile apart.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    White = 1,
    Shape,
    Run,
    Backing,
    Raster,
    Light,
    Particle,
    Sprite,
    Ops,
}

impl Kind {
    pub fn key(self) -> Digest {
        Digest::exact(Hash(self as u64))
    }
}

impl Pass<'_> {
    /// What a command would have painted.
    pub(in crate::lower) fn mesh_command(&mut self, command: &Command) {
        match command {
            Command::Shape(shape) => self.mesh_shape(shape),
            Command::Flood(place, paint) => self.mesh_flood(place, paint),
            Command::FillRun(fill) => self.mesh_run(fill),
            Command::Backing(backing) => self.mesh_backing(backing),
            Command::Raster(raster) => self.mesh_raster(raster),
            Command::Light(light) => self.mesh_light(light),
            Command::Particles(particles) => self.mesh_particles(particles),
            Command::Ribbon(ribbon) => {
                let points = self.list.points.get(ribbon.range.clone());
                if let Some(mut tracer) = self.tracer(&ribbon.place, Brush::of(&ribbon.place)) {
                    tracer.ribbon(points.unwrap_or_default());
                }
            }
            Command::PushClip(transform, geometry) => {
                (self.mesher.pen).push_clip(clip_edges(geometry, *transform));
            }
            Command::PopClip => self.mesher.pen.pop_clip(),
            Command::Composite(composite) => self.mesh_composite(composite),
            // These are met as ops, or are for surfaces alone.
            Command::Sprites(_)
            | Command::Turn(_)
            | Command::Begin(_)
            | Command::Finish
            | Command::Filter(..) => {}
        }
    }

    fn mesh_shape(&mut self, shape: &Shape) {
        let place = &shape.place;
        let brush = brush_of(&shape.paint, place, Affine::IDENTITY);
        if let Some(brush) = brush.filter(|_| is_traced(shape)) {
            return match (self.tracer(place, brush), &shape.style) {
                (Some(mut tracer), Style::Stroke(stroke)) => tracer.stroke(&shape.geometry, stroke),
                (Some(mut tracer), _) => tracer.fill(&shape.geometry),
                (None, _) => {}
            };
        }
        // In white, one tile serves every colour and every shine.
        let paint = if brush.is_some() {
            &WHITE
        } else {
            &shape.paint
        };
        let mut key = Kind::Shape.key();
        key.geometry(&shape.geometry)
            .style(shape.style)
            .paint(paint);
        let content = Content {
            key: Some(key.hash),
            bounds: bounds::of_shape(shape),
            draw: &|pass| {
                pass.shape(&Shape {
                    place: Placement::at(Affine::IDENTITY),
                    paint: paint.clone(),
                    ..shape.clone()
                });
            },
        };
        self.stamp(
            &content,
            place.transform,
            &brush.unwrap_or(Brush::of(place)),
        );
    }

    fn mesh_flood(&mut self, place: &Placement, paint: &Paint) {
        let Some(white) = self.white().filter(|_| !self.mesher.pen.is_lifted) else {
            return;
        };
        let Rect { x0, y0, x1, y1 } = self.target.bounds;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let corner = |at| Corner::new(at, white, FULL);
        if let Some(brush) = brush_of(paint, place, Affine::IDENTITY) {
            return self.mesher.pen.polygon(&corners.map(corner), &brush);
        }
        let Paint::Gradient(Gradient {
            focus: Some(focus),
            transform,
            stops,
        }) = paint
        else {
            return;
        };
        // Within a thin enough wedge, a radial gradient is a linear one.
        const WEDGES: u32 = 48;
        let to_pixels = place.transform * *transform;
        let rim = |index: u32| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(index % WEDGES) / f64::from(WEDGES));
            Point::new(cosine, sine) - *focus
        };
        let nearest_rim = (1.0 - focus.to_vec2().hypot2().sqrt()).max(0.01);
        let away = |corner: Point| (to_pixels.inverse() * corner - *focus).hypot2().sqrt();
        let reach = 1.01 * corners.into_iter().map(away).fold(0.0, f64::max) / nearest_rim;
        for wedge in 0..WEDGES {
            let (from, to) = (rim(wedge), rim(wedge + 1));
            let side = to - from;
            let wedge = to_pixels * Affine::new([from.x, from.y, side.x, side.y, focus.x, focus.y]);
            let triangle = [(0.0, 0.0), (reach, 0.0), (reach, reach)];
            let brush = Brush {
                gradient: Some((Slope::x_before(wedge), stops)),
                ..Brush::of(place)
            };
            let triangle = triangle.map(|point| corner(wedge * Point::from(point)));
            self.mesher.pen.polygon(&triangle, &brush);
        }
    }

    /// The fill is part of the tile, since a run may have letters with colours of their own.
    fn mesh_run(&mut self, run: &FillRun) {
        let mut stamp = |fill: &Paint, brush: &Brush<'_>| {
            let mut key = Kind::Run.key();
            key.word(run.run.key).paint(fill);
            if let Paint::Gradient(_) = fill {
                key.transform(run.paint_space);
            }
            let content = Content {
                key: Some(key.hash),
                bounds: run.run.ink,
                draw: &|pass| {
                    pass.commands.push(Command::FillRun(FillRun {
                        place: Placement::at(pass.target.view),
                        fill: fill.clone(),
                        shine: None,
                        ..run.clone()
                    }));
                },
            };
            self.stamp(&content, run.place.transform, brush);
        };
        let plain = Brush::of(&run.place);
        stamp(&run.fill, &plain);
        if let Some(shine) = &run.shine {
            match brush_of(shine, &run.place, run.paint_space) {
                Some(brush) => stamp(&WHITE, &brush),
                None => stamp(shine, &plain),
            }
        }
    }

    /// Letters that move have a tile each, unless it would show where they overlap.
    fn mesh_backing(&mut self, backing: &Backing) {
        let brush = Brush::of(&backing.place).times(premultiplied(backing.color));
        let is_apart = backing.key.is_none() && (backing.runs.len() == 1 || brush.color[3] > 0.99);
        let count = if is_apart { 1 } else { backing.runs.len() };
        for runs in backing.runs.chunks(count.max(1)) {
            let origin = if is_apart {
                runs[0].transform
            } else {
                Affine::IDENTITY
            };
            let mut key = Kind::Backing.key();
            key.numbers(&[backing.reach, backing.depth])
                .word(is_apart.into());
            for one in runs {
                key.word(one.run.key);
                if !is_apart {
                    key.transform(one.transform);
                }
            }
            let ink = runs[0].run.ink.inflate(backing.reach, backing.reach);
            let own = ink.union(ink + Vec2::new(0.0, backing.depth));
            let bounds = if is_apart { own } else { backing.bounds };
            let content = Content {
                key: Some(key.hash),
                bounds,
                draw: &|pass| {
                    pass.commands.push(Command::Backing(Backing {
                        runs: runs.to_vec(),
                        place: Placement::at(pass.target.view * origin.inverse()),
                        bounds: origin.transform_rect_bbox(bounds),
                        color: Color::WHITE,
                        ..*backing
                    }));
                },
            };
            self.stamp(&content, backing.place.transform * origin, &brush);
        }
    }

    fn mesh_raster(&mut self, raster: &Raster) {
        let plain = Raster {
            place: Placement::at(Affine::IDENTITY),
            ..raster.clone()
        };
        let version = self.host.image_version(&raster.name);
        let content = Content {
            key: version.map(|version| Kind::Raster.key().word(version).raster(&plain).hash),
            bounds: bounds::of_raster(raster),
            draw: &|pass| pass.raster(&plain),
        };
        self.stamp(&content, raster.place.transform, &Brush::of(&raster.place));
    }

    fn mesh_light(&mut self, light: &Light) {
        let radius = light.spec.size() as f64 / 2.0;
        let content = Content {
            key: Some(Kind::Light.key().word(light.key).hash),
            bounds: bounds::OF_LIGHT.scale_from_origin(radius),
            draw: &|pass| {
                let place = Placement::at(Affine::scale(radius));
                pass.light(&Light {
                    place,
                    ..light.clone()
                });
            },
        };
        if let Some(tile) = self.sprite(&content) {
            let to_target = light.place.transform.pre_scale(1.0 / radius) * tile.from_atlas;
            self.lay_tile(tile.inner(), to_target, &Brush::of(&light.place));
        }
    }

    /// Its surface may be drawn on again before the frame is done, so it is copied now.
    fn mesh_composite(&mut self, composite: &Composite) {
        let content = Content {
            key: None,
            bounds: composite.part,
            draw: &|pass| {
                let place = Placement::at(pass.target.view);
                (pass.commands).push(Command::Composite(Composite {
                    place,
                    ..*composite
                }));
            },
        };
        if let Some(tile) = self.sprite(&content) {
            let brush = Brush {
                is_smooth: composite.is_smooth,
                ..Brush::of(&composite.place)
            };
            self.lay_tile(
                tile.inner(),
                composite.place.transform * tile.from_atlas,
                &brush,
            );
        }
    }

    fn tracer<'p>(&'p mut self, place: &Placement, brush: Brush<'p>) -> Option<Tracer<'p>> {
        if self.mesher.pen.is_lifted {
            return None;
        }
        Some(Tracer {
            white: self.white()?,
            pen: &mut self.mesher.pen,
            brush,
            transform: place.transform,
        })
    }

    /// A place in the atlas that is opaque white.
    fn white(&mut self) -> Option<[f32; 2]> {
        let tile = self.sprite(&Content {
            key: Some(Kind::White.key().hash),
            bounds: Rect::ZERO,
            draw: &|pass| pass.flood(&Placement::at(Affine::IDENTITY), &WHITE),
        })?;
        let [left, top, right, bottom] = uv(tile.area);
        Some([(left + right) / 2.0, (top + bottom) / 2.0])
    }
}

/// `None` for a radial gradient. `space` leads from the paint's units to the placement's.
pub(super) fn brush_of<'p>(
    paint: &'p Paint,
    place: &Placement,
    space: Affine,
) -> Option<Brush<'p>> {
    let plain = Brush::of(place);
    match paint {
        Paint::Solid(color) => Some(plain.times(premultiplied(*color))),
        Paint::Gradient(gradient) => gradient.focus.is_none().then(|| {
            let slope = Slope::x_before(place.transform * space * gradient.transform);
            let gradient = Some((slope, &*gradient.stops));
            Brush { gradient, ..plain }
        }),
    }
}

/// Whether a shape is drawn as polygons: those that are often large and changing, where that is
/// exact. A path's stroke is, only while it is trimmed or dashed.
fn is_traced(shape: &Shape) -> bool {
    const THINNEST_FILL: f64 = 3.0;
    let size = shape.geometry.bounds().abs().size();
    let is_path = matches!(shape.geometry, Geometry::Path(_));
    match shape.style {
        Style::Stroke(stroke) if is_path => stroke.dash.is_some(),
        Style::Stroke(stroke) => stroke.width < size.min_side(),
        Style::Fill | Style::FillEvenOdd => {
            let [across, down] = stretch(shape.place.transform);
            !is_path && (size.width * across).min(size.height * down) >= THINNEST_FILL
        }
    }
}
