//! The SVG documents of an OpenType-SVG font.

use std::collections::HashMap;

use fanfare_core::diagnosis::Diagnosis;
use image::RgbaImage;
use kurbo::{Affine, Rect};
use usvg::Group;

use super::cost::Meter;
use super::plan::{Item, Part, items};
use super::shape::affine;
use super::{Home, Source, pixels};
use crate::picture::Neighbours;

/// How far a glyph may reach from its origin, in ems.
const REACH: Rect = Rect::new(-2.0, -3.0, 8.0, 2.0);

/// A document, which holds one glyph or several.
pub struct GlyphDocument {
    tree: usvg::Tree,
    /// From the tree's units to the font's.
    to_font: Affine,
    units_an_em: f64,
    /// The steps from the root to each glyph, as indices of children.
    routes: HashMap<u16, Vec<usize>>,
}

impl GlyphDocument {
    pub fn read(bytes: &[u8], units_an_em: f64) -> Result<Self, Diagnosis> {
        let home = Home {
            name: "",
            neighbours: &Neighbours::default(),
            depth: 0,
        };
        let source = Source::read(bytes, home)?;
        let tree = source.tree()?;
        // A view box is fitted to the em.
        let side = tree.size().width().max(tree.size().height());
        let side = if source.has_view_box {
            side.into()
        } else {
            units_an_em
        };
        let mut routes = HashMap::new();
        find_glyphs(tree.root(), &mut Vec::new(), &mut routes);
        Ok(Self {
            to_font: Affine::scale(units_an_em / side),
            units_an_em,
            routes,
            tree,
        })
    }

    /// A glyph's pixels at so many to a unit of the font, and where they lie about its origin.
    pub fn draw(&self, id: u16, scale: f64) -> Result<Option<(RgbaImage, Rect)>, Diagnosis> {
        let reach = REACH.scale_from_origin(self.units_an_em);
        let items = match self.routes.get(&id) {
            Some(route) => Vec::from_iter(self.item(route)),
            // The root of a document with one glyph may bear its id.
            None if self.routes.is_empty() => items(self.tree.root(), self.to_font, reach),
            None => Vec::new(),
        };
        let bounds = items.iter().map(|item| item.bounds);
        let area = bounds.reduce(|all, one| all.union(one)).unwrap_or_default();
        let part = Part {
            items,
            area: area.intersect(reach),
        };
        let mut meter = Meter::default();
        meter.part(&part, scale);
        if !meter.is_within_limit() {
            return Err(Meter::refusal());
        }
        let limit = reach.scale_from_origin(scale).round();
        pixels::draw(&part, Affine::scale(scale), limit)
    }

    fn item(&self, route: &[usize]) -> Option<Item<'_>> {
        let (last, steps) = route.split_last()?;
        let (mut group, mut transform) = (self.tree.root(), self.to_font);
        for step in steps {
            if let usvg::Node::Group(inner) = &group.children()[*step] {
                (group, transform) = (inner, transform * affine(inner.transform()));
            }
        }
        Item::new(&group.children()[*last], transform)
    }
}

fn find_glyphs(group: &Group, route: &mut Vec<usize>, routes: &mut HashMap<u16, Vec<usize>>) {
    for (index, node) in group.children().iter().enumerate() {
        route.push(index);
        if let Some(Ok(id)) = node.id().strip_prefix("glyph").map(str::parse) {
            routes.insert(id, route.clone());
        }
        if let usvg::Node::Group(inner) = node {
            find_glyphs(inner, route, routes);
        }
        route.pop();
    }
}
