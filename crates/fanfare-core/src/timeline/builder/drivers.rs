//! A value that may move: a resting value, tweens that follow each other, and waves.

use super::recurring::Recurring;
use crate::pack::Term;
use crate::style::{Color, Ease, Ink};
use crate::timeline::clock::{Clock, hangs_on_exit};
use crate::timeline::declare::{
    AnyTable, Conditional, CurveName, Table, Time, Untyped, any_table, table,
};
use crate::timeline::track::{Driver, Mix, Track, Tween, Wave, WaveForm};

table! {
    /// Without `at` it follows the tween before it.
    struct Tweening as "every tween" lasting 300.0 {
        /// How it speeds up and slows down.
        ease: Ease = "out-cubic",
        /// How many times it runs.
        times: f64 = 1.0,
        /// Runs for ever.
        r#loop: bool,
        /// Every second run goes backward.
        yoyo: bool,
        ..Recurring,
    }
}

table! {
    /// Moves a number.
    pub struct NumberTween as "a tween" {
        /// Default: the value before it in the list, or the key's default.
        from: Option<f64>,
        /// The same default.
        to: Option<f64>,
        ..Tweening,
    }
}

table! {
    /// Moves a colour.
    pub struct ColorTween as "a colour tween" {
        /// Default: the colour before it in the list, or clear.
        from: Option<Color>,
        /// The same default.
        to: Option<Color>,
        ..Tweening,
    }
}

table! {
    /// Adds a quick swell that returns to nothing.
    pub struct Punch as "a punch" lasting 300.0 {
        /// Its height.
        #[is(required)]
        punch: f64 = 0.0,
        ..Recurring,
    }
}

table! {
    /// Adds swings that die away.
    pub struct Wobble as "a wobble" lasting 420.0 {
        /// The reach of the first swing, at most.
        #[is(required)]
        wobble: f64 = 0.0,
        /// Swings a second.
        hz: f64 = 7.0,
        ..Recurring,
    }
}

table! {
    /// Adds a steady swing. Without an end it is an idle loop, and runs on after settling.
    pub struct Sine as "a sine" lasting (f64::INFINITY) {
        /// Its reach.
        #[is(required)]
        sine: f64 = 0.0,
        /// The length of one swing there and back.
        period: Time = 2000.0,
        /// Where it starts, in turns.
        phase: f64 = 0.0,
        ..Recurring,
    }
}

table! {
    /// Adds steady growth, such as a slow turn. Without an end it runs on after settling.
    pub struct Rate as "a rate" lasting (f64::INFINITY) {
        /// So much a second.
        #[is(required)]
        rate: f64 = 0.0,
        ..Recurring,
    }
}

table! {
    /// Adds one of its file's `[curves]`. On its own it is the whole value.
    pub struct Curve as "a curve" {
        /// Its name.
        #[is(required)]
        curve: CurveName,
        /// A factor on it.
        times: f64 = 1.0,
        ..Conditional,
    }
}

any_table! {
    pub enum AnyWave {
        Punch,
        Wobble,
        Sine,
        Rate,
        Curve,
    }
}

pub fn track<'a>(owner: &Untyped<'a>, terms: &'a [Term], default: f64) -> Track {
    let mut track = chain(owner, terms, default, Untyped::eval_number, |tween| {
        let tween = tween.typed::<NumberTween>();
        [tween.from(), tween.to()]
    });
    // A curve stands in for a value that is neither written nor tweened.
    let has = |wanted: fn(&Driver<f64>) -> bool| track.drivers.iter().any(wanted);
    if has(|it| matches!(it, Driver::Curve(..)))
        && !has(|it| matches!(it, Driver::Tween(_)))
        && terms.iter().all(|term| matches!(term, Term::Table(_)))
    {
        track.rest = 0.0;
    }
    track
}

pub fn color_track<'a>(owner: &Untyped<'a>, terms: &'a [Term]) -> Track<Color> {
    let color = |owner: &Untyped<'a>, term: &Term| owner.eval_ink(term).as_ref().map(Ink::middle);
    chain(owner, terms, Color::CLEAR, color, |tween| {
        let tween = tween.typed::<ColorTween>();
        [tween.from(), tween.to()]
    })
}

