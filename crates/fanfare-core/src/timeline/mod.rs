//! From a moment and a fact to a scene, and from a scene and a time to a frame.

mod anchors;
mod builder;
mod clock;
mod composite;
mod content;
mod declare;
mod effects;
mod feedback;
mod fit;
pub mod grammar;
mod kinds;
mod node;
mod outline;
mod plain;
mod probe;
mod room;
mod route;
mod score;
mod shake;
mod tally;
mod track;
mod travel;
mod unknown;

use std::sync::Arc;

pub use anchors::Anchors;
use builder::{SceneBuilder, Secrets};
use clock::{Clock, Slow};
pub use feedback::{FeedbackAt, FeedbackCues, LARGEST_SCALE, TargetCue, TimeCue};
pub use kinds::image::{draw_image, slice_cut};
use kurbo::{Affine, Rect, Size, Vec2};
use node::{DrawContext, Family, Inherited, Node};
pub use outline::Outline;
pub use probe::{Probe, Ruler};
pub use room::Room;
pub use score::{Cue, CueKind, Offer, Score, SequenceStep, SoundCue, Wording};
pub use shake::FARTHEST_SHAKE;
use track::Track;
pub use unknown::unknown_name;

use crate::diagnosis::Diagnosis;
use crate::frame::Frame;
use crate::hash::Hash;
use crate::light::LightSpec;
use crate::pack::{PackData, PlayTime};
use crate::value::Value;

/// What a scene is built for. When any of it changes, build the scene again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience<'a> {
    pub portrait: bool,
    pub high_contrast: bool,
    pub locale: Option<&'a str>,
    /// Whether the viewer is the player to whom the fact is private.
    pub is_owner: bool,
}

/// The outcome that a scene presents.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The fact's fields, then its derived values. Private fields are null, for every viewer.
    pub values: &'a [Value],
    /// The same with the private fields, for their owner.
    pub secrets: Option<&'a [Value]>,
    /// The `values` of the play that this one updates in place.
    pub previous: Option<&'a [Value]>,
    /// Where the play starts in its channel's stack.
    pub place: usize,
    /// From the outcome's id, never from its data.
    pub seed: Hash,
}

/// The place and time at which a scene is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    /// Milliseconds since the play began. It runs on past the duration, for idle motion.
    pub time: f64,
    /// Milliseconds since the exit began.
    pub exit: Option<f64>,
    /// From 0 to 1.
    pub shake: f64,
    /// How many of its milliseconds pass in each real one.
    pub speed: f64,
    /// The viewport less its safe insets, in stage units.
    pub safe: Rect,
    pub anchors: &'a Anchors,
    /// Labels the scene's curves.
    pub play: u64,
}

/// A moment with every expression evaluated for one fact: a pure function of time.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub score: Score,
    pub feedback: FeedbackCues,
    pub room: Room,
    stage: Size,
    nodes: Vec<Node>,
    curves: Vec<(Arc<str>, Track)>,
    slows: Vec<Slow>,
    still_from: f64,
    /// How long its longest trail takes to catch up.
    lingers: f64,
    /// Those that it cannot do without, each with the place that names it.
    anchors: Vec<(usize, Arc<str>)>,
    lights: Vec<Arc<LightSpec>>,
    shakes: Vec<ShakeUse>,
    warnings: Vec<Warning>,
    overrun: Option<Overrun>,
    /// Whether its fact took it past a limit, so that it shows only its plain result.
    is_plain: bool,
}

/// A layer or cue that is not done when its moment settles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrun {
    /// Index into the pack's `places`.
    pub place: usize,
    pub until: f64,
}

/// Something that building had to leave out, such as a computed colour that is not one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// Index into the pack's `places`.
    pub place: usize,
    pub fault: Diagnosis,
}

/// A shake as its author wrote it, for the checks. What is drawn always stays within bounds.
#[derive(Clone, Debug)]
pub struct ShakeUse {
    pub place: usize,
    pub px: f64,
    pub at: f64,
    pub length: f64,
    pub grows: bool,
    pub holds_action: bool,
    pub holds_ground: bool,
}

impl<'a> Pose<'a> {
    /// For a scene that is drawn by itself, unshaken.
    pub fn alone(time: f64, safe: Rect, anchors: &'a Anchors) -> Self {
        Self {
            time,
            exit: None,
            shake: 0.0,
            speed: 1.0,
            safe,
            anchors,
            play: 0,
        }
    }
}

impl Audience<'_> {
    pub fn stage(&self) -> Size {
        if self.portrait {
            Size::new(1080.0, 1920.0)
        } else {
            Size::new(1920.0, 1080.0)
        }
    }
}

