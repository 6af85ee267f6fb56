//! One thing that is wrong with a pack.

use std::fmt;

use fanfare_core::pack::{PackData, Place};
use serde::{Serialize, Serializer};

macro_rules! kinds {
    ($($kind:ident $name:literal $about:literal)*) => {
        /// What a [`Finding`] is about. Each has a name that never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FindingKind {
            $(#[doc = $about] $kind,)*
        }

        impl FindingKind {
            /// Every kind, in no promised order.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in reports and allowances, such as `text-contrast`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    Flash "flash" "An example flashes."
    FlashRepeated "flash-repeated" "A moment flashes when it is fired again and again."
    Length "length" "A moment is shorter or longer than its budget."
    LateMotion "late-motion" "A value arrives, or a cue is due, after its moment has settled."
    LadderOrder "ladder-order" "Length does not rise with weight along a ladder."
    ReservedCue "reserved-cue" "A moment uses a cue that its ladder keeps for others."
    ShakeBounds "shake-bounds" "A shake is too strong, or too long."
    ShakeAction "shake-action" "A shake moves an action."
    ShakeStage "shake-stage" "A shake moves the whole stage."
    ResultHidden "result-hidden" "The settled frame does not show the result."
    ResultDiffers "result-differs" "The reduced, badge or spoken form leaves out some of the result."
    TextContrast "text-contrast" "Text is too like what lies behind it."
    TextCut "text-cut" "Text does not fit its box."
    TextOffStage "text-off-stage" "Text reaches past the edge of the stage."
    MissingGlyph "missing-glyph" "No font has a character."
    BorrowedGlyph "borrowed-glyph" "Only this machine's fonts have a character of the pack's own text."
    MissingImage "missing-image" "An example names a picture that the pack lacks."
    MissingString "missing-string" "A translation lacks some of the pack's strings."
    UnknownString "unknown-string" "A translation has a key that the pack's own language lacks."
    TruePeak "true-peak" "The mix peaks too high."
    Loudness "loudness" "The mix is too loud."
    HapticLimit "haptic-limit" "A pattern is more than some platform can play."
    UnreachedMoment "unreached-moment" "No example plays a moment."
    LostAction "lost-action" "An action would be lost when its moment becomes a badge."
    BrokenExample "broken-example" "An example cannot be played as it is written."
    Staging "staging" "A moment cannot be staged for a fact as it is written."
    UnknownAnchor "unknown-anchor" "A layer flies to an anchor that its example never moves."
    UnusedAllowance "unused-allowance" "An allowance matches no finding."
}

/// A fault, where it is, and what to do about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about. In JSON this is `name`.
    #[serde(rename = "name")]
    pub kind: FindingKind,
    /// What was found.
    pub message: String,
    /// What to change.
    pub remedy: String,
    /// The moment at fault.
    pub moment: Option<String>,
    /// The pack that holds `file`: the one checked, or one that it extends.
    pub pack: String,
    /// Relative to that pack's folder.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// The first example that shows it.
    pub example: Option<String>,
    /// Milliseconds into that example; for repeated firing, into the repeats.
    pub at: Option<u64>,
    /// The conditions under which it was seen, such as `portrait` and `over white`.
    pub view: Vec<String>,
    /// Why it is no fault: the pack's reason for accepting it, or the check's own.
    pub allowed: Option<String>,
    /// Where the pixels flashed, if heat maps were asked for.
    #[serde(skip)]
    pub heat_map: Option<HeatMap>,
    /// Tells apart findings of one kind and place. Those that share it are reported once.
    #[serde(skip)]
    pub(crate) subject: String,
}

/// A dim frame on which the pixels that flashed glow, as rows of opaque RGBA.
#[derive(Clone)]
#[non_exhaustive]
pub struct HeatMap {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes a pixel.
    pub rgba: Vec<u8>,
}

impl Finding {
    /// A finding about the pack as a whole.
    pub(crate) fn new(pack: &PackData, kind: FindingKind, message: String, remedy: &str) -> Self {
        Self {
            kind,
            message,
            remedy: remedy.to_owned(),
            moment: None,
            pack: pack.name.clone(),
            file: "pack.toml".to_owned(),
            line: 1,
            example: None,
            at: None,
            view: Vec::new(),
            allowed: None,
            heat_map: None,
            subject: String::new(),
        }
    }

    pub(crate) fn of_moment(mut self, pack: &PackData, moment: usize) -> Self {
        let moment = &pack.moments[moment];
        self.moment = Some(moment.name.clone());
        self.placed(pack, moment.place)
    }

    pub(crate) fn placed(self, pack: &PackData, place: usize) -> Self {
        let Some(place) = pack.places.get(place) else {
            return self;
        };
        Self {
            file: pack.real_file(place),
            ..self.at_place(place)
        }
    }

    pub(crate) fn at_place(mut self, place: &Place) -> Self {
        (self.pack, self.file, self.line) = (place.pack.clone(), place.file.clone(), place.line);
        self
    }

    pub(crate) fn seen(mut self, example: &str, at: f64) -> Self {
        (self.example, self.at) = (Some(example.to_owned()), Some(at.round() as u64));
        self
    }

    pub(crate) fn viewed(mut self, view: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.view.extend(view.into_iter().map(Into::into));
        self
    }

    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }
}

impl Serialize for FindingKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl fmt::Debug for HeatMap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "HeatMap({}x{})", self.width, self.height)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.allowed.as_ref().map_or("fault", |_| "allowed");
        writeln!(out, "{verdict}[{}]: {}", self.kind.name(), self.message)?;
        write!(out, "  --> {}/{}:{}", self.pack, self.file, self.line)?;
        if let Some(moment) = &self.moment {
            write!(out, ", moment `{moment}`")?;
        }
        if let Some(example) = &self.example {
            write!(out, "\n  seen: example `{example}`")?;
            if let Some(at) = self.at {
                write!(out, " at {at} ms")?;
            }
            for condition in &self.view {
                write!(out, ", {condition}")?;
            }
        }
        match &self.allowed {
            Some(reason) => write!(out, "\n  reason: {reason}"),
            None => write!(out, "\n  remedy: {}", self.remedy),
        }
    }
}
