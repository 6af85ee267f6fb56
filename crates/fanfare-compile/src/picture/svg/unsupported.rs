//! What cannot be drawn, and what usvg would leave out without a word.

use std::collections::HashMap;
use std::str::FromStr;

use fanfare_core::diagnosis::Diagnosis;
use usvg::roxmltree::Node;

use super::expansion::urls;
use super::plain::{Properties, link};

fn moves() -> Diagnosis {
    Diagnosis::new(
        "it moves, and an SVG is drawn still",
        "remove its animation, or save it as an animated PNG, GIF or WebP",
    )
}

/// Says where a fault is. It reads the whole file up to there, so call it only for a fault.
pub fn on_line(node: Node<'_, '_>, fault: Diagnosis) -> Diagnosis {
    let line = node.document().text_pos_at(node.range().start).row;
    let tag = node.tag_name().name();
    fault.within(format!("the `<{tag}>` on line {line}"))
}

pub fn check(
    node: Node<'_, '_>,
    properties: &Properties,
    by_id: &HashMap<&str, Node<'_, '_>>,
) -> Result<(), Diagnosis> {
    of_element(node)
        .or_else(|| of_properties(node, properties, by_id))
        .map_or(Ok(()), Err)
}

pub fn has_words(node: Node<'_, '_>) -> bool {
    let mut texts = node.descendants().filter(Node::is_text);
    texts.any(|text| !text.text().unwrap_or_default().trim().is_empty())
}

fn of_element(node: Node<'_, '_>) -> Option<Diagnosis> {
    match node.tag_name().name() {
        "animate" | "animateColor" | "animateMotion" | "animateTransform" | "set" => Some(moves()),
        "flowRoot" if has_words(node) => Some(Diagnosis::new(
            "flowed text cannot be drawn",
            "convert it to plain text, or to outlines",
        )),
        "use" if link(node).is_some_and(|link| !link.starts_with('#')) => Some(Diagnosis::new(
            "another file is named",
            "copy its shapes into this file",
        )),
        _ => None,
    }
}

fn of_properties(
    node: Node<'_, '_>,
    properties: &Properties,
    by_id: &HashMap<&str, Node<'_, '_>>,
) -> Option<Diagnosis> {
    let get = |name| {
        properties
            .get(name)
            .filter(|value| !matches!(*value, "" | "none" | "inherit"))
    };
    let referring = ["fill", "stroke", "filter", "mask", "clip-path"];
    for url in referring.into_iter().filter_map(get).flat_map(urls) {
        let Some(id) = url.strip_prefix('#') else {
            return Some(Diagnosis::new(
                "another file is named",
                "copy what it uses into this file",
            ));
        };
        if let Some("meshgradient" | "mesh" | "hatch") =
            by_id.get(id).map(|to| to.tag_name().name())
        {
            return Some(Diagnosis::new(
                "a mesh gradient or hatch cannot be drawn",
                "make a bitmap copy of it",
            ));
        }
    }
    if get("animation").or(get("animation-name")).is_some() {
        return Some(moves());
    }
    if get("mix-blend-mode") == Some("plus-lighter") {
        return Some(Diagnosis::new(
            "the blend mode Plus lighter cannot be drawn",
            "use Screen",
        ));
    }
    if get("clip-path").is_some_and(|clip| !clip.starts_with("url(")) || get("mask-image").is_some()
    {
        return Some(Diagnosis::new(
            "a CSS clip or mask cannot be drawn",
            "use a `<clipPath>` or a `<mask>`",
        ));
    }
    if get("d").is_some_and(|outline| outline.starts_with("path(")) {
        return Some(Diagnosis::new(
            "an outline that CSS sets cannot be drawn",
            "put it in the `d` attribute",
        ));
    }
    let is_on_own_box = get("transform-box").is_some_and(|of| of != "view-box");
    if get("transform").is_some_and(|moved| is_on_own_box || scale(moved).is_none()) {
        return Some(Diagnosis::new(
            "the transform cannot be read",
            "write it as a `matrix()`",
        ));
    }
    let scales = || {
        node.ancestors()
            .filter_map(|outer| scale(outer.attribute("transform")?))
    };
    if get("vector-effect") == Some("non-scaling-stroke")
        && get("stroke").is_some()
        && (scales().product::<f64>() - 1.0).abs() > 0.05
    {
        return Some(Diagnosis::new(
            "a stroke that does not scale cannot be drawn",
            "convert it to an outline",
        ));
    }
    None
}

/// How much a transform scales lengths. `None` if it cannot be read.
fn scale(transform: &str) -> Option<f64> {
    let matrix = svgtypes::Transform::from_str(transform).ok()?;
    Some((matrix.a * matrix.d - matrix.b * matrix.c).abs().sqrt())
}
