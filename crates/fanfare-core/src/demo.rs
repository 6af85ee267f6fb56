//! What a demonstration draws around the engine's frame: the game's screen under it, moved by the
//! frame's feedback and curves, and a ring for each tap. Exports, checks and the Studio share it.

mod stand_ins;

use std::sync::Arc;

use kurbo::{Affine, Rect, Vec2};
use stand_ins::StandIns;
pub use stand_ins::{MOST_STAND_INS, STAND_IN_SIZE};

use crate::display::{
    DisplayList, Fit, Geometry, Group, Op, Paint, Placement, Raster, Shape, Stroke, Style,
};
use crate::feedback::{Camera, Feedback};
use crate::frame::Frame;
use crate::pack::{self, Crop, Example, Pack};
use crate::script::Playback;
use crate::style::{Color, Ink};
use crate::time::Time;
use crate::timeline::draw_image;

/// The slot that a host fills with the user's own capture. No image of a pack can have this name.
pub const CAPTURE: &str = ":capture";

/// Milliseconds for which a ring closes in before its tap, and fades after it.
const APPROACH: f64 = 200.0;
const RELEASE: f64 = 320.0;
const RING_RADIUS: f64 = 30.0;
const SHADE: Color = Color {
    r: 0.04,
    g: 0.04,
    b: 0.07,
    a: 1.0,
};

#[derive(Clone, Debug)]
pub struct Demo {
    pack: Pack,
    example: Arc<Example>,
    has_capture: bool,
    is_before: bool,
    is_for_checking: bool,
    stand_ins: Arc<StandIns>,
    frame: Frame,
}

impl Demo {
    pub fn new(pack: &Pack, example: &Example) -> Self {
        Self {
            pack: pack.clone(),
            example: Arc::new(example.clone()),
            has_capture: false,
            is_before: false,
            is_for_checking: false,
            stand_ins: Arc::default(),
            frame: Frame::default(),
        }
    }

    /// Draws the slot [`CAPTURE`] in place of the example's own pictures.
    #[must_use]
    pub fn over_capture(mut self) -> Self {
        self.has_capture = true;
        self
    }

    /// Shows the game as it is without the moment. The taps stay.
    #[must_use]
    pub fn before(mut self, is_before: bool) -> Self {
        self.is_before = is_before;
        self
    }

    /// Adds a stand-in for each target that the playback's script drives, or the example places.
    #[must_use]
    pub fn with_stand_ins(mut self, playback: &Playback) -> Self {
        self.stand_ins = Arc::new(StandIns::find(playback, &self.example));
        self
    }

    /// Only what the game itself would show, with nothing moving but by feedback. `None` if
    /// feedback would move none of it.
    pub fn for_checking(mut self) -> Option<Self> {
        self.is_for_checking = true;
        let has_world = self.has_screen() || !self.stand_ins.is_empty();
        let is_seen =
            self.stand_ins.drives_a_target() || self.stand_ins.moves_camera() && has_world;
        is_seen.then_some(self)
    }

    /// The engine's frame of that time, with the demonstration around it.
    pub fn around(&mut self, inner: &Frame, time: Time) -> &Frame {
        // All that the inner ops index keeps its place, and the game's own is added after it.
        let mut frame = inner.clone();
        let ops = std::mem::take(&mut frame.list.ops);
        let layers = std::mem::take(&mut frame.list.layers);
        frame.list.flows.clear();
        if self.is_before {
            frame.clear();
            frame.feedback = Feedback::default();
            frame.feedback.game_time = time.as_millis_f64();
        }
        let game = frame.list.open(Group::Behind);
        self.draw_game(&mut frame, time);
        frame.list.close(game);
        if !self.is_before {
            frame.list.attribute(None);
            frame.list.layers.extend(layers);
            frame.list.append_flows(&inner.list);
            frame.list.ops.extend(ops);
        }
        for &[at, x, y] in self.example.taps.iter().filter(|_| !self.is_for_checking) {
            draw_tap(&mut frame.list, Vec2::new(x, y), time.as_millis_f64() - at);
        }
        self.frame = frame;
        &self.frame
    }

    fn draw_game(&self, frame: &mut Frame, time: Time) {
        let (camera, stage) = (frame.feedback.camera, stage_in(frame.list.view));
        let screen = self.screen(stage, time);
        if camera != Camera::REST {
            // A game's world goes on past the screen. Here the picture at rest fills the edges.
            self.draw_screen(screen, &mut frame.list, Vec2::ZERO);
        }
        frame.list.attribute(None);
        let (first, mut game_time) = (frame.list.ops.len(), frame.feedback.game_time);
        if self.is_for_checking {
            game_time = 0.0;
        } else if screen.is_none() {
            (self.stand_ins).draw_scenery(frame, stage.center(), game_time);
        }
        self.draw_screen(screen, &mut frame.list, Vec2::ZERO);
        for crop in &self.example.crops {
            self.draw_crop(screen, frame, crop);
        }
        frame.list.attribute(self.stand_ins.camera_cue(time));
        (self.stand_ins).draw(frame, pack::data(&self.pack), stage, (time, game_time));
        if camera != Camera::REST {
            let middle = frame.list.view.center();
            frame.transform(first, Affine::new(camera.matrix([middle.x, middle.y])));
        }
    }

