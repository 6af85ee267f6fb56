use super::LayerKind;
use crate::display::{Plate, TextStyle};
use crate::style::{Color, Ink};
use crate::timeline::builder::Secrets;
use crate::timeline::content::shape::{Extrusion, Slide};
use crate::timeline::content::shine::{Shine, Shines};
use crate::timeline::content::text::{self, CounterKeys, Life, Lively, Markup, Typeface, Words};
use crate::timeline::declare::{CountedPhrase, Flag, Steps, Table, choices, layer_kind};
use crate::timeline::fit::{self, UNIT_SQUARE};
use crate::timeline::node::Node;
use crate::timeline::track::InkTrack;
use crate::value::Value;

layer_kind! {
    /// It wraps, then shrinks, then ends in an ellipsis. An empty one hides its children too.
    pub struct Text as "a text" {
        /// Its words.
        #[is(required)]
        text: CountedPhrase,
        /// Reads tags such as `[color=gold]` in the pack's own words, and never in a fact's.
        #[is(same_in_portrait)]
        rich: Flag,
        /// Of its type, before it shrinks.
        size: f64 = 48.0,
        /// The least that it shrinks to.
        min_size(size): f64 = size * 0.6,
        /// The most that it takes up.
        width(stage_width): f64 = stage_width - 120.0,
        /// The same, downward.
        height: Option<f64>,
        /// The most that it wraps to. Default: 2, or all that its `height` holds.
        #[within(1.0, 100.0)]
        lines: Option<f64>,
        /// Also which side is its position.
        align: Align = Align::Center,
        /// Which part of its height is its position.
        valign: VerticalAlign = VerticalAlign::Middle,
        /// In ems.
        #[within(0.5, 5.0)]
        line_height: f64 = 1.15,
        /// Raises the middle of each line by this much.
        arch: f64 = 0.0,
        /// A gradient spans each line.
        fill: InkTrack = "text",
        /// Its outline.
        stroke: Option<Color>,
        /// The outline's.
        #[within(0.0, 200.0)]
        stroke_width: f64 = 4.0,
        /// A rounded plate behind it, sized to fit.
        plate: Option<Ink>,
        /// The plate's outline.
        plate_stroke: Option<Color>,
        /// The plate's, across and down.
        padding(size): [f64; 2] = [size * 0.7, size * 0.5],
        /// The plate's.
        corner(size): f64 = size,
        /// Counts a number up, in one step or several.
        #[is(same_in_portrait)]
        counter: Steps<CounterKeys>,
        /// Shown only to the fact's owner. Only such a text can print a private field.
        #[is(same_in_portrait)]
        private: Flag,
        ..Lively,
        ..Typeface,
        ..Slide,
        ..Extrusion,
        ..Shines,
    }
}

choices! {
    pub enum Align {
        Left = "left",
        Center = "center",
        Right = "right",
    }
}

choices! {
    pub enum VerticalAlign {
        Top = "top",
        Middle = "middle",
        Bottom = "bottom",
    }
}

impl LayerKind for Text {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let is_private = layer.private();
        if is_private && !layer.audience().is_owner {
            return None;
        }
        let mut plain = Typeface::style(layer.into(), layer.size());
        let words = if is_private && layer.builder.secrets == Secrets::Withheld {
            // Never empty, so that its children are heard whatever the secret is.
            Words::fixed(&Value::text("?"), layer.into())
        } else {
            let markup = layer.rich().then_some(Markup {
                layer: layer.into(),
                style: &mut plain,
            });
            Words::read(&layer.text(), layer.counter(), layer.into(), markup)?
        };
        let (size, height) = (plain.size, layer.height());
        let mut style = TextStyle {
            min_size: layer.min_size(size).clamp(1.0, size),
            width: layer.width(layer.audience().stage().width).clamp(1.0, 1e5),
            height: height.map_or(plain.height, |height| height.max(1.0)),
            lines: layer.lines().or(height.map(|_| 100.0)).unwrap_or(2.0) as u32,
            align: [layer.align().share(), layer.valign().share()],
            line_height: layer.line_height(),
            arch: layer.arch(),
            outline: layer.stroke().map(|color| (color, layer.stroke_width())),
            extrusion: Extrusion::read(layer.into()),
            plate: plate(layer, size),
            ..plain
        };
        let life = Life::read(layer.into(), &words, &mut style);
        Some(Node::new(text::Text {
            slide: layer.shared::<Slide>().slide(),
            shines: Shine::read_all(layer.into()),
            life,
            ..text::Text::plain(words, style, layer.fill(), layer.place())
        }))
    }
}

fn plate(layer: Table<'_, Text>, size: f64) -> Option<Plate> {
    let fill = fit::paint(layer.plate()?, UNIT_SQUARE, 0.0);
    let [x, y] = layer.padding(size);
    Some(Plate {
        fill,
        stroke: (layer.plate_stroke()).map(|color| (color, (size / 14.0).max(2.0))),
        padding: (x, y).into(),
        corner: layer.corner(size).max(0.0),
    })
}

impl Align {
    fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl VerticalAlign {
    fn share(self) -> f64 {
        match self {
            Self::Top => 0.0,
            Self::Middle => 0.5,
            Self::Bottom => 1.0,
        }
    }
}
