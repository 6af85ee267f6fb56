//! Reads inputs from JSON by hand, so that each fault comes with its remedy.

use std::sync::Arc;

use serde_json::Value as Json;

use super::Input;
use crate::diagnosis::Diagnosis;
use crate::fact::{Fact, Id, brief, describe, whole_number};
use crate::settings::{SPEEDS, SettingsChange};
use crate::suggest;
use crate::viewport::Viewport;
use crate::world::WorldCamera;

const FACT_KEYS: &[&str] = &["kind", "data", "id", "set", "replay"];
const SETTINGS_KEYS: &[&str] = &[
    "muted",
    "volume",
    "haptics",
    "reduced_motion",
    "shake",
    "speed",
    "high_contrast",
    "always_skippable",
    "locale",
];

type Read = fn(Object<'_>) -> Result<Input, Diagnosis>;

/// Each verb, its keys, and how to read them.
const VERBS: &[(&str, &[&str], Read)] = &[
    ("fact", FACT_KEYS, |line| line.fact().map(Input::Fact)),
    ("skip", &["channel"], |line| {
        Ok(line
            .text("channel")?
            .map_or(Input::Skip, Input::skip_channel))
    }),
    ("press", &[], |_| Ok(Input::Press)),
    ("release", &[], |_| Ok(Input::Release)),
    ("advance", &[], |_| Ok(Input::Advance)),
    ("activate", &["action"], |line| line.activate()),
    ("dismiss", &["channel"], |line| {
        Ok(line
            .text("channel")?
            .map_or(Input::Dismiss, Input::dismiss_channel))
    }),
    ("interrupt", &["cause"], |line| {
        Ok(line
            .text("cause")?
            .map_or(Input::Interrupt, Input::interrupt_for))
    }),
    ("resume", &["cause"], |line| {
        Ok(line
            .text("cause")?
            .map_or(Input::Resume, Input::resume_from))
    }),
    ("cancel", &["round"], |line| line.cancel()),
    ("settings", SETTINGS_KEYS, |line| line.settings()),
    ("viewport", &["width", "height", "safe"], |line| {
        line.viewport()
    }),
    ("move", &["anchor", "x", "y", "world"], |line| {
        line.movement()
    }),
    (
        "camera",
        &["x", "y", "zoom", "rotate", "unit", "y_up"],
        |line| line.camera(),
    ),
    ("look", &[], |_| Ok(Input::Look)),
];

/// Reads a line of a script, apart from its `at`.
pub(crate) fn input(json: &Json) -> Result<Input, Diagnosis> {
    let line = Object::new(json, "an input")?;
    let verb = required("do", line.text("do")?)?;
    let mut verbs = VERBS.iter();
    let Some((_, keys, read)) = verbs.find(|(name, ..)| name.eq_ignore_ascii_case(verb)) else {
        let remedy = suggest::remedy(verb, VERBS.iter().map(|(name, ..)| *name));
        return Err(Diagnosis::new(
            format!("unknown input `{}`", brief(verb)),
            remedy,
        ));
    };
    read(line.only(&[*keys, &["at", "do"]].concat())?)
}

pub(crate) fn fact(json: &Json) -> Result<Fact, Diagnosis> {
    Object::new(json, "a fact")?.only(FACT_KEYS)?.fact()
}

/// Its parts, or its outcome alone.
pub(crate) fn id(json: &Json) -> Result<Id, Diagnosis> {
    match json {
        Json::Object(parts) => Object(parts).id(),
        Json::Null => Ok(Id::new()),
        _ => name(json)
            .map(|outcome| Id::new().outcome(outcome))
            .ok_or_else(|| format!("`id` must be text or a number, not {}", describe(json)).into()),
    }
}

/// A name may be written as a number.
fn name(json: &Json) -> Option<Arc<str>> {
    match json {
        Json::String(text) => Some(text.as_str().into()),
        Json::Number(number) => {
            let whole = whole_number(json).map(|whole| whole.to_string());
            Some(whole.unwrap_or_else(|| number.to_string()).into())
        }
        _ => None,
    }
}

fn required<T>(key: &str, value: Option<T>) -> Result<T, Diagnosis> {
    value.ok_or_else(|| format!("`{key}` is missing").into())
}

#[derive(Clone, Copy)]
struct Object<'a>(&'a serde_json::Map<String, Json>);

impl<'a> Object<'a> {
    fn new(json: &'a Json, what: &str) -> Result<Self, Diagnosis> {
        let fault = || format!("{what} must be an object, not {}", describe(json)).into();
        json.as_object().map(Self).ok_or_else(fault)
    }

