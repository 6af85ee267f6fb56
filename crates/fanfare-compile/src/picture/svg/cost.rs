//! Chooses how finely an SVG's bitmaps are drawn, and bounds the work before any is done.

use std::collections::HashMap;
use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use kurbo::{Affine, Rect, Size};
use usvg::filtra_types::Primitive;
use usvg::{Group, ImageKind, Node, Paint};

use super::plan::{Item, Part, Piece, rect};
use super::shape::affine;

const STAGE: Size = Size::new(1920.0, 1080.0);
const MOST_PIXELS: f64 = 3840.0 * 2160.0;
const LONGEST_SIDE: f64 = 4096.0;
/// In pixels, each counted once for every step that it goes through.
const MOST_WORK: f64 = 400e6;

/// The greatest scale at which each embedded picture is drawn, by the address of its file.
pub type Drawn = HashMap<*const Vec<u8>, f64>;

/// Pixels to a unit: enough to fill a stage either way up, or for the picture's own size if that
/// is larger. A picture that would take too long gets less, down to half of a stage.
pub fn choose_scale(pieces: &[Piece<'_>], size: Size) -> Result<(f64, Drawn), Diagnosis> {
    let on_stage = (STAGE.width / size.max_side()).min(STAGE.height / size.min_side());
    let most = (MOST_PIXELS / size.area())
        .sqrt()
        .min(LONGEST_SIDE / size.max_side());
    for scale in [
        most.min(1.0).max(on_stage),
        on_stage,
        on_stage * 0.75,
        on_stage * 0.5,
    ] {
        let mut meter = Meter::default();
        for piece in pieces {
            if let Piece::Pixels(part) = piece {
                meter.part(part, scale);
            }
        }
        if meter.is_within_limit() {
            return Ok((scale, meter.drawn));
        }
    }
    Err(Meter::refusal())
}

#[derive(Default)]
pub struct Meter {
    work: f64,
    drawn: Drawn,
}

impl Meter {
    pub fn refusal() -> Diagnosis {
        Diagnosis::new(
            format!(
                "this SVG's filters, masks and patterns pass the limit of {} million pixel \
                steps",
                MOST_WORK / 1e6
            ),
            "simplify them, or save it as a PNG",
        )
    }

    pub fn is_within_limit(&self) -> bool {
        self.work <= MOST_WORK
    }

    pub fn part(&mut self, part: &Part<'_>, scale: f64) {
        let canvas = part.area.scale_from_origin(scale);
        self.work += canvas.area();
        // resvg draws a layer up to twice the canvas beyond each of its sides.
        let reach = canvas.inflate(2.0 * canvas.width(), 2.0 * canvas.height());
        for item in &part.items {
            self.node(item.node, item.transform.then_scale(scale), reach);
        }
    }

    fn children(&mut self, group: &Group, transform: Affine, reach: Rect) {
        for node in group.children() {
            self.node(node, transform, reach);
        }
    }

    fn node(&mut self, node: &Node, transform: Affine, reach: Rect) {
        const ANY_NODE: f64 = 500.0;
        self.work += ANY_NODE;
        if !self.is_within_limit() {
            return;
        }
        let pixels =
            Item::new(node, transform).map_or(0.0, |one| one.bounds.intersect(reach).area());
        match node {
            Node::Group(group) => self.group(group, transform * affine(group.transform()), reach),
            Node::Text(text) => self.children(text.flattened(), transform, reach),
            Node::Path(path) => {
                self.work += pixels / 8.0 + 50.0 * path.data().len() as f64;
                let fill = path.fill().map(usvg::Fill::paint);
                for paint in fill
                    .into_iter()
                    .chain(path.stroke().map(usvg::Stroke::paint))
                {
                    if let Paint::Pattern(pattern) = paint {
                        let transform = transform * affine(pattern.transform());
                        let [across, down] = stretch(transform);
                        let to_tile = Affine::scale_non_uniform(across, down);
                        let tile = rect(pattern.rect().to_rect()).size().to_rect();
                        let tile = to_tile.transform_rect_bbox(tile);
                        self.work += 4.0 * tile.area();
                        self.children(pattern.root(), to_tile, tile);
                    }
                }
            }
            Node::Image(image) => {
                self.work += pixels;
                match image.kind() {
                    ImageKind::SVG(tree) => self.children(tree.root(), transform, reach),
                    ImageKind::PNG(file) => {
                        let [across, down] = stretch(transform);
                        let greatest = self.drawn.entry(Arc::as_ptr(file)).or_default();
                        *greatest = greatest.max(across).max(down);
                        // Each use decodes it, at the size that it is shrunk to.
                        let whole = f64::from(image.size().width() * image.size().height());
                        self.work += whole * greatest.min(1.0).powi(2);
                    }
                    _ => {}
                }
            }
        }
    }

    fn group(&mut self, group: &Group, transform: Affine, reach: Rect) {
        self.children(group, transform, reach);
        let Some(layer) = group
            .layer_bounding_box()
            .filter(|_| group.should_isolate())
        else {
            return;
        };
        let layer = transform.transform_rect_bbox(rect(layer.to_rect()));
        let pixels = layer.intersect(reach).area();
        self.work += pixels / 2.0;
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.work += pixels / 2.0;
            self.children(clip.root(), transform * affine(clip.transform()), reach);
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.work += pixels;
            self.children(mask.root(), transform, reach);
        }
        let [across, down] = stretch(transform);
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            self.work += pixels
                * match &step.primitive {
                    Primitive::Image(content) => {
                        self.children(content, transform, reach);
                        1.0
                    }
                    Primitive::GaussianBlur(_) | Primitive::DropShadow(_) => 3.0,
                    Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 4.0,
                    Primitive::Turbulence(noise) => 2.0 * f64::from(noise.num_octaves.max(1)),
                    Primitive::ConvolveMatrix(matrix) => 1.0 + matrix.kernel.len() as f64 / 4.0,
                    Primitive::Morphology(grow) => {
                        1.0 + f64::from(grow.radius_x * grow.radius_y).abs() * across * down / 4.0
                    }
                    _ => 1.0,
                };
        }
    }
}

/// How long a unit along each axis becomes.
fn stretch(transform: Affine) -> [f64; 2] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a.hypot(b), c.hypot(d)]
}
