use super::LayerKind;
use crate::display::{Blend, Path};
use crate::hash::Hash;
use crate::style::Ink;
use crate::timeline::Room;
use crate::timeline::clock::Span;
use crate::timeline::content::Draw;
use crate::timeline::content::strip::{self, Strip};
use crate::timeline::declare::{Table, layer_kind};
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::route::Route;
use crate::timeline::track::Track;

layer_kind! {
    /// A strip along a path, for slashes, swooshes and lightning. Its width and colour are spread
    /// over the part that is drawn.
    pub struct Ribbon as "a ribbon" {
        /// SVG path data, in one stroke.
        #[is(required)]
        ribbon: Option<Path>,
        /// Evenly spaced from its start to its end. Default: `[0, 24, 0]`.
        width: Vec<f64>,
        /// A factor on its width.
        thickness: Track = 1.0,
        /// A gradient runs from its start to its end.
        color: Ink = "white",
        /// The shares of it over which its start and its end fade.
        fade: [f64; 2] = [0.0, 0.0],
        /// Draws it only this far, from 0 to 1.
        trim: Track = 1.0,
        /// Draws it only from here.
        trim_start: Track = 0.0,
        /// How far it strays from the path, in a random zigzag.
        #[is(random)]
        jag: Option<Track>,
        /// How many straight pieces that zigzag has.
        #[within(2.0, 200.0)]
        kinks: f64 = 14.0,
        /// How many times a second it takes a new zigzag.
        #[within(0.0, 60.0)]
        jag_rate: f64 = 0.0,
    }
}

struct Band {
    route: Route,
    strip: Strip,
    thickness: Track,
    trim: [Track; 2],
    jag: Option<Track>,
    /// The shares of the path at which it has a point.
    shares: Vec<f64>,
    jag_rate: f64,
    seed: Hash,
}

impl LayerKind for Ribbon {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let (route, jag) = (Route::new(&layer.ribbon()?)?, layer.jag());
        let (kinks, jag_rate) = (layer.kinks() as u32, layer.jag_rate());
        let shares: Vec<f64> = match jag {
            Some(_) => (0..=kinks)
                .map(|kink| f64::from(kink) / f64::from(kinks))
                .collect(),
            None => route.stations.iter().map(|it| it.share).collect(),
        };
        if jag.is_some() && jag_rate > 0.0 {
            let (start, end) = (layer.appears(), f64::INFINITY);
            layer.moves(Span { start, end });
        }
        let mut widths = layer.width();
        if widths.is_empty() {
            widths = vec![0.0, 24.0, 0.0];
        }
        let (ink, fade) = (layer.color(), layer.fade());
        layer.spend(shares.len() / 10).then(|| {
            Node::new(Band {
                route,
                strip: Strip { widths, ink, fade },
                thickness: layer.thickness(),
                trim: [layer.trim_start(), layer.trim()],
                jag,
                shares,
                jag_rate,
                seed: layer.seed(),
            })
        })
    }
}

impl Band {
    /// From about -1 to 1, and 0 at both ends: broad swings, with a finer zigzag on them.
    fn stray(&self, seed: Hash, share: f64) -> f64 {
        let kinks = self.shares.len() as u64 - 1;
        let noise = |pieces: u64| {
            let along = share * pieces as f64;
            let at = |kink: u64| match kink % pieces {
                0 => 0.0,
                _ => seed.word(pieces).unit(kink) * 2.0 - 1.0,
            };
            let (from, to) = (at(along as u64), at(along as u64 + 1));
            from + (to - from) * (along - libm::floor(along))
        };
        0.7 * noise(kinks) + noise(kinks / 4 + 1)
    }
}

impl Draw for Band {
    fn ask_for(&self, room: &mut Room) {
        Strip::ask_for(room, 1, self.shares.len() + 2);
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let clock = &cx.clock;
        let [from, to] = [0, 1].map(|end| self.trim[end].at(clock).clamp(0.0, 1.0));
        if to <= from {
            return;
        }
        let thickness = self.thickness.at(clock);
        let jag = self.jag.as_ref().map(|jag| jag.at(clock));
        let seed = (self.seed).word((clock.since(0.0) * self.jag_rate / 1000.0) as u64);
        let inner = self.shares.iter().copied();
        let inner = inner.filter(|share| from < *share && *share < to);
        let mut spine = [from].into_iter().chain(inner).chain([to]).map(|share| {
            let station = self.route.at(share);
            let stray = jag.map_or(0.0, |jag| jag * self.stray(seed, share));
            let (width, color) = self.strip.at((share - from) / (to - from));
            let point = station.point + station.way.turn_90() * stray;
            (point, width * thickness, color)
        });
        let place = own.placement(Blend::Normal);
        strip::draw(&mut cx.frame.list, place, &mut spine);
    }
}
