//! A hash of all that a frame draws, the same on every host.

use kurbo::{Affine, Rect};

use crate::display::{
    DisplayList, Geometry, Op, Paint, Placement, Plate, Speck, Style, Text, TextStyle,
};
use crate::frame::Frame;
use crate::hash::Hash;
use crate::style::Color;

impl Frame {
    /// A hash of all that is drawn. Equal pictures of one version of Fanfare have equal digests,
    /// on every host. Curves are the game's to draw, and are not part of it.
    pub fn digest(&self) -> u64 {
        let list = &self.list;
        let mut digest = Digest::default();
        if !list.ops.is_empty() {
            digest.rect(list.view);
        }
        for op in &list.ops {
            digest.op(op, list);
        }
        digest.0.0
    }
}

#[derive(Default)]
struct Digest(Hash);

impl Digest {
    fn word(&mut self, word: u64) -> &mut Self {
        self.0 = self.0.word(word);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0 = self.0.text(text);
        self
    }

    fn numbers(&mut self, numbers: &[impl Into<f64> + Copy]) -> &mut Self {
        for number in numbers {
            self.0 = self.0.number((*number).into());
        }
        self
    }

    fn optional<T>(
        &mut self,
        value: &Option<T>,
        add: impl for<'a> FnOnce(&'a mut Self, &T) -> &'a mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => add(self.word(1), value),
            None => self.word(0),
        }
    }

    fn rect(&mut self, rect: Rect) -> &mut Self {
        self.numbers(&[rect.x0, rect.y0, rect.x1, rect.y1])
    }

    fn transform(&mut self, transform: Affine) -> &mut Self {
        self.numbers(&transform.as_coeffs())
    }

    fn color(&mut self, color: Color) -> &mut Self {
        self.numbers(&[color.r, color.g, color.b, color.a])
    }

    fn edge(&mut self, (color, reach): &(Color, f64)) -> &mut Self {
        self.color(*color).numbers(&[*reach])
    }

    fn place(&mut self, place: Placement) -> &mut Self {
        self.transform(place.transform)
            .numbers(&[place.opacity])
            .word(place.blend as u64)
    }

    fn op(&mut self, op: &Op, list: &DisplayList) -> &mut Self {
        match op {
            Op::Shape(shape) => self
                .word(1)
                .place(shape.place)
                .geometry(&shape.geometry)
                .style(shape.style)
                .paint(&shape.paint),
            Op::Text(text) => self
                .word(2)
                .text(list.chars.get(text.marked.clone()).unwrap_or_default())
                .lettering(text),
            Op::Raster(raster) => self
                .word(3)
                .place(raster.place)
                .text(&raster.name)
                .rect(raster.crop)
                .numbers(&[raster.size.width, raster.size.height])
                .word(raster.fit as u64),
            Op::Light(light) => self.word(4).place(light.place).word(light.key),
            Op::Specks(specks) => {
                self.word(5).place(specks.place).word(specks.shape as u64);
                let all = list.specks.get(specks.range.clone()).unwrap_or_default();
                all.iter().fold(self, Self::speck)
            }
            Op::Clip(transform, geometry) => self.word(6).transform(*transform).geometry(geometry),
            Op::Flip(flip) => self
                .word(7)
                .place(flip.place)
                .numbers(&[flip.size.width, flip.size.height])
                .numbers(&[flip.angle, flip.smear, flip.distance]),
            Op::End => self.word(8),
        }
    }

    fn speck(&mut self, speck: &Speck) -> &mut Self {
        self.numbers(&speck.center)
            .numbers(&[speck.length, speck.width, speck.angle])
            .color(speck.color)
    }

    fn geometry(&mut self, geometry: &Geometry) -> &mut Self {
        match geometry {
            Geometry::Rect(rect, corner) => self.word(1).rect(*rect).numbers(&[*corner]),
            Geometry::Circle(radius) => self.word(2).numbers(&[*radius]),
            Geometry::Path(path) => self.word(3).word(path.key),
        }
    }

    fn style(&mut self, style: Style) -> &mut Self {
        match style {
            Style::Fill => self.word(1),
            Style::FillEvenOdd => self.word(2),
            Style::Stroke(stroke) => self
                .word(3)
                .numbers(&[stroke.width])
                .word(stroke.round_caps.into())
                .word(stroke.round_joins.into())
                .optional(&stroke.dash, |digest, dash| digest.numbers(dash)),
        }
    }

    fn paint(&mut self, paint: &Paint) -> &mut Self {
        match paint {
            Paint::Solid(color) => self.word(1).color(*color),
            Paint::Gradient(gradient) => {
                self.word(2)
                    .optional(&gradient.focus, |digest, at| digest.numbers(&[at.x, at.y]))
                    .transform(gradient.transform);
                gradient.stops.iter().fold(self, |digest, stop| {
                    digest.numbers(&[stop.offset]).color(stop.color)
                })
            }
        }
    }

    fn lettering(&mut self, text: &Text) -> &mut Self {
        self.place(text.place)
            .text_style(&text.style)
            .paint(&text.fill)
            .optional(&text.shine, Self::paint)
            .optional(&text.letters, |digest, letters| {
                digest
                    .numbers(&[letters.elapsed, letters.each, letters.duration])
                    .numbers(&[letters.from_y, letters.from_scale])
            })
    }

    fn text_style(&mut self, style: &TextStyle) -> &mut Self {
        self.text(&style.font)
            .text(&style.language)
            .numbers(&[style.size, style.min_size, style.width])
            .word(style.lines.into())
            .numbers(&style.align)
            .numbers(&[style.tracking, style.line_height, style.arch])
            .optional(&style.outline, Self::edge)
            .optional(&style.extrusion, Self::edge)
            .optional(&style.plate, Self::plate)
    }

    fn plate(&mut self, plate: &Plate) -> &mut Self {
        self.paint(&plate.fill)
            .optional(&plate.stroke, Self::edge)
            .numbers(&[plate.padding.x, plate.padding.y, plate.corner])
    }
}
