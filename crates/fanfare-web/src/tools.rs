//! What only previews and the Studio ask. The packager moves all code that nothing else reaches to
//! a module of its own, so the exports that games use must not call into this file.

use fanfare_core::demo::Demo;
use fanfare_core::engine::{self, Engine};
use fanfare_core::fact::Fact;
use fanfare_core::frame::display_list;
use fanfare_core::lower::HostRuler;
use fanfare_core::pack::{self, Example, Pack};
use fanfare_core::script::{Playback, Script};
use fanfare_core::suggest;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{Browser, PageShaper, PageSlots};
use crate::screen::{message, read, time};
use crate::{Bundle, Screen, info, json};

/// A script that plays on a screen, from the state that the screen's engine was in.
#[wasm_bindgen]
pub struct Tools {
    playback: Playback,
    example: Example,
    demo: Demo,
}

#[wasm_bindgen]
impl Tools {
    /// A `PackInfo`.
    pub fn describe(bundle: &Bundle) -> String {
        json(&info::pack(pack::data(&bundle.0)))
    }

    /// The pack with a patch from the Studio's server, whose compositions replace these.
    pub fn patch(bundle: &Bundle, patch: &[u8], bodies: &[u32]) -> Result<Bundle, String> {
        let patch = Pack::from_bundles(&[patch]).map_err(message)?;
        let (mut data, patch) = (pack::data(&bundle.0).clone(), pack::data(&patch).clone());
        for (index, body) in bodies.iter().zip(patch.compositions) {
            let old = data.compositions.get_mut(*index as usize);
            *old.ok_or("this patch is for another pack")? = body;
        }
        data.places.extend(patch.places);
        data.sounds.extend(patch.sounds);
        Ok(Bundle(data.into_pack()))
    }

    /// Opens the script that is given, or else the example's.
    #[wasm_bindgen(constructor)]
    pub fn new(
        screen: &mut Screen,
        example: Option<String>,
        script: Option<String>,
        ground: Ground,
        is_before: bool,
    ) -> Result<Self, String> {
        let pack = screen.engine.pack();
        let mut example = match example {
            Some(name) => find_example(pack, &name)?,
            None => Example::default(),
        };
        let script = script.as_ref().unwrap_or(&example.script);
        let script: Script = script.parse().map_err(message)?;
        if ground == Ground::Bare {
            example = Example {
                length: example.length,
                ..Example::default()
            };
        }
        let mut demo = Demo::new(pack, &example).before(is_before);
        if ground == Ground::Capture {
            demo = demo.over_capture();
        }
        while screen.engine.poll().is_some() {}
        let playback = Playback::new(screen.engine.clone(), &script);
        if ground != Ground::Bare {
            demo = demo.with_stand_ins(&playback);
        }
        Ok(Self {
            playback,
            example,
            demo,
        })
    }

    /// The script's `Trace`.
    pub fn trace(&self) -> String {
        json(&info::trace(self.playback.trace(), &self.example))
    }

    /// Draws the frame of any time on a screen, for its `encode`.
    pub fn draw(&mut self, screen: &mut Screen, at: f64, is_still: bool) -> Result<(), String> {
        let at = time(at)?;
        let frame = self.demo.around(self.playback.seek(at), at);
        screen.scripted = Some((display_list(frame).clone(), is_still));
        Ok(())
    }

    /// The `Feedback` of the time last drawn.
    pub fn feedback(&mut self) -> String {
        json(self.playback.feedback())
    }

    /// Each `LayerProbe` of the time last drawn, back to front.
    pub fn layers(&self, screen: &mut Screen, shaper: &PageShaper, slots: &PageSlots) -> String {
        let pack = pack::data(self.engine().pack());
        let mut ruler = HostRuler {
            lowering: &mut screen.picture.lowering,
            host: &mut Browser {
                pack,
                shaper,
                slots,
            },
        };
        let probes = engine::probe(self.engine(), &mut ruler);
        json(&Vec::from_iter(
            probes.iter().map(|it| info::layer(pack, it)),
        ))
    }

    /// Each `RuleOutcome` of a fact.
    pub fn explain(&self, fact: &str) -> Result<String, String> {
        let fact: Fact = read(fact)?;
        let outcomes = engine::explain(self.engine(), &fact).map_err(message)?;
        Ok(json(&outcomes))
    }

    pub fn cooldown(&self) -> f64 {
        engine::cooldown(self.engine())
    }

    fn engine(&self) -> &Engine {
        self.playback.engine()
    }
}

/// What lies under a script's frames.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Example,
    Capture,
    Bare,
}

fn find_example(pack: &Pack, name: &str) -> Result<Example, String> {
    let examples = &pack::data(pack).examples;
    let found = examples.iter().find(|example| example.name == name);
    found.cloned().ok_or_else(|| {
        let remedy = suggest::remedy(name, examples.iter().map(|example| example.name.as_str()));
        format!("unknown example `{name}`: {remedy}")
    })
}
