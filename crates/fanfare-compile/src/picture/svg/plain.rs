//! Rewrites an SVG as usvg reads it: with its CSS resolved into attributes, its pictures taken
//! out, and its HTML drawn with SVG.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use fanfare_core::diagnosis::Diagnosis;
use usvg::roxmltree::{Document, Node};

use super::css::{self, Declaration, Sheet};
use super::css_value::{self, Variables};
use super::embedded::Embedded;
use super::{expansion, palette, unsupported};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// An element's attributes and CSS properties, resolved, in the order in which they apply.
#[derive(Default)]
pub struct Properties {
    list: Vec<(String, String)>,
    /// Those that usvg reads only from a `style`, or whose order matters.
    style: String,
}

/// What an element takes from where it is written.
#[derive(Clone, Default)]
pub struct Context {
    variables: Rc<Variables>,
    depth: usize,
    /// A copy has no ids, which would hide the original's.
    pub is_copy: bool,
    /// Whether a `<use>` shows it, and so makes a group around it.
    is_alone: bool,
}

pub struct Writer<'a, 'home> {
    pub xml: String,
    pub embedded: &'a mut Embedded<'home>,
    pub by_id: HashMap<&'a str, Node<'a, 'a>>,
    sheet: Sheet<'a>,
    /// What `<use>`s show with variables of their own.
    copies: Vec<String>,
    /// In bytes written, or their worth in styles matched.
    work: usize,
}

pub fn write(
    document: &Document<'_>,
    palette: Variables,
    embedded: &mut Embedded<'_>,
) -> Result<String, Diagnosis> {
    let rules = css::rules(document);
    let mut writer = Writer {
        xml: String::new(),
        embedded,
        by_id: expansion::by_id(document),
        sheet: Sheet::new(&rules)?,
        copies: Vec::new(),
        work: 0,
    };
    let outermost = Context {
        variables: Rc::new(palette),
        ..Context::default()
    };
    writer.element(document.root_element(), &outermost)?;
    Ok(writer.xml)
}

impl Properties {
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.list.iter().rfind(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(|(name, _)| name.as_str())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.list.push((name.to_owned(), value.into()));
    }

    fn declare(&mut self, name: &str, value: String) {
        const OF_STYLE: [&str; 5] = ["font", "marker", "mix-blend", "isolation", "image-rend"];
        if OF_STYLE.iter().any(|start| name.starts_with(start)) {
            let _ = write!(self.style, "{name}:{value};");
        }
        self.set(name, value);
    }
}

