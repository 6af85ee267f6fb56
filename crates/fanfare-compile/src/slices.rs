//! Refuses a `slice` that does not fit its image, wherever both are written out.

use fanfare_core::expr::Expr;
use fanfare_core::pack::{KIND_VALUE, Layer, PackData, Term, prop};
use fanfare_core::timeline::slice_cut;
use fanfare_core::value::Value;

use crate::library::Library;
use crate::report::Problems;

pub fn check(pack: &PackData, library: &Library, report: &Problems) {
    let own = pack.compositions.iter().filter(|body| body.home.is_none());
    let mut layers: Vec<&Layer> = own.flat_map(|body| &body.layers).collect();
    while let Some(layer) = layers.pop() {
        layers.extend(&layer.children);
        if let Some((name, edges, shares)) = written(layer)
            && let Some(image) = pack.images.get(name)
            && let Err(fault) = slice_cut(edges, name, Some(image), shares)
            && let Some(spot) = library.spot(&pack.places[layer.place])
        {
            report.diagnosed(&spot, fault, "make it smaller");
        }
    }
}

/// The image, its slice, and the most of its width and height that can show.
fn written(layer: &Layer) -> Option<(&str, [f64; 4], [f64; 2])> {
    let numbers = |key| -> Option<Vec<f64>> {
        let terms = prop(&layer.props, key)?.each().iter();
        terms.map(|term| constant(term)?.as_number()).collect()
    };
    let edges = numbers("slice")?.try_into().ok()?;
    let (sheet, crop) = (numbers("sheet").unwrap_or_default(), numbers("crop"));
    let shares = [(sheet.first(), 2), (sheet.last(), 3)].map(|(cells, side)| {
        let cropped = crop.as_ref().and_then(|crop| crop.get(side).copied());
        cropped.unwrap_or(1.0).min(1.0) / cells.map_or(1.0, |cells| cells.floor().max(1.0))
    });
    let name = constant(prop(&layer.props, KIND_VALUE)?)?.as_text()?;
    Some((name, edges, shares))
}

fn constant(term: &Term) -> Option<&Value> {
    match term {
        Term::Expr(Expr::Const(value)) => Some(value),
        _ => None,
    }
}
