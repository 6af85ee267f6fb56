//! Fitted text: its plate, then all outlines, all extrusions and all fills.

use fanfare_core::display::{Paint, Placement, Plate, Stroke, Style, Text};
use fanfare_core::style::Color;
use kurbo::{Affine, BezPath, Rect, Shape};

use super::raster::Picture;
use super::{Pass, ink};
use crate::canvas::{Shader, onto};
use crate::text::{Fitted, Letter};

impl Pass<'_> {
    pub(super) fn text(&mut self, text: &Text) {
        let chars = self.scene.list.chars.get(text.range.clone());
        let fitted = self
            .scene
            .assets
            .text(chars.unwrap_or_default(), &text.style);
        if fitted.letters.is_empty() {
            return;
        }
        if let Some(plate) = &text.style.plate {
            self.plate(plate, fitted.bounds, &text.place);
        }
        if let Some((color, _)) = text.style.outline {
            self.backing(text, &fitted, color, |letter| &letter.outline);
        }
        if let Some((color, _)) = text.style.extrusion {
            self.backing(text, &fitted, color, |letter| &letter.extrusion);
        }
        for letter in &fitted.letters {
            let Some(place) = self.posed(text, &fitted, letter) else {
                continue;
            };
            for paint in [Some(&text.fill), text.shine.as_ref()]
                .into_iter()
                .flatten()
            {
                let paint = (paint, onto(letter.line));
                self.paint(letter.body.elements(), Style::Fill, paint, &place);
            }
            for (texture, frame) in &letter.pictures {
                let (canvas, mix) = (&mut *self.canvas, place.blend.into());
                Picture::stretched(texture, *frame).draw(
                    canvas,
                    place.transform,
                    place.opacity,
                    mix,
                );
            }
        }
    }

    fn plate(&mut self, plate: &Plate, bounds: Rect, place: &Placement) {
        let rect = bounds.inflate(plate.padding.x, plate.padding.y);
        let reach = plate.stroke.map_or(0.0, |(_, width)| width);
        if !self.shows(place, rect.inflate(reach, reach)) {
            return;
        }
        let path = rect.to_rounded_rect(plate.corner).to_path(0.05);
        self.paint(
            path.elements(),
            Style::Fill,
            (&plate.fill, onto(rect)),
            place,
        );
        if let Some((color, width)) = plate.stroke.filter(|_| reach > 0.0) {
            let style = Style::Stroke(Stroke {
                width,
                round_caps: false,
                round_joins: false,
                dash: None,
            });
            self.paint(
                path.elements(),
                style,
                (&Paint::Solid(color), Affine::IDENTITY),
                place,
            );
        }
    }

    /// Letters of equal opacity are drawn as one shape, so that where they overlap does not show.
    fn backing(
        &mut self,
        text: &Text,
        fitted: &Fitted,
        color: Color,
        part: fn(&Letter) -> &BezPath,
    ) {
        let mut together = text.place;
        self.path.truncate(0);
        for letter in &fitted.letters {
            let Some(place) = self.posed(text, fitted, letter) else {
                continue;
            };
            if place.opacity != together.opacity {
                self.fill_gathered(color, &together);
                together = place;
            }
            let placed = part(letter).iter().map(|element| place.transform * element);
            self.path.extend(placed);
        }
        self.fill_gathered(color, &together);
    }

    fn fill_gathered(&mut self, color: Color, place: &Placement) {
        let ink = ink(Shader::Solid(color), Affine::IDENTITY, place);
        let path = &mut *self.path;
        self.canvas
            .draw(path.elements(), Style::Fill, Affine::IDENTITY, &ink);
        path.truncate(0);
    }

    /// Where a letter now lies in the canvas's pixels, if it shows.
    fn posed(&self, text: &Text, fitted: &Fitted, letter: &Letter) -> Option<Placement> {
        let (opacity, drop, scale) = text.letters.map_or((1.0, 0.0, 1.0), |letters| {
            letters.pose(letter.order, fitted.letters.len())
        });
        let arrival = Affine::scale_about(scale, letter.center).then_translate((0.0, drop).into());
        let place = Placement {
            transform: text.place.transform * letter.arch * arrival,
            opacity: text.place.opacity * opacity as f32,
            blend: text.place.blend,
        };
        self.shows(&place, letter.reach).then_some(place)
    }
}
