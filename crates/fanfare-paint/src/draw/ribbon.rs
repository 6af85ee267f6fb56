//! Ribbons. Each nearly straight piece is one shape, with a gradient along it.

use fanfare_core::display::{Blend, Ribbon, RibbonPoint};
use fanfare_core::style::Stop;
use kurbo::{Affine, Vec2};

use super::{Pass, ink};
use crate::canvas::{Ramp, Shader, stretch};

/// The cosine of the most that a piece may turn.
const STRAIGHT: f64 = 0.94;

impl Pass<'_> {
    pub(super) fn ribbon(&mut self, ribbon: &Ribbon) {
        let points = self.scene.list.points.get(ribbon.range.clone());
        let mut rest = points.unwrap_or_default();
        while let [first, second, ..] = rest {
            let way = step(first, second);
            let is_straight = |pair: &&[RibbonPoint]| step(&pair[0], &pair[1]).dot(way) > STRAIGHT;
            let last = 1 + rest[1..].windows(2).take_while(is_straight).count();
            self.piece(ribbon, &rest[..=last], last + 1 < rest.len());
            rest = &rest[last..];
        }
    }

    fn piece(&mut self, Ribbon { place, .. }: &Ribbon, points: &[RibbonPoint], goes_on: bool) {
        let (first, last) = (&points[0], &points[points.len() - 1]);
        let chord = last.middle() - first.middle();
        if chord.hypot2() < 1e-9 {
            return;
        }
        // Two soft edges that meet let some ground through, and the more so the more opaque they are.
        let overlap = match place.blend {
            Blend::Normal | Blend::Screen if goes_on => (last.color.a * place.opacity).powi(4),
            _ => 0.0,
        };
        let beyond = step(first, last) * f64::from(overlap) / stretch(place.transform)[0];
        let side = |side: usize| points.iter().map(move |point| point.edges()[side]);
        let end = last.edges().map(|edge| edge + beyond);
        self.path.truncate(0);
        self.path.move_to(first.edges()[1]);
        for corner in side(0).chain(end).chain(side(1).rev()) {
            self.path.line_to(corner);
        }
        let stop = |point: &RibbonPoint| Stop {
            offset: ((point.middle() - first.middle()).dot(chord) / chord.hypot2()) as f32,
            color: point.color,
        };
        let ramp = Ramp::rough(&points.iter().map(stop).collect::<Vec<_>>());
        let start = first.middle();
        let space = Affine::new([chord.x, chord.y, -chord.y, chord.x, start.x, start.y]);
        let ink = ink(Shader::Linear(&ramp), space, place);
        (self.canvas).draw_speck(self.path.elements(), place.transform, &ink);
    }
}

fn step(from: &RibbonPoint, to: &RibbonPoint) -> Vec2 {
    (to.middle() - from.middle()).normalize()
}
