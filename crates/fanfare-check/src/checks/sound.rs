//! True peak and loudness of each example's mix, by EBU R 128.

use std::time::Duration;

use ebur128::{EbuR128, Mode};
use fanfare_core::event::{Event, EventKind};
use fanfare_core::input::Input;
use fanfare_core::script::{Playback, Script};
use fanfare_sound::{Mixer, SAMPLE_RATE};

use super::Context;
use crate::passes::with_value;
use crate::survey::{Run, View};
use crate::{Finding, FindingKind};

const HIGHEST_PEAK: f64 = -1.0;
const LOUDEST: f64 = -14.0;
const BLOCK_MILLIS: u64 = 50;
/// The mix is made this much quieter and measured as much louder, so that the limiter, which
/// would hide a peak by squashing it, never acts.
const HEADROOM: f64 = 64.0;

/// One mixer plays the examples end to end, so that each sound is synthesised once.
struct Desk {
    mixer: Mixer,
    elapsed: Duration,
}

/// The highest reading in decibels, and the millisecond by which it came.
#[derive(Clone, Copy)]
struct Highest(f64, u64);

pub fn check(cx: &Context<'_>) -> Vec<Finding> {
    let mut desk = None;
    let mut findings = Vec::new();
    for run in &cx.runs {
        for view in [View::default(), View::default().reduced()] {
            let events = events_of(run, view);
            if !events.iter().any(is_sound) {
                continue;
            }
            let heard = events.iter().filter(|event| is_heard(event));
            let heard: Vec<_> = heard.map(|event| (event.at, &event.kind)).collect();
            let subject = with_value(cx.assets.heard, &heard);
            findings.extend(cx.checker.passes.unless_passed(subject, || {
                let desk = desk.get_or_insert_with(|| Desk {
                    mixer: Mixer::new(run.pack),
                    elapsed: Duration::ZERO,
                });
                let readings = desk.measure(&events).expect("48 kHz stereo can be metered");
                judge(run, view, &events, readings)
            }));
        }
    }
    findings
}

fn is_sound(event: &Event) -> bool {
    matches!(event.kind, EventKind::Sound { .. })
}

fn is_heard(event: &Event) -> bool {
    is_sound(event) || matches!(event.kind, EventKind::Silence)
}

/// The example's events, and those of dismissing its result.
fn events_of(run: &Run<'_>, view: View<'_>) -> Vec<Event> {
    let lines = run.script.lines().iter();
    let inputs = lines.map(|line| (line.at, line.input.clone()));
    let dismissal = (run.trace.end + Duration::from_secs(2), Input::Dismiss);
    let script: Script = inputs.chain([dismissal]).collect();
    Playback::new(run.engine(view), &script).trace().events
}

impl Desk {
    /// The true peak, and the loudest 400 ms.
    fn measure(&mut self, events: &[Event]) -> Result<[Highest; 2], ebur128::Error> {
        for mut event in events.iter().filter(|event| is_heard(event)).cloned() {
            event.at = event.at + self.elapsed;
            if let EventKind::Sound { gain, .. } = &mut event.kind {
                *gain /= HEADROOM;
            }
            self.mixer.handle(&event);
        }
        let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::M | Mode::TRUE_PEAK)?;
        let mut block = vec![0.0; 2 * SAMPLE_RATE as usize * BLOCK_MILLIS as usize / 1000];
        let mut highest = [Highest(f64::NEG_INFINITY, 0); 2];
        let last = events.last().map_or(0, |event| event.at.as_millis());
        let (mut now, mut silence) = (0, 0);
        while now <= last || self.mixer.is_playing() {
            self.mixer.fill(&mut block);
            now += BLOCK_MILLIS;
            let is_silent = block.iter().all(|sample| *sample == 0.0);
            silence = if is_silent { silence + BLOCK_MILLIS } else { 0 };
            // Once its window is empty, the meter has nothing to learn from more silence.
            if silence > 400 {
                continue;
            }
            block
                .iter_mut()
                .for_each(|sample| *sample *= HEADROOM as f32);
            meter.add_frames_f32(&block)?;
            let peak = meter.prev_true_peak(0)?.max(meter.prev_true_peak(1)?);
            let readings = [20.0 * peak.log10(), meter.loudness_momentary()?];
            for (highest, reading) in highest.iter_mut().zip(readings) {
                if reading > highest.0 {
                    *highest = Highest(reading, now);
                }
            }
        }
        self.elapsed += Duration::from_millis(now);
        Ok(highest)
    }
}

fn judge(run: &Run<'_>, view: View<'_>, events: &[Event], readings: [Highest; 2]) -> Vec<Finding> {
    let [peak, loudness] = readings;
    let scales = [
        (
            FindingKind::TruePeak,
            peak,
            HIGHEST_PEAK,
            "peaks at",
            "dBTP",
        ),
        (FindingKind::Loudness, loudness, LOUDEST, "reaches", "LUFS"),
    ];
    let pack = run.data();
    let mut findings = Vec::new();
    for (kind, Highest(reading, at), limit, verb, unit) in scales {
        if reading <= limit {
            continue;
        }
        let has_started = |event: &&Event| is_sound(event) && event.at.as_millis() < at;
        let latest = events.iter().rfind(has_started);
        let after = match latest.map(|event| &event.kind) {
            Some(EventKind::Sound { name, .. }) => format!(" after `{name}` starts"),
            _ => String::new(),
        };
        let message = format!("the mix {verb} {reading:.1} {unit}{after}; the limit is {limit}");
        let decibels = ((reading - limit) * 10.0).ceil() / 10.0;
        let remedy = format!("turn the sounds that play there down by {decibels} dB, or part them");
        let mut finding = Finding::new(pack, kind, message, &remedy)
            .seen(&run.example.name, at as f64)
            .viewed(view.words().skip(1));
        let name = latest.and_then(|sound| moment_of(sound, events));
        if let Some(moment) = pack
            .moments
            .iter()
            .position(|known| Some(&*known.name) == name)
        {
            finding = finding.of_moment(pack, moment);
        }
        findings.push(finding);
    }
    findings
}

fn moment_of<'a>(sound: &Event, events: &'a [Event]) -> Option<&'a str> {
    let mut own = events.iter().rev().filter(|event| event.play == sound.play);
    own.find_map(|event| match &event.kind {
        EventKind::Ended { moment, .. } => Some(&**moment),
        _ => None,
    })
}
