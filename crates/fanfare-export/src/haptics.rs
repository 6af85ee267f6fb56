//! Haptics as Apple's AHAP and as an Android waveform.

use std::collections::BTreeSet;

use fanfare::{EventKind, Pulse};
use serde_json::{Value, json};

use super::Presentation;

/// Core Haptics cuts a continuous event off after this many milliseconds.
const LONGEST_EVENT: f64 = 30_000.0;
/// A pulse no longer than this is felt as a tap, which Apple's motors have an event for.
const LONGEST_TAP: f64 = 30.0;

/// Every pulse that is felt, timed from the start of the presentation, in time order.
pub fn pulses(presentation: &Presentation) -> Vec<Pulse> {
    let mut felt = Vec::new();
    // Those that a later event could still cut short, with their plays.
    let mut pending: Vec<(Option<u64>, Pulse)> = Vec::new();
    let cut = |pulse: &mut Pulse, end: f64| pulse.duration = pulse.duration.min(end - pulse.at);
    for event in presentation.output_events() {
        let now = event.at.as_millis_f64();
        let over = pending.extract_if(.., |(_, pulse)| pulse.at + pulse.duration <= now);
        felt.extend(over.map(|(_, pulse)| pulse));
        match &event.kind {
            EventKind::Haptic { pulses, .. } => {
                pending.extend(pulses.iter().map(|&(mut pulse)| {
                    pulse.at += now;
                    (event.play, pulse)
                }))
            }
            EventKind::Silence => {
                let own = pending.iter_mut().filter(|(play, _)| *play == event.play);
                own.for_each(|(_, pulse)| cut(pulse, now));
            }
            EventKind::Settings(settings) if !settings.haptics => {
                pending.iter_mut().for_each(|(_, pulse)| cut(pulse, now));
            }
            _ => {}
        }
    }
    felt.extend(pending.into_iter().map(|(_, pulse)| pulse));
    if let Some(end) = presentation.cut_off() {
        felt.iter_mut().for_each(|pulse| cut(pulse, end));
    }
    felt.retain(|pulse| pulse.duration > 0.0 && pulse.strength > 0.0);
    felt.sort_by(|one, other| one.at.total_cmp(&other.at));
    felt
}

pub fn ahap(pulses: &[Pulse]) -> String {
    let pattern: Value = pulses.iter().flat_map(ahap_events).collect();
    format!("{:#}\n", json!({ "Version": 1.0, "Pattern": pattern }))
}

fn ahap_events(pulse: &Pulse) -> impl Iterator<Item = Value> {
    let seconds = |millis: f64| (millis * 1000.0).round() / 1e6;
    let pieces = (pulse.duration / LONGEST_EVENT).ceil() as u32;
    (0..pieces).map(move |piece| {
        let offset = f64::from(piece) * LONGEST_EVENT;
        let mut event = json!({
            "Time": seconds(pulse.at + offset),
            "EventType": "HapticTransient",
            "EventParameters": [
                { "ParameterID": "HapticIntensity", "ParameterValue": pulse.strength },
                { "ParameterID": "HapticSharpness", "ParameterValue": pulse.sharpness },
            ],
        });
        if pulse.duration > LONGEST_TAP {
            event["EventType"] = "HapticContinuous".into();
            event["EventDuration"] = seconds((pulse.duration - offset).min(LONGEST_EVENT)).into();
        }
        json!({ "Event": event })
    })
}

/// The arguments of `VibrationEffect.createWaveform`. Timings start "off" and alternate, so they
/// also serve alone, on a phone that cannot vary its strength.
pub fn android(pulses: &[Pulse]) -> String {
    let span = |pulse: &Pulse| {
        let start = pulse.at.round() as u64;
        start..start + (pulse.duration.round() as u64).max(1)
    };
    let ends = pulses
        .iter()
        .map(span)
        .flat_map(|span| [span.start, span.end]);
    let edges: BTreeSet<u64> = ends.collect();
    let mut steps: Vec<(u64, u8)> = vec![(0, 0)];
    let (mut coming, mut playing) = (pulses.iter().peekable(), Vec::new());
    let mut now = 0;
    for edge in edges {
        playing.extend(std::iter::from_fn(|| {
            coming.next_if(|pulse| span(pulse).start <= now)
        }));
        playing.retain(|pulse| span(pulse).end > now);
        let strength = playing
            .iter()
            .map(|pulse| pulse.strength)
            .fold(0.0, f64::max);
        let amplitude = (strength * 255.0).ceil() as u8;
        match steps.last_mut() {
            Some((length, last)) if *last == amplitude => *length += edge - now,
            Some((_, 1..)) if amplitude > 0 => steps.extend([(0, 0), (edge - now, amplitude)]),
            _ => steps.push((edge - now, amplitude)),
        }
        now = edge;
    }
    if pulses.is_empty() {
        // Android throws on a waveform that takes no time.
        steps = vec![(1, 0)];
    }
    let (timings, amplitudes): (Vec<u64>, Vec<u8>) = steps.into_iter().unzip();
    format!(
        "{}\n",
        json!({ "timings": timings, "amplitudes": amplitudes, "repeat": -1 })
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_ahap_event_is_longer_than_thirty_seconds() {
        let pulse = json!({ "at": 1000, "duration": 65_000, "strength": 1, "sharpness": 0 });
        let spans: Vec<_> = ahap_events(&serde_json::from_value(pulse).unwrap())
            .map(|entry| ["Time", "EventDuration"].map(|key| entry["Event"][key].as_f64().unwrap()))
            .collect();
        assert_eq!(spans, [[1.0, 30.0], [31.0, 30.0], [61.0, 5.0]]);
    }
}
