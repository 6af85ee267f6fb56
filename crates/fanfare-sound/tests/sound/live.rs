//! The split mixer, with a game and a device on simulated clocks.

use fanfare_core::event::Event;
use fanfare_core::time::Time;
use fanfare_sound::{Mixer, SoundStream};
use serde_json::json;

use crate::support::*;

fn time(milliseconds: f64) -> Time {
    Time::from_millis_f64(milliseconds).unwrap()
}

/// The left channel of the next 10 ms. Pulling it must not allocate.
fn pull(stream: &mut SoundStream) -> Vec<f32> {
    let mut block = [0.0; 960];
    let allocations = allocation_counter::measure(|| stream.fill(&mut block));
    assert_eq!(allocations.count_total, 0);
    side(&block, 0)
}

/// When each of a click every 103 ms is heard, in milliseconds after its beat. The game runs at
/// 60 Hz on a clock that starts at `epoch` and runs at `speed` times the device's.
fn delays(epoch: f64, speed: f64) -> Vec<f64> {
    let click = compile(files(&[("it.wav", wav(48_000, 1, &[16_384]))])).unwrap();
    let (mut sender, mut stream) = Mixer::new(&click.into_pack()).split();
    let beats: Vec<f64> = (1..200).map(|beat| f64::from(beat) * 103.0).collect();
    let cue = |beat: &f64| sound(epoch + beat, json!({}));
    let mut waiting = beats.iter().map(cue).peekable();
    let (mut heard, mut frame) = (Vec::new(), 0.0);
    for block in 0..2100 {
        while frame <= f64::from(block) * 10.0 * speed {
            let now = time(epoch + frame);
            let due: Vec<Event> =
                std::iter::from_fn(|| waiting.next_if(|it| it.at <= now)).collect();
            sender.send(now, &due);
            frame += 1000.0 / 60.0;
        }
        heard.extend(pull(&mut stream));
    }
    let clicks = (0..heard.len()).filter(|index| heard[*index] != 0.0);
    let clicks: Vec<f64> = clicks.map(|index| index as f64 / 48.0 * speed).collect();
    assert_eq!(clicks.len(), beats.len());
    clicks
        .iter()
        .zip(beats)
        .map(|(click, beat)| click - beat)
        .collect()
}

#[test]
fn live_sound_stays_within_45_ms_of_its_beat_as_clocks_drift() {
    for (epoch, speed) in [(0.0, 1.0), (9e6, 1.0), (500.0, 1.01), (0.0, 0.99)] {
        for delay in delays(epoch, speed) {
            assert!(
                (0.0..45.0).contains(&delay),
                "{delay} ms at {epoch}, {speed}"
            );
        }
    }
}

#[test]
fn live_sounds_settle_to_their_exact_spacing() {
    let delays = delays(12_345.0, 1.0);
    for delay in &delays[100..] {
        assert_near(*delay, delays[100], 0.03);
    }
}

#[test]
fn a_long_step_brings_no_burst() {
    let (mut sender, mut stream) = Mixer::new(&pack(TONE)).split();
    let missed: Vec<Event> = (0..40)
        .map(|n| sound(f64::from(n) * 100.0, json!({})))
        .collect();
    sender.send(time(5000.0), &missed);
    assert_eq!(peak(&pull(&mut stream)), 0.0);
    sender.send(time(5016.0), &[sound(5010.0, json!({}))]);
    assert_near(peak(&pull(&mut stream)), 0.25, 0.005);
}

#[test]
fn what_was_sent_to_a_paused_device_never_plays() {
    let (mut sender, mut stream) = Mixer::new(&pack(TONE)).split();
    sender.send(time(10.0), &[sound(10.0, json!({}))]);
    sender.send(time(3000.0), &[]);
    assert!((0..10).all(|_| peak(&pull(&mut stream)) == 0.0));
}

#[test]
fn a_flood_loses_no_silence_and_no_volume() {
    let (mut sender, mut stream) = Mixer::new(&pack(TONE)).split();
    let flood = vec![sound(0.0, json!({"pitch": 3})); 3000];
    sender.send(Time::ZERO, &flood);
    assert!(peak(&pull(&mut stream)) > 0.2);
    sender.send(Time::ZERO, &flood);
    sender.send(time(10.0), &[silence(10.0, None), volume(10.0, 0.5)]);
    pull(&mut stream);
    assert_eq!(peak(&pull(&mut stream)), 0.0);
    sender.send(time(30.0), &[sound(30.0, json!({}))]);
    assert_near(peak(&pull(&mut stream)), 0.125, 0.005);
}

#[test]
fn the_halves_work_from_two_threads() {
    let (mut sender, mut stream) = Mixer::new(&pack(TONE)).split();
    let game = std::thread::spawn(move || sender.send(Time::ZERO, &[sound(0.0, json!({}))]));
    game.join().unwrap();
    let audio = std::thread::spawn(move || pull(&mut stream));
    assert!(peak(&audio.join().unwrap()) > 0.2);
}
