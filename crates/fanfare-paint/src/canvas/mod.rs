//! A surface to draw on, at once and in order.
//!
//! vello finds what a path covers, and the loops here colour it. vello's own compositor is not
//! used because it cannot add light to pixels that it did not draw in the same pass.
//!
//! Soft things may be drawn on layers of half and a quarter the resolution. Each blend is
//! associative, so a run of items that share one can gather there and be enlarged once.

mod batch;
mod coverage;
mod double;
mod figure;
mod gaps;
mod lanes;
mod layer;
mod sampler;
mod shade;
mod shader;
mod strokes;
mod traces;

use fanfare_core::display::{Blend, Style};
pub use fanfare_core::lower::stretch;
use fearless_simd::Level;
use kurbo::{Affine, PathEl, Point, Rect};

use crate::bitmap::Bitmap;
pub use coverage::TILE;
use coverage::{Coverage, Fill};
pub use figure::Figure;
pub use gaps::Gaps;
pub use lanes::Wide;
use layer::Layer;
pub use sampler::Sampler;
pub use shader::{Ramp, Shader, Turned, premultiplied};

/// How new pixels meet those already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mix {
    #[default]
    Over,
    Add,
    Screen,
    Replace,
}

impl From<Blend> for Mix {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Normal => Self::Over,
            Blend::Add => Self::Add,
            Blend::Screen => Self::Screen,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Ink<'a> {
    pub shader: Shader<'a>,
    /// From the shader's space to the path's.
    pub space: Affine,
    pub opacity: f32,
    pub mix: Mix,
    /// The side of the largest pixels, in the canvas's own, that would still show it well.
    pub grain: f64,
}

pub struct Canvas {
    simd: Level,
    size: [usize; 2],
    /// Full, half and quarter resolution. A coarser layer lies in front of a finer one.
    layers: [Layer; 3],
    coverage: Coverage,
}

impl Default for Canvas {
    fn default() -> Self {
        let simd = Level::new();
        Self {
            simd,
            size: [0; 2],
            layers: Default::default(),
            coverage: Coverage::new(simd),
        }
    }
}

impl Canvas {
    /// Makes it quicker at paths which it drew lately.
    pub fn keep_traces(&mut self) {
        self.coverage.traces.get_or_insert_default();
    }