    fn only(self, known: &[&str]) -> Result<Self, Diagnosis> {
        match self.0.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                let remedy = suggest::remedy(key, known.iter().copied());
                Err(Diagnosis::new(
                    format!("unknown key `{}`", brief(key)),
                    remedy,
                ))
            }
            None => Ok(self),
        }
    }

    fn get(self, key: &str) -> Option<&'a Json> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    fn read<T>(
        self,
        key: &str,
        wanted: &str,
        read: fn(&'a Json) -> Option<T>,
    ) -> Result<Option<T>, Diagnosis> {
        let fault = |json| format!("`{key}` must be {wanted}, not {}", describe(json)).into();
        self.get(key)
            .map(|json| read(json).ok_or_else(|| fault(json)))
            .transpose()
    }

    fn text(self, key: &str) -> Result<Option<&'a str>, Diagnosis> {
        self.read(key, "text", Json::as_str)
    }

    fn flag(self, key: &str) -> Result<Option<bool>, Diagnosis> {
        self.read(key, "true or false", Json::as_bool)
    }

    fn number(self, key: &str) -> Result<Option<f64>, Diagnosis> {
        self.read(key, "a number", Json::as_f64)
    }

    fn length(self, key: &str) -> Result<Option<f64>, Diagnosis> {
        self.read(key, "a number from 0 up", |json| {
            json.as_f64().filter(|length| *length >= 0.0)
        })
    }

    fn fraction(self, key: &str) -> Result<Option<f64>, Diagnosis> {
        self.read(key, "a number from 0 to 1", |json| {
            json.as_f64().filter(|part| (0.0..=1.0).contains(part))
        })
    }

    fn name(self, key: &str) -> Result<Option<Arc<str>>, Diagnosis> {
        self.read(key, "text or a number", name)
    }

    fn id(self) -> Result<Id, Diagnosis> {
        let parts = self.only(&["session", "game", "round", "outcome"])?;
        Ok(Id {
            session: parts.name("session")?,
            game: parts.name("game")?,
            round: parts.name("round")?,
            outcome: parts.name("outcome")?,
        })
    }

    fn fact(self) -> Result<Fact, Diagnosis> {
        let kind = required("kind", self.text("kind")?)?;
        let mut fact = Fact::of_json(kind, self.get("data").cloned().unwrap_or_default());
        fact.id = id(self.get("id").unwrap_or(&Json::Null))?;
        fact.set = self.name("set")?.map(|set| set.to_string());
        Ok(fact.replay(self.flag("replay")?.unwrap_or_default()))
    }

    fn activate(self) -> Result<Input, Diagnosis> {
        required("action", self.text("action")?).map(Input::activate)
    }

    fn cancel(self) -> Result<Input, Diagnosis> {
        let Some(round) = self.get("round") else {
            return Ok(Input::Cancel);
        };
        let round = Object::new(round, "`round`, with its session, game and round,")?.id()?;
        Ok(Input::CancelRound { round })
    }

    fn settings(self) -> Result<Input, Diagnosis> {
        Ok(Input::Settings(SettingsChange {
            muted: self.flag("muted")?,
            volume: self.fraction("volume")?,
            haptics: self.flag("haptics")?,
            reduced_motion: self.flag("reduced_motion")?,
            shake: self.fraction("shake")?,
            speed: self.read("speed", "a number from 0.25 to 4", |json| {
                json.as_f64().filter(|speed| SPEEDS.contains(speed))
            })?,
            high_contrast: self.flag("high_contrast")?,
            always_skippable: self.flag("always_skippable")?,
            locale: self.text("locale")?.map(Arc::from),
        }))
    }

    fn viewport(self) -> Result<Input, Diagnosis> {
        let side = |key| required(key, self.length(key)?);
        let viewport = Viewport::new(side("width")?, side("height")?);
        let Some(safe) = self.get("safe") else {
            return Ok(viewport.into());
        };
        let safe = Object::new(safe, "`safe`, with its top, right, bottom and left,")?
            .only(&["top", "right", "bottom", "left"])?;
        let inset = |key| safe.length(key).map(Option::unwrap_or_default);
        let (top, bottom) = (inset("top")?, inset("bottom")?);
        let (right, left) = (inset("right")?, inset("left")?);
        Ok(viewport.safe(top, right, bottom, left).into())
    }

    fn movement(self) -> Result<Input, Diagnosis> {
        Ok(Input::Move {
            anchor: required("anchor", self.name("anchor")?)?.to_string(),
            x: required("x", self.number("x")?)?,
            y: required("y", self.number("y")?)?,
            world: self.flag("world")?.unwrap_or_default(),
        })
    }

    fn camera(self) -> Result<Input, Diagnosis> {
        let along = |key| required(key, self.number(key)?);
        let factor = |key| {
            self.read(key, "a number above 0", |json| {
                json.as_f64().filter(|factor| *factor > 0.0)
            })
        };
        let camera = WorldCamera::at([along("x")?, along("y")?])
            .zoom(factor("zoom")?.unwrap_or(1.0))
            .unit(factor("unit")?.unwrap_or(1.0))
            .rotate(self.number("rotate")?.unwrap_or_default())
            .y_up(self.flag("y_up")?.unwrap_or_default());
        Ok(camera.into())
    }
}
