//! What stands in for the game's objects, so that feedback can be seen without the game.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::display::{Effect, Fit, Group, Isolated, Placement, Raster};
use crate::engine::{self, Engine, Showing};
use crate::feedback::{Target, turn};
use crate::frame::Frame;
use crate::pack::{self, Example, PackData, StandIn};
use crate::script::Playback;
use crate::style::Color;
use crate::time::Time;
use crate::timeline::{Anchors, Audience, Pose, Scene, draw_image};
use crate::value::Value;

/// The width for which the theme's part is drawn.
pub const STAND_IN_SIZE: f64 = 200.0;
/// Later targets are not drawn.
pub const MOST_STAND_INS: usize = 256;

/// What one script does to the game.
#[derive(Clone, Debug, Default)]
pub(super) struct StandIns {
    actors: Vec<Actor>,
    /// When each play that moves the camera began, and the place of its cue.
    camera_cues: Vec<(Time, usize)>,
    slows_time: bool,
    scenery: Option<Scene>,
}

#[derive(Clone, Debug)]
struct Actor {
    name: Arc<str>,
    size: f64,
    image: Option<Arc<str>>,
    /// The theme's part, for one with no image.
    scene: Option<Scene>,
    /// Where its example puts it, and where its first fact does.
    on_stage: Option<Point>,
    in_world: Option<Point>,
    /// Where it is from each time on, and before the first. Empty for one that nothing places.
    path: Vec<(Time, Point)>,
    /// When each play that drives it began, and the place of its cue.
    cues: Vec<(Time, usize)>,
}

impl StandIns {
    /// Plays the script through, so that each target is there before its first cue too.
    pub fn find(playback: &Playback, example: &Example) -> Self {
        let (start, script) = playback.start();
        let pack = pack::data(start.pack());
        let mut found = Self {
            actors: example.stand_ins.iter().map(Actor::placed).collect(),
            ..Self::default()
        };
        if pack.has_feedback() {
            let mut engine = start.clone();
            for line in script.lines() {
                engine::run_queues(&mut engine, line.at, &mut |engine| found.note(engine));
                engine.input(line.at, line.input.clone());
                found.note(&engine);
                while engine.poll().is_some() {}
            }
            engine::run_queues(&mut engine, Time::MAX, &mut |engine| found.note(engine));
        }
        let (mut anchors, middle) = (Anchors::default(), start.viewport().view().center());
        for line in script.lines() {
            anchors.hear(line.at, &line.input);
            for actor in &mut found.actors {
                actor.locate(line.at, &anchors, middle);
            }
        }
        for (index, actor) in found.actors.iter_mut().enumerate() {
            let part = pack.theme.stand_in.filter(|_| actor.image.is_none());
            actor.scene = part.map(|part| Scene::of_part(pack, part, Value::Int(index as i128)));
        }
        let is_felt = found.slows_time || found.moves_camera() || found.drives_a_target();
        let scenery = pack.theme.scenery.filter(|_| is_felt);
        found.scenery = scenery.map(|it| Scene::of_part(pack, it, Value::Bool(found.slows_time)));
        found
    }

    pub fn moves_camera(&self) -> bool {
        !self.camera_cues.is_empty()
    }

    pub fn drives_a_target(&self) -> bool {
        self.actors.iter().any(|actor| !actor.cues.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.actors.is_empty()
    }

    pub fn camera_cue(&self, time: Time) -> Option<usize> {
        latest(&self.camera_cues, time)
    }

    fn note(&mut self, engine: &Engine) {
        let (now, pack) = (engine.now(), pack::data(engine.pack()));
        let showing = engine::showing(engine);
        for play in showing.iter().filter(|it| it.is_live && it.time == 0.0) {
            let cues = &play.scene.feedback;
            self.slows_time |= !cues.times.is_empty();
            (self.camera_cues).extend(cues.cameras.first().map(|cue| (now, cue.place)));
            // A fact's position is that of its target, if it has only one.
            let is_alone = (cues.targets.iter()).all(|cue| cue.name == cues.targets[0].name);
            let position = position(play, pack).filter(|_| is_alone);
            for cue in &cues.targets {
                if let Some(actor) = self.actor(&cue.name) {
                    actor.cues.push((now, cue.place));
                    actor.in_world = actor.in_world.or(position);
                }
            }
        }
    }

    fn actor(&mut self, name: &Arc<str>) -> Option<&mut Actor> {
        let known = self.actors.iter().position(|actor| actor.name == *name);
        let index = known.unwrap_or(self.actors.len());
        if known.is_none() && index < MOST_STAND_INS {
            self.actors.push(Actor::named(name.clone()));
        }
        self.actors.get_mut(index)
    }

    /// It runs on the game's clock, and is centred on the stage.
    pub fn draw_scenery(&self, frame: &mut Frame, middle: Point, game_time: f64) {
        if let Some(scenery) = &self.scenery {
            draw_part(
                scenery,
                Affine::translate(middle.to_vec2()),
                game_time,
                frame,
            );
        }
    }

    /// Each in the pose that the frame's feedback gives it, and attributed to its latest cue.
    pub fn draw(&self, frame: &mut Frame, pack: &PackData, stage: Rect, times: (Time, f64)) {
        let (time, game_time) = times;
        let unplaced = self.actors.iter().filter(|it| it.path.is_empty()).count();
        let mut seats = seats(unplaced, stage);
        for actor in &self.actors {
            let placed = latest(&actor.path, time).map(|point| (point, actor.size));
            let Some((point, size)) = placed.or_else(|| seats.next()) else {
                continue;
            };
            let target = frame.feedback.target(&actor.name);
            let Some(group) = isolated(target, point, size, frame) else {
                continue;
            };
            let group = frame.list.open(Group::Isolated(group));
            if let Some(scene) = &actor.scene {
                draw_part(scene, Affine::scale(size / STAND_IN_SIZE), game_time, frame);
            } else if let Some(name) = &actor.image {
                let how = Raster {
                    place: Placement::at(Affine::IDENTITY),
                    name: name.clone(),
                    crop: Rect::new(0.0, 0.0, 1.0, 1.0),
                    size: Size::new(size, size),
                    fit: Fit::Contain,
                    is_smooth: true,
                };
                draw_image(pack.images.get(&**name), how, &mut frame.list);
            }
            frame.list.close(group);
            frame.list.attribute(latest(&actor.cues, time));
        }
    }
}

impl Actor {
    fn named(name: Arc<str>) -> Self {
        Self {
            name,
            size: STAND_IN_SIZE,
            image: None,
            scene: None,
            path: Vec::new(),
            on_stage: None,
            in_world: None,
            cues: Vec::new(),
        }
    }

