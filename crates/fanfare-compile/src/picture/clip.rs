//! Merges the shapes of a `<clipPath>` into one outline that fills by the non-zero rule.

use kurbo::{Affine, BezPath, PathEl, Shape};
use usvg::Node;

use super::svg::{affine, curve};

const MOST_LOOPS: usize = 2000;

pub fn outline(clip: &usvg::ClipPath) -> Result<BezPath, String> {
    let mut union = BezPath::new();
    gather(clip.root(), affine(clip.transform()), &mut union)?;
    Ok(union)
}

fn gather(group: &usvg::Group, outer: Affine, union: &mut BezPath) -> Result<(), String> {
    if group.clip_path().is_some() {
        return Err("a shape inside a `<clipPath>` has a clip of its own: \
                    clip two nested groups instead"
            .into());
    }
    let transform = outer * affine(group.transform());
    for child in group.children() {
        match child {
            Node::Group(inner) => gather(inner, transform, union)?,
            Node::Path(path) if path.is_visible() => {
                let loops = loops(&(transform * curve(path)));
                if loops.len() > MOST_LOOPS {
                    return Err(format!(
                        "a `<clipPath>` has more than {MOST_LOOPS} loops: simplify it"
                    ));
                }
                let rule = path.fill().map(usvg::Fill::rule).unwrap_or_default();
                wind_alike(&loops, rule, union);
            }
            _ => {}
        }
    }
    Ok(())
}

fn loops(curve: &BezPath) -> Vec<BezPath> {
    let pieces = curve
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let closed = |piece: &[PathEl]| {
        let mut path = BezPath::from_vec(piece.to_vec());
        if piece.last() != Some(&PathEl::ClosePath) {
            path.close_path();
        }
        path
    };
    pieces.map(closed).collect()
}

/// Solid loops all turn one way and holes the other, so that overlapping shapes never cancel.
fn wind_alike(loops: &[BezPath], rule: usvg::FillRule, union: &mut BezPath) {
    let is_backward = loops.iter().map(Shape::area).sum::<f64>() < 0.0;
    for (index, path) in loops.iter().enumerate() {
        let reverse = match rule {
            usvg::FillRule::NonZero => is_backward,
            usvg::FillRule::EvenOdd => {
                let start = path.elements()[0].end_point().unwrap_or_default();
                let around = loops
                    .iter()
                    .enumerate()
                    .filter(|(other, outer)| *other != index && outer.contains(start));
                (around.count() % 2 == 0) != (path.area() > 0.0)
            }
        };
        if reverse {
            union.extend(path.reverse_subpaths());
        } else {
            union.extend(path);
        }
    }
}
