//! A display list as flat numbers. `web/player/src/paint/list.ts` reads them in the same order.
//!
//! What is large and seldom changes stands as a key and an index. The player keeps its own form of
//! it under the key, and asks for it by the index only when it has none.

use std::sync::Arc;

use fanfare_core::display::{
    DisplayList, Geometry, Gradient, Op, Paint, Path, Placement, Style, Text, TextStyle,
};
use fanfare_core::hash::Hash;
use fanfare_core::light::LightSpec;
use fanfare_core::style::Color;
use kurbo::{Affine, PathEl, Rect};

use crate::key;

/// One frame's numbers, and what their indices stand for.
#[derive(Default)]
pub struct Flat {
    pub numbers: Vec<f64>,
    resources: Vec<Resource>,
}

enum Resource {
    Path(Arc<Path>),
    Gradient(Gradient),
    Light(Arc<LightSpec>),
    Style(Arc<TextStyle>),
    Text(Arc<str>),
}

impl Flat {
    pub fn write(&mut self, list: &DisplayList) {
        self.numbers.clear();
        self.resources.clear();
        self.rect(list.view);
        for op in &list.ops {
            self.op(op, list);
        }
    }

    /// The numbers of a path, a gradient or a text's style.
    pub fn numbers_of(&self, index: usize) -> Vec<f64> {
        let mut out = Self::default();
        match self.resources.get(index) {
            Some(Resource::Path(path)) => out.path(path),
            Some(Resource::Gradient(gradient)) => out.gradient(gradient),
            Some(Resource::Style(style)) => out.text_style(style),
            _ => {}
        }
        out.numbers
    }

    /// A text, the name of an image, or the font of a style.
    pub fn text_of(&self, index: usize) -> &str {
        match self.resources.get(index) {
            Some(Resource::Text(text)) => text,
            Some(Resource::Style(style)) => &style.font,
            _ => "",
        }
    }

    pub fn sprite_of(&self, index: usize) -> Vec<u8> {
        match self.resources.get(index) {
            Some(Resource::Light(light)) => light.render().rgba,
            _ => Vec::new(),
        }
    }

    fn op(&mut self, op: &Op, list: &DisplayList) {
        match op {
            Op::Shape(shape) => {
                self.item(0.0, &shape.place);
                self.geometry(&shape.geometry);
                self.style(shape.style);
                self.paint(Some(&shape.paint));
            }
            Op::Text(text) => {
                self.item(1.0, &text.place);
                self.text(text, list.chars.get(text.range.clone()).unwrap_or_default());
            }
            Op::Raster(raster) => {
                self.item(2.0, &raster.place);
                self.string(raster.name.clone());
                self.rect(raster.crop);
                let fit = raster.fit as u8;
                self.push(&[raster.size.width, raster.size.height, fit.into()]);
            }
            Op::Light(light) => {
                self.item(3.0, &light.place);
                self.resource(light.key, Resource::Light(light.spec.clone()));
            }
            Op::Specks(specks) => {
                self.item(4.0, &specks.place);
                let all = list.specks.get(specks.range.clone()).unwrap_or_default();
                self.push(&[(specks.shape as u8).into(), all.len() as f64]);
                for speck in all {
                    let [x, y] = speck.center;
                    self.push(&[x, y, speck.length, speck.width, speck.angle].map(f64::from));
                    self.color(speck.color);
                }
            }
            Op::Flip(flip) => {
                self.item(5.0, &flip.place);
                self.push(&[flip.size.width, flip.size.height]);
                self.push(&[flip.angle, flip.smear, flip.distance]);
            }
            Op::Clip(transform, geometry) => {
                self.push(&[6.0]);
                self.transform(*transform);
                self.geometry(geometry);
            }
            Op::End => self.push(&[7.0]),
        }
    }

    fn item(&mut self, tag: f64, place: &Placement) {
        self.push(&[tag]);
        self.transform(place.transform);
        self.push(&[place.opacity.into(), (place.blend as u8).into()]);
    }

    fn geometry(&mut self, geometry: &Geometry) {
        self.rect(geometry.bounds().abs());
        match geometry {
            Geometry::Rect(_, corner) => self.push(&[0.0, *corner]),
            Geometry::Circle(_) => self.push(&[1.0]),
            Geometry::Path(path) => {
                self.push(&[2.0]);
                self.resource(path.key, Resource::Path(path.clone()));
            }
        }
    }

