//! Text: its plate, then all outlines, all extrusions and all fills.

mod letters;

use std::sync::Arc;

use kurbo::{Affine, Rect};
use letters::Posed;

use super::{Backing, Command, Composite, FillRun, Filter, Pass, PlacedRun, bounds};
use crate::display::{Fit, Geometry, Paint, Placement, Plate, Raster, Shape, Stroke, Style, Text};
use crate::style::Color;
use crate::text::{EM, Layout};

/// An outline or an extrusion, in the units of a run.
#[derive(Clone, Copy)]
struct Swell {
    color: Color,
    reach: f64,
    depth: f64,
}

impl Pass<'_> {
    pub(super) fn text(&mut self, text: &Text) {
        if self.placed_anywhere(&text.place).is_none() {
            return;
        }
        let layout = self.layout(text);
        if let Some(plate) = (text.style.plate.as_ref()).filter(|_| !layout.pieces.is_empty()) {
            plate_shapes(plate, layout.bounds, text.place).for_each(|shape| self.shape(&shape));
        }
        let mut posed = self.posed(text, &layout);
        let is_icon = |one: &mut Posed<'_>| text.style.icon(one.piece.span).is_some();
        let icons = Vec::from_iter(posed.extract_if(.., is_icon));
        if posed.iter().all(|one| is_opaque(&one.fill)) {
            self.backings(text, &layout, &posed, text.place);
        } else {
            self.hollow_backings(text, &layout, &posed);
        }
        self.fills(&posed, text.place, None, text.shine.as_ref());
        icons.iter().for_each(|one| self.icon(text, one));
    }

    /// All that the text covers now, in its own units.
    pub(super) fn text_bounds(&mut self, text: &Text) -> Option<Rect> {
        let layout = self.layout(text);
        let letters = covered(&self.posed(text, &layout), swells(text).next());
        let plates = text
            .style
            .plate
            .iter()
            .filter(|_| !layout.pieces.is_empty());
        let shapes = plates.flat_map(|plate| plate_shapes(plate, layout.bounds, text.place));
        bounds::union(shapes.map(|shape| bounds::of_shape(&shape)).chain(letters))
    }

    fn layout(&mut self, text: &Text) -> Arc<Layout> {
        self.layouts.of(text, self.list, self.host)
    }

    /// `flat` is a paint in place of each one's own.
    fn fills(
        &mut self,
        posed: &[Posed<'_>],
        place: Placement,
        flat: Option<&Paint>,
        shine: Option<&Paint>,
    ) {
        for one in posed {
            let place = within(place, one.transform, one.opacity);
            if let Some(place) = self.placed(&place, one.run.ink) {
                self.emit(Command::FillRun(FillRun {
                    run: one.run.clone(),
                    place,
                    fill: flat.unwrap_or(&one.fill).clone(),
                    shine: shine.cloned(),
                    paint_space: one.piece.to_line.inverse() * onto(one.piece.line),
                }));
            }
        }
    }

    fn icon(&mut self, text: &Text, one: &Posed<'_>) {
        let Some(icon) = text.style.icon(one.piece.span).filter(|icon| icon.is_shown) else {
            return;
        };
        let middle = Affine::translate(one.run.ink.center().to_vec2());
        let how = Raster {
            place: within(text.place, one.transform * middle, one.opacity),
            name: icon.name.clone(),
            crop: Rect::new(0.0, 0.0, 1.0, 1.0),
            size: one.run.ink.size(),
            fit: Fit::Stretch,
            is_smooth: self.list.pixel == 0.0,
        };
        match &icon.vector {
            Some(vector) => self.drawing(vector, &how),
            None => self.raster(&how),
        }
    }

    /// Letters of equal opacity are drawn as one shape, so that where they overlap does not show.
    fn backings(&mut self, text: &Text, layout: &Layout, posed: &[Posed<'_>], place: Placement) {
        let to_layer = Affine::scale(layout.size / EM);
        let from_layer = to_layer.inverse();
        for swell in swells(text) {
            for group in posed.chunk_by(|one, next| one.opacity == next.opacity) {
                let Some(bounds) = covered(group, Some(swell)) else {
                    continue;
                };
                let bounds = from_layer.transform_rect_bbox(bounds);
                let place = within(place, to_layer, group[0].opacity);
                let runs = group.iter().map(|one| PlacedRun {
                    run: one.run.clone(),
                    transform: from_layer * one.transform,
                });
                let backing = self.placed(&place, bounds).map(|place| Backing {
                    runs: runs.collect(),
                    key: letters::are_at_rest(text).then_some(layout.key),
                    place,
                    bounds,
                    color: swell.color,
                    reach: swell.reach,
                    depth: swell.depth,
                });
                if let Some(backing) = backing {
                    self.emit(Command::Backing(backing));
                }
            }
        }
    }

    /// Through a fill that is not opaque, what lies behind the text shows, and not its outline.
    fn hollow_backings(&mut self, text: &Text, layout: &Layout, posed: &[Posed<'_>]) {
        let Some(bounds) = swells(text)
            .next()
            .and_then(|all| covered(posed, Some(all)))
        else {
            return;
        };
        let Some(place) = self.placed(&text.place, bounds) else {
            return;
        };
        let area = place.transform.transform_rect_bbox(bounds);
        let Some(area) = bounds::overlap(area, self.target.bounds).map(|area| area.expand()) else {
            return;
        };
        let size = [area.width() as u32, area.height() as u32];
        let corner = area.origin().to_vec2();
        let (view, plain) = (
            place.transform.then_translate(-corner),
            Placement::at(Affine::IDENTITY),
        );
        let surface = self.on_surface(size, view, &|pass| {
            pass.backings(text, layout, posed, plain)
        });
        let white = Paint::Solid(Color::WHITE);
        let letters = self.on_surface(size, view, &|pass| {
            pass.fills(posed, plain, Some(&white), None)
        });
        (self.commands).push(Command::Filter(surface, Filter::Erase(letters)));
        self.emit(Command::Composite(Composite {
            surface,
            part: surface.bounds(),
            place: Placement {
                transform: Affine::translate(corner),
                ..place
            },
            is_smooth: true,
        }));
        self.surfaces.free(letters);
        self.surfaces.free(surface);
    }
}

/// Back to front, so the first is the largest. They shrink with the type.
fn swells(text: &Text) -> impl Iterator<Item = Swell> {
    let style = &text.style;
    let part = |part: Option<(Color, f64)>| {
        let (color, length) = part.filter(|(_, length)| length.is_finite())?;
        Some((color, length * EM / style.size))
    };
    let extrusion = part(style.extrusion).filter(|(_, depth)| *depth != 0.0);
    let depth = extrusion.map_or(0.0, |(_, depth)| depth);
    let outline = part(style.outline).filter(|(_, reach)| *reach > 0.0);
    let both = [outline, extrusion.map(|(color, _)| (color, 0.0))];
    (both.into_iter().flatten()).map(move |(color, reach)| Swell {
        color,
        reach,
        depth,
    })
}

/// In the layer's units.
fn covered(posed: &[Posed<'_>], swell: Option<Swell>) -> Option<Rect> {
    let (reach, depth) = swell.map_or((0.0, 0.0), |swell| (swell.reach, swell.depth));
    bounds::union(posed.iter().map(|one| {
        let ink = one.run.ink.inflate(reach, reach);
        let dragged = ink.union(ink + kurbo::Vec2::new(0.0, depth));
        one.transform.transform_rect_bbox(dragged)
    }))
}

fn plate_shapes(plate: &Plate, letters: Rect, place: Placement) -> impl Iterator<Item = Shape> {
    let rect = letters.inflate(plate.padding.x, plate.padding.y).abs();
    let corner = plate.corner.min(rect.size().min_side() / 2.0);
    let mut fill = plate.fill.clone();
    if let Paint::Gradient(gradient) = &mut fill {
        gradient.transform = onto(rect) * gradient.transform;
    }
    let edge = plate.stroke.map(|(color, width)| {
        let stroke = Stroke {
            width,
            round_caps: false,
            round_joins: false,
            dash: None,
        };
        (Style::Stroke(stroke), Paint::Solid(color))
    });
    let parts = [(Style::Fill, fill)].into_iter().chain(edge);
    parts.map(move |(style, paint)| Shape {
        place,
        geometry: Geometry::Rect(rect, corner),
        style,
        paint,
    })
}

fn is_opaque(paint: &Paint) -> bool {
    match paint {
        Paint::Solid(color) => color.a >= 1.0,
        Paint::Gradient(gradient) => gradient.stops.iter().all(|stop| stop.color.a >= 1.0),
    }
}

fn within(place: Placement, transform: Affine, opacity: f32) -> Placement {
    Placement {
        transform: place.transform * transform,
        opacity: place.opacity * opacity,
        ..place
    }
}

/// From the unit square.
pub(super) fn onto(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}