    pub fn swap_traces(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.coverage.traces, &mut other.coverage.traces);
    }

    /// Starts a clear picture, in the memory of the last.
    pub fn begin(&mut self, size: [usize; 2]) {
        self.size = size;
        let (mut size, mut largest) = (size, [0; 2]);
        for layer in &mut self.layers {
            layer.reset(size);
            largest = [0, 1].map(|axis| layer.size()[axis].max(largest[axis]));
            size = layer.coarser_size();
        }
        self.coverage.reset(largest[0], largest[1]);
    }

    /// Starts a clear picture in the memory of an old one, which `take` gives back.
    pub fn begin_in(&mut self, old: Bitmap, size: [usize; 2]) {
        self.layers[0] = Layer::in_memory(old.pixels);
        self.begin(size);
    }

    pub fn take(&mut self) -> Bitmap {
        self.finish();
        std::mem::take(&mut self.layers[0]).bitmap
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.size[0] as f64, self.size[1] as f64)
    }

    /// Whether something within `bounds` could be seen, and is near enough to be drawn exactly.
    pub fn shows(&self, bounds: Rect, transform: Affine) -> bool {
        const FARTHEST: f64 = 1e7;
        let area = transform.transform_rect_bbox(bounds);
        let is_drawable = transform.is_finite() && bounds.is_finite();
        is_drawable && area.size().max_side() < FARTHEST && area.overlaps(self.bounds())
    }

    pub fn is_blank(&self) -> bool {
        self.layers[0].is_empty()
    }

    /// The side of the pixels that an ink of this grain would now be drawn on.
    pub fn grain_for(&self, grain: f64) -> f64 {
        f64::from(1 << self.depth_for(grain))
    }

    pub fn push_clip(&mut self, figure: &impl Figure, transform: Affine) {
        self.coverage.push_clip(figure, transform);
    }

    pub fn pop_clip(&mut self) {
        self.coverage.pop_clip();
    }

    /// `transform` leads from the path's space to the canvas's pixels.
    pub fn draw(&mut self, figure: &impl Figure, style: Style, transform: Affine, ink: &Ink) {
        let (depth, transform) = self.place(transform, ink);
        (self.coverage).recall(figure, style, transform, self.layers[depth].size());
        self.lay(depth, transform, ink);
    }

    /// Fills one of a swarm, which is not worth remembering.
    pub fn draw_speck(&mut self, path: &[PathEl], transform: Affine, ink: &Ink) {
        let (depth, transform) = self.place(transform, ink);
        (self.coverage).trace(path, Fill::NonZero, transform, self.layers[depth].size());
        self.lay(depth, transform, ink);
    }

    /// The layer for an ink, and the transform that leads to its pixels.
    fn place(&self, transform: Affine, ink: &Ink) -> (usize, Affine) {
        let depth = self.depth_for(ink.grain);
        let transform = (0..depth).fold(transform, |finer, _| Layer::COARSER * finer);
        (depth, transform)
    }

    /// Inks what is now covered.
    fn lay(&mut self, depth: usize, transform: Affine, ink: &Ink) {
        if self.coverage.runs().is_empty() {
            return;
        }
        for front in (depth + 1..self.layers.len()).rev() {
            let is_order_free = matches!(ink.mix, Mix::Add | Mix::Screen);
            if !(is_order_free && self.layers[front].mix == ink.mix) {
                self.merge_down(front);
            }
        }
        self.open(depth, ink.mix);
        let layer = &mut self.layers[depth];
        layer.admit(self.coverage.runs());
        let space = transform * ink.space;
        shade::shade(self.simd, &mut layer.bitmap, &self.coverage, ink, space);
    }

    /// Draws on every pixel. The ink's space leads to the canvas's pixels.
    pub fn flood(&mut self, ink: &Ink) {
        let everywhere = self.bounds().inflate(64.0, 64.0);
        self.draw(&everywhere, Style::Fill, Affine::IDENTITY, ink);
    }

    /// The picture, which may have a few pixels to spare on the right and below.
    fn finish(&mut self) -> &Bitmap {
        self.merge_down(2);
        self.merge_down(1);
        self.layers[0].wipe();
        &self.layers[0].bitmap
    }

    /// Lends the picture's memory to `out`, with no gap between rows, until `take_back`.
    pub fn lend(&mut self, out: &mut Bitmap) {
        let stride = self.finish().width;
        let [width, height] = self.size;
        let layer = &mut self.layers[0];
        if stride != width {
            for y in 1..height {
                let row = y * stride..y * stride + width;
                layer.bitmap.pixels.copy_within(row, y * width);
            }
            layer.spoil();
        }
        std::mem::swap(&mut out.pixels, &mut layer.bitmap.pixels);
        (out.width, out.height) = (width, height);
    }

    pub fn take_back(&mut self, lent: &mut Bitmap) {
        if !lent.pixels.is_empty() {
            self.layers[0].bitmap.pixels = std::mem::take(lent).pixels;
        }
    }

    fn depth_for(&self, grain: f64) -> usize {
        match grain {
            _ if self.coverage.is_clipped() => 0,
            4.0.. => 2,
            2.0.. => 1,
            _ => 0,
        }
    }

    /// Makes a layer able to take an item that mixes in this way.
    fn open(&mut self, depth: usize, mix: Mix) {
        if depth == 0 {
            return;
        }
        if !self.layers[depth].is_empty() && self.layers[depth].mix != mix {
            if self.layers[..depth].iter().all(Layer::is_empty) {
                // With nothing behind it, the layer is the picture so far, and can take anything.
                self.layers[depth].mix = Mix::Over;
                return;
            }
            self.merge_down(depth);
        }
        self.layers[depth].mix = mix;
    }

    fn merge_down(&mut self, depth: usize) {
        if !self.layers[depth].is_empty() {
            self.open(depth - 1, self.layers[depth].mix);
            let (finer, coarser) = self.layers.split_at_mut(depth);
            coarser[0].merge_into(&mut finer[depth - 1], self.simd);
        }
    }
}

pub fn rectangle(rect: Rect) -> [PathEl; 5] {
    [
        PathEl::MoveTo(Point::new(rect.x0, rect.y0)),
        PathEl::LineTo(Point::new(rect.x1, rect.y0)),
        PathEl::LineTo(Point::new(rect.x1, rect.y1)),
        PathEl::LineTo(Point::new(rect.x0, rect.y1)),
        PathEl::ClosePath,
    ]
}

/// The transform that lays the unit square on `rect`.
pub fn onto(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}