fn chain<'a, T: Mix>(
    owner: &Untyped<'a>,
    terms: &'a [Term],
    default: T,
    resting: fn(&Untyped<'a>, &Term) -> Option<T>,
    ends: fn(Untyped<'_>) -> [Option<T>; 2],
) -> Track<T> {
    let (mut tweens, mut waves) = (Vec::new(), Vec::new());
    let (mut rest, mut first, mut restart) = (None, default, None);
    let mut after = None;
    for term in terms {
        let Some(driver) = owner.inner(term) else {
            let value = resting(owner, term);
            rest = value.or(rest).or(Some(first));
            if tweens.is_empty() {
                first = value.unwrap_or(first);
            } else {
                restart = value;
            }
            continue;
        };
        driver.each_copy(after, &mut |driver, start| {
            if let Some(any) = AnyWave::of(driver) {
                let (added, end) = wave(owner, any, start)?;
                waves.push(added);
                return end;
            }
            let keys: Table<'_, Tweening> = driver.typed();
            let span = keys.span(start)?;
            let [from, to] = ends(driver).map(|end| end.or(restart));
            restart = None;
            let tween = Tween {
                from: from.unwrap_or(default),
                to: to.unwrap_or(default),
                span,
                ease: keys.ease(),
                times: if keys.r#loop() {
                    f64::INFINITY
                } else {
                    keys.times().max(1.0)
                },
                yoyo: keys.yoyo(),
            };
            let whole = tween.whole_span();
            owner.moves(whole);
            owner.arrives(whole.end);
            after = Some(whole.end).filter(|end| end.is_finite()).or(after);
            tweens.push(Listed {
                tween,
                has_from: from.is_some(),
                has_to: to.is_some(),
            });
            Some(whole.end)
        });
    }
    let mut drivers = in_time_order(tweens, first);
    let start = match drivers.first() {
        Some(Driver::Tween(earliest)) => earliest.from,
        _ => first,
    };
    drivers.extend(waves);
    Track {
        rest: rest.unwrap_or(start),
        drivers: drivers.into(),
    }
}

/// With its end. A punch or wobble follows the tween before it, and a sine or rate does not.
fn wave<T>(
    owner: &Untyped<'_>,
    any: AnyWave<'_>,
    after: Option<f64>,
) -> Option<(Driver<T>, Option<f64>)> {
    let (form, amount, span) = match any {
        AnyWave::Punch(keys) => (WaveForm::Punch, keys.punch(), keys.span(after)?),
        AnyWave::Wobble(keys) => {
            let form = WaveForm::Wobble { hz: keys.hz() };
            (form, keys.wobble(), keys.span(after)?)
        }
        AnyWave::Sine(keys) => {
            let form = WaveForm::Sine {
                period: keys.period().max(1.0),
                phase: keys.phase(),
            };
            (form, keys.sine(), keys.span(None)?)
        }
        AnyWave::Rate(keys) => (WaveForm::Rate, keys.rate(), keys.span(None)?),
        AnyWave::Curve(keys) => {
            return Some((Driver::Curve(keys.curve().into(), keys.times()), None));
        }
    };
    (amount != 0.0).then(|| {
        owner.moves(span);
        (Driver::Wave(Wave { form, amount, span }), Some(span.end))
    })
}

/// A tween as it is listed. An end that it does not state comes from the tween that starts before it.
struct Listed<T> {
    tween: Tween<T>,
    has_from: bool,
    has_to: bool,
}

/// Sorts tweens by their starts, and fills in their ends. `first` is the value before them all.
fn in_time_order<T: Mix>(mut listed: Vec<Listed<T>>, first: T) -> Vec<Driver<T>> {
    let mut drivers: Vec<Driver<T>> = Vec::with_capacity(listed.len());
    // By index, so that one copy of the sort serves every type of value.
    let starts: Vec<f64> = listed
        .iter()
        .map(|listed| listed.tween.span.start)
        .collect();
    let mut goal = first;
    for index in by_time(&starts) {
        let Listed {
            tween,
            has_from,
            has_to,
        } = &mut listed[index];
        let start = tween.span.start;
        // A dismissal can come at any time, so a tween of the exit may cut into any other.
        let running = match drivers.last() {
            Some(Driver::Tween(last) | Driver::Takeover(last)) if !*has_from => {
                Some(last).filter(|last| start < last.whole_span().end || hangs_on_exit(start))
            }
            _ => None,
        };
        if !*has_from {
            let is_timed = !hangs_on_exit(start);
            let under_way = running
                .filter(|_| is_timed)
                .map(|last| last.at(&Clock::at(start)));
            tween.from = under_way.unwrap_or(goal);
        }
        if !*has_to {
            tween.to = goal;
        }
        let returns = tween.yoyo && tween.times % 2.0 == 0.0;
        goal = if returns { tween.from } else { tween.to };
        drivers.push(match running {
            Some(_) => Driver::Takeover(tween.clone()),
            None => Driver::Tween(tween.clone()),
        });
    }
    drivers
}

fn by_time(times: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..times.len()).collect();
    order.sort_by(|one, other| times[*one].total_cmp(&times[*other]));
    order
}
