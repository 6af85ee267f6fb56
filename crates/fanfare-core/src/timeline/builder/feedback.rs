//! The cues that drive the game itself: its camera, its clock and its objects.

use serde_json::Value as Json;

use super::Scope;
use super::length::LONGEST_PLAY;
use super::repeat::Repeats;
use crate::diagnosis::Diagnosis;
use crate::pack::{Term, prop};
use crate::style::Color;
use crate::timeline::clock::{Clock, Span, hangs_on_exit};
use crate::timeline::declare::{Holds, KeyType, Table, TakesDefault, Template, Untyped, table};
use crate::timeline::feedback::{CameraCue, TargetCue, TimeCue};
use crate::timeline::track::Track;

/// A cue is worked out more often than a layer is, so it counts as this many.
const LAYERS_A_CUE: usize = 4;
/// A rate that moves is followed in steps this long, or in so many longer ones.
const RATE_STEP: f64 = 20.0;
const MOST_RATE_STEPS: f64 = 50.0;

/// A number that moves, and has its default until its first tween starts. A layer would wait at
/// that tween's `from`, which would leave a target white until its flash was due.
pub struct FromRest;

impl KeyType for FromRest {
    const HOLDS: Holds = Holds::Moving;
    type Out<'a> = Track;
}

impl TakesDefault for FromRest {
    type Default = f64;

    fn read_or(table: &Untyped<'_>, key: &str, default: f64) -> Track {
        let mut track = Track::read_or(table, key, default);
        let written = table.layer.and_then(|cue| prop(&cue.props, key));
        let terms = written.map(Term::each).unwrap_or_default();
        if terms.iter().all(|term| matches!(term, Term::Table(_))) {
            track.rest = default;
        }
        track
    }

    fn written(default: f64) -> Json {
        f64::written(default)
    }
}

table! {
    /// Moves the game's camera while its moment is on show. The times inside it count from its `at`.
    pub struct CameraKeys as "a camera cue" lasting (f64::INFINITY) {
        /// Stage units to the right. The picture goes the other way.
        x: FromRest = 0.0,
        /// Stage units down.
        y: FromRest = 0.0,
        /// Degrees clockwise.
        rotate: FromRest = 0.0,
        /// A factor: above 1 is closer.
        zoom: FromRest = 1.0,
        ..Repeats,
    }
}

pub fn camera(cue: Table<'_, CameraKeys>) -> Option<()> {
    let (span, scope) = enter(&cue, cue.span(None)?)?;
    let (built, moves) = watch(&cue, &scope, |keys| {
        let keys = keys.typed::<CameraKeys>();
        CameraCue {
            place: cue.place(),
            span,
            x: keys.x(),
            y: keys.y(),
            rotate: keys.rotate(),
            zoom: keys.zoom(),
        }
    })?;
    note_changes(&cue, span, &moves);
    cue.builder.scene.borrow_mut().feedback.cameras.push(built);
    Some(())
}

table! {
    /// Moves one of the game's objects while its moment is on show. The times inside it count from
    /// its `at`.
    pub struct TargetKeys as "a target cue" lasting (f64::INFINITY) {
        /// What the game calls the object. An empty name leaves the cue out.
        #[is(required)]
        name: Option<Template>,
        /// Stage units to the right.
        x: FromRest = 0.0,
        /// Stage units down.
        y: FromRest = 0.0,
        /// A factor on its size.
        scale: FromRest = 1.0,
        /// Multiplies `scale`.
        scale_x: FromRest = 1.0,
        /// Multiplies `scale`.
        scale_y: FromRest = 1.0,
        /// Degrees clockwise.
        rotate: FromRest = 0.0,
        /// A factor on its alpha.
        opacity: FromRest = 1.0,
        /// How far it is mixed toward `color`, from 0 to 1. Past three a second, flashes are faint.
        flash: FromRest = 0.0,
        /// Of the flash.
        color: Color = "white",
        ..Repeats,
    }
}

