//! Text: its plate, then all outlines, all extrusions and all fills.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::{Backing, Command, Composite, FillRun, Filter, Pass, PlacedRun, bounds};
use crate::display::{Geometry, Paint, Placement, Plate, Shape, Stroke, Style, Text};
use crate::style::Color;
use crate::text::{EM, Layout, Piece};

/// A piece where it is now.
struct Posed<'a> {
    piece: &'a Piece,
    /// From its run's space to the layer's.
    transform: Affine,
    opacity: f32,
}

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
        let posed = posed(text, &layout);
        if is_opaque(&text.fill) {
            self.backings(text, &layout, &posed, text.place);
        } else {
            self.hollow_backings(text, &layout, &posed);
        }
        self.fills(&posed, text.place, &text.fill, text.shine.as_ref());
    }

    /// All that the text covers now, in its own units.
    pub(super) fn text_bounds(&mut self, text: &Text) -> Option<Rect> {
        let layout = self.layout(text);
        let letters = covered(&posed(text, &layout), swells(text).next())?;
        let plates = text.style.plate.iter();
        let shapes = plates.flat_map(|plate| plate_shapes(plate, layout.bounds, text.place));
        Some(shapes.fold(letters, |all, shape| all.union(bounds::of_shape(&shape))))
    }

    fn layout(&mut self, text: &Text) -> Arc<Layout> {
        self.layouts.of(text, self.list, self.host)
    }

    fn fills(
        &mut self,
        posed: &[Posed<'_>],
        place: Placement,
        fill: &Paint,
        shine: Option<&Paint>,
    ) {
        for one in posed {
            let Piece { run, line, .. } = one.piece;
            if let Some(place) = self.placed(&within(place, one.transform, one.opacity), run.ink) {
                self.emit(Command::FillRun(FillRun {
                    run: run.clone(),
                    place,
                    fill: fill.clone(),
                    shine: shine.cloned(),
                    paint_space: one.piece.to_line.inverse() * onto(*line),
                }));
            }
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
                    run: one.piece.run.clone(),
                    transform: from_layer * one.transform,
                });
                let backing = self.placed(&place, bounds).map(|place| Backing {
                    runs: runs.collect(),
                    key: text.letters.is_none().then_some(layout.key),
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
        let letters = self.on_surface(size, view, &|pass| pass.fills(posed, plain, &white, None));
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

fn posed<'a>(text: &Text, layout: &'a Layout) -> Vec<Posed<'a>> {
    let pieces = match text.letters {
        Some(_) => &layout.letters,
        None => &layout.pieces,
    };
    let pose = |(index, piece): (usize, &'a Piece)| {
        let (opacity, drop, scale) =
            (text.letters).map_or((1.0, 0.0, 1.0), |all| all.pose(index, pieces.len()));
        let arrival = Affine::scale_about(scale, piece.center).then_translate((0.0, drop).into());
        (opacity > 0.0).then_some(Posed {
            piece,
            transform: piece.to_arch * arrival * piece.to_line,
            opacity: opacity as f32,
        })
    };
    pieces.iter().enumerate().filter_map(pose).collect()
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
        let ink = one.piece.run.ink.inflate(reach, reach);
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
fn onto(rect: Rect) -> Affine {
    Affine::new([rect.width(), 0.0, 0.0, rect.height(), rect.x0, rect.y0])
}
