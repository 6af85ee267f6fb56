//! Draws meshes as a GPU does, for tests to compare with.

use kurbo::{Point, Rect};

use super::{Batch, Blend, Mesh, Vertex};

/// A GPU places vertices to this fraction of a pixel.
const SUBPIXELS: f32 = 256.0;

/// A target of a byte a channel, and an atlas. Not public API.
pub struct Screen {
    size: [usize; 2],
    pixels: Vec<[u8; 4]>,
    atlas: Vec<[u8; 4]>,
}

impl Screen {
    pub fn new(width: u32, height: u32) -> Self {
        let size = [width as usize, height as usize];
        Self {
            size,
            pixels: vec![[0; 4]; size[0] * size[1]],
            atlas: Vec::new(),
        }
    }

    /// Premultiplied RGBA.
    pub fn pixels(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub fn clear(&mut self, color: [u8; 4]) {
        self.pixels.fill(color);
    }

    /// Takes a mesh's updates, and draws nothing.
    pub fn update(&mut self, mesh: &Mesh<'_>) {
        let [width, height] = mesh.atlas_size().map(|side| side as usize);
        // What was never written must never show.
        self.atlas.resize(width * height, [255, 0, 255, 255]);
        for update in mesh.updates() {
            let rows = update.pixels.as_chunks().0.chunks(update.width as usize);
            for (row, y) in rows.zip(update.y as usize..) {
                self.atlas[y * width + update.x as usize..][..row.len()].copy_from_slice(row);
            }
        }
    }

    /// Takes a mesh's updates, and draws it over what is there.
    pub fn draw(&mut self, mesh: &Mesh<'_>) {
        self.update(mesh);
        for batch in mesh.batches() {
            let indices = &mesh.indices()[batch.indices.start as usize..batch.indices.end as usize];
            for triangle in indices.as_chunks::<3>().0 {
                let corners = triangle.map(|index| mesh.vertices()[index as usize]);
                self.triangle(corners, batch, mesh.atlas_size());
            }
        }
    }

    fn triangle(&mut self, mut corners: [Vertex; 3], batch: &Batch, atlas_size: [u32; 2]) {
        let placed = |vertex: Vertex| {
            let [x, y] = vertex
                .position
                .map(|at| f64::from((at * SUBPIXELS).round() / SUBPIXELS));
            Point::new(x, y)
        };
        let twice_area = |[a, b, c]: [Point; 3]| (b - a).cross(c - a);
        if twice_area(corners.map(placed)) < 0.0 {
            corners.swap(0, 1);
        }
        let [a, b, c] = corners.map(placed);
        let whole = twice_area([a, b, c]);
        let sides = [(b, c), (c, a), (a, b)];
        // A pixel on a shared side belongs to one of its two triangles.
        let is_owned = sides.map(|(from, to)| [from.y, to.x] > [to.y, from.x]);
        let screen = Rect::new(0.0, 0.0, self.size[0] as f64, self.size[1] as f64);
        let area = Rect::from_points(a, b)
            .union_pt(c)
            .expand()
            .intersect(screen);
        for y in (area.y0 as usize..area.y1 as usize).filter(|_| whole > 0.0) {
            for x in area.x0 as usize..area.x1 as usize {
                let middle = Point::new(x as f64 + 0.5, y as f64 + 0.5);
                let areas = sides.map(|(from, to)| twice_area([from, to, middle]));
                if (0..3).all(|side| areas[side] > 0.0 || areas[side] == 0.0 && is_owned[side]) {
                    let shares = areas.map(|area| (area / whole) as f32);
                    let color = self.shade(&corners, shares, batch.is_smooth, atlas_size);
                    for (at, level) in self.pixels[y * self.size[0] + x].iter_mut().enumerate() {
                        let hidden = color[if batch.blend == Blend::Screen { at } else { 3 }];
                        *level =
                            (color[at] + f32::from(*level) * (1.0 - hidden / 255.0) + 0.5) as u8;
                    }
                }
            }
        }
    }

    fn shade(
        &self,
        corners: &[Vertex; 3],
        shares: [f32; 3],
        is_smooth: bool,
        size: [u32; 2],
    ) -> [f32; 4] {
        let mixed = |[a, b, c]: [f32; 3]| a * shares[0] + b * shares[1] + c * shares[2];
        let uv = [0, 1].map(|axis| mixed(corners.map(|vertex| vertex.uv[axis])));
        let texel = self.sample(uv, is_smooth, size);
        let level = |at: usize| mixed(corners.map(|vertex| vertex.color[at].into())) / 255.0;
        std::array::from_fn(|at| texel[at] * level(at))
    }

    fn sample(&self, uv: [f32; 2], is_smooth: bool, size: [u32; 2]) -> [f32; 4] {
        let [x, y] = [0, 1].map(|axis| uv[axis] * size[axis] as f32);
        let texel = |x: f32, y: f32| {
            let (x, y) = ((x as u32).min(size[0] - 1), (y as u32).min(size[1] - 1));
            self.atlas[(y * size[0] + x) as usize].map(f32::from)
        };
        if !is_smooth {
            return texel(x, y);
        }
        let mix = |from: [f32; 4], to: [f32; 4], share: f32| {
            [0, 1, 2, 3].map(|at| from[at] + (to[at] - from[at]) * share)
        };
        let (x, y) = ((x - 0.5).max(0.0), (y - 0.5).max(0.0));
        let fraction = |at: f32| at - at as u32 as f32;
        let row = |y: f32| mix(texel(x, y), texel(x + 1.0, y), fraction(x));
        mix(row(y), row(y + 1.0), fraction(y))
    }
}