pub fn target(cue: Table<'_, TargetKeys>) -> Option<()> {
    let name = cue.name().filter(|name| !name.is_empty())?;
    let (span, scope) = enter(&cue, cue.span(None)?)?;
    let color = cue.color();
    let (built, moves) = watch(&cue, &scope, |keys| {
        let keys = keys.typed::<TargetKeys>();
        TargetCue {
            place: cue.place(),
            name,
            color: [color.r, color.g, color.b].map(f64::from),
            span,
            x: keys.x(),
            y: keys.y(),
            scale: keys.scale(),
            scale_x: keys.scale_x(),
            scale_y: keys.scale_y(),
            rotate: keys.rotate(),
            opacity: keys.opacity(),
            flash: keys.flash(),
        }
    })?;
    note_changes(&cue, span, &moves);
    cue.builder.scene.borrow_mut().feedback.targets.push(built);
    Some(())
}

table! {
    /// Slows the game's clock, and never the moment's. The game still runs for half of any second.
    pub struct TimeKeys as "a time cue" lasting 60.0 {
        /// From a hit stop at 0 to full speed at 1. One that moves lasts as long as its tweens.
        rate: Track = 0.0,
        ..Repeats,
    }
}

pub fn time(cue: Table<'_, TimeKeys>) -> Option<()> {
    let mut span = cue.span(None)?;
    if hangs_on_exit(span.start) {
        // Reduced motion has no exit, and must play the same.
        let fault = "the game's clock cannot be slowed in the exit";
        let fault = Diagnosis::new(fault, "start it before the moment settles");
        cue.builder.warn(cue.place(), fault);
        return None;
    }
    let scope = Scope {
        offset: span.start,
        ..cue.scope.clone()
    };
    let (rate, moves) = watch(&cue, &scope, |keys| keys.typed::<TimeKeys>().rate())?;
    if !cue.has("for") && !cue.has("until") {
        let ends = moves.iter().map(|tween| tween.end);
        span.end = ends.reduce(f64::max).unwrap_or(span.end);
    }
    let whole_play = Span {
        start: 0.0,
        end: LONGEST_PLAY,
    };
    let (span, _) = enter(&cue, span.within(whole_play))?;
    let count = match moves.is_empty() {
        true => 1.0,
        false => libm::ceil(span.length() / RATE_STEP).min(MOST_RATE_STEPS),
    };
    cue.spend(count as usize).then_some(())?;
    if span.end < LONGEST_PLAY {
        cue.builder.lasts_through(span, span);
        cue.builder.is_heard(span.end, cue.place());
    }
    let edge = |step: usize| libm::round(span.start + span.length() * step as f64 / count);
    let times = &mut cue.builder.scene.borrow_mut().feedback.times;
    for step in 0..count as usize {
        let (at, length) = (edge(step), edge(step + 1) - edge(step));
        let rate = rate.at(&Clock::at(at + length / 2.0));
        if rate < 1.0 {
            let (rate, index) = (rate.max(0.0), times.partition_point(|it| it.at <= at));
            times.insert(index, TimeCue { at, length, rate });
        }
    }
    Some(())
}

/// The part of a cue's span in which its layer is shown, and the scope of its values.
fn enter(cue: &Untyped<'_>, span: Span) -> Option<(Span, Scope)> {
    let window = span.within(cue.scope.window);
    let scope = Scope {
        offset: span.start,
        window,
        ..cue.scope.clone()
    };
    (window.length() > 0.0 && cue.spend(LAYERS_A_CUE)).then_some((window, scope))
}

/// Reads a cue's values in their own scope, and gives the spans over which they move.
fn watch<T>(
    cue: &Untyped<'_>,
    scope: &Scope,
    read: impl FnOnce(Untyped<'_>) -> T,
) -> Option<(T, Vec<Span>)> {
    let keys = Untyped::of_layer(cue.builder, scope, cue.layer?);
    let layer_moves = cue.builder.moves.take();
    let values = read(keys);
    Some((values, cue.builder.moves.replace(layer_moves)))
}

fn note_changes(cue: &Untyped<'_>, span: Span, moves: &[Span]) {
    let edges = [span.start, span.end].map(Span::at);
    let edges = edges.iter().filter(|edge| edge.end <= LONGEST_PLAY);
    for change in edges.chain(moves) {
        cue.builder.lasts_through(*change, span);
        let still_from = &mut cue.builder.scene.borrow_mut().feedback.still_from;
        *still_from = still_from.max(change.last_change().min(span.end));
    }
}
