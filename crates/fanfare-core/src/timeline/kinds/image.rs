//! Images: the pack's own, flipbooks, and slots that the game fills.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::LayerKind;
use crate::diagnosis::Diagnosis;
use crate::display::{
    self, Blend, DisplayList, Fit, Geometry, Group, Isolated, Op, OpenGroup, Raster, Slice, Style,
};
use crate::pack;
use crate::timeline::Room;
use crate::timeline::clock::Clock;
use crate::timeline::composite::LAYERS_A_PASS;
use crate::timeline::content::flow::FlowKeys;
use crate::timeline::content::frames::{FrameKeys, Frames, natural_size};
use crate::timeline::content::shape::Origin;
use crate::timeline::content::shine::{Shine, Shines};
use crate::timeline::content::{Draw, clip_to};
use crate::timeline::declare::{Edges, ImageName, OpenTracks, Table, Written, choices, layer_kind};
use crate::timeline::fit::UNIT_SQUARE;
use crate::timeline::node::{DrawContext, Inherited, Node};
use crate::timeline::track::Track;

layer_kind! {
    /// An absent one hides its children too.
    pub struct Image as "an image" {
        /// A file in `images/`, without its extension. A fact's field may also name a slot that the
        /// game fills.
        #[is(required)]
        image: Option<ImageName>,
        /// Shown when that field is absent.
        fallback: Option<ImageName>,
        /// Its box. Default: its own size.
        size: OpenTracks<'static>,
        /// How it lies in that box.
        fit: Fit = Fit::Contain,
        /// The left, top, width and height of the part to show, in fractions.
        crop: Option<Rect>,
        /// With `false`, each of its pixels stays a square. Default: unless the pack has a `pixel`.
        smooth: Written<bool>,
        /// Nine-slice: the left, top, right and bottom borders, in its pixels. The corners keep
        /// their size, and the rest stretches to fill its box.
        slice: Option<Edges>,
        /// How many units a pixel of those borders is. Default: the pack's `pixel`, or 1.
        slice_scale: Option<f64>,
        /// Rounds its box.
        corner: f64 = 0.0,
        /// Keeps its children inside it.
        clip: bool,
        /// Its `shine` and `clip` follow its alpha, and not its box.
        follow_alpha: bool,
        ..FrameKeys,
        ..FlowKeys,
        ..Origin,
        ..Shines,
    }
}

choices!(impl Fit {
    Contain = "contain",
    Cover = "cover",
    Stretch = "stretch",
});

#[derive(Clone, Debug)]
struct Picture {
    name: Arc<str>,
    /// Absent for a slot.
    image: Option<pack::Image>,
    size: [Track; 2],
    origin: [f64; 2],
    is_smooth: bool,
    slice: Option<Slice>,
    corner: f64,
    fit: Fit,
    crop: Rect,
    frames: Frames,
    shines: Vec<Shine>,
    follows_alpha: bool,
}

impl LayerKind for Image {
    fn build(layer: Table<'_, Self>) -> Option<Node> {
        let name = layer.image().filter(|name| !name.is_empty());
        let name = name.or_else(|| layer.fallback())?;
        let image = layer.pack().images.get(&*name).cloned();
        if let Some(pack::Image::Vector(vector)) = &image
            && !layer.spend(vector.ops.len() / 10)
        {
            return None;
        }
        let frames = Frames::read(layer.into(), image.as_ref());
        let crop = layer
            .crop()
            .map_or(UNIT_SQUARE, |crop| crop.intersect(UNIT_SQUARE));
        let whole = image
            .as_ref()
            .map(|image| natural_size(layer.pack(), image));
        let whole = whole.unwrap_or(Size::new(256.0, 256.0));
        let shares = [
            crop.width() / frames.sheet[0],
            crop.height() / frames.sheet[1],
        ];
        let size = layer
            .size()
            .or([whole.width * shares[0], whole.height * shares[1]]);
        let is_nothing = |side: &Track| side.drivers.is_empty() && side.rest <= 0.0;
        if size.iter().any(is_nothing) || crop.is_zero_area() {
            return None;
        }
        let slice = layer.slice().and_then(|edges| {
            let cut = layer.or_warn(slice_cut(edges, &name, image.as_ref(), shares))?;
            let scale = layer.slice_scale().unwrap_or(layer.pack().pixel.max(1.0));
            let border = edges.map(|edge| edge * scale.max(0.0));
            Some(Slice { cut, border })
        });
        let picture = Picture {
            name,
            frames,
            image,
            size,
            origin: layer.shared::<Origin>().origin(),
            is_smooth: layer.smooth().unwrap_or(layer.pack().pixel == 0.0),
            slice,
            corner: layer.corner().max(0.0),
            fit: slice.map_or(layer.fit(), |_| Fit::Stretch),
            crop,
            shines: Shine::read_all(layer.into()),
            follows_alpha: layer.follow_alpha(),
        };
        let clips = layer.clip();
        let masks =
            usize::from(picture.follows_alpha) * (usize::from(clips) + picture.shines.len());
        let mut node = Node::new(picture);
        node.clips = clips;
        layer.spend(LAYERS_A_PASS * masks).then_some(node)
    }
}

