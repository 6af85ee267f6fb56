use kurbo::Point;

use super::LayerKind;
use crate::display::{Blend, Placement};
use crate::lower::stretch;
use crate::style::Ink;
use crate::timeline::Room;
use crate::timeline::content::Draw;
use crate::timeline::content::strip::{self, Strip};
use crate::timeline::declare::{Table, Time, layer_kind};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::travel::{Past, Sight};

layer_kind! {
    /// A strip through the places where it has been, whether it moves or its parents do. Reduced
    /// motion leaves it out.
    pub struct Trail as "a trail" {
        /// How far back in time it reaches, up to 2 s.
        #[is(required)]
        trail: Time = 200.0,
        /// Evenly spaced from its head to its tail. Default: `[24, 0]`.
        width: Vec<f64>,
        /// A gradient runs from its head to its tail.
        color: Ink = "white",
        /// The shares of it over which its head and its tail fade.
        fade: [f64; 2] = [0.0, 0.8],
    }
}

struct Wake {
    strip: Strip,
    length: f64,
    steps: usize,
    /// It has no past before this.
    appears: f64,
}

impl LayerKind for Trail {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let length = layer.trail().clamp(1.0, 2000.0);
        let steps = ((length / 8.0) as usize).clamp(24, 128);
        let mut widths = layer.width();
        if widths.is_empty() {
            widths = vec![24.0, 0.0];
        }
        layer.builder.lingers(length);
        let (ink, fade) = (layer.color(), layer.fade());
        let wake = Wake {
            strip: Strip { widths, ink, fade },
            length,
            steps,
            appears: layer.appears(),
        };
        layer.spend(steps / 10).then(|| Node::new(wake))
    }
}

impl Draw for Wake {
    fn ask_for(&self, room: &mut Room) {
        Strip::ask_for(room, 1, self.steps + 2);
    }

    fn draw(&self, _: &Inherited, _: &mut DrawContext<'_>) {}

    fn draw_from_past(&self, own: &Inherited, past: Past<'_>, cx: &mut DrawContext<'_>) {
        let (sight, age) = (Sight::now(cx), cx.clock.since(self.appears));
        let reach = self.length.min(age);
        if cx.clock.is_still || reach <= 0.0 {
            return;
        }
        let [across, down] = stretch(own.on_stage());
        // Each frame looks at the same times, so that a corner does not shiver.
        let step = self.length / self.steps as f64;
        let latest = age - libm::floor(age / step) * step;
        let mut spine = (0..self.steps + 2).map(|index| {
            let ago = (latest + (index as f64 - 1.0) * step).clamp(0.0, reach);
            let (width, color) = self.strip.at(ago / reach);
            let point = past.at(&sight.earlier(ago)) * Point::ZERO;
            (point, width * across.max(down), color)
        });
        let place = Placement {
            transform: own.stage(),
            ..own.placement(Blend::Normal)
        };
        strip::draw(&mut cx.frame.list, place, &mut spine);
    }
}
