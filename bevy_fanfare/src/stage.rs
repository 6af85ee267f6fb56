//! The engine as a resource: messages in, messages and a frame out.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw};
use fanfare::{
    Engine, EventKind, Frame, Input, Memory, Pack, SettingsChange, Viewport, WorldCamera,
};

use crate::feedback::send_camera;
use crate::pack::Source;
use crate::{FanfareEvent, FanfareInput, Phase};

/// The most inputs that wait for a pack. Only one that never loads could gather so many.
const MOST_WAITING: usize = 100_000;

pub type Slots = Arc<BTreeMap<String, fanfare::Image>>;

pub fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>()
        .init_resource::<Awake>()
        .add_systems(
            PostUpdate,
            (resize, send_camera, play).chain().in_set(Phase::Play),
        );
}

/// Whether there is anything to present.
#[derive(Resource, Default)]
pub struct Awake {
    now: bool,
    /// Set by a system that has work left for the next frame.
    pub is_needed: bool,
}

pub fn is_awake(awake: Res<Awake>) -> bool {
    awake.now
}

/// The plugin's options, and what it is playing.
#[derive(Resource)]
pub struct Fanfare {
    /// The resolution of text and drawings, from 0.1 to 1 of the window's physical pixels. The default is 1.
    pub render_scale: f32,
    /// Whether the left mouse button and touches choose actions, and skip when held.
    pub pointer: bool,
    /// Whether Enter and Space do so, with Tab and the arrows to move between actions.
    pub keyboard: bool,
    /// Whether a gamepad's south button does so, with the D-pad to move between actions.
    pub gamepad: bool,
    /// Whether hit stops and slow motion slow `Time<Virtual>`. The default is true.
    pub virtual_time: bool,

    pub(crate) wanted: Option<Source>,
    pub(crate) slots: Slots,
    /// Replaced only when it may differ, so that a still stage costs nothing.
    pub(crate) frame: Arc<Frame>,
    pub(crate) inputs: VecDeque<Input>,
    /// What a replaced engine had still to say.
    unsent_events: Vec<fanfare::Event>,
    pub(crate) engine: Option<Engine>,
    /// The one that the engine was last sent.
    pub(crate) camera: Option<WorldCamera>,
    /// Something came due in this frame's tick.
    was_due: bool,
    /// The engine was installed in this frame.
    is_new: bool,
    viewer: Option<String>,
    memory: Option<Memory>,
    fault: Option<String>,
}

impl Fanfare {
    pub(crate) fn new(pack: Source, viewer: Option<String>) -> Self {
        Self {
            render_scale: 1.0,
            pointer: true,
            keyboard: true,
            gamepad: true,
            virtual_time: true,
            wanted: Some(pack),
            slots: default(),
            frame: default(),
            inputs: default(),
            unsent_events: default(),
            engine: None,
            camera: None,
            was_due: false,
            is_new: false,
            viewer,
            memory: None,
            fault: None,
        }
    }

    /// The engine, for its settings, viewport, actions and memory. `None` until a pack has loaded.
    pub fn engine(&self) -> Option<&Engine> {
        self.engine.as_ref()
    }

    /// What is on the stage: its text, buttons, curves and feedback.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Why the pack last failed to load or reload, until it succeeds. The one before plays on.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Changes to the asset at `path`: a pack's folder, or a `.fanfare` bundle.
    ///
    /// Once it has loaded, what is on show is cancelled. Memory, settings and slots stay.
    pub fn load(&mut self, path: impl Into<String>) {
        (self.wanted, self.fault) = (Some(Source::Asset(path.into())), None);
    }

    /// As [`load`](Self::load), for one of the packs that are built in.
    #[cfg(feature = "compile")]
    pub fn load_builtin(&mut self, name: impl Into<String>) {
        (self.wanted, self.fault) = (Some(Source::Builtin(name.into())), None);
    }

    /// Replaces what the engine remembers with what the game saved.
    pub fn restore(&mut self, memory: Memory) {
        match self.engine.take() {
            Some(engine) => self.engine = Some(engine.with_memory(memory)),
            None => self.memory = Some(memory),
        }
    }

    /// Shows `image` wherever a moment draws the slot `name`.
    pub fn set_image(&mut self, name: &str, image: fanfare::Image) {
        Arc::make_mut(&mut self.slots).insert(name.to_owned(), image);
    }

    /// Empties the slot `name`.
    pub fn clear_image(&mut self, name: &str) {
        Arc::make_mut(&mut self.slots).remove(name);
    }

    pub(crate) fn fail(&mut self, fault: String) {
        error!("{fault}");
        self.fault = Some(fault);
    }

