//! The outlines of strokes. One serves wherever its stroke moves, and while it grows or shrinks a little.

use std::sync::Arc;

use fanfare_core::cache::Cache;
use fanfare_core::display::{Stroke, Style};
use kurbo::{Affine, BezPath, Cap, Join, StrokeOpts};

use super::{Figure, stretch, traces};

/// In pixels.
const TOLERANCE: f64 = 0.25;
/// Of the elements of paths.
const MOST_KEPT: usize = 1 << 14;

pub struct Strokes(Cache<Arc<BezPath>>);

impl Default for Strokes {
    fn default() -> Self {
        Self(Cache::new(MOST_KEPT, |path| path.elements().len() + 16))
    }
}

impl Strokes {
    /// In the figure's own space. `transform` leads from there to the pixels that it is for.
    pub fn outline(
        &mut self,
        figure: &impl Figure,
        stroke: Stroke,
        transform: Affine,
    ) -> Arc<BezPath> {
        let [across, down] = stretch(transform);
        let scale = (across.max(down).ceil() as u32)
            .clamp(1, 1 << 24)
            .next_power_of_two();
        let key = traces::key(
            figure.key().0,
            Style::Stroke(stroke),
            Affine::scale(scale.into()),
            [0; 2],
            0,
        );
        self.0.get(key, || {
            let (path, tolerance) = (figure.path(), TOLERANCE / f64::from(scale));
            let elements = path.as_ref().iter().copied();
            Arc::new(kurbo::stroke(
                elements,
                &pen(stroke),
                &StrokeOpts::default(),
                tolerance,
            ))
        })
    }
}

fn pen(stroke: Stroke) -> kurbo::Stroke {
    let caps = if stroke.round_caps {
        Cap::Round
    } else {
        Cap::Butt
    };
    let join = if stroke.round_joins {
        Join::Round
    } else {
        Join::Miter
    };
    let pen = kurbo::Stroke::new(stroke.width)
        .with_caps(caps)
        .with_join(join)
        .with_miter_limit(4.0);
    match stroke.dash {
        Some([on, off, offset]) => pen.with_dashes(offset.rem_euclid(on + off), [on, off]),
        None => pen,
    }
}
