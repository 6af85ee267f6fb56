//! A face turned in perspective: drawn flat, then looked up pixel by pixel.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use fanfare_core::display::{Flip, Style};
use kurbo::{Affine, Point, Rect, Vec2};

use super::{DEEPEST, Easel, Pass, ink};
use crate::canvas::{Ink, Sampler, Shader, Turned, rectangle, stretch};

const MOST_VIEWS: usize = 12;
const LONGEST_SIDE: f64 = 4096.0;
/// Clear pixels around the face, which give it a smooth edge.
const BORDER: f64 = 2.0;
/// So few flips fit inside each other, as each takes a canvas.
const DEPTH_OF_FLIP: usize = DEEPEST / 4;

/// The angles that a face passes through in one frame.
struct Sweep {
    face: Rect,
    distance: f64,
    from: f64,
    to: f64,
}

impl Pass<'_> {
    pub(super) fn flip(&mut self, flip: &Flip, inside: Range<usize>) {
        if !(flip.angle + flip.smear).is_finite() || !flip.size.is_finite() {
            return;
        }
        let sweep = Sweep::new(flip);
        let bounds = sweep.bounds();
        let Some(transform) = self.placed(&flip.place, bounds) else {
            return;
        };
        if self.depth >= DEEPEST || sweep.face.is_zero_area() {
            return;
        }
        let [across, down] = stretch(transform);
        let travel = sweep.travel() * across;
        // What is smeared over many pixels loses nothing on larger ones.
        let grain = self
            .easel
            .canvas
            .grain_for(if travel > 12.0 { 2.0 } else { 1.0 });
        let count = ((travel / grain / 1.5).ceil() as usize).clamp(1, MOST_VIEWS);
        let views: [[f32; 2]; MOST_VIEWS] = std::array::from_fn(|index| {
            let (sine, cosine) = sweep.angle((index as f64 + 0.5) / count as f64).sin_cos();
            [cosine as f32, (sine / sweep.distance) as f32]
        });

        let enlargement = sweep.enlargement();
        let scale = Vec2::new(
            (across / grain * enlargement.x).min(LONGEST_SIDE / sweep.face.width()),
            (down / grain * enlargement.y).min(LONGEST_SIDE / sweep.face.height()),
        );
        // On the canvas's own grid, a face that has come to rest is as sharp as any other item.
        let phase = transform.translation() - transform.translation().floor();
        let half = Vec2::new(sweep.face.x1 * scale.x, sweep.face.y1 * scale.y);
        let middle = half.ceil() + Vec2::splat(BORDER);
        let origin = middle + phase;

        let mut inner = self.easel.inner.take().unwrap_or_default();
        inner
            .canvas
            .begin([middle.x, middle.y].map(|half| 2 * half as usize + 1));
        let view = Affine::scale_non_uniform(scale.x, scale.y).then_translate(origin);
        let first_text = self.report.as_ref().map_or(0, |report| report.texts.len());
        self.face(&mut inner, view, sweep.face, inside);

        for text in self
            .report
            .iter_mut()
            .flat_map(|report| &mut report.texts[first_text..])
        {
            let flat = view.inverse().transform_rect_bbox(text.area);
            text.area = transform.transform_rect_bbox(sweep.project_box(flat, flip.angle));
            text.pixel_size *= down / scale.y;
        }
        let shader = Shader::Turned(Turned {
            face: Sampler::new(inner.canvas.finish()),
            scale: [scale.x as f32, scale.y as f32],
            origin: [origin.x as f32, origin.y as f32],
            views: &views[..count],
        });
        let ink = Ink {
            grain,
            ..ink(shader, Affine::IDENTITY, &flip.place)
        };
        let outline = rectangle(bounds.inflate(BORDER * grain / across, BORDER * grain / down));
        self.easel
            .canvas
            .draw(&outline, Style::Fill, transform, &ink);
        self.easel.inner = Some(inner);
    }

    fn face(&mut self, easel: &mut Easel, view: Affine, face: Rect, inside: Range<usize>) {
        let viewport = view.inverse().transform_rect_bbox(easel.canvas.bounds());
        let mut pass = Pass {
            scene: self.scene,
            easel,
            view,
            viewport,
            depth: self.depth + DEPTH_OF_FLIP,
            report: self.report.as_deref_mut(),
        };
        pass.easel.canvas.push_clip(&rectangle(face), view);
        pass.ops(inside);
    }
}

impl Sweep {
    fn new(flip: &Flip) -> Self {
        let face = Rect::from_center_size(Point::ZERO, flip.size).abs();
        let within = |angle: f64| angle.clamp(-FRAC_PI_2, FRAC_PI_2);
        Self {
            face,
            // Any nearer, and an edge would pass through the viewer.
            distance: flip.distance.max(face.width() * 0.6).min(1e9),
            from: within(flip.angle - flip.smear.abs()),
            to: within(flip.angle + flip.smear.abs()),
        }
    }

    fn angle(&self, progress: f64) -> f64 {
        self.from + (self.to - self.from) * progress
    }

    fn angles(&self) -> impl Iterator<Item = f64> {
        (0..=16).map(|step| self.angle(f64::from(step) / 16.0))
    }

    fn project(&self, x: f64, y: f64, angle: f64) -> Point {
        let (sine, cosine) = angle.sin_cos();
        let depth = 1.0 + x * sine / self.distance;
        Point::new(x * cosine / depth, y / depth)
    }

    fn project_box(&self, rect: Rect, angle: f64) -> Rect {
        let side = |x| {
            Rect::from_points(
                self.project(x, rect.y0, angle),
                self.project(x, rect.y1, angle),
            )
        };
        side(rect.x0).union(side(rect.x1))
    }

    fn bounds(&self) -> Rect {
        let boxes = self
            .angles()
            .map(|angle| self.project_box(self.face, angle));
        boxes.fold(Rect::ZERO, |all, one| all.union(one))
    }

    /// How far the corner that moves most goes.
    fn travel(&self) -> f64 {
        let path = |x| {
            let places = || {
                self.angles()
                    .map(move |angle| self.project(x, self.face.y1, angle))
            };
            let steps = places().zip(places().skip(1));
            steps.map(|(from, to)| from.distance(to)).sum::<f64>()
        };
        path(self.face.x0).max(path(self.face.x1))
    }

    /// The scale at which to draw the face: between that of its middle and of its near edge.
    fn enlargement(&self) -> Vec2 {
        let flattest = 0_f64.clamp(self.from.min(self.to), self.to.max(self.from));
        let near = 1.0 / (1.0 - self.face.x1 * flattest.sin().abs() / self.distance);
        Vec2::new((flattest.cos() * near).max(0.02), near)
    }
}