    fn placed(stand_in: &StandIn) -> Self {
        Self {
            size: stand_in.size,
            image: stand_in.image.as_deref().map(Arc::from),
            on_stage: stand_in.at.map(|[x, y]| Point::new(x, y)),
            ..Self::named(stand_in.name.as_str().into())
        }
    }

    /// An anchor of its name says best where it is, and a fact least.
    fn locate(&mut self, now: Time, anchors: &Anchors, middle: Point) {
        let of_fact = self.in_world.map(|point| anchors.in_world(point, middle));
        let [anchored, of_fact] = [anchors.get(&self.name, 0.0, middle), of_fact]
            .map(|place| place.map(|place| place * Point::ZERO));
        let last = self.path.last().map(|(_, point)| *point);
        let point = anchored.or(self.on_stage).or(of_fact);
        (self.path).extend(point.filter(|_| point != last).map(|point| (now, point)));
    }
}

/// It scales from its feet, so that a squash stays on the ground, and turns about its middle.
fn isolated(target: Target, middle: Point, size: f64, frame: &mut Frame) -> Option<Isolated> {
    let feet = Vec2::new(0.0, 0.4 * size);
    let transform = Affine::translate(middle.to_vec2() + Vec2::new(target.x, target.y) + feet)
        * Affine::scale_non_uniform(target.scale_x, target.scale_y)
        * Affine::translate(-feet)
        * turn(target.rotate);
    if !(1e-6..1e4).contains(&transform.determinant().abs()) {
        return None;
    }
    let [r, g, b] = target.color.map(|channel| channel as f32);
    let (a, first) = (target.flash as f32, frame.list.effects.len());
    (frame.list.effects).extend(Effect::Flash(Color { r, g, b, a }).limited());
    Some(Isolated {
        place: Placement {
            opacity: target.opacity as f32,
            ..Placement::at(transform)
        },
        effects: first..frame.list.effects.len(),
    })
}

/// Draws a part about the origin, as no layer of the moment's.
fn draw_part(scene: &Scene, place: Affine, time: f64, frame: &mut Frame) {
    let (first, stage) = (frame.list.ops.len(), Audience::default().stage());
    let attributed = frame.list.layers.len();
    let anchors = Anchors::default();
    scene.draw(&Pose::alone(time, stage.to_rect(), &anchors), frame);
    frame.list.layers.truncate(attributed);
    frame.transform(first, place * Affine::translate(stage.to_vec2() / -2.0));
}

/// The positions and the size of so many, in rows about the middle of the stage.
fn seats(count: usize, stage: Rect) -> impl Iterator<Item = (Point, f64)> {
    const SPACING: f64 = 1.5;
    let room = stage.inset(-100.0);
    let cell = (0.8 * (room.area() / count as f64).sqrt()).min(SPACING * STAND_IN_SIZE);
    let columns = ((room.width() / cell) as usize).clamp(1, count.max(1));
    let centred = move |index: usize, of: usize| cell * (index as f64 - (of as f64 - 1.0) / 2.0);
    (0..count).map(move |index| {
        let across = centred(index % columns, columns);
        let down = centred(index / columns, count.div_ceil(columns));
        (room.center() + Vec2::new(across, down), cell / SPACING)
    })
}

/// The fact's `x` and `y`.
fn position(play: &Showing<'_>, pack: &PackData) -> Option<Point> {
    let fields = &pack.facts[pack.moments[play.moment].fact].fields;
    let number = |name: &str| {
        let index = fields.iter().position(|field| field.name == name)?;
        play.values.get(index)?.as_number()
    };
    Some(Point::new(number("x")?, number("y")?))
}

/// The last that has come, or else the first.
fn latest<T: Copy>(timed: &[(Time, T)], time: Time) -> Option<T> {
    let come = timed.partition_point(|(at, _)| *at <= time);
    timed.get(come.saturating_sub(1)).map(|(_, value)| *value)
}
