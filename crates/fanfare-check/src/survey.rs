//! Plays the examples without painting, and notes every scene that they stage.

use std::collections::BTreeMap;
use std::sync::Arc;

use fanfare_core::engine::{self, Engine};
use fanfare_core::fact::Fact;
use fanfare_core::frame::Frame;
use fanfare_core::input::Input;
use fanfare_core::pack::{self, Example, Pack, PackData};
use fanfare_core::script::{Playback, Script, Trace};
use fanfare_core::settings::SettingsChange;
use fanfare_core::time::Time;
use fanfare_core::timeline::{Anchors, Audience, Pose, Scene};
use fanfare_core::viewport::Viewport;
use kurbo::{Rect, Size};

use crate::{Finding, FindingKind};

const LONGEST_EXAMPLE: Time = Time::from_millis(30 * 60_000);

/// One way of watching an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View<'a> {
    pub portrait: bool,
    pub reduced_motion: bool,
    pub high_contrast: bool,
    pub locale: Option<&'a str>,
}

/// An example, ready to play.
pub struct Run<'a> {
    pub pack: &'a Pack,
    pub example: &'a Example,
    /// Without its viewports, as the check sets its own. Empty if the example is broken.
    pub script: Script,
    pub trace: Trace,
    pub fault: Option<String>,
}

/// One moment, as an example staged it for one fact.
pub struct Play<'a> {
    pub run: &'a Run<'a>,
    pub view: View<'a>,
    /// Index into the pack's `moments`.
    pub moment: usize,
    pub fact: Option<&'a Fact>,
    /// Milliseconds into the example.
    pub start: f64,
    pub scene: Arc<Scene>,
    pub anchors: Anchors,
    blank: Frame,
}

impl<'a> View<'a> {
    pub fn orientations() -> [Self; 2] {
        [false, true].map(|portrait| Self {
            portrait,
            ..Self::default()
        })
    }

    pub fn reduced(self) -> Self {
        Self {
            reduced_motion: true,
            ..self
        }
    }

    pub fn size(self) -> [u32; 2] {
        if self.portrait {
            [1080, 1920]
        } else {
            [1920, 1080]
        }
    }

    pub fn stage(self) -> Rect {
        let [width, height] = self.size().map(f64::from);
        Size::new(width, height).to_rect()
    }

    pub fn audience(self) -> Audience<'a> {
        Audience {
            portrait: self.portrait,
            high_contrast: self.high_contrast,
            locale: self.locale,
            is_owner: false,
        }
    }

    pub fn words(self) -> impl Iterator<Item = String> {
        let orientation = if self.portrait {
            "portrait"
        } else {
            "landscape"
        };
        let words = [
            Some(orientation.to_owned()),
            self.reduced_motion.then(|| "reduced motion".to_owned()),
            self.high_contrast.then(|| "high contrast".to_owned()),
            self.locale.map(|tag| format!("locale {tag}")),
        ];
        words.into_iter().flatten()
    }

    fn engine(self, pack: &Pack, example: &Example) -> Engine {
        let mut engine = Engine::new(pack);
        if let Some(viewer) = &example.viewer {
            engine = engine.with_viewer(viewer);
        }
        let settings = SettingsChange::new()
            .reduced_motion(self.reduced_motion)
            .high_contrast(self.high_contrast)
            .locale(self.locale.unwrap_or_default());
        let stage = self.stage();
        engine.input(Time::ZERO, settings);
        engine.input(Time::ZERO, Viewport::new(stage.width(), stage.height()));
        while engine.poll().is_some() {}
        engine
    }
}

impl<'a> Run<'a> {
    pub fn new(pack: &'a Pack, example: &'a Example) -> Self {
        let (script, fault) = match read(example) {
            Ok(script) => (script, None),
            Err(fault) => (Script::default(), Some(fault)),
        };
        let engine = View::default().engine(pack, example);
        Self {
            pack,
            example,
            trace: Playback::new(engine, &script).trace(),
            script,
            fault,
        }
    }

