//! One engine, and the frame that it last drew.

use fanfare_core::display::DisplayList;
use fanfare_core::engine::{self, Engine};
use fanfare_core::frame::display_list;
use fanfare_core::input::Input;
use fanfare_core::lower::Frames;
use fanfare_core::memory::Memory;
use fanfare_core::pack;
use fanfare_core::time::Time;
use fanfare_core::timeline::CueKind;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{Browser, PageShaper, PageSlots};
use crate::picture::Picture;
use crate::{Bundle, info, json};

#[wasm_bindgen]
pub struct Screen {
    pub(crate) engine: Engine,
    /// A script's frame, to show in place of the engine's, and whether the script is paused.
    pub(crate) scripted: Option<(DisplayList, bool)>,
    pub(crate) picture: Picture,
}

#[wasm_bindgen]
impl Screen {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bundle: &Bundle,
        viewer: Option<String>,
        memory: Option<Vec<u8>>,
    ) -> Result<Self, String> {
        let mut engine = Engine::new(&bundle.0);
        if let Some(viewer) = viewer {
            engine = engine.with_viewer(&viewer);
        }
        if let Some(bytes) = memory {
            engine = engine.with_memory(Memory::from_bytes(&bytes).map_err(message)?);
        }
        Ok(Self {
            engine,
            scripted: None,
            picture: Picture::default(),
        })
    }

    /// Returns the play number of a fact. A rejected one is thrown, and is also an event.
    pub fn input(&mut self, now: f64, input: &str) -> Result<Option<f64>, String> {
        let now = time(now)?;
        match read(input)? {
            Input::Fact(fact) => Ok(Some(self.engine.send(now, fact).map_err(message)? as f64)),
            input => {
                self.engine.input(now, input);
                Ok(None)
            }
        }
    }

    /// Moves time on, and takes the events that are waiting.
    pub fn tick(&mut self, now: f64) -> Result<String, String> {
        self.engine.tick(time(now)?);
        let events: Vec<_> = std::iter::from_fn(|| self.engine.poll()).collect();
        Ok(json(&events))
    }

    /// Writes what paints the present frame on so many pixels, and counts its numbers: commands,
    /// and then any mesh. A painter that is fresh holds nothing from this screen's earlier frames.
    pub fn encode(
        &mut self,
        width: u32,
        height: u32,
        is_fresh: bool,
        is_mesh: bool,
        shaper: &PageShaper,
        slots: &PageSlots,
    ) -> usize {
        if is_fresh {
            self.picture = Picture::default();
        }
        let pack = self.engine.pack().clone();
        let alone = |now, is_still| Frames {
            now,
            ahead: None,
            is_still,
        };
        let frames = match &self.scripted {
            Some((list, is_still)) => alone(list, *is_still),
            None if is_mesh => engine::frames(&mut self.engine),
            None => alone(display_list(self.engine.frame()), true),
        };
        let browser = Browser {
            pack: pack::data(&pack),
            shaper,
            slots,
        };
        (self.picture).encode(frames, [width, height], is_mesh, browser);
        self.picture.encoder.numbers.len()
    }

    /// The present frame's `Overlay`. One that has just been encoded is not drawn again.
    pub fn overlay(&mut self, is_encoded: bool) -> String {
        if !is_encoded {
            self.engine.frame();
        }
        json(&info::overlay(engine::last_frame(&self.engine)))
    }

    /// Where those numbers lie in memory.
    pub fn numbers_at(&self) -> *const f64 {
        self.picture.encoder.numbers.as_ptr()
    }

    pub fn surface_count(&self) -> usize {
        self.picture.lowering.surface_count()
    }

    /// The premultiplied pixels of one of the encoded lights.
    pub fn sprite_of(&self, light: usize) -> Vec<u8> {
        let light = self.picture.encoder.lights.get(light);
        light.map(|light| light.render().rgba).unwrap_or_default()
    }

    pub fn is_moving(&self) -> bool {
        self.engine.next_wake() == Some(self.engine.now())
    }

    /// When the next event or change of state is due, animation apart.
    pub fn next_due(&self) -> Option<f64> {
        engine::next_due(&self.engine).map(Time::as_millis_f64)
    }

    /// For each play on show or in a queue: its number, whether it may yet pass a beat, and whether it has
    /// actions. Nothing can be said during an interruption.
    pub fn prospects(&self) -> Option<Vec<f64>> {
        let prospect = |shown: engine::Showing| {
            let mut exit = shown.score.exit_cues.iter();
            let marks = shown.is_live || exit.any(|cue| matches!(cue.kind, CueKind::Marker { .. }));
            let acts = !shown.score.offers.is_empty();
            [shown.play as f64, marks.into(), acts.into()]
        };
        let shown = engine::showing(&self.engine).into_iter();
        let waiting = engine::waiting(&self.engine).flat_map(|play| [play as f64, 1.0, 1.0]);
        (!self.engine.is_interrupted()).then(|| shown.flat_map(prospect).chain(waiting).collect())
    }

    /// The `Feedback` of the latest time that it was given.
    pub fn feedback(&mut self) -> String {
        json(self.engine.feedback())
    }

    /// The ids of the actions now on offer.
    pub fn actions(&self) -> String {
        json(&self.engine.actions().map(String::from).collect::<Vec<_>>())
    }

    pub fn settings(&self) -> String {
        json(self.engine.settings())
    }

    pub fn memory(&self) -> Vec<u8> {
        self.engine.memory().to_bytes()
    }

    /// Where the stage's top left lies in the viewport, and the length of one stage unit.
    pub fn placement(&self) -> Vec<f64> {
        let viewport = self.engine.viewport();
        let [left, top] = viewport.to_viewport([0.0, 0.0]);
        vec![left, top, viewport.scale()]
    }
}

/// In two steps, so that a fault does not point into JSON that the caller never saw.
pub fn read<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(message)?;
    T::deserialize(&value).map_err(message)
}

pub fn time(milliseconds: f64) -> Result<Time, String> {
    let fault = || "a time must be a number of milliseconds, not NaN".to_owned();
    Time::from_millis_f64(milliseconds).ok_or_else(fault)
}

pub fn message(fault: impl ToString) -> String {
    fault.to_string()
}
