//! Images: the pack's own, flipbooks, and slots that the game fills.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::LayerKind;
use crate::display::{
    self, Blend, DisplayList, Fit, Geometry, Group, Isolated, Op, OpenGroup, Raster, Style,
};
use crate::pack;
use crate::timeline::Room;
use crate::timeline::clock::Clock;
use crate::timeline::composite::LAYERS_A_PASS;
use crate::timeline::content::frames::{FrameKeys, Frames};
use crate::timeline::content::shape::Origin;
use crate::timeline::content::shine::{Shine, Shines};
use crate::timeline::content::{Draw, clip_to};
use crate::timeline::declare::{ImageName, OpenPair, Table, choices, layer_kind};
use crate::timeline::fit::UNIT_SQUARE;
use crate::timeline::node::{DrawContext, Inherited, Node};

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
        size: OpenPair,
        /// How it lies in that box.
        fit: Fit = Fit::Contain,
        /// The left, top, width and height of the part to show, in fractions.
        crop: Option<Rect>,
        /// Rounds its box.
        corner: f64 = 0.0,
        /// Keeps its children inside it.
        clip: bool,
        /// Its `shine` and `clip` follow its alpha, and not its box.
        follow_alpha: bool,
        ..FrameKeys,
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
    area: Rect,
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
            .map_or(Size::new(256.0, 256.0), pack::Image::size);
        let natural = [
            whole.width * crop.width() / frames.sheet[0],
            whole.height * crop.height() / frames.sheet[1],
        ];
        let [width, height] = layer.size().or(natural).map(|side| side.clamp(0.0, 1e5));
        let origin = layer.shared::<Origin>().origin();
        let area =
            Rect::from_origin_size((-width * origin[0], -height * origin[1]), (width, height));
        if area.is_zero_area() || crop.is_zero_area() {
            return None;
        }
        let picture = Picture {
            name,
            frames,
            image,
            area,
            corner: layer.corner().clamp(0.0, width.min(height) / 2.0),
            fit: layer.fit(),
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

impl Picture {
    fn frame(&self) -> Geometry {
        Geometry::Rect(self.area, self.corner)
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
        const WITH_ITS_CORNERS: usize = 2;
        const AS_A_MASK: usize = 2 + WITH_ITS_CORNERS;
        let masks = usize::from(self.follows_alpha) * (1 + self.shines.len());
        room.ops += WITH_ITS_CORNERS + self.shines.len() + masks * AS_A_MASK;
    }

    fn outline(&self, _: &Clock<'_>) -> Option<Geometry> {
        Some(self.frame())
    }

    fn draw(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        let crop = self.frames.cell(self.crop, &cx.clock);
        let (image, name) = match self.frames.bitmap(&cx.clock) {
            Some(frame) => (None, frame.clone()),
            None => (self.image.as_ref(), self.name.clone()),
        };
        let mut place = own.placement(Blend::Normal);
        let list = &mut cx.frame.list;
        let corners = Group::Clip(place.transform, self.frame());
        let corners = (self.corner > 0.0).then(|| list.open(corners));
        place.transform *= Affine::translate(self.area.center().to_vec2());
        draw_image(
            image,
            Raster {
                place,
                name,
                crop,
                size: self.area.size(),
                fit: self.fit,
                is_smooth: true,
            },
            list,
        );
        if let Some(corners) = corners {
            list.close(corners);
        }
    }

    fn draw_over_children(&self, own: &Inherited, cx: &mut DrawContext<'_>) {
        for shine in &self.shines {
            let Some((own, paint)) = shine.at(self.area, own, &cx.clock) else {
                continue;
            };
            let masked = self.follows_alpha.then(|| self.open_masked(&own, cx));
            let own = masked.as_ref().map_or(own, |(_, inside)| *inside);
            cx.frame.list.ops.push(Op::Shape(display::Shape {
                place: own.placement(Blend::Normal),
                geometry: self.frame(),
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
            clip_to(self.frame(), own, cx)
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
