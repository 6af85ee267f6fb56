//! Particles as quads, each with the tile of its form whose sides are the nearest powers of two.

use std::f32::consts::TAU;
use std::ops::Range;

use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::atlas::uv;
use super::items::Kind;
use super::pen::{Brush, bytes, premultiplied, product};
use super::tiles::{Content, LARGEST};
use crate::display::{
    Fit, Geometry, Gradient, Paint, ParticleShape, Particles, Placement, Raster, Shape, Sprites,
    Style,
};
use crate::hash::Hash;
use crate::lower::{Pass, stretch};
use crate::mesh::Vertex;
use crate::style::{Color, Stop};

/// A side of a tile is at most two to the power of this.
const HIGHEST_LEVEL: u32 = 10;

/// A tile that the particles of one op have used.
#[derive(Clone, Copy, Default)]
struct Known {
    /// Its frame and levels, plus one.
    id: u32,
    uv: [f32; 4],
    /// Half of each side of its quad, in sides of the particle.
    half: [f32; 2],
}

/// The key of a frame's picture, and how to draw that over a size about the origin.
struct Form<'f, 'a> {
    key: &'f dyn Fn(&Pass<'a>, usize) -> Option<Hash>,
    draw: &'f dyn Fn(&mut Pass<'a>, usize, Size),
}

impl<'a> Pass<'a> {
    pub(super) fn mesh_particles(&mut self, particles: &Particles) {
        let form = Form {
            key: &|_, _| Some(Kind::Particle.key().word(particles.shape as u64).hash),
            draw: &|pass, _, size| pass.shape(&white(particles.shape, size)),
        };
        self.quads(&particles.place, particles.range.clone(), &form);
    }

    pub(in crate::lower) fn mesh_sprites(&mut self, sprites: &Sprites, place: &Placement) {
        let sprite = &*sprites.sprite;
        let raster = |frame: usize, size| {
            let cell = &sprite.cells[frame % sprite.cells.len()];
            Raster {
                place: Placement::at(Affine::IDENTITY),
                name: cell.name.clone(),
                crop: cell.crop,
                size,
                fit: Fit::Stretch,
                is_smooth: sprite.is_smooth,
            }
        };
        let form = Form {
            key: &|pass, frame| {
                let raster = raster(frame, Size::ZERO);
                let version = pass.host.image_version(&raster.name)?;
                Some(Kind::Sprite.key().word(version).raster(&raster).hash)
            },
            draw: &|pass, frame, size| match &sprite.drawing {
                Some(vector) => pass.drawing(vector, &raster(frame, size)),
                None => pass.raster(&raster(frame, size)),
            },
        };
        self.quads(place, sprites.range.clone(), &form);
    }

    fn quads(&mut self, place: &Placement, range: Range<usize>, form: &Form<'_, 'a>) {
        let [a, b, c, d, e, f] = place.transform.as_coeffs().map(|term| term as f32);
        let [across, down] = stretch(place.transform);
        let scale = across.max(down) as f32;
        let per_pixel = scale.recip();
        let brush = Brush::of(place);
        let mut known = [Known::default(); 64];
        // The pen takes many at once, as a call for each would be most of the work in a browser.
        let (mut waiting, mut count) = ([[Vertex::default(); 4]; 64], 0);
        for particle in self.list.particles.get(range).unwrap_or_default() {
            let (length, width) = (particle.length.abs() * scale, particle.width.abs() * scale);
            // Less than a pixel is drawn as a pixel, and fainter.
            let thinness = smaller(length, 1.0) * smaller(width, 1.0);
            let color = particle.color.faded(thinness);
            if !(color.a * place.opacity >= 0.002 && length + width < 1e6) {
                continue;
            }
            let levels = [level(length), level(width)];
            let id = (particle.frame << 8 | levels[0] << 4 | levels[1]) + 1;
            let tile = &mut known[(id.wrapping_mul(0x9e37_79b9) >> 26) as usize];
            if tile.id != id {
                let Some(found) = self.known(form, particle.frame, levels) else {
                    continue;
                };
                *tile = Known { id, ..found };
            }
            let side = |pixels: f32, signed: f32, half: f32| {
                (if pixels < 1.0 { 1.0 } else { pixels } * half * per_pixel).copysign(signed)
            };
            let length = side(length, particle.length, tile.half[0]);
            let width = side(width, particle.width, tile.half[1]);
            let turns = particle.angle * (1.0 / TAU);
            let (sine, cosine) = (sine_of(turns), sine_of(turns + 0.25));
            let (ux, uy) = (
                (a * cosine + c * sine) * length,
                (b * cosine + d * sine) * length,
            );
            let (vx, vy) = (
                (c * cosine - a * sine) * width,
                (d * cosine - b * sine) * width,
            );
            let [x, y] = particle.center;
            let (x, y) = (a * x + c * y + e, b * x + d * y + f);
            let [left, top, right, bottom] = tile.uv;
            let color = bytes(product(premultiplied(color), brush.color));
            let vertex = |position, uv| Vertex {
                position,
                uv,
                color,
            };
            waiting[count] = [
                vertex([x - ux - vx, y - uy - vy], [left, top]),
                vertex([x + ux - vx, y + uy - vy], [right, top]),
                vertex([x + ux + vx, y + uy + vy], [right, bottom]),
                vertex([x - ux + vx, y - uy + vy], [left, bottom]),
            ];
            count += usize::from((x + y + ux).abs() < 1e9);
            if count == waiting.len() {
                self.mesher.pen.quads(&waiting, &brush);
                count = 0;
            }
        }
        self.mesher.pen.quads(&waiting[..count], &brush);
    }

