//! The sheet's own lettering and rules, as a display list.

use std::sync::Arc;

use anyhow::Result;
use fanfare::Backdrop;
use fanfare_core::display::{
    Blend, DisplayList, Geometry, Letters, Op, Paint, Placement, Shape, Style, Text, TextStyle,
};
use fanfare_core::pack;
use fanfare_core::style::Color;
use fanfare_paint::inspect::{self, TextFills};
use kurbo::{Affine, Rect};

use crate::Presentation;
use crate::bitmap::{Bitmap, PixelSize};

pub type Rgb = [u8; 3];

const GROUND: Rgb = [28, 29, 36];

pub struct Paper {
    list: DisplayList,
    font: Arc<str>,
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub size: f64,
    pub color: Rgb,
    /// 0 sets it from its point rightward, and 1 leftward.
    pub align: f64,
}

impl Paper {
    pub fn new(presentation: &Presentation, width: f64, height: f64) -> Self {
        let pack = pack::data(presentation.pack());
        let font = pack.theme.fonts.get("body").map_or("", String::as_str);
        Self {
            list: DisplayList {
                view: Rect::new(0.0, 0.0, width, height),
                ..DisplayList::default()
            },
            font: font.into(),
        }
    }

    pub fn fill(&mut self, area: Rect, corner: f64, color: Rgb) {
        self.list.ops.push(Op::Shape(Shape {
            place: placed(0.0, 0.0),
            geometry: Geometry::Rect(area, corner),
            style: Style::Fill,
            paint: solid(color),
        }));
    }

    /// One line, whose middle is at the height `y`.
    pub fn write(&mut self, text: &str, [x, y]: [f64; 2], width: f64, pen: Lettering) {
        let start = self.list.chars.len();
        self.list.chars.push_str(text);
        let style = TextStyle {
            align: [pen.align, 0.5],
            ..TextStyle::plain(self.font.clone(), pen.size, width.max(1.0))
        };
        self.list.ops.push(Op::Text(Text {
            place: placed(x, y),
            range: start..self.list.chars.len(),
            marked: start..self.list.chars.len(),
            style: style.into(),
            fill: solid(pen.color),
            shine: None,
            letters: Letters::default(),
            source: 0,
        }));
    }

    pub fn print(&self, presentation: &Presentation, size: PixelSize) -> Result<Bitmap> {
        let mut painter = presentation.painter();
        painter.set_backdrop(Backdrop::Color(GROUND));
        let size = [size.width, size.height];
        let (pixels, _) = inspect::paint(&mut painter, &self.list, size, TextFills::Shown)?;
        Ok(Bitmap::from(pixels))
    }
}

fn placed(x: f64, y: f64) -> Placement {
    Placement {
        transform: Affine::translate((x, y)),
        opacity: 1.0,
        blend: Blend::Normal,
    }
}

fn solid(color: Rgb) -> Paint {
    let [r, g, b] = color.map(|level| f32::from(level) / 255.0);
    Paint::Solid(Color { r, g, b, a: 1.0 })
}
