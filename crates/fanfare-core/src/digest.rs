//! A hash of all that a frame draws, the same on every host.

use kurbo::{Affine, Rect, Vec2};

use crate::display::{
    DisplayList, Effect, FlowPart, Geometry, Group, Isolated, Letters, Op, Paint, Particle,
    Placement, Plate, Raster, Style, Text, TextStyle,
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
            digest.rect(list.view).numbers(&[list.pixel]);
        }
        for op in &list.ops {
            digest.op(op, list);
        }
        for flowed in list.flows.iter().filter(|flowed| !flowed.ops.is_empty()) {
            digest.word(flowed.flow.key.0).word(flowed.ops.start as u64);
            if let FlowPart::Pinned(point) = flowed.part {
                digest.numbers(&point);
            }
        }
        digest.hash.0
    }
}

#[derive(Default)]
pub struct Digest {
    pub hash: Hash,
    /// Otherwise numbers count at single precision.
    is_exact: bool,
}

impl Digest {
    /// For the key of a picture that is kept.
    pub fn exact(hash: Hash) -> Self {
        let is_exact = true;
        Self { hash, is_exact }
    }

    pub fn word(&mut self, word: u64) -> &mut Self {
        self.hash = self.hash.word(word);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.hash = self.hash.text(text);
        self
    }

