//! The kinds of cue: markers, sounds, haptics, ducks and slowed spans, and those in `feedback`.

use std::sync::Arc;

use super::feedback::{CameraKeys, TargetKeys, TimeKeys, camera, target, time};
use super::length::LONGEST_PLAY;
use super::repeat::Repeats;
use super::score::beats;
use super::{SceneBuilder, Scope, drivers};
use crate::pack::{Composition, PlayTime};
use crate::timeline::clock::{Slow, Span, hangs_on_exit};
use crate::timeline::declare::{
    HapticName, Holds, KeyNames, Keys, Section, SoundName, Start, Table, Template, Untyped, key,
    table,
};
use crate::timeline::{Cue, CueKind, SoundCue};

/// A slowed span weighs on every value that moves, so it counts as this many layers.
const LAYERS_A_SLOW: usize = 100;

/// Lists the kinds of cue: for each, the key of its list, its table and what builds it.
macro_rules! cues {
    ($(#[doc = $help:literal] $list:ident: $table:ident => $build:ident,)+) => {
        pub static CUES: Section = Section {
            name: "",
            about: "",
            own: &[$(key(
                stringify!($list),
                Holds::List(&Holds::Table($table::SECTION)),
                $help.trim_ascii(),
            )),+],
            shared: &[],
        };

        pub static CUE_KEYS: &[(&str, &KeyNames)] = &[$((stringify!($list), $table::NAMES)),+];

        fn build(kind: &str, cue: Untyped<'_>) -> Option<()> {
            $(if kind == stringify!($list) {
                return $build(cue.typed::<$table>());
            })+
            None
        }
    };
}

cues! {
    /// What it plays.
    sound: SoundKeys => sound,
    /// What it vibrates.
    haptic: HapticKeys => haptic,
    /// When the game's music should make room.
    duck: DuckKeys => duck,
    /// When time slows.
    slow: SlowKeys => slow,
    /// What it tells the game, beside its beats.
    marker: MarkerKeys => marker,
    /// How it moves the game's camera.
    camera: CameraKeys => camera,
    /// When it stops or slows the game's clock.
    time: TimeKeys => time,
    /// How it moves and flashes the game's objects.
    target: TargetKeys => target,
}

/// The one list of cues that a plain result keeps.
pub const MARKERS: &str = "marker";

table! {
    /// Fires a `marker` event, as a beat does. It can repeat, and a part can hold it.
    struct MarkerKeys as "a marker" {
        /// The event's name.
        #[is(required)]
        name: Option<Template>,
        /// When it fires.
        at: Start,
        /// The event's `index`. Default: its index in the nearest repeat, or 0.
        index: Option<f64>,
        ..Repeats,
    }
}

fn marker(cue: Table<'_, MarkerKeys>) -> Option<()> {
    let index = cue.index().map_or(cue.scope.copy, |index| index as usize);
    let marker = CueKind::Marker {
        name: cue.name().filter(|_| cue.scope.fires_markers)?,
        index: Some(index.try_into().unwrap_or(u32::MAX)),
    };
    add(&cue, cue.at()?, marker)
}

table! {
    /// With an end, the sound and its reverb have faded out by then.
    struct SoundKeys as "a sound cue" lasting (f64::INFINITY) {
        /// A file in `sounds/`.
        #[is(required)]
        play: Option<SoundName>,
        /// A factor.
        gain: f64 = 1.0,
        /// Semitones.
        #[within(-48.0, 48.0)]
        pitch: f64 = 0.0,
        /// From left to right.
        #[within(-1.0, 1.0)]
        pan: f64 = 0.0,
        /// Plays even after a skip, and at once in reduced motion.
        payoff: bool,
        ..Repeats,
    }
}

fn sound(cue: Table<'_, SoundKeys>) -> Option<()> {
    let span = cue.span(None)?;
    let name = cue.play()?;
    let exists = cue.pack().sounds.contains_key(&*name);
    let sound = SoundCue {
        name: known(&cue, "sound", name, exists)?,
        gain: (cue.scope.gain * cue.gain()).clamp(0.0, 4.0),
        pitch: cue.pitch(),
        pan: cue.pan(),
        length: Some(span.length()).filter(|length| *length < LONGEST_PLAY),
        payoff: cue.payoff(),
        guest_weight: cue.scope.guest_weight,
    };
    add(&cue, span.start, CueKind::Sound(sound))
}

table! {
    struct HapticKeys as "a haptic cue" {
        /// One of the pack's `haptics`.
        #[is(required)]
        play: Option<HapticName>,
        /// When it starts.
        at: Start,
        ..Repeats,
    }
}

fn haptic(cue: Table<'_, HapticKeys>) -> Option<()> {
    let (at, name) = (cue.at()?, cue.play()?);
    let exists = cue.pack().haptics.contains_key(&*name);
    let name = known(&cue, "haptic", name, exists)?;
    add(&cue, at, CueKind::Haptic(name))
}

table! {
    struct DuckKeys as "a duck" lasting 1000.0 {
        /// For the game's music.
        #[within(0.0, 1.0)]
        gain: f64 = 0.4,
        ..Repeats,
    }
}

fn duck(cue: Table<'_, DuckKeys>) -> Option<()> {
    let span = cue.span(None)?;
    let duck = CueKind::Duck {
        gain: cue.gain(),
        duration: libm::round(span.length().min(LONGEST_PLAY)),
    };
    add(&cue, span.start, duck)
}

table! {
    /// All motion slows over its span. Beats keep their times, and tweens still land on them.
    struct SlowKeys as "a slow" lasting 1000.0 {
        /// A factor on the speed of motion.
        #[within(0.05, 4.0)]
        rate: f64 = 0.7,
        ..Repeats,
    }
}

fn slow(cue: Table<'_, SlowKeys>) -> Option<()> {
    let slow = Slow {
        span: cue.span(None)?.within(cue.scope.window),
        rate: cue.rate(),
    };
    let takes_effect = slow.span.length() > 0.0 && !hangs_on_exit(slow.span.end);
    (takes_effect && cue.spend(LAYERS_A_SLOW))
        .then(|| cue.builder.scene.borrow_mut().slows.push(slow))
}

fn add(cue: &Untyped<'_>, at: f64, kind: CueKind) -> Option<()> {
    cue.builder.add_cue(at, kind, cue.scope)?;
    cue.builder.is_heard(at, cue.place());
    Some(())
}

fn known(cue: &Untyped<'_>, what: &str, name: Arc<str>, exists: bool) -> Option<Arc<str>> {
    if !exists {
        cue.warn(format!("there is no {what} `{name}`"));
    }
    exists.then_some(name)
}

impl SceneBuilder<'_> {
    pub(super) fn cues(&self, body: &Composition, scope: &Scope) {
        let is_plain = self.essential.is_some();
        for cue in (body.cues.iter()).filter(|cue| !is_plain || cue.kind == MARKERS) {
            for copy in self.copies(cue, scope) {
                build(&cue.kind, Untyped::of_layer(self, &copy.scope, cue));
            }
        }
        if is_plain {
            return;
        }
        let owner = Untyped::new(self, scope, &body.timing, body.place);
        for (name, term) in &body.curves {
            let layer_moves = self.moves.take();
            let track = drivers::track(&owner, term.each(), 0.0);
            for span in self.moves.replace(layer_moves) {
                self.lasts_through(span, scope.window);
            }
            let curve = (name.as_str().into(), track);
            self.scene.borrow_mut().curves.push(curve);
        }
    }

    /// A cue belongs to its layer: while that is not shown, it is not heard.
    fn add_cue(&self, at: f64, kind: CueKind, scope: &Scope) -> Option<()> {
        let score = &mut self.scene.borrow_mut().score;
        if !(scope.window.start..scope.window.end).contains(&at) {
            return None;
        }
        self.lasts_through(Span::at(at), scope.window);
        if let PlayTime::FromExit(at) = PlayTime::from_number(at) {
            score.exit_cues.push(Cue { at, kind });
        } else {
            score.cues.push(Cue { at, kind });
        }
        Some(())
    }

    pub fn markers(&self, body: &Composition, scope: &Scope) {
        for (name, at) in beats(body, scope) {
            let (name, index) = (name.into(), None);
            self.add_cue(scope.play_time(at), CueKind::Marker { name, index }, scope);
        }
    }
}