impl<'a> Writer<'a, '_> {
    pub fn element(&mut self, node: Node<'a, 'a>, outer: &Context) -> Result<(), Diagnosis> {
        const UNSEEN: [&str; 5] = ["style", "script", "metadata", "title", "desc"];
        let tag = node.tag_name().name();
        if !matches!(node.tag_name().namespace(), None | Some(SVG)) || UNSEEN.contains(&tag) {
            return Ok(());
        }
        let on_its_line = |fault| unsupported::on_line(node, fault);
        let (mut properties, mut context) = self.properties(node, outer)?;
        if tag == "foreignObject" {
            return self.foreign_object(node, &properties, &context);
        }
        unsupported::check(node, &properties, &self.by_id).map_err(on_its_line)?;
        match (tag, link(node)) {
            ("image" | "feImage", Some(link)) if !link.starts_with('#') => {
                let added = self.embedded.add_linked(link, &mut properties);
                added.map_err(on_its_line)?;
            }
            ("use", Some(link)) => properties.set("href", self.shown_by_use(link, &context)?),
            (_, Some(link)) if link.starts_with('#') => properties.set("href", link),
            _ => {}
        }
        // resvg can draw a level or upright line only as a part of a group.
        let parent = node.parent_element().map(|parent| parent.tag_name().name());
        let is_wrapped = matches!(tag, "line" | "path" | "polygon" | "polyline")
            && !matches!(parent, Some("clipPath" | "switch"))
            && !context.is_alone;
        self.xml.extend(is_wrapped.then_some("<g>"));
        context.is_alone = false;
        self.open(tag, &properties)?;
        let holds_text = matches!(tag, "text" | "tspan" | "textPath" | "a");
        for child in node.children() {
            if child.is_element() {
                self.element(child, &context)?;
            } else if child.is_text() && holds_text {
                let text = child.text().unwrap_or_default();
                self.spend(text.len())?;
                escape(text, &mut self.xml);
            }
        }
        if outer.depth == 0 && !self.copies.is_empty() {
            let _ = write!(self.xml, "<defs>{}</defs>", self.copies.concat());
        }
        let _ = write!(self.xml, "</{tag}>");
        self.xml.extend(is_wrapped.then_some("</g>"));
        Ok(())
    }

    pub fn open(&mut self, tag: &str, properties: &Properties) -> Result<(), Diagnosis> {
        let start = self.xml.len();
        let _ = write!(self.xml, "<{tag}");
        let mut last = Vec::from_iter(properties.list.iter().rev().map(|(a, b)| (&**a, b)));
        last.extend((!properties.style.is_empty()).then_some(("style", &properties.style)));
        last.sort_by_key(|(name, _)| *name);
        last.dedup_by_key(|(name, _)| *name);
        for (name, value) in last {
            let _ = write!(self.xml, " {name}=\"");
            escape(value, &mut self.xml);
            self.xml.push('"');
        }
        self.xml.push('>');
        self.spend(self.xml.len() - start)
    }

    pub fn properties(
        &mut self,
        node: Node<'_, '_>,
        outer: &Context,
    ) -> Result<(Properties, Context), Diagnosis> {
        const RULES_A_BYTE: usize = 4;
        const A_VARIABLE: usize = 8;
        let mut context = outer.clone();
        context.depth += 1;
        expansion::check_depth(outer.depth)?;
        let declared = self.sheet.of(node);
        let bytes = declared.iter().map(|one| one.name.len() + one.value.len());
        self.spend(self.sheet.len() / RULES_A_BYTE + bytes.sum::<usize>() / 2)?;
        let (variables, declared): (Vec<_>, Vec<_>) =
            (declared.into_iter()).partition(|one| one.name.starts_with("--"));
        if !variables.is_empty() {
            let inherited = context.variables.values();
            self.spend(inherited.map(|value| A_VARIABLE + value.len() / 8).sum())?;
            // An SVG may define the palette's variables too, for other programs to show it.
            let own = (variables.into_iter()).filter(|one| !one.name.starts_with(palette::PREFIX));
            let own = own.map(|one| (one.name, one.value));
            Rc::make_mut(&mut context.variables).extend(own);
        }
        let mut resolve = |name: &str, value: &str| {
            let resolved = css_value::resolve(name, value, &context.variables);
            let resolved = resolved.map_err(|fault| unsupported::on_line(node, fault))?;
            self.spend(resolved.as_ref().map_or(0, |text| text.len() / 2))?;
            Ok::<_, Diagnosis>(resolved)
        };

        let mut properties = Properties::default();
        for attribute in node.attributes() {
            let value = attribute.value();
            match (attribute.namespace(), attribute.name()) {
                (Some(usvg::roxmltree::NS_XML_URI), "space") => properties.set("xml:space", value),
                (Some(_), _) | (_, "style" | "class" | "href") => {}
                (_, name) if name.starts_with("data-") || (name == "id" && context.is_copy) => {}
                (_, name)
                    if css_value::is_color(name)
                        || matches!(name, "filter" | "transform")
                        || value.contains("var(") =>
                {
                    if let Some(value) = resolve(name, value)? {
                        properties.set(name, value);
                    }
                }
                (_, name) => properties.set(name, value),
            }
        }
        for Declaration { name, value, .. } in declared {
            if is_property_of(node, &name)
                && let Some(value) = resolve(&name, &value)?
            {
                properties.declare(&name, value);
            }
        }
        Ok((properties, context))
    }

    /// The link for a `<use>`: to a copy of its target, if that must see the `<use>`'s variables.
    fn shown_by_use(&mut self, link: &str, context: &Context) -> Result<String, Diagnosis> {
        let target = link.strip_prefix('#').and_then(|id| self.by_id.get(id));
        let Some(&target) = target.filter(|_| !context.variables.is_empty()) else {
            return Ok(link.to_owned());
        };
        let around = std::mem::take(&mut self.xml);
        let mut inner = context.clone();
        (inner.is_copy, inner.is_alone) = (true, true);
        self.element(target, &inner)?;
        let mut copy = std::mem::replace(&mut self.xml, around);
        let id = format!("fanfare-copy-{}", self.copies.len());
        if let Some(after_tag) = copy.find([' ', '>']) {
            copy.insert_str(after_tag, &format!(" id=\"{id}\""));
        }
        self.copies.push(copy);
        Ok(format!("#{id}"))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Diagnosis> {
        self.work += bytes;
        expansion::check_bytes(self.work)
    }
}

/// Whether CSS may set it. What sizes an `<svg>` in a page is not part of its picture.
fn is_property_of(node: Node<'_, '_>, name: &str) -> bool {
    let is_name = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let is_size = node.tag_name().name() == "svg" && matches!(name, "width" | "height");
    is_name && !is_size && !matches!(name, "id" | "href" | "style" | "xmlns" | "offset")
}

pub fn link<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let links = node.attributes().filter(|one| one.name() == "href");
    let links = links.filter(|one| matches!(one.namespace(), None | Some(XLINK)));
    let plainest = links.min_by_key(|one| one.namespace().is_some());
    plainest.map(|one| one.value().trim())
}

fn escape(text: &str, xml: &mut String) {
    for character in text.chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '"' => xml.push_str("&quot;"),
            other => xml.push(other),
        }
    }
}