impl Scene {
    /// Builds the pack's moment of that index.
    ///
    /// All that can be heard, felt or timed comes from a build that never sees a private field.
    /// The owner's secrets reach a second one, of which only the picture and the speech are kept.
    pub fn of_moment(
        pack: &PackData,
        moment: usize,
        subject: Subject<'_>,
        audience: Audience<'_>,
    ) -> Self {
        let build = |values: &[Value], secrets| {
            let previous = subject.previous.map(|values| Value::Record(values.into()));
            let place = Value::Int(subject.place as i128);
            let inputs = [values, &[previous.unwrap_or_default(), place]].concat();
            SceneBuilder::new(pack, audience, subject.seed).moment(moment, inputs, secrets)
        };
        let Some(secrets) = subject.secrets else {
            return build(subject.values, Secrets::None);
        };
        let mut scene = build(subject.values, Secrets::Withheld);
        let (duration, is_plain) = (scene.score.duration, scene.is_plain);
        let told = build(secrets, Secrets::Known { duration, is_plain });
        scene.nodes = told.nodes;
        scene.room = told.room;
        scene.lights = told.lights;
        scene.still_from = scene.still_from.max(told.still_from);
        scene.score.still = told.score.still;
        scene.score.result.spoken = told.score.result.spoken;
        scene
    }

    /// Builds the badge in place `index`, from 0. With `more` above 0 it is the count of merged
    /// badges. A badge never moves: draw it at any time.
    pub fn of_badge(
        pack: &PackData,
        result: &Wording,
        index: usize,
        more: usize,
        audience: Audience<'_>,
    ) -> Self {
        let [headline, detail] = result.words.clone().map(|words| match words {
            Value::Null => Value::text(""),
            words => words,
        });
        let inputs = vec![
            headline,
            detail,
            Value::Int(index as i128),
            Value::Int(more as i128),
        ];
        SceneBuilder::new(pack, audience, Hash::default()).part(pack.theme.badge, inputs)
    }

    /// Builds the progress of a long press. Draw it at the time that the press has been held.
    pub fn of_press(pack: &PackData, audience: Audience<'_>) -> Self {
        let inputs = vec![Value::Number(pack.policy.long_press)];
        SceneBuilder::new(pack, audience, Hash::default()).part(pack.theme.press, inputs)
    }

    /// Builds one of the theme's parts that stand in for the game, which have one parameter.
    pub fn of_part(pack: &PackData, part: usize, parameter: Value) -> Self {
        SceneBuilder::new(pack, Audience::default(), Hash::default()).part(part, vec![parameter])
    }

    /// Adds the scene's picture, buttons and curves to a frame whose `view` is set.
    pub fn draw(&self, pose: &Pose<'_>, frame: &mut Frame) {
        self.draw_at(pose, false, frame);
    }

    /// As [`Self::draw`], for the one frame that stands for the play. The pose's time is unread.
    pub fn draw_still(&self, pose: &Pose<'_>, frame: &mut Frame) {
        let time = self.score.still;
        self.draw_at(&Pose { time, ..*pose }, true, frame);
    }

    fn draw_at(&self, pose: &Pose<'_>, is_still: bool, frame: &mut Frame) {
        let clock = self.clock(pose.time, pose.exit, is_still);
        let root = self.root(pose);
        for (name, track) in &self.curves {
            frame.curves.push(pose.play, name, track.at(&clock));
        }
        let mut cx = DrawContext { clock, pose, frame };
        Family::top(&self.nodes, &root).draw(None, &mut cx);
    }

    fn root(&self, pose: &Pose<'_>) -> Inherited {
        Inherited {
            transform: Affine::translate(self.stage.to_vec2() / 2.0),
            opacity: self.presence(pose.exit),
            blend: None,
            shake: Vec2::ZERO,
            shaken: Vec2::ZERO,
            group: None,
        }
    }

    /// Its camera and target cues, at milliseconds from its start and from the start of its exit.
    pub fn feedback_at(&self, time: f64, exit: Option<f64>) -> FeedbackAt<'_> {
        FeedbackAt {
            cues: &self.feedback,
            clock: self.clock(time, exit, false),
            strength: self.presence(exit),
        }
    }

    fn clock(&self, time: f64, exit: Option<f64>, is_still: bool) -> Clock<'_> {
        let now = if time > 0.0 {
            time.min(PlayTime::LATEST_FROM_START)
        } else {
            0.0
        };
        Clock {
            now,
            exit,
            slows: &self.slows,
            is_still,
        }
    }

    /// Falls from 1 to 0 at the end of the exit.
    fn presence(&self, exit: Option<f64>) -> f64 {
        let left = |since: f64| (self.score.exit - since) / exit_fade(self.score.exit);
        exit.map_or(1.0, |since| left(since).clamp(0.0, 1.0))
    }

    /// The time after which the picture stays the same: infinite for one with an idle loop.
    pub fn still_from(&self) -> f64 {
        self.still_from + self.lingers + self.slowed_length()
    }

    /// The same for its feedback.
    pub fn feedback_still_from(&self) -> f64 {
        self.feedback.still_from + self.slowed_length()
    }

    /// Slowed time makes what outlives it, such as particles, end later.
    fn slowed_length(&self) -> f64 {
        self.slows.iter().map(|slow| slow.span.length()).sum()
    }

    pub fn slows_time(&self) -> bool {
        !self.slows.is_empty()
    }

    pub fn shakes(&self) -> &[ShakeUse] {
        &self.shakes
    }

    pub fn lights(&self) -> &[Arc<LightSpec>] {
        &self.lights
    }

    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Everything fades over the last so many milliseconds of an exit.
fn exit_fade(exit_length: f64) -> f64 {
    exit_length.clamp(1.0, 200.0)
}
