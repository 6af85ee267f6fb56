//! Measures an SVG as it would be with its entities and references written out, since a small
//! file can ask its parser for any amount of memory.

use std::collections::HashMap;

use usvg::roxmltree::{Document, Node};

pub const DEEPEST: usize = 128;
const MOST_BYTES: usize = 16 << 20;
/// What an element costs with no attributes.
const BARE_ELEMENT: usize = 32;

fn too_large() -> String {
    format!(
        "with its entities, `<use>`s, markers and styles written out, this SVG is larger than \
         {} MB: simplify it, or save it as a PNG",
        MOST_BYTES >> 20
    )
}

pub fn check_entities(text: &str) -> Result<(), String> {
    let mut longest = 0;
    for (start, _) in text.match_indices("<!ENTITY") {
        let Some(value) = first_quoted(&text[start..]) else {
            break;
        };
        if value.replace("&#", "").contains('&') || value.contains("<!ENTITY") {
            return Err("an entity of this SVG holds another: export it as plain SVG".into());
        }
        longest = value.len().max(longest);
    }
    if longest.saturating_mul(text.matches('&').count()) > MOST_BYTES {
        return Err(too_large());
    }
    Ok(())
}

fn first_quoted(text: &str) -> Option<&str> {
    let (quote, rest) = text[text.find(['"', '\''])?..].split_at(1);
    Some(rest.split_once(quote)?.0)
}

pub fn check_references(document: &Document) -> Result<(), String> {
    let identified = |node| Some((Node::attribute(&node, "id")?, node));
    let sheets = document
        .descendants()
        .filter(|node| node.has_tag_name("style"));
    let sheets: Vec<&str> = sheets.filter_map(|node| node.text()).collect();
    let mut measure = Measure {
        // Of two elements with one id, the first counts.
        by_id: document
            .descendants()
            .rev()
            .filter_map(identified)
            .collect(),
        rules: sheets.concat().matches(['{', ',']).count(),
        open: Vec::new(),
        bytes: 0,
    };
    let whole = measure.element(document.root_element())?;
    // A rule may put its marker on any path.
    for target in sheets.iter().flat_map(|sheet| urls(sheet)) {
        measure.reference(target, whole)?;
    }
    Ok(())
}

struct Measure<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// Each is tried on every element.
    rules: usize,
    /// The elements being measured, outermost first.
    open: Vec<Node<'a, 'a>>,
    bytes: usize,
}

impl<'a> Measure<'a> {
    /// Counts an element and all that it brings in. Returns how many bytes of outline it has.
    fn element(&mut self, node: Node<'a, 'a>) -> Result<usize, String> {
        const RULES_A_BYTE: usize = 4;
        if self.open.len() >= DEEPEST {
            return Err(format!(
                "this SVG's elements and references nest more than {DEEPEST} deep: ungroup them"
            ));
        }
        let own: usize = node.attributes().map(|each| each.value().len()).sum();
        self.add(BARE_ELEMENT + own + self.rules / RULES_A_BYTE)?;
        self.open.push(node);
        let outline = node.attribute("d").or(node.attribute("points"));
        let mut outline = outline.map_or(1, str::len);
        for child in node.children().filter(Node::is_element) {
            outline += self.element(child)?;
        }
        for attribute in node.attributes() {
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
    fn reference(&mut self, link: &str, outline: usize) -> Result<usize, String> {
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

    fn add(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            return Err(too_large());
        }
        Ok(())
    }
}

/// What stands in each `url(…)`.
fn urls(text: &str) -> impl Iterator<Item = &str> {
    let links = text.split("url(").skip(1);
    links.filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches(['"', '\'', ' '])))
}
