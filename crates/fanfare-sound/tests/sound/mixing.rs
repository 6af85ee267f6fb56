use fanfare_core::event::Event;
use fanfare_core::time::Time;
use fanfare_sound::{Mixer, soundtrack};
use serde_json::json;

use crate::support::*;

fn plain(at: f64) -> Event {
    sound(at, json!({}))
}

/// Loud sounds, silences and changes of volume, in time order.
fn jumble(random: &mut fastrand::Rng) -> Vec<Event> {
    let mut at = 0.0;
    let mut event = |_| {
        at += random.f64() * 20.0;
        let cue = json!({
            "gain": random.f64() * 8.0,
            "pitch": random.choice([0.0, 0.0, 7.0, -5.5, 12.0]),
            "pan": random.f64() * 2.0 - 1.0,
            "play": random.u64(0..3),
        });
        match random.u8(0..10) {
            0 => silence(at, Some(random.u64(0..3))),
            1 => volume(at, 0.9 + random.f64() / 10.0),
            _ => sound(at, cue),
        }
    };
    (0..12).map(&mut event).collect()
}

#[test]
fn a_sound_starts_on_the_frame_of_its_time() {
    let click = compile(files(&[("it.wav", wav(48_000, 2, &[16_384, -8192, 0, 0]))]));
    let samples = soundtrack(&click.unwrap().into_pack(), &[plain(250.5)], Time::ZERO);
    let first = samples.iter().position(|sample| *sample != 0.0).unwrap();
    assert_eq!(first, 2 * 12_024);
    assert_eq!(samples[first..first + 2], [0.5, -0.25]);
}

#[test]
fn samples_are_the_same_for_any_blocks_and_through_a_split() {
    let pack = pack("[[voice]]\nwave = 'saw'\ndecay = '150ms'");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10 {
        let events = jumble(&mut random);
        let whole = soundtrack(&pack, &events, Time::ZERO);
        let mut mixer = Mixer::new(&pack);
        let (mut sender, mut stream) = Mixer::new(&pack).split();
        sender.send(Time::ZERO, &events);
        let mut waiting = events.iter().peekable();
        let (mut blocks, mut streamed) = (vec![9.0; whole.len()], vec![9.0; whole.len()]);
        let mut filled = 0;
        while filled < whole.len() {
            let end = whole.len().min(filled + random.usize(0..700));
            let is_due = |event: &&Event| event.at.as_millis_f64() * 96.0 <= end as f64 + 2.0;
            while let Some(event) = waiting.next_if(is_due) {
                mixer.handle(event);
            }
            mixer.fill(&mut blocks[filled..end]);
            stream.fill(&mut streamed[filled..end]);
            filled = end;
        }
        assert!(blocks == whole && streamed == whole);
    }
}

#[test]
fn no_true_peak_passes_minus_one_decibel() {
    let mut random = fastrand::Rng::with_seed(2);
    for keys in [
        "wave = 'square'",
        "notes = 12000",
        "notes = 50",
        "wave = 'noise'\ndrive = 20",
    ] {
        let pack = pack(&format!(
            "[[voice]]\n{keys}\nattack = '0ms'\ndecay = '120ms'"
        ));
        for _ in 0..10 {
            let samples = soundtrack(&pack, &jumble(&mut random), Time::ZERO);
            let peaks = [0, 1].map(|index| true_peak(&side(&samples, index)));
            let level = decibels(peaks[0].max(peaks[1]));
            assert!((-4.0..=-1.0).contains(&level), "{keys}: {level} dBTP");
        }
    }
}

#[test]
fn the_limiter_lets_go_after_a_loud_sound() {
    let loud = sound(100.0, json!({"gain": 12, "length": 100}));
    let samples = mix(&pack(TONE), &[plain(0.0), loud]);
    assert_near(strength(between(&samples, 500, 900), 1000.0), 0.25, 0.001);
}

#[test]
fn gain_pitch_and_pan_apply_cleanly() {
    let cue = sound(0.0, json!({"gain": 0.5, "pitch": 7, "pan": -1}));
    let samples = soundtrack(&pack(TONE), &[cue], Time::ZERO);
    let left = side(&samples, 0);
    let tone = strength(between(&left, 100, 900), 1498.307);
    assert_near(tone, 0.125 * 2_f64.sqrt(), 0.001);
    assert_near(rms(between(&left, 100, 900)), 0.125, 0.001);
    assert_eq!(peak(&side(&samples, 1)), 0.0);
}

