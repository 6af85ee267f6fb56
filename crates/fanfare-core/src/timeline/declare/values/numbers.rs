//! Numbers and times, alone, in pairs and moving.

use kurbo::Rect;
use serde_json::Value as Json;

use super::{KeyType, MayBeAbsent, NeedsNoDefault, TakesDefault, key_types};
use crate::pack::Term;
use crate::timeline::builder::drivers;
use crate::timeline::clock::Span;
use crate::timeline::declare::{Holds, Untyped};
use crate::timeline::track::Track;
use crate::value::Value;

/// A number that keeps all its digits if it is whole.
pub struct Exact;

/// In milliseconds.
pub struct Time;

/// When something starts, as a time of the play: with its composition, unless it is written.
/// `None` when it hangs on a beat that this play does not have.
pub struct Start;

/// `"from..until"`, as times of the play. `None` when it starts on a beat that this play does not
/// have.
pub struct Window;

/// A pack writes a key of its `[curves]`, and the compiler puts that curve in its place.
pub struct CurveName;

pub const WINDOW_ENDS: [&str; 2] = ["show_from", "show_until"];

key_types! {
    f64: Holds::Amount => f64;
    Exact: Holds::Amount => Value;
    Time: Holds::Instant => f64;
    Start: Holds::Instant => Option<f64>;
    Window: Holds::Span(WINDOW_ENDS) => Option<Span>;
    Rect: Holds::Tuple(&Holds::Amount, 4) => Rect;
    Track: Holds::Moving => Track;
    CurveName: Holds::Text => Track;
    [f64; 2]: Holds::Pair(&Holds::Amount) => [f64; 2];
    [Time; 2]: Holds::Pair(&Holds::Instant) => [f64; 2];
    [Track; 2]: Holds::Pair(&Holds::Moving) => [Track; 2];
}

impl MayBeAbsent for f64 {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<f64> {
        table.number(key)
    }
}

impl TakesDefault for f64 {
    type Default = f64;

    fn read_or(table: &Untyped<'_>, key: &str, default: f64) -> f64 {
        table.number(key).unwrap_or(default)
    }

    fn written(default: f64) -> Json {
        if default.fract() == 0.0 {
            (default as i64).into()
        } else {
            default.into()
        }
    }
}

impl TakesDefault for Exact {
    type Default = i64;

    fn read_or(table: &Untyped<'_>, key: &str, default: i64) -> Value {
        let number = Some(Value::read(table, key)).filter(|value| value.as_number().is_some());
        number.unwrap_or(Value::Int(default.into()))
    }

    fn written(default: i64) -> Json {
        default.into()
    }
}

impl MayBeAbsent for Time {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<f64> {
        table.number(key)
    }
}

impl TakesDefault for Time {
    type Default = f64;

    fn read_or(table: &Untyped<'_>, key: &str, default: f64) -> f64 {
        f64::read_or(table, key, default)
    }

    fn written(default: f64) -> Json {
        match default {
            f64::INFINITY => Json::Null,
            1000.0.. => format!("{}s", default / 1000.0).into(),
            _ => format!("{default}ms").into(),
        }
    }
}

impl NeedsNoDefault for Start {
    fn read(table: &Untyped<'_>, key: &str) -> Option<f64> {
        table.instant_or(key, table.scope.offset)
    }
}

impl NeedsNoDefault for Window {
    fn read(table: &Untyped<'_>, _: &str) -> Option<Span> {
        let [from, until] = WINDOW_ENDS;
        Some(Span {
            start: table.instant_or(from, Span::ALWAYS.start)?,
            end: table.instant(until).unwrap_or(Span::ALWAYS.end),
        })
    }
}

/// Written as left, top, width and height.
impl MayBeAbsent for Rect {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Rect> {
        let mut terms = table.terms(key).iter();
        let mut next = || table.eval_number(terms.next()?);
        Some(Rect::from_origin_size(
            (next()?, next()?),
            (next()?, next()?),
        ))
    }
}

impl MayBeAbsent for Track {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Track> {
        table.has(key).then(|| Self::read_or(table, key, 0.0))
    }
}

impl TakesDefault for Track {
    type Default = f64;

    fn read_or(table: &Untyped<'_>, key: &str, default: f64) -> Track {
        drivers::track(table, table.terms(key), default)
    }

    fn written(default: f64) -> Json {
        f64::written(default)
    }
}

impl NeedsNoDefault for CurveName {
    fn read(table: &Untyped<'_>, key: &str) -> Track {
        Track::read_or(table, key, 0.0)
    }
}

/// One value stands for both.
fn ends<'a>(table: &Untyped<'a>, key: &str) -> [Option<&'a Term>; 2] {
    let terms = table.terms(key);
    [terms.first(), terms.last()]
}

impl MayBeAbsent for [f64; 2] {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<Self> {
        table.has(key).then(|| Self::read_or(table, key, [0.0; 2]))
    }
}

impl TakesDefault for [f64; 2] {
    type Default = Self;

    fn read_or(table: &Untyped<'_>, key: &str, default: Self) -> Self {
        let [first, last] = ends(table, key).map(|term| table.eval_number(term?));
        [first.unwrap_or(default[0]), last.unwrap_or(default[1])]
    }

    fn written(default: Self) -> Json {
        default.into_iter().map(f64::written).collect()
    }
}

impl TakesDefault for [Time; 2] {
    type Default = [f64; 2];

    fn read_or(table: &Untyped<'_>, key: &str, default: [f64; 2]) -> [f64; 2] {
        <[f64; 2]>::read_or(table, key, default)
    }

    fn written(default: [f64; 2]) -> Json {
        default.into_iter().map(Time::written).collect()
    }
}

impl TakesDefault for [Track; 2] {
    type Default = f64;

    fn read_or(table: &Untyped<'_>, key: &str, default: f64) -> Self {
        ends(table, key)
            .map(|term| drivers::track(table, term.map(Term::each).unwrap_or_default(), default))
    }

    fn written(default: f64) -> Json {
        f64::written(default)
    }
}

/// A pair whose halves may each be absent, for a default that only the kind can work out.
pub struct OpenPair([Option<f64>; 2]);

impl OpenPair {
    pub fn or(self, default: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|half| self.0[half].unwrap_or(default[half]))
    }
}

impl KeyType for OpenPair {
    const HOLDS: Holds = <[f64; 2]>::HOLDS;
    type Out<'a> = Self;
}

impl NeedsNoDefault for OpenPair {
    fn read(table: &Untyped<'_>, key: &str) -> Self {
        Self(ends(table, key).map(|term| table.eval_number(term?)))
    }
}

/// What `#[within(…)]` can be put on.
pub trait Clamp {
    fn clamped(self, least: f64, most: f64) -> Self;
}

impl Clamp for f64 {
    fn clamped(self, least: f64, most: f64) -> Self {
        self.clamp(least, most)
    }
}

impl Clamp for [f64; 2] {
    fn clamped(self, least: f64, most: f64) -> Self {
        self.map(|number| number.clamp(least, most))
    }
}

impl<T: Clamp> Clamp for Option<T> {
    fn clamped(self, least: f64, most: f64) -> Self {
        self.map(|value| value.clamped(least, most))
    }
}