/// A `slice` in fractions of the part of its image that shows, which is `shares` of the whole.
pub fn slice_cut(
    edges: [f64; 4],
    name: &str,
    image: Option<&pack::Image>,
    shares: [f64; 2],
) -> Result<[f64; 4], Diagnosis> {
    let Some(whole) = image.map(pack::Image::size) else {
        let cause = format!("a `slice` needs the size of `{name}`, which is not in the pack");
        return Err(Diagnosis::new(cause, "add it to `images/`"));
    };
    let size = [whole.width * shares[0], whole.height * shares[1]];
    let fits = |axis: usize| {
        let (near, far) = (edges[axis], edges[axis + 2]);
        near.min(far) >= 0.0 && near + far < size[axis]
    };
    if fits(0) && fits(1) {
        return Ok([0, 1, 2, 3].map(|edge| edges[edge] / size[edge % 2]));
    }
    let [width, height] = size.map(|side| libm::round(side) as u32);
    Err(Diagnosis::new(
        format!("this `slice` does not fit `{name}`, which is {width} by {height} pixels here"),
        "give borders from 0 up, in the image's pixels, that leave a middle between them",
    ))
}

impl Picture {
    fn area(&self, clock: &Clock<'_>) -> Rect {
        let [width, height] = [0, 1].map(|axis| self.size[axis].at(clock).clamp(0.0, 1e5));
        let corner = (-width * self.origin[0], -height * self.origin[1]);
        Rect::from_origin_size(corner, (width, height))
    }

    fn frame(&self, clock: &Clock<'_>) -> Geometry {
        let area = self.area(clock);
        Geometry::Rect(area, self.corner.min(area.size().min_side() / 2.0))
    }

    /// Opens a group that shows through this picture's alpha.
    fn open_masked(&self, own: &Inherited, cx: &mut DrawContext<'_>) -> (OpenGroup, Inherited) {
        let group = cx.frame.list.open(Group::Isolated(Isolated {
            place: own.placement(Blend::Normal),
            effects: 0..0,
        }));
        let inside = own.inside_group();
        let mask = cx.frame.list.open(Group::Mask { is_inverted: false });
        self.draw(&inside, cx);
        cx.frame.list.close(mask);
        (group, inside)
    }
}

impl Draw for Picture {
    fn ask_for(&self, room: &mut Room) {
        const WITH_ITS_GROUPS: usize = 3;
        const AS_A_MASK: usize = 2 + WITH_ITS_GROUPS;
        let masks = usize::from(self.follows_alpha) * (1 + self.shines.len());
        room.ops += WITH_ITS_GROUPS + self.shines.len() + masks * AS_A_MASK;
    }

    fn outline(&self, clock: &Clock<'_>) -> Option<Geometry> {
        Some(self.frame(clock))
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let area = self.area(&cx.clock);
        if area.is_zero_area() {
            return;
        }
        let crop = self.frames.cell(self.crop, &cx.clock);
        let (image, name) = match self.frames.bitmap(&cx.clock) {
            Some(frame) => (None, frame.clone()),
            None => (self.image.as_ref(), self.name.clone()),
        };
        let mut place = own.placement(Blend::Normal);
        let list = &mut cx.frame.list;
        let corners = Group::Clip(place.transform, self.frame(&cx.clock));
        let corners = (self.corner > 0.0).then(|| list.open(corners));
        place.transform *= Affine::translate(area.center().to_vec2());
        let slice = self.slice.map(|slice| list.open(Group::Sliced(slice)));
        draw_image(
            image,
            Raster {
                place,
                name,
                crop,
                size: area.size(),
                fit: self.fit,
                is_smooth: self.is_smooth,
            },
            list,
        );
        for group in [slice, corners].into_iter().flatten() {
            list.close(group);
        }
    }

    fn draw_over_children(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        for shine in &self.shines {
            let Some((own, paint)) = shine.at(self.area(&cx.clock), own, &cx.clock) else {
                continue;
            };
            let masked = self.follows_alpha.then(|| self.open_masked(&own, cx));
            let own = masked.as_ref().map_or(own, |(_, inside)| *inside);
            cx.frame.list.ops.push(Op::Shape(display::Shape {
                place: own.placement(Blend::Normal),
                geometry: self.frame(&cx.clock),
                style: Style::Fill,
                paint,
            }));
            if let Some((group, _)) = masked {
                cx.frame.list.close(group);
            }
        }
    }

    fn open_clip(
        &self,
        own: &Inherited,
        cx: &mut DrawContext<'_>,
    ) -> Option<(OpenGroup, Inherited)> {
        Some(if self.follows_alpha {
            self.open_masked(own, cx)
        } else {
            clip_to(self.frame(&cx.clock), own, cx)
        })
    }
}

/// Adds an image to a list as `how` describes it.
pub fn draw_image(image: Option<&pack::Image>, how: Raster, list: &mut DisplayList) {
    match image {
        Some(pack::Image::Vector(vector)) => list.ops.push(Op::Drawing(vector.clone(), how)),
        Some(pack::Image::Flipbook(flipbook)) if let Some((first, _)) = flipbook.frames.first() => {
            let name = first.name.clone();
            list.ops.push(Op::Raster(Raster { name, ..how }));
        }
        _ => list.ops.push(Op::Raster(how)),
    }
}
