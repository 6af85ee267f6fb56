//! A script, ready to be seen and heard at any time.

use anyhow::{Result, anyhow, ensure};
use fanfare::{
    Backdrop, Engine, Event, EventKind, Form, Image, Input, Pack, Painter, Pixels, Time, Viewport,
};
use fanfare_core::demo::{self, Demo};
use fanfare_core::frame::display_list;
use fanfare_core::pack::{self, Example};
use fanfare_core::script::{Playback, Script, Trace};
use fanfare_core::suggest;
use fanfare_paint::inspect::{self, TextFills};

use super::bitmap::{Bitmap, PixelSize};
use super::{Format, sound};

const NEAR_BLACK: [u8; 3] = [11, 12, 16];
const LONGEST_MINUTES: f64 = 60.0;

/// How a presentation is framed, and what lies under it.
pub struct Framing {
    /// The viewport. When absent, that of the capture or the script, within `usual_size`.
    pub size: Option<PixelSize>,
    pub usual_size: PixelSize,
    /// With no ground, the moment is drawn alone, and keeps its alpha.
    pub ground: Option<[u8; 3]>,
    /// The user's own picture of their game.
    pub capture: Option<Image>,
    /// The game without the moment, and so without its sound and haptics.
    pub is_before: bool,
    pub slots: Vec<(String, Image)>,
    /// Milliseconds, in place of the presentation's own length.
    pub length: Option<f64>,
}

pub struct Presentation {
    playback: Playback,
    trace: Trace,
    example: Example,
    demo: Option<Demo>,
    painter: Painter,
    size: PixelSize,
    is_before: bool,
    cut_off: Option<f64>,
}

/// Takes a presentation's pictures on one thread. It is quickest when their times rise.
pub struct FramePainter {
    playback: Playback,
    demo: Option<Demo>,
    painter: Painter,
    size: PixelSize,
}

impl Framing {
    pub fn new(format: Format) -> Self {
        Self {
            size: None,
            usual_size: format.usual_size(),
            ground: Some(NEAR_BLACK),
            capture: None,
            is_before: false,
            slots: Vec::new(),
            length: None,
        }
    }

    fn size_for(&self, script: &Script) -> PixelSize {
        let of_capture = self
            .capture
            .as_ref()
            .map(|image| image.size().map(f64::from));
        let mut opening = script
            .lines()
            .iter()
            .take_while(|line| line.at == Time::ZERO);
        let of_script = opening.find_map(|line| viewport_size(&line.input));
        let fitted = of_capture.or(of_script).map(|[width, height]| {
            let usual = self.usual_size;
            let scale = (f64::from(usual.width) / width.max(height))
                .min(f64::from(usual.height) / width.min(height));
            // Even sides suit every format.
            let side = |length: f64| 2 * (length * scale / 2.0).round().max(1.0) as u32;
            PixelSize::new(side(width), side(height))
        });
        self.size.or(fitted).unwrap_or(self.usual_size)
    }
}

impl Presentation {
    /// The engine has its viewer and settings, and has had no input of the script.
    pub fn new(mut engine: Engine, script: &Script, example: &Example, framing: Framing) -> Self {
        let pack = engine.pack().clone();
        let size = framing.size_for(script);
        engine.input(
            Time::ZERO,
            Viewport::new(size.width.into(), size.height.into()),
        );
        let playback = Playback::new(engine, &within(script, size));

        let mut painter = Painter::new(&pack);
        painter.set_backdrop(framing.ground.map_or(Backdrop::Clear, Backdrop::Color));
        for (name, image) in framing.slots {
            painter.set_image(&name, image);
        }
        let demo = Demo::new(&pack, example).with_stand_ins(&playback);
        let mut demo = demo.before(framing.is_before);
        if let Some(capture) = framing.capture {
            painter.set_image(demo::CAPTURE, capture);
            demo = demo.over_capture();
        }
        Self {
            trace: playback.trace(),
            playback,
            example: example.clone(),
            demo: framing.ground.map(|_| demo),
            painter,
            size,
            is_before: framing.is_before,
            cut_off: framing.length,
        }
    }

    pub fn pack(&self) -> &Pack {
        self.playback.engine().pack()
    }

    pub fn example(&self) -> &Example {
        &self.example
    }

    pub fn size(&self) -> PixelSize {
        self.size
    }

    pub fn is_transparent(&self) -> bool {
        self.demo.is_none()
    }

    pub fn events(&self) -> &[Event] {
        &self.trace.events
    }

    /// The events that reach the speakers and the motors.
    pub fn output_events(&self) -> &[Event] {
        if self.is_before { &[] } else { self.events() }
    }

