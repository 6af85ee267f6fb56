//! Measures an SVG as it would be with its entities and references written out, since a small
//! file can ask its parser for any amount of memory.

use std::collections::HashMap;

use fanfare_core::diagnosis::Diagnosis;
use svgtypes::{LengthListParser, PathParser, PathSegment};
use usvg::roxmltree::{Attribute, Document, Node};

pub const DEEPEST: usize = 128;
pub const MOST_NODES: u32 = 2_000_000;
const MOST_BYTES: usize = 16 << 20;
/// What an element costs with no attributes.
const BARE_ELEMENT: usize = 32;
/// The parser makes more curves of an arc the larger it is.
const LONGEST_RADIUS: f64 = 1e9;

pub fn check_bytes(bytes: usize) -> Result<(), Diagnosis> {
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    Err(Diagnosis::new(
        format!(
            "with its entities, `<use>`s, markers and styles written out, this SVG is \
                larger than {} MB",
            MOST_BYTES >> 20
        ),
        "simplify it, or save it as a PNG",
    ))
}

pub fn check_depth(depth: usize) -> Result<(), Diagnosis> {
    if depth < DEEPEST {
        return Ok(());
    }
    Err(Diagnosis::new(
        format!("this SVG's elements and references nest more than {DEEPEST} deep"),
        "ungroup them",
    ))
}

pub fn check_entities(text: &str) -> Result<(), Diagnosis> {
    let mut longest = 0;
    for (start, _) in text.match_indices("<!ENTITY") {
        let Some(value) = first_quoted(&text[start..]) else {
            break;
        };
        if value.replace("&#", "").contains('&') || value.contains("<!ENTITY") {
            return Err(Diagnosis::new(
                "an entity of this SVG holds another",
                "export it as plain SVG",
            ));
        }
        longest = value.len().max(longest);
    }
    check_bytes(longest.saturating_mul(text.matches('&').count()))
}

/// Of a radius, or of what one in `em` or `%` is measured by.
fn check_radius(attribute: &Attribute) -> Result<(), Diagnosis> {
    let is_long = |length: f64| length.abs() > LONGEST_RADIUS;
    let (name, value) = (attribute.name(), attribute.value());
    let has_long = match name {
        "d" => {
            let segments = PathParser::from(value).map_while(Result::ok);
            segments.flat_map(lengths_of).any(is_long)
        }
        "r" | "rx" | "ry" | "font-size" | "viewBox" => {
            let mut lengths = LengthListParser::from(value).map_while(Result::ok);
            lengths.any(|length| is_long(length.number))
        }
        _ => false,
    };
    if !has_long {
        return Ok(());
    }
    Err(Diagnosis::new(
        format!("a `{name}` of this SVG has a length over {LONGEST_RADIUS:e}"),
        "correct it, or scale the drawing down",
    ))
}

/// An arc's radii grow until it spans its ends, so those count too.
fn lengths_of(segment: PathSegment) -> [f64; 4] {
    match segment {
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => [x, y, rx, ry],
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. } => [x, y, 0.0, 0.0],
        PathSegment::HorizontalLineTo { x, .. } => [x; 4],
        PathSegment::VerticalLineTo { y, .. } => [y; 4],
        PathSegment::ClosePath { .. } => [0.0; 4],
    }
}

fn first_quoted(text: &str) -> Option<&str> {
    let (quote, rest) = text[text.find(['"', '\''])?..].split_at(1);
    Some(rest.split_once(quote)?.0)
}

/// Of two elements with one id, the first counts.
pub fn by_id<'a>(document: &'a Document<'a>) -> HashMap<&'a str, Node<'a, 'a>> {
    let identified = |node| Some((Node::attribute(&node, "id")?, node));
    let elements = document.descendants().rev();
    elements.filter_map(identified).collect()
}

/// Measures a document that has no style sheet.
pub fn check_references(document: &Document) -> Result<(), Diagnosis> {
    let mut measure = Measure {
        by_id: by_id(document),
        open: Vec::new(),
        bytes: 0,
    };
    measure.element(document.root_element()).map(drop)
}

struct Measure<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// The elements being measured, outermost first.
    open: Vec<Node<'a, 'a>>,
    bytes: usize,
}

impl<'a> Measure<'a> {
    /// Counts an element and all that it brings in. Returns how many bytes of outline it has.
    fn element(&mut self, node: Node<'a, 'a>) -> Result<usize, Diagnosis> {
        check_depth(self.open.len())?;
        let own: usize = node.attributes().map(|each| each.value().len()).sum();
        self.add(BARE_ELEMENT + own)?;
        self.open.push(node);
        let outline = node.attribute("d").or(node.attribute("points"));
        let mut outline = outline.map_or(1, str::len);
        for child in node.children().filter(Node::is_element) {
            outline += self.element(child)?;
        }
        for attribute in node.attributes() {
            check_radius(&attribute)?;
            if attribute.name() == "href" {
                outline += self.reference(attribute.value(), 0)?;
            }
        }
        for target in node.attributes().flat_map(|each| urls(each.value())) {
            self.reference(target, outline)?;
        }
        self.open.pop();
        Ok(outline)
    }

    /// Counts what a link such as `#a` names. A marker may be drawn all along `outline`.
    fn reference(&mut self, link: &str, outline: usize) -> Result<usize, Diagnosis> {
        const BYTES_A_CORNER: usize = 8;
        let id = link.trim().trim_start_matches('#');
        let found = self.by_id.get(id).copied();
        // The parser does not follow a reference into itself either.
        let Some(target) = found.filter(|target| !self.open.contains(target)) else {
            return Ok(0);
        };
        let before = self.bytes;
        let brought = self.element(target)?;
        if target.has_tag_name("marker") {
            self.add((self.bytes - before).saturating_mul(outline / BYTES_A_CORNER))?;
        }
        Ok(brought)
    }

    fn add(&mut self, bytes: usize) -> Result<(), Diagnosis> {
        self.bytes = self.bytes.saturating_add(bytes);
        check_bytes(self.bytes)
    }
}

/// What stands in each `url(…)`.
pub fn urls(text: &str) -> impl Iterator<Item = &str> {
    let links = text.split("url(").skip(1);
    links.filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches(['"', '\'', ' '])))
}