    pub fn numbers(&mut self, numbers: &[impl Into<f64> + Copy]) -> &mut Self {
        let add = if self.is_exact {
            Hash::exact
        } else {
            Hash::number
        };
        for number in numbers {
            self.hash = add(self.hash, (*number).into());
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

    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.numbers(&[rect.x0, rect.y0, rect.x1, rect.y1])
    }

    pub fn transform(&mut self, transform: Affine) -> &mut Self {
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

    pub fn op(&mut self, op: &Op, list: &DisplayList) -> &mut Self {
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
            Op::Ground(place, paint) => self.word(6).place(*place).paint(paint),
            Op::Raster(raster) => self.word(3).raster(raster),
            Op::Drawing(_, how) => self.word(7).raster(how),
            Op::Light(light) => self.word(4).place(light.place).word(light.key),
            Op::Particles(particles) => {
                self.word(5)
                    .place(particles.place)
                    .word(particles.shape as u64);
                let all = list
                    .particles
                    .get(particles.range.clone())
                    .unwrap_or_default();
                all.iter().fold(self, Self::particle)
            }
            Op::Sprites(sprites) => {
                let sprite = &sprites.sprite;
                self.word(9).place(sprites.place).text(&sprite.name);
                self.rect(sprite.cells[0].crop)
                    .word(sprite.is_smooth.into());
                let all = list.particles.get(sprites.range.clone());
                all.unwrap_or_default().iter().fold(self, Self::particle)
            }
            Op::Ribbon(ribbon) => {
                let all = list.points.get(ribbon.range.clone()).unwrap_or_default();
                (all.iter()).fold(self.word(10).place(ribbon.place), |digest, it| {
                    digest
                        .numbers(&it.center)
                        .numbers(&it.across)
                        .color(it.color)
                })
            }
            Op::Group(group, held) => self.word(8).word(*held as u64).group(group, list),
        }
    }

    pub fn raster(&mut self, raster: &Raster) -> &mut Self {
        self.place(raster.place)
            .text(&raster.name)
            .rect(raster.crop)
            .numbers(&[raster.size.width, raster.size.height])
            .word(raster.fit as u64)
            .word(raster.is_smooth.into())
    }

    fn group(&mut self, group: &Group, list: &DisplayList) -> &mut Self {
        match group {
            Group::Clip(transform, geometry) => {
                self.word(1).transform(*transform).geometry(geometry)
            }
            Group::Flip(flip) => self
                .word(2)
                .place(flip.place)
                .numbers(&[flip.size.width, flip.size.height])
                .numbers(&[flip.angle, flip.smear, flip.distance]),
            Group::Isolated(group) => self.word(3).place(group.place).effects(group, list),
            Group::Mask { is_inverted } => self.word(4).word((*is_inverted).into()),
            Group::Sliced(slice) => self.word(5).numbers(&slice.cut).numbers(&slice.border),
            Group::Behind => self.word(6),
        }
    }

    fn effects(&mut self, group: &Isolated, list: &DisplayList) -> &mut Self {
        let effects = list.effects.get(group.effects.clone()).unwrap_or_default();
        effects.iter().fold(self, Self::effect)
    }

    pub fn effect(&mut self, effect: &Effect) -> &mut Self {
        match *effect {
            Effect::Blur(sigma) => self.word(1).numbers(&[sigma]),
            Effect::Tint(color) => self.word(2).color(color),
            Effect::Flash(color) => self.word(3).color(color),
            Effect::Outline { width, color } => self.word(4).numbers(&[width]).color(color),
            Effect::Dissolve(it) => (self.word(5).word(it.seed.0))
                .numbers(&[it.share, it.size, it.edge])
                .color(it.color),
            Effect::Saturate(amount) => self.word(6).numbers(&[amount]),
            Effect::Shadow {
                offset,
                sigma,
                color,
            } => self
                .word(7)
                .numbers(&[offset.x, offset.y, sigma])
                .color(color),
            Effect::Bloom {
                sigma,
                strength,
                threshold,
            } => self.word(8).numbers(&[sigma, strength, threshold]),
            Effect::Pixelate(side) => self.word(9).numbers(&[side]),
            Effect::Split(by) => self.word(10).numbers(&[by.x, by.y]),
            Effect::Ripple {
                height,
                length,
                phase,
            } => self.word(11).numbers(&[height, length, phase]),
        }
    }

    fn particle(&mut self, particle: &Particle) -> &mut Self {
        self.numbers(&particle.center)
            .numbers(&[particle.length, particle.width, particle.angle])
            .color(particle.color)
            .word(particle.frame.into())
    }

    pub fn geometry(&mut self, geometry: &Geometry) -> &mut Self {
        match geometry {
            Geometry::Rect(rect, corner) => self.word(1).rect(*rect).numbers(&[*corner]),
            Geometry::Circle(radius) => self.word(2).numbers(&[*radius]),
            Geometry::Path(path) => self.word(3).word(path.key),
        }
    }

    pub fn style(&mut self, style: Style) -> &mut Self {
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

    pub fn paint(&mut self, paint: &Paint) -> &mut Self {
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
            .letters(&text.letters, &text.style)
    }

    fn letters(&mut self, letters: &Letters, style: &TextStyle) -> &mut Self {
        let (arrival, typing) = (&style.arrival, &style.typing);
        let moves = !letters.are_still(style);
        self.optional(&letters.arriving, |digest, elapsed| {
            let Vec2 { x, y } = arrival.offset;
            digest
                .numbers(&[(*elapsed).into(), arrival.each, arrival.duration])
                .numbers(&[x, y, arrival.scale, arrival.degrees, arrival.ease.at(0.3)])
        })
        .optional(&letters.typed, |digest, share| {
            digest
                .numbers(&[(*share).into(), typing.pause, letters.shuffle.into()])
                .optional(&typing.scramble, |digest, glyphs| digest.text(glyphs))
        })
        .numbers(&letters.motion)
        .optional(&letters.time.filter(|_| moves), |digest, time| {
            digest.numbers(&[*time])
        })
        .optional(&letters.roll, |digest, roll| {
            digest.word(roll.value.to_bits()).numbers(&[roll.lead])
        })
    }

    fn text_style(&mut self, style: &TextStyle) -> &mut Self {
        for span in &style.spans {
            self.word(span.key.0).optional(&span.fill, Self::paint);
        }
        self.text(&style.font)
            .text(&style.language)
            .numbers(&[style.size, style.min_size, style.width, style.height])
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
