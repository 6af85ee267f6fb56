//! Events, as C reads them.

use std::ffi::c_char;
use std::ptr::null;

use fanfare::{Event, EventKind, Time};

use crate::Fanfare;
use crate::boundary::{Outcome, guard, handle};
use crate::list::{List, Strings};

/// What happened. Ignore a kind that you do not know.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FanfareEventKind {
    /// A kind that only `json` describes.
    Other = 0,
    /// The arbiter judged a fact. `text` is the moment, if it reached one.
    Decision = 1,
    /// The beat or marker `text` was passed.
    Marker = 2,
    /// The sound `text` starts, at `gain`. A `FanfareSound` plays it unasked.
    Sound = 3,
    /// Vibrate in the pattern of `pulses`, named `text`.
    Haptic = 4,
    /// Lower the game's music to `gain`, for `duration`.
    Duck = 5,
    /// Stop the sounds, haptics and duck of `play`; with no play, all sound.
    Silence = 6,
    /// The player chose the action `text`.
    Action = 7,
    /// The live moment `text` is over.
    Ended = 8,
    /// Tell a screen reader `text`.
    Announce = 9,
    /// The settings changed.
    Settings = 10,
    /// A fact had the fault `text`.
    Rejected = 11,
    /// The answer to `look`. `text` is the frame's digest.
    Frame = 12,
    /// The moment `text` has left the stage.
    Left = 13,
}

/// One pulse of a vibration.
#[repr(C)]
pub struct FanfarePulse {
    /// From the start of the pattern.
    pub at: f64,
    /// How long it lasts.
    pub duration: f64,
    /// From 0 to 1.
    pub strength: f64,
    /// From a dull rumble at 0 to a crisp tap at 1.
    pub sharpness: f64,
}

/// Something that happened. A field that its kind does not use is zero or "".
#[repr(C)]
pub struct FanfareEvent {
    /// What happened.
    pub kind: FanfareEventKind,
    /// It is a sound, haptic or duck that came too late to play, as after a stall.
    pub is_stale: bool,
    /// When it was due, which may be before it was polled.
    pub at: f64,
    /// The number that sending its fact returned, or 0 if it is about no fact.
    pub play: i64,
    /// Its name or its words.
    pub text: *const c_char,
    /// Of a decision: "live", "still", "badge", "held", "queued", "merged" or "dropped".
    pub form: *const c_char,
    /// Of a decision: why, such as "earned" or "duplicate".
    pub reason: *const c_char,
    /// Of an ending: "finished", "skipped", "superseded" or "cancelled".
    pub how: *const c_char,
    /// A factor for a volume.
    pub gain: f64,
    /// Of a duck, or of a moment that plays live.
    pub duration: f64,
    /// The pattern of a haptic.
    pub pulses: *const *const FanfarePulse,
    /// The length of `pulses`.
    pub pulse_count: usize,
    /// The whole event, as `fanfare trace --json` prints it.
    pub json: *const c_char,
    /// Of a `[[marker]]`: which copy it is, from 0. Otherwise -1.
    pub index: i64,
}

/// An event, and what its pointers point to.
pub(crate) struct HeldEvent {
    event: FanfareEvent,
    _strings: Strings,
    _pulses: List<FanfarePulse>,
}

impl HeldEvent {
    fn new(event: &Event, now: Time) -> Outcome<Self> {
        let (kind, text) = kind_and_text(&event.kind);
        let (mut strings, fields) = (Strings::default(), serde_json::to_value(event)?);
        let word = |key| fields[key].as_str().unwrap_or_default();
        let (gain, duration) = match event.kind {
            EventKind::Decision { duration, .. } => (0.0, duration.unwrap_or(0)),
            EventKind::Sound { gain, .. } => (gain, 0),
            EventKind::Duck { gain, duration, .. } => (gain, duration),
            _ => (0.0, 0),
        };
        let pulses = pulses(&event.kind);
        Ok(Self {
            event: FanfareEvent {
                kind,
                is_stale: event.is_stale(now),
                at: event.at.as_millis_f64(),
                play: event.play.unwrap_or(0).try_into()?,
                text: strings.hold(text),
                form: strings.hold(word("as")),
                reason: strings.hold(word("reason")),
                how: strings.hold(word("how")),
                gain,
                duration: duration as f64,
                pulses: pulses.start(),
                pulse_count: pulses.count(),
                json: strings.hold(&serde_json::to_string(event)?),
                index: fields["index"].as_i64().unwrap_or(-1),
            },
            _strings: strings,
            _pulses: pulses,
        })
    }
}

fn kind_and_text(kind: &EventKind) -> (FanfareEventKind, &str) {
    match kind {
        EventKind::Decision { moment, .. } => {
            (FanfareEventKind::Decision, moment.as_deref().unwrap_or(""))
        }
        EventKind::Marker { name, .. } => (FanfareEventKind::Marker, name),
        EventKind::Sound { name, .. } => (FanfareEventKind::Sound, name),
        EventKind::Haptic { name, .. } => (FanfareEventKind::Haptic, name),
        EventKind::Duck { .. } => (FanfareEventKind::Duck, ""),
        EventKind::Silence => (FanfareEventKind::Silence, ""),
        EventKind::Action { action, .. } => (FanfareEventKind::Action, action),
        EventKind::Ended { moment, .. } => (FanfareEventKind::Ended, moment),
        EventKind::Left { moment, .. } => (FanfareEventKind::Left, moment),
        EventKind::Announce { text, .. } => (FanfareEventKind::Announce, text),
        EventKind::Settings(_) => (FanfareEventKind::Settings, ""),
        EventKind::Rejected { message, .. } => (FanfareEventKind::Rejected, message),
        EventKind::Frame { digest, .. } => (FanfareEventKind::Frame, digest),
        _ => (FanfareEventKind::Other, ""),
    }
}

fn pulses(kind: &EventKind) -> List<FanfarePulse> {
    let pulses = match kind {
        EventKind::Haptic { pulses, .. } => &pulses[..],
        _ => &[],
    };
    let pulses = pulses.iter().map(|pulse| FanfarePulse {
        at: pulse.at,
        duration: pulse.duration,
        strength: pulse.strength,
        sharpness: pulse.sharpness,
    });
    pulses.collect()
}

/// Takes the oldest event that is waiting, or NULL if there is none. None is dropped: poll them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fanfare_poll(fanfare: *mut Fanfare) -> *const FanfareEvent {
    guard(null(), || {
        let fanfare = unsafe { handle(fanfare) }?;
        let Some(event) = fanfare.events.pop_front() else {
            return Ok(null());
        };
        let held = HeldEvent::new(&event, fanfare.engine.now())?;
        Ok(&raw const fanfare.event.insert(held).event)
    })
}
