//! `<foreignObject>`, in which Figma writes an angular gradient or a background blur as HTML.

use std::str::FromStr;

use fanfare_core::diagnosis::Diagnosis;
use kurbo::Rect;
use usvg::roxmltree::Node;

use super::conic;
use super::plain::{Context, Properties, Writer};
use super::unsupported::{has_words, on_line};

impl<'a> Writer<'a, '_> {
    pub fn foreign_object(
        &mut self,
        node: Node<'a, 'a>,
        properties: &Properties,
        context: &Context,
    ) -> Result<(), Diagnosis> {
        let parent = node.parent_element().map(|parent| parent.tag_name().name());
        let has_fallback = parent == Some("switch") && node.next_sibling_element().is_some();
        let mut inside = node.descendants().skip(1).filter(Node::is_element);
        let (Some(html), false) = (inside.next(), has_fallback) else {
            return Ok(());
        };
        let refusal = || {
            let fault = Diagnosis::new(
                "HTML cannot be drawn",
                "flatten it to shapes, or to a bitmap",
            );
            on_line(node, fault)
        };
        let (style, _) = self.properties(html, context)?;
        let (Some(area), true) = (area(properties), is_one_plain_box(html, &style)) else {
            return Err(refusal());
        };
        let background = style.get("background-image").or(style.get("background"));
        self.open("g", properties)?;
        // A clip in HTML is measured from the corner of its box.
        let mut clipped = translation(area.x0, area.y0);
        for name in ["clip-path", "opacity"] {
            style.get(name).inspect(|value| clipped.set(name, *value));
        }
        self.open("g", &clipped)?;
        self.open("g", &translation(-area.x0, -area.y0))?;
        if let Some(filter) = style.get("backdrop-filter")
            && !context.is_copy
        {
            self.backdrop(node, filter, area, context)?;
        }
        if let Some(background) = background {
            let pixels = conic::draw(background, area.size()).ok_or_else(refusal)?;
            let mut image = placed(area);
            image.set("preserveAspectRatio", "none");
            let added = self.embedded.add_pixels(pixels);
            image.set("href", added.map_err(|fault| on_line(node, fault))?);
            self.open("image", &image)?;
            self.xml.push_str("</image>");
        }
        self.xml.push_str("</g></g></g>");
        Ok(())
    }

    /// Draws again, through a filter, what lies behind an element in its picture.
    fn backdrop(
        &mut self,
        node: Node<'a, 'a>,
        filter: &str,
        area: Rect,
        context: &Context,
    ) -> Result<(), Diagnosis> {
        let mut window = placed(area);
        let view = format!("{} {} {} {}", area.x0, area.y0, area.width(), area.height());
        window.set("viewBox", view);
        self.open("svg", &window)?;
        let mut filtered = Properties::default();
        filtered.set("filter", filter);
        self.open("g", &filtered)?;
        let is_see_through = |group: &Node<'_, '_>| {
            let apart = ["transform", "opacity", "filter", "mask"];
            group.tag_name().name() == "g" && !apart.iter().any(|name| group.has_attribute(*name))
        };
        let outer = node.ancestors().skip(1).take_while(is_see_through);
        let levels = Vec::from_iter([node].into_iter().chain(outer));
        let mut copy = context.clone();
        copy.is_copy = true;
        for level in levels.into_iter().rev() {
            let siblings = level
                .parent()
                .into_iter()
                .flat_map(|parent| parent.children());
            for behind in siblings
                .take_while(|one| *one != level)
                .filter(Node::is_element)
            {
                self.element(behind, &copy)?;
            }
        }
        self.xml.push_str("</g></svg>");
        Ok(())
    }
}

/// Whether it is an empty `<div>` that fills its object, with no style that is left undrawn.
fn is_one_plain_box(html: Node<'_, '_>, style: &Properties) -> bool {
    const DRAWN: [&str; 5] = [
        "background",
        "background-image",
        "backdrop-filter",
        "clip-path",
        "opacity",
    ];
    let is_drawn = |name| match name {
        "width" | "height" => style.get(name) == Some("100%"),
        _ => DRAWN.contains(&name),
    };
    html.tag_name().name() == "div"
        && html
            .first_element_child()
            .or(html.next_sibling_element())
            .is_none()
        && !has_words(html)
        && style.names().all(is_drawn)
}

fn area(properties: &Properties) -> Option<Rect> {
    let number = |name| {
        let text = properties.get(name).unwrap_or("0");
        f64::from_str(text.trim_end_matches("px")).ok()
    };
    let size = (number("width")?, number("height")?);
    let area = Rect::from_origin_size((number("x")?, number("y")?), size);
    area.is_finite().then_some(area)
}

fn placed(area: Rect) -> Properties {
    let mut properties = Properties::default();
    let numbers = [area.x0, area.y0, area.width(), area.height()];
    for (name, number) in ["x", "y", "width", "height"].into_iter().zip(numbers) {
        properties.set(name, number.to_string());
    }
    properties
}

fn translation(x: f64, y: f64) -> Properties {
    let mut properties = Properties::default();
    properties.set("transform", format!("translate({x} {y})"));
    properties
}