    fn has_screen(&self) -> bool {
        let has_before = self.is_before && self.example.before.is_some();
        self.has_capture || has_before || self.example.backdrop.is_some()
    }

    fn screen(&self, stage: Rect, time: Time) -> Option<&str> {
        if self.has_capture {
            return Some(CAPTURE);
        }
        let example = &*self.example;
        let has_switched = time.as_millis_f64() >= example.before_at.unwrap_or(0.0);
        let (usual, upright) = if self.is_before && has_switched && example.before.is_some() {
            (&example.before, &example.portrait_before)
        } else {
            (&example.backdrop, &example.portrait_backdrop)
        };
        let upright = (upright.as_deref()).filter(|_| stage.height() > stage.width());
        usual.as_deref().map(|usual| upright.unwrap_or(usual))
    }

    /// A capture shows the whole viewport. An example's own picture shows the stage, as its taps
    /// and facts are placed on that.
    fn draw_screen(&self, screen: Option<&str>, list: &mut DisplayList, offset: Vec2) {
        let Some(name) = screen else {
            return;
        };
        let area = match list.view {
            view if self.has_capture => view,
            view => stage_in(view),
        };
        let how = Raster {
            place: placed(area.center().to_vec2() + offset),
            name: name.into(),
            crop: Rect::new(0.0, 0.0, 1.0, 1.0),
            size: area.size(),
            fit: Fit::Cover,
            is_smooth: true,
        };
        draw_image(pack::data(&self.pack).images.get(name), how, list);
    }

    fn draw_crop(&self, screen: Option<&str>, frame: &mut Frame, crop: &Crop) {
        let value = |name: &Option<String>| -> f64 {
            let curves = frame.curves().iter();
            let named = curves.filter(|curve| Some(&*curve.name) == name.as_deref());
            named.map(|curve| curve.value).sum()
        };
        let offset = Vec2::new(value(&crop.x), value(&crop.y));
        if offset == Vec2::ZERO || screen.is_none() {
            return;
        }
        let (list, [left, top, width, height]) = (&mut frame.list, crop.area);
        let area = Geometry::Rect(Rect::new(left, top, left + width, top + height), 0.0);
        let palette = &pack::data(&self.pack).theme.palette;
        if let Some(Ok(Ink::Solid(color))) =
            crop.hole.as_ref().map(|ink| Ink::parse(ink, &[palette]))
        {
            list.ops
                .push(shape(Vec2::ZERO, area.clone(), Style::Fill, color));
        }
        let clip = list.open(Group::Clip(Affine::translate(offset), area));
        self.draw_screen(screen, list, offset);
        list.close(clip);
    }
}

fn stage_in(view: Rect) -> Rect {
    if view.height() > view.width() {
        Rect::new(0.0, 0.0, 1080.0, 1920.0)
    } else {
        Rect::new(0.0, 0.0, 1920.0, 1080.0)
    }
}

/// A white ring with a dark edge, so that it shows on any game.
fn draw_tap(list: &mut DisplayList, center: Vec2, age: f64) {
    let away = if age < 0.0 {
        -age / APPROACH
    } else {
        age / RELEASE
    };
    if away >= 1.0 {
        return;
    }
    let opacity = (1.0 - away * away) as f32;
    let spread = if age < 0.0 {
        0.7 * away * away
    } else {
        0.2 * away
    };
    let ring = Geometry::Circle(RING_RADIUS * (1.0 + spread));
    let stroke = |width| {
        Style::Stroke(Stroke {
            width,
            round_caps: false,
            round_joins: true,
            dash: None,
        })
    };
    let pressed = if age < 0.0 { 0.12 } else { 0.4 };
    let layers = [
        (Style::Fill, Color::WHITE.faded(pressed)),
        (stroke(9.0), SHADE.faded(0.55)),
        (stroke(4.0), Color::WHITE),
    ];
    for (style, color) in layers {
        list.ops
            .push(shape(center, ring.clone(), style, color.faded(opacity)));
    }
}

fn placed(offset: Vec2) -> Placement {
    Placement::at(Affine::translate(offset))
}

fn shape(offset: Vec2, geometry: Geometry, style: Style, color: Color) -> Op {
    Op::Shape(Shape {
        place: placed(offset),
        geometry,
        style,
        paint: Paint::Solid(color),
    })
}