    /// The time and the message of each fact that was not accepted.
    pub fn rejections(&self) -> impl Iterator<Item = (u64, &str)> {
        self.events().iter().filter_map(|event| match &event.kind {
            EventKind::Rejected { message, .. } => Some((event.at.as_millis(), message.as_str())),
            _ => None,
        })
    }

    /// Milliseconds until the last input is in, and the last moment has settled.
    pub fn settled(&self) -> f64 {
        self.trace.settled.as_millis_f64()
    }

    /// The length that the user asked for.
    pub fn cut_off(&self) -> Option<f64> {
        self.cut_off
    }

    /// Milliseconds through the settled frame, the example's own length and the end of the sound.
    /// This mixes the sound, so ask once.
    pub fn length(&self) -> Result<f64> {
        let seen = self.settled().max(self.example.length.unwrap_or(0.0));
        let length = self.cut_off.unwrap_or(seen);
        let minutes = length / 60_000.0;
        ensure!(
            minutes <= LONGEST_MINUTES,
            "this would run for {minutes:.1} minutes, and the limit is {LONGEST_MINUTES}: \
             count the script's times from 0, or give a shorter --length"
        );
        Ok(self.cut_off.unwrap_or_else(|| sound::end(self, length)))
    }

    /// What the pictures lack.
    pub(crate) fn warnings(&self) -> Result<Vec<String>> {
        let (mut playback, mut painter) = (self.playback.clone(), self.painter.clone());
        let list = display_list(playback.seek(self.trace.settled));
        let (_, report) = inspect::paint(&mut painter, list, [64, 64], TextFills::Shown)?;
        let slots = (report.empty_slots.iter()).map(|name| {
            format!("the image slot `{name}` is empty: fill it with --image {name}=FILE")
        });
        let missing = report.texts.iter().flat_map(|text| &text.missing);
        let glyphs = missing.map(|letter| {
            format!("no font has {letter:?}: install one that does, or add it to the pack's fonts")
        });
        let mut warnings: Vec<String> = slots.chain(glyphs).collect();
        warnings.sort();
        warnings.dedup();
        let is_shown = |event: &Event| match event.kind {
            EventKind::Decision { form, .. } => {
                !matches!(form, Form::Dropped | Form::Held | Form::Queued)
            }
            _ => false,
        };
        if !self.events().iter().any(is_shown) {
            warnings.push("the script shows no moment: `fanfare trace --explain` says why".into());
        }
        Ok(warnings)
    }

    /// Its pictures have the presentation's viewport, scaled to that size.
    pub fn frame_painter(&self, size: PixelSize) -> FramePainter {
        FramePainter {
            playback: self.playback.clone(),
            demo: self.demo.clone(),
            painter: self.painter.clone(),
            size,
        }
    }

    /// A painter with the pack's fonts.
    pub fn painter(&self) -> Painter {
        self.painter.clone()
    }
}

impl FramePainter {
    pub fn picture(&mut self, millis: f64) -> Result<Bitmap> {
        self.paint(millis).map(Bitmap::from)
    }

    pub(crate) fn paint(&mut self, millis: f64) -> Result<&Pixels> {
        let time = Time::from_millis_f64(millis).unwrap_or_default();
        let mut frame = self.playback.seek(time);
        if let Some(demo) = &mut self.demo {
            frame = demo.around(frame, time);
        }
        let PixelSize { width, height } = self.size;
        Ok(self.painter.paint(frame, width, height)?)
    }
}

pub fn find_example<'a>(pack: &'a Pack, name: &str) -> Result<&'a Example> {
    let pack = pack::data(pack);
    let mut examples = pack.examples.iter();
    (examples.find(|example| example.name.eq_ignore_ascii_case(name))).ok_or_else(|| {
        let known = pack.examples.iter().map(|example| example.name.as_str());
        let remedy = suggest::remedy(name, known);
        anyhow!("the pack `{}` has no example `{name}`: {remedy}", pack.name)
    })
}

fn viewport_size(input: &Input) -> Option<[f64; 2]> {
    match input {
        Input::Viewport(viewport) => Some(viewport.size()),
        _ => None,
    }
}

/// The script, less any opening viewport of another shape than the picture's.
fn within(script: &Script, size: PixelSize) -> Script {
    let shape = f64::from(size.width) / f64::from(size.height);
    let is_other_shape = |[width, height]: [f64; 2]| (width / height / shape - 1.0).abs() > 0.005;
    (script.lines().iter())
        .filter(|line| {
            line.at > Time::ZERO || !viewport_size(&line.input).is_some_and(is_other_shape)
        })
        .map(|line| (line.at, line.input.clone()))
        .collect()
}