    fn style(&mut self, style: Style) {
        match style {
            Style::Fill => self.push(&[0.0]),
            Style::FillEvenOdd => self.push(&[1.0]),
            Style::Stroke(stroke) => {
                let flags = [stroke.round_caps, stroke.round_joins];
                self.push(&[2.0, stroke.width]);
                self.push(&flags.map(f64::from));
                self.push(&stroke.dash.unwrap_or_default());
            }
        }
    }

    fn paint(&mut self, paint: Option<&Paint>) {
        match paint {
            None => self.push(&[0.0]),
            Some(Paint::Solid(color)) => {
                self.push(&[1.0]);
                self.color(*color);
            }
            Some(Paint::Gradient(gradient)) => {
                self.push(&[2.0]);
                let hash = self.hash_of(Hash::default(), |flat| flat.gradient(gradient));
                self.resource(hash, Resource::Gradient(gradient.clone()));
            }
        }
    }

    fn text(&mut self, text: &Text, chars: &str) {
        let style = &text.style;
        self.string(chars.into());
        let font = Hash::default().text(&style.font);
        let hash = self.hash_of(font, |flat| flat.text_style(style));
        self.resource(hash, Resource::Style(style.clone()));
        self.paint(Some(&text.fill));
        self.paint(text.shine.as_ref());
        self.paint(style.plate.as_ref().map(|plate| &plate.fill));
        if let Some(plate) = &style.plate {
            self.push(&[plate.padding.x, plate.padding.y, plate.corner]);
            self.edge(plate.stroke);
        }
        self.push(&[text.letters.is_some().into()]);
        if let Some(letters) = text.letters {
            self.push(&[letters.elapsed, letters.each, letters.duration]);
            self.push(&[letters.from_y, letters.from_scale]);
        }
    }

    fn text_style(&mut self, style: &TextStyle) {
        self.push(&[style.size, style.min_size, style.width, style.lines.into()]);
        self.push(&style.align);
        self.push(&[style.tracking, style.line_height, style.arch]);
        self.edge(style.outline);
        self.edge(style.extrusion);
    }

    fn edge(&mut self, edge: Option<(Color, f64)>) {
        let (color, reach) = edge.unwrap_or_default();
        self.color(color);
        self.push(&[reach]);
    }

    fn gradient(&mut self, gradient: &Gradient) {
        let focus = gradient.focus.unwrap_or_default();
        self.push(&[gradient.focus.is_some().into(), focus.x, focus.y]);
        self.transform(gradient.transform);
        for stop in gradient.stops.iter() {
            self.push(&[stop.offset.into()]);
            self.color(stop.color);
        }
    }

    /// Each element is its number of points, or -1 for a move, and then the points.
    fn path(&mut self, path: &Path) {
        for element in path.curve.elements() {
            match *element {
                PathEl::MoveTo(to) => self.push(&[-1.0, to.x, to.y]),
                PathEl::LineTo(to) => self.push(&[1.0, to.x, to.y]),
                PathEl::QuadTo(a, to) => self.push(&[2.0, a.x, a.y, to.x, to.y]),
                PathEl::CurveTo(a, b, to) => self.push(&[3.0, a.x, a.y, b.x, b.y, to.x, to.y]),
                PathEl::ClosePath => self.push(&[0.0]),
            }
        }
    }

    fn string(&mut self, text: Arc<str>) {
        self.resource(Hash::default().text(&text).0, Resource::Text(text));
    }

    fn resource(&mut self, hash: u64, resource: Resource) {
        self.push(&[key(hash), self.resources.len() as f64]);
        self.resources.push(resource);
    }

    /// A hash of the numbers that `write` would add.
    fn hash_of(&mut self, seed: Hash, write: impl FnOnce(&mut Self)) -> u64 {
        let start = self.numbers.len();
        write(self);
        self.numbers.drain(start..).fold(seed, Hash::number).0
    }

    /// Red, green and blue as one 24-bit number, then alpha.
    fn color(&mut self, color: Color) {
        let [r, g, b] = [color.r, color.g, color.b].map(|level| (level * 255.0 + 0.5) as u8);
        self.push(&[u32::from_be_bytes([0, r, g, b]).into(), color.a.into()]);
    }

    fn transform(&mut self, transform: Affine) {
        self.push(&transform.as_coeffs());
    }

    fn rect(&mut self, rect: Rect) {
        self.push(&[rect.x0, rect.y0, rect.x1, rect.y1]);
    }

    fn push(&mut self, numbers: &[f64]) {
        self.numbers.extend_from_slice(numbers);
    }
}