    pub fn data(&self) -> &'a PackData {
        pack::data(self.pack)
    }

    /// An engine that has yet to hear the example's first input.
    pub fn engine(&self, view: View<'_>) -> Engine {
        view.engine(self.pack, self.example)
    }

    /// Every scene that the example shows, live or still, in order.
    pub fn plays(&'a self, view: View<'a>) -> Vec<Play<'a>> {
        let mut engine = self.engine(view);
        let blank = engine.frame().clone();
        let (mut facts, mut anchors) = (BTreeMap::new(), Anchors::default());
        let mut plays: Vec<Play> = Vec::new();
        let mut known = std::collections::HashSet::new();
        let mut note = |engine: &Engine, facts: &BTreeMap<u64, &'a Fact>, anchors: &Anchors| {
            for shown in engine::showing(engine) {
                if known.insert(Arc::as_ptr(shown.scene)) {
                    plays.push(Play {
                        run: self,
                        view,
                        moment: shown.moment,
                        fact: facts.get(&shown.play).copied(),
                        start: (engine.now().as_millis_f64() - shown.time).max(0.0),
                        scene: shown.scene.clone(),
                        anchors: anchors.clone(),
                        blank: blank.clone(),
                    });
                }
            }
        };
        for line in self.script.lines() {
            engine::run_queues(&mut engine, line.at, &mut |it| note(it, &facts, &anchors));
            anchors.hear(line.at, &line.input);
            if let Input::Fact(fact) = &line.input {
                let play = engine.send(line.at, fact.clone());
                facts.extend(play.map(|play| (play, fact)));
            } else {
                engine.input(line.at, line.input.clone());
            }
            note(&engine, &facts, &anchors);
        }
        engine::run_queues(&mut engine, Time::MAX, &mut |it| note(it, &facts, &anchors));
        plays
    }
}

fn read(example: &Example) -> Result<Script, String> {
    let script = Script::parse(&example.script).map_err(|fault| fault.to_string())?;
    if script.lines().iter().any(|line| line.at > LONGEST_EXAMPLE) {
        let minutes = LONGEST_EXAMPLE.as_millis() / 60_000;
        return Err(format!("it runs past the limit of {minutes} minutes"));
    }
    let lines = script.lines().iter();
    let kept = lines.filter(|line| !matches!(line.input, Input::Viewport(_)));
    Ok(kept.map(|line| (line.at, line.input.clone())).collect())
}

impl Play<'_> {
    pub fn rule(&self) -> &pack::Moment {
        &self.run.data().moments[self.moment]
    }

    /// The scene alone, unshaken, at milliseconds from its start.
    pub fn frame(&self, time: f64) -> Frame {
        self.draw(&self.scene, time)
    }

    fn draw(&self, scene: &Scene, time: f64) -> Frame {
        let mut frame = self.blank.clone();
        let pose = Pose::alone(time, self.view.stage(), &self.anchors);
        scene.draw(&pose, &mut frame);
        frame
    }

    /// The frame that stays. For a moment that clears as it ends, the one that stands for it.
    pub fn settled(&self) -> f64 {
        let score = &self.scene.score;
        if score.hold == Some(0.0) {
            score.still
        } else {
            score.duration
        }
    }

    /// The badge that it would become. One with no result, or beside the stage, has none.
    pub fn badge(&self) -> Option<Frame> {
        let result = &self.scene.score.result;
        if result.headline.is_empty() || self.rule().level < pack::Level::Result {
            return None;
        }
        let badge = Scene::of_badge(self.run.data(), result, 0, 0, self.view.audience());
        Some(self.draw(&badge, badge.score.still))
    }

    /// The fact's fields.
    pub fn data(&self) -> serde_json::Value {
        let fact = serde_json::to_value(self.fact).unwrap_or_default();
        fact["data"].clone()
    }

    /// A finding about this moment, at milliseconds from its start.
    pub fn finding(&self, kind: FindingKind, time: f64, message: String, remedy: &str) -> Finding {
        let pack = self.run.data();
        Finding::new(pack, kind, message, remedy)
            .of_moment(pack, self.moment)
            .seen(&self.run.example.name, self.start + time)
            .viewed(self.view.words())
    }
}