#[test]
fn what_is_pitched_past_hearing_does_not_fold_back() {
    let high = pack(&TONE.replace("1000", "18000"));
    let samples = mix(&high, &[sound(0.0, json!({"pitch": 12}))]);
    assert!(decibels(peak(between(&samples, 100, 900)) / 0.25) < -60.0);
}

#[test]
fn another_sample_rate_keeps_pitch_and_time() {
    for rate in [22_050, 44_100, 96_000] {
        let mut mixer = Mixer::with_sample_rate(&pack(TONE), rate);
        mixer.handle(&plain(200.0));
        let mut samples = vec![0.0; rate as usize];
        mixer.fill(&mut samples);
        let left = side(&samples, 0);
        let (before, after) = left.split_at(rate as usize / 5);
        assert_eq!(peak(before), 0.0);
        assert_near(
            strength(after, 1000.0 * 48_000.0 / f64::from(rate)),
            0.25,
            0.002,
        );
    }
}

#[test]
fn a_length_fades_a_sound_and_its_reverb_to_nothing() {
    let pack = pack(&format!("reverb = 0.5\n{TONE}"));
    let samples = mix(&pack, &[sound(100.0, json!({"length": 600}))]);
    assert!(peak(between(&samples, 100, 400)) > 0.2);
    assert!(peak(between(&samples, 695, 700)) < 0.001);
    assert_eq!(peak(&samples[700 * 48..]), 0.0);
}

#[test]
fn silence_stops_one_play_without_a_click() {
    let other = sound(0.0, json!({"play": 2, "pitch": -12}));
    let events = [plain(0.0), other, plain(800.0), silence(300.25, Some(1))];
    let samples = mix(&pack(TONE), &events);
    assert!(strength(between(&samples, 307, 1000), 1000.0) < 1e-4);
    assert_near(strength(between(&samples, 307, 1000), 500.0), 0.25, 0.001);
    assert!(largest_step(&samples) < 0.055);
}

#[test]
fn silence_with_no_play_stops_all_but_not_what_follows_it() {
    let pack = pack(TONE);
    let mut events = vec![
        plain(0.0),
        sound(0.0, json!({"play": 2})),
        silence(300.0, None),
    ];
    assert_eq!(peak(&mix(&pack, &events)[306 * 48..]), 0.0);
    events.push(plain(300.0));
    assert_near(peak(between(&mix(&pack, &events), 310, 900)), 0.25, 0.001);
}

#[test]
fn volume_applies_at_once_to_what_is_playing() {
    let samples = mix(
        &pack(TONE),
        &[volume(0.0, 0.5), plain(0.0), volume(500.25, 0.1)],
    );
    assert_near(peak(between(&samples, 0, 500)), 0.125, 0.002);
    assert_near(peak(between(&samples, 507, 900)), 0.025, 0.001);
    assert!(largest_step(&samples) < 0.02);
}

#[test]
fn past_the_cap_the_oldest_voice_fades() {
    let mut data = compile(files(&[("it.toml", TONE)])).unwrap();
    data.policy.voices = 2;
    let pack = data.into_pack();
    let cue = |at: f64, pitch: i32| sound(at, json!({"pitch": pitch}));
    let samples = mix(&pack, &[cue(0.0, -12), cue(100.0, 0), cue(200.0, 12)]);
    let heard = [500.0, 1000.0, 2000.0].map(|hz| strength(between(&samples, 210, 900), hz) > 0.01);
    assert_eq!(heard, [false, true, true]);
    assert_near(peak(&mix(&pack, &vec![plain(0.0); 200])), 0.5, 0.01);
}

#[test]
fn a_late_sound_plays_at_once_and_a_stale_one_never() {
    let mut mixer = Mixer::new(&pack(TONE));
    mixer.fill(&mut vec![0.0; 5000 * 96]);
    mixer.handle(&plain(4000.0));
    mixer.handle(&sound(5000.0, json!({"name": "unknown"})));
    assert!(!mixer.is_playing());
    mixer.handle(&plain(4950.0));
    let mut samples = [0.0; 5 * 96];
    mixer.fill(&mut samples);
    assert!(peak(&samples) > 0.2);
}
