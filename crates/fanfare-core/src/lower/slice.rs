//! Nine-slice: one image as nine, which meet on whole pixels so that no seam shows.

use kurbo::{Affine, Rect, Vec2};

use super::{Command, Composite, Pass, bounds, stretch};
use crate::display::{Fit, Op, Placement, Raster, Slice, Vector};

/// Of the surface that a turned image is put together on, in pixels.
const LONGEST_SIDE: f64 = 4096.0;

impl Pass<'_> {
    pub(super) fn sliced(&mut self, slice: &Slice, image: &Op) {
        let (vector, how) = match image {
            Op::Raster(how) => (None, how),
            Op::Drawing(vector, how) => (Some(&**vector), how),
            _ => return,
        };
        let Some(place) = self.placed(&how.place, bounds::of_raster(how)) else {
            return;
        };
        if self.target.is_mesh {
            return self.mesh_sliced(slice, image, how);
        }
        let [_, lean, skew, ..] = place.transform.as_coeffs();
        if lean.abs() + skew.abs() < 1e-9 {
            return self.nine_parts(slice, vector, how);
        }
        let [across, down] = stretch(place.transform);
        let pixels = |length: f64| libm::ceil(length).clamp(1.0, LONGEST_SIDE);
        let size = Vec2::new(
            pixels(how.size.width * across),
            pixels(how.size.height * down),
        );
        let view = Affine::scale_non_uniform(size.x / how.size.width, size.y / how.size.height)
            .then_translate(size / 2.0);
        let upright = Raster {
            place: Placement::at(Affine::IDENTITY),
            ..how.clone()
        };
        let surface = self.on_surface([size.x as u32, size.y as u32], view, &|pass| {
            pass.nine_parts(slice, vector, &upright);
        });
        self.commands.push(Command::Composite(Composite {
            surface,
            part: surface.bounds(),
            place: Placement {
                transform: place.transform * view.inverse(),
                ..place
            },
            is_smooth: how.is_smooth,
        }));
        self.surfaces.free(surface);
    }

    /// The image is upright on the target.
    fn nine_parts(&mut self, slice: &Slice, vector: Option<&Vector>, how: &Raster) {
        let [across, _, _, down, x, y] = (self.target.view * how.place.transform).as_coeffs();
        let lines = |axis: usize, length: f64, scale: f64, shift: f64| {
            let (near, far, half) = (slice.border[axis], slice.border[axis + 2], length / 2.0);
            let room = (length / (near + far)).min(1.0);
            let (near, far) = (near * room, far * room);
            [-half, near - half, half - far, half]
                .map(|line| (libm::floor(line * scale + shift + 0.5) - shift) / scale)
        };
        let cuts = |axis: usize, from: f64, to: f64| {
            let (near, far) = (slice.cut[axis], slice.cut[axis + 2]);
            [0.0, near, 1.0 - far, 1.0].map(|share| from + share * (to - from))
        };
        let columns = lines(0, how.size.width, across, x);
        let rows = lines(1, how.size.height, down, y);
        let lefts = cuts(0, how.crop.x0, how.crop.x1);
        let tops = cuts(1, how.crop.y0, how.crop.y1);
        for (column, row) in (0..9).map(|part| (part % 3, part / 3)) {
            let cell =
                |x: [f64; 4], y: [f64; 4]| Rect::new(x[column], y[row], x[column + 1], y[row + 1]);
            let (area, crop) = (cell(columns, rows), cell(lefts, tops));
            if area.size().min_side() <= 0.0 || crop.size().min_side() <= 0.0 {
                continue;
            }
            let mut part = Raster {
                crop,
                size: area.size(),
                fit: Fit::Stretch,
                ..how.clone()
            };
            part.place.transform *= Affine::translate(area.center().to_vec2());
            match vector {
                Some(vector) => self.drawing(vector, &part),
                None => self.raster(&part),
            }
        }
    }
}
