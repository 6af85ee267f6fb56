//! Fanfare is the moment engine for games. The game says what happened; Fanfare decides whether
//! that has earned a moment, and presents it once, in picture, sound and haptics.
//!
//! # From a pack to pixels and samples
//!
//! ```
//! use fanfare::{Engine, Fact, Mixer, Painter, Time};
//!
//! #[derive(serde::Serialize)]
//! struct Craft { item: &'static str, band: &'static str }
//!
//! let pack = fanfare::load("craft")?;
//! let (mut engine, mut painter, mut mixer) = (Engine::new(&pack), Painter::new(&pack), Mixer::new(&pack));
//!
//! engine.send(Time::ZERO, Fact::new("craft", &Craft { item: "Dawnbreaker", band: "fine" }))?;
//! engine.tick(Time::from_millis(2000));
//! while let Some(event) = engine.poll() {
//!     mixer.handle(&event);
//! }
//! let pixels = painter.paint(engine.frame(), 640, 360)?.to_straight();
//! let mut samples = vec![0.0; 2 * 96_000]; // Two seconds of stereo.
//! mixer.fill(&mut samples);
//!
//! assert!(engine.frame().text().any(|text| text.contains("Dawnbreaker")));
//! assert!(pixels.chunks(4).any(|rgba| rgba[3] == 255));
//! assert!(samples.iter().any(|sample| sample.abs() > 0.05));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Part | Does |
//! |---|---|
//! | [`Pack`] | Holds a game's moments, compiled: their rules, pictures, sounds and words |
//! | [`Engine`] | Takes each [`Fact`] and [`Input`]; gives [`Event`]s, a [`Frame`] and [`Feedback`]. It reads no clock: you pass the [`Time`] |
//! | `Painter` | Turns a frame into triangles for the game's own renderer, or into pixels |
//! | `Mixer` | Turns events into samples |
//!
//! The [`recipes`] show a game's loop, actions, settings, saving, bundles and more.
//!
//! # Features
//!
//! All but `check` are on by default. With none, the engine plays a bundle from `fanfare build`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `compile` | `load`, `compile` and the built-in packs |
//! | `paint` | `Painter` |
//! | `sound` | `Mixer` |
//! | `check` | The module `check`: what `fanfare check` and `fanfare flash` do |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(all(
    any(doc, doctest),
    feature = "compile",
    feature = "paint",
    feature = "sound"
))]
#[doc = include_str!("recipes.md")]
pub mod recipes {}

/// Runs the manual's samples as tests.
#[cfg(all(doctest, feature = "check", feature = "compile"))]
#[doc = include_str!("../../../docs/guides/checks.md")]
#[doc = include_str!("../../../docs/guides/feedback.md")]
#[doc = include_str!("../../../docs/guides/privacy.md")]
#[doc = include_str!("../../../docs/hosts/rust.md")]
#[doc = include_str!("../../../docs/reference/scripts.md")]
mod manual {}

/// Checks a pack, or any frames for flashes.
#[cfg(feature = "check")]
pub mod check {
    pub use fanfare_check::{
        Checker, Finding, FindingKind, HeatMap, Passes, Progress, Report, UnknownName,
    };

    /// Finds flashes in any frames, by the WCAG 2.3.1 or the broadcast rule.
    pub mod flash {
        pub use fanfare_check::flash::{
            Analyzer, Error, Fault, FaultKind, Ground, Options, Report, Standard, Transfer,
        };
    }
}

#[cfg(feature = "compile")]
pub use fanfare_compile::{Files, PackError, Problem, compile, load};
pub use fanfare_core::bundle::BundleError;
pub use fanfare_core::display::Plane;
pub use fanfare_core::engine::Engine;
pub use fanfare_core::event::{Ending, Event, EventKind, Form, Reason};
pub use fanfare_core::fact::{Fact, Id, Rejected};
pub use fanfare_core::feedback::{Camera, Feedback, Target};
pub use fanfare_core::frame::{Button, Curve, Frame};
pub use fanfare_core::input::Input;
pub use fanfare_core::memory::{Memory, MemoryError};
pub use fanfare_core::pack::{Level, Pack, Pulse};
pub use fanfare_core::script::{Line, Playback, Script, ScriptError, Trace};
pub use fanfare_core::settings::{Settings, SettingsChange};
pub use fanfare_core::time::Time;
pub use fanfare_core::viewport::Viewport;
pub use fanfare_core::world::WorldCamera;
#[cfg(feature = "paint")]
#[doc(inline)]
pub use fanfare_paint::mesh;
#[cfg(feature = "paint")]
pub use fanfare_paint::{Backdrop, Image, PaintError, Painter, Pixels};
#[cfg(feature = "sound")]
pub use fanfare_sound::{Mixer, SoundSender, SoundStream};
