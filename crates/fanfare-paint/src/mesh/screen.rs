//! Draws meshes as a GPU does, for tests to compare with.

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
        let fixed = |vertex: Vertex| vertex.position.map(|at| (at * SUBPIXELS).round() as i64);
        let twice_area = |[a, b, c]: [[i64; 2]; 3]| {
            i128::from(b[0] - a[0]) * i128::from(c[1] - a[1])
                - i128::from(b[1] - a[1]) * i128::from(c[0] - a[0])
        };
        if twice_area(corners.map(fixed)) < 0 {
            corners.swap(0, 1);
        }
        let points = corners.map(fixed);
        let whole = twice_area(points) as f32;
        let sides = [1, 2, 0].map(|from| (points[from], points[(from + 1) % 3]));
        // A pixel on a shared side belongs to one of its two triangles.
        let least = sides.map(|(from, to)| i128::from([from[1], to[0]] < [to[1], from[0]]));
        let span = |axis: usize| {
            let pixels = points.map(|point| point[axis].div_euclid(SUBPIXELS as i64));
            let within = |pixel: i64| pixel.clamp(0, self.size[axis] as i64) as usize;
            within(pixels[0].min(pixels[1]).min(pixels[2]))
                ..within(pixels[0].max(pixels[1]).max(pixels[2]) + 1)
        };
        let (columns, rows) = (span(0), span(1));
        for y in rows.filter(|_| whole > 0.0) {
            for x in columns.clone() {
                let middle = [x, y].map(|pixel| ((pixel as f32 + 0.5) * SUBPIXELS) as i64);
                let areas = sides.map(|(from, to)| twice_area([from, to, middle]));
                if (0..3).any(|side| areas[side] < least[side]) {
                    continue;
                }
                let shares = areas.map(|area| area as i64 as f32 / whole);
                let mixed = |of: &dyn Fn(&Vertex) -> f32| -> f32 {
                    (0..3)
                        .map(|corner| shares[corner] * of(&corners[corner]))
                        .sum()
                };
                let uv = [0, 1].map(|axis| mixed(&|vertex| vertex.uv[axis]));
                let texel = self.sample(uv, batch.is_smooth, atlas_size);
                let color = [0, 1, 2, 3]
                    .map(|at| texel[at] * mixed(&|vertex| vertex.color[at].into()) / 255.0);
                for (at, level) in self.pixels[y * self.size[0] + x].iter_mut().enumerate() {
                    let hidden = color[if batch.blend == Blend::Screen { at } else { 3 }] / 255.0;
                    *level = (color[at] + f32::from(*level) * (1.0 - hidden) + 0.5) as u8;
                }
            }
        }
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