    #[cold]
    #[inline(never)]
    fn known(&mut self, form: &Form<'_, 'a>, frame: u32, levels: [u32; 2]) -> Option<Known> {
        let mut sides = levels.map(|level| f64::from(1 << level));
        while sides[0] * sides[1] > self.mesher.largest_tile {
            sides = sides.map(|side| (side / 2.0).max(1.0));
        }
        let size = Size::new(sides[0], sides[1]);
        // A picture that may change unseen still keeps for a frame.
        let fleeting = Hash(self.mesher.atlas.frame).word(self.commands.len() as u64);
        let key = (form.key)(self, frame as usize).unwrap_or(fleeting);
        let tile = self.sprite(&Content {
            key: Some(key.exact(size.width).exact(size.height)),
            bounds: size.to_rect(),
            draw: &|pass| {
                let mut target = pass.target;
                target.view = target.view.pre_translate(size.to_vec2() / 2.0);
                pass.on(target, &|pass| (form.draw)(pass, frame as usize, size));
            },
        })?;
        // Filtering spreads an edge by half a texel.
        let area = tile
            .from_atlas
            .inverse()
            .transform_rect_bbox(size.to_rect().inset(0.5));
        let half = [area.width() / size.width, area.height() / size.height];
        Some(Known {
            id: 0,
            uv: uv(area),
            half: half.map(|whole| whole as f32 / 2.0),
        })
    }
}

/// The least power of two that can be stretched to so many pixels.
#[inline]
fn level(pixels: f32) -> u32 {
    let exponent = (pixels * (2.0 / LARGEST) as f32).to_bits() >> 23;
    exponent.saturating_sub(127).min(HIGHEST_LEVEL)
}

/// Quicker than `min`, which must also look for NaN.
#[inline]
fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// To within a thousandth, which no quad shows.
#[inline(always)]
fn sine_of(turns: f32) -> f32 {
    // Adding and taking away 1.5 × 2²³ rounds to a whole number.
    let turns = turns - ((turns + 12_582_912.0) - 12_582_912.0);
    let rough = turns * (8.0 - 16.0 * turns.abs());
    rough * (0.775 + 0.225 * rough.abs())
}

/// A particle of this size about the origin.
fn white(shape: ParticleShape, size: Size) -> Shape {
    let area = Rect::from_center_size(Point::ZERO, size);
    let stretched = Affine::scale_non_uniform(area.x1, area.y1);
    let (transform, geometry) = match shape {
        ParticleShape::Capsule => (
            Affine::IDENTITY,
            Geometry::Rect(area, size.min_side() / 2.0),
        ),
        ParticleShape::Rectangle => (Affine::IDENTITY, Geometry::Rect(area, 0.0)),
        // A unit circle's outline would be too coarse to enlarge.
        ParticleShape::Ellipse => (stretched.pre_scale(0.01), Geometry::Circle(100.0)),
        ParticleShape::Soft => (
            stretched,
            Geometry::Rect(Rect::new(-1.0, -1.0, 1.0, 1.0), 0.0),
        ),
        ParticleShape::Glint => {
            let mut path = BezPath::new();
            path.move_to((1.0, 0.0));
            for tip in [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)] {
                path.quad_to((0.0, 0.0), tip);
            }
            (stretched, Geometry::Path(std::sync::Arc::new(path.into())))
        }
    };
    let stop = |step: u8| {
        let offset = f32::from(step) / 12.0;
        let color = Color::WHITE.faded((1.0 - offset) * (1.0 - offset));
        Stop { offset, color }
    };
    let paint = match shape {
        ParticleShape::Soft => Paint::Gradient(Gradient {
            focus: Some(Point::ZERO),
            transform: Affine::IDENTITY,
            stops: (0..=12).map(stop).collect(),
        }),
        _ => Paint::Solid(Color::WHITE),
    };
    Shape {
        place: Placement::at(transform),
        geometry,
        style: Style::Fill,
        paint,
    }
}
