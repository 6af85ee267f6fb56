//! Compiles an SVG to paths, and to bitmaps for the parts that paths cannot draw.
//!
//! `plain` rewrites the file as the SVG 1.1 that usvg reads, `plan` sorts usvg's tree into paths and
//! pixels, and `pixels` has resvg draw the latter.

mod clip;
mod conic;
mod cost;
mod css;
mod css_value;
mod embedded;
mod expansion;
mod foreign;
mod glyphs;
mod ink;
mod palette;
mod pixels;
mod plain;
mod plan;
mod shape;
mod text;
mod unsupported;

use std::sync::Arc;

use embedded::Embedded;
use fanfare_core::decode;
use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::pack::{Image, Vector};
pub use glyphs::GlyphDocument;
use kurbo::Size;
use shape::tidy;
pub use text::Typeface;
use usvg::roxmltree::{Document, ParsingOptions};

use super::bitmaps::Bitmaps;
use super::{Neighbours, Picture};

/// Where an SVG lies: the name of its image, and the rest of its pack.
#[derive(Clone, Copy)]
struct Home<'a> {
    name: &'a str,
    neighbours: &'a Neighbours,
    /// How many other SVGs it lies inside.
    depth: usize,
}

/// An SVG whose styles are resolved and whose pictures are decoded.
struct Source<'a> {
    xml: String,
    embedded: Embedded<'a>,
    has_text: bool,
    has_view_box: bool,
    home: Home<'a>,
}

pub fn read(name: &str, bytes: &[u8], neighbours: &Neighbours) -> Result<Picture, Diagnosis> {
    let home = Home {
        name,
        neighbours,
        depth: 0,
    };
    let mut source = Source::read(bytes, home)?;
    let mut tree = source.tree()?;
    let size = Size::new(
        tidy(tree.size().width().into()),
        tidy(tree.size().height().into()),
    );
    let mut pieces = plan::pieces(&tree, size)?;
    let (scale, drawn) = cost::choose_scale(&pieces, size)?;
    if source.embedded.shrink(&drawn)? {
        drop(pieces);
        tree = source.tree()?;
        pieces = plan::pieces(&tree, size)?;
    }
    let mut scales = vec![scale];
    // Embedded pictures are shrunk for the finest scale alone.
    if !tree.filters().is_empty() && drawn.is_empty() {
        scales.extend(pixels::smaller_scales(size, scale));
    }
    let mut bitmaps = Bitmaps::of(name);
    let mut ops = Vec::with_capacity(pieces.len());
    for piece in pieces {
        match piece {
            plan::Piece::Op(op) => ops.push(op),
            plan::Piece::Pixels(part) => {
                ops.extend(pixels::op(&part, size, &scales, &mut bitmaps)?)
            }
        }
    }
    let segments: usize = ops.iter().map(shape::segments).sum();
    let of_paths = size_of_val(ops.as_slice()) + segments * size_of::<kurbo::PathEl>();
    let mut picture = bitmaps.into_picture(Image::Vector(Arc::new(Vector { size, ops })));
    picture.decoded_bytes += of_paths;
    Ok(picture)
}

impl<'a> Source<'a> {
    fn read(bytes: &[u8], home: Home<'a>) -> Result<Self, Diagnosis> {
        let text = decode::text(bytes)?;
        expansion::check_entities(&text)?;
        let document = parse(&text)?;
        let mut embedded = Embedded::new(home);
        let xml = plain::write(
            &document,
            palette::variables(&text, home.neighbours)?,
            &mut embedded,
        )?;
        expansion::check_references(&parse(&xml)?)?;
        Ok(Self {
            has_text: xml.contains("<text"),
            has_view_box: document.root_element().has_attribute("viewBox"),
            xml,
            embedded,
            home,
        })
    }

    fn tree(&self) -> Result<usvg::Tree, Diagnosis> {
        let typefaces = self.has_text.then(|| self.home.neighbours.typefaces());
        let fonts = text::Fonts::new(typefaces.unwrap_or_default());
        let options = usvg::Options {
            max_depth: expansion::DEEPEST as u32,
            font_family: text::UNNAMED.into(),
            font_size: 16.0,
            ..Default::default()
        };
        let pictures = self.embedded.kinds();
        // The default resolvers would open any file that the SVG names.
        let resolvers = usvg::Resolvers {
            image_href: usvg::ImageHrefResolver {
                resolve_data: Box::new(|_, _, _, _| None),
                resolve_string: Box::new(|link, _, _| pictures.get(link).cloned()),
            },
            font: &fonts,
        };
        let tree = usvg::Tree::from_str(&self.xml, &options, &resolvers).map_err(|fault| {
            Diagnosis::new(
                format!("this SVG cannot be read ({fault})"),
                "export it as plain SVG",
            )
        })?;
        fonts.fault().map_or(Ok(tree), Err)
    }
}

fn parse(text: &str) -> Result<Document<'_>, Diagnosis> {
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: expansion::MOST_NODES,
        ..Default::default()
    };
    Document::parse_with_options(text, options).map_err(|fault| {
        Diagnosis::new(
            format!("this SVG is not well-formed XML ({fault})"),
            "export it again",
        )
    })
}