    pub(crate) fn install(&mut self, pack: &Pack) {
        let mut engine = Engine::new(pack);
        if let Some(viewer) = &self.viewer {
            engine = engine.with_viewer(viewer);
        }
        if let Some(mut old) = self.engine.take() {
            let now = old.now();
            old.input(now, Input::Cancel);
            self.unsent_events.extend(std::iter::from_fn(|| old.poll()));
            engine.input(now, old.viewport());
            engine.input(now, SettingsChange::from(old.settings()));
            for interruption in old.interruptions() {
                engine.input(now, interruption);
            }
            self.memory = Some(old.memory().clone());
        }
        self.engine = Some(engine.with_memory(self.memory.take().unwrap_or_default()));
        (self.fault, self.camera, self.is_new) = (None, None, true);
    }

    /// Returns the time that passed for the game, if the engine was running.
    pub(crate) fn tick(&mut self, now: fanfare::Time) -> Option<Duration> {
        let engine = self.engine.as_mut()?;
        self.was_due |= engine.next_wake().is_some_and(|wake| wake <= now);
        engine.tick(now);
        Some(engine.game_delta())
    }

    pub(crate) fn has_action(&self) -> bool {
        let engine = self.engine();
        engine.is_some_and(|engine| engine.actions().next().is_some())
    }

    /// The action of the button in front at a point of the window.
    pub(crate) fn action_at(&self, point: Vec2, window: &Window) -> Option<Arc<str>> {
        let mut buttons = self.frame.buttons().iter();
        let hit = buttons.rfind(|button| self.area(button, window).contains(point));
        hit.map(|button| button.action.clone())
    }

    /// Where a button is drawn, in the window's logical pixels.
    pub(crate) fn area(&self, button: &fanfare::Button, window: &Window) -> Rect {
        let viewport = self.engine().map(Engine::viewport).unwrap_or_default();
        let vector = |[x, y]: [f64; 2]| Vec2::new(x as f32, y as f32);
        let size = vector(viewport.size());
        // As the painter does: a viewport that the game chose is centred, and scaled to fit.
        let scale = (window.size() / size).min_element();
        let corner = |point| {
            (vector(viewport.to_viewport(point)) - size / 2.0) * scale + window.size() / 2.0
        };
        let [x, y, width, height] = button.area;
        Rect::from_corners(corner([x, y]), corner([x + width, y + height]))
    }
}

/// The length of a stage unit, in the window's logical pixels.
pub fn stage_unit(viewport: Viewport, window: &Window) -> f32 {
    let size = DVec2::from(viewport.size()).as_vec2();
    (window.size() / size).min_element() * viewport.scale() as f32
}

fn resize(
    window: Single<&Window, With<PrimaryWindow>>,
    mut known_size: Local<Vec2>,
    mut fanfare: ResMut<Fanfare>,
) {
    let size = window.size();
    if size != *known_size && size.min_element() > 0.0 {
        *known_size = size;
        let viewport = Viewport::new(size.x.into(), size.y.into());
        fanfare.inputs.push_back(viewport.into());
    }
}

fn play(
    time: Res<Time<Real>>,
    fanfare: ResMut<Fanfare>,
    mut awake: ResMut<Awake>,
    mut inputs: MessageReader<FanfareInput>,
    mut events: MessageWriter<FanfareEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let fanfare = fanfare.into_inner();
    for FanfareInput(input) in inputs.read() {
        if fanfare.engine.is_some() || fanfare.inputs.len() < MOST_WAITING {
            fanfare.inputs.push_back(input.clone());
        } else {
            error_once!("{MOST_WAITING} inputs wait for Fanfare's pack: later ones are dropped");
        }
    }
    let Some(engine) = &mut fanfare.engine else {
        if fanfare.fault.is_none() {
            redraw.write(RequestRedraw);
        }
        return;
    };

    let now = time.elapsed().into();
    let is_new = std::mem::take(&mut fanfare.is_new);
    let is_due = std::mem::take(&mut fanfare.was_due) || is_new;
    let may_differ = is_due || !fanfare.inputs.is_empty() || !fanfare.unsent_events.is_empty();
    // A new engine has missed this frame's tick.
    if is_new {
        engine.tick(now);
    }
    for input in fanfare.inputs.drain(..) {
        engine.input(now, input);
    }
    let unsent_events = fanfare.unsent_events.drain(..);
    for event in unsent_events.chain(std::iter::from_fn(|| engine.poll())) {
        if let EventKind::Rejected { message, .. } = &event.kind {
            error!("{message}");
        }
        events.write(FanfareEvent(event));
    }
    if may_differ {
        fanfare.frame = Arc::new(engine.frame().clone());
    }
    let is_busy = std::mem::take(&mut awake.is_needed) || may_differ;
    awake.now = is_busy || !fanfare.frame.is_empty() || !fanfare.frame.curves().is_empty();
    // A reactive app sleeps unless it is asked not to.
    if is_busy || engine.next_wake().is_some() {
        redraw.write(RequestRedraw);
    }
}
