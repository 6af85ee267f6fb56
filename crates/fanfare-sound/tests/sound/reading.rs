//! Recordings, and what the compiler says of a faulty sound.

use std::io::Write;

use std::io::ErrorKind;
use std::process::Command;

use serde_json::json;

use crate::support::*;

fn faults(sounds: &[(&str, impl AsRef<[u8]>)]) -> Vec<String> {
    let error = compile(files(sounds)).unwrap_err();
    let problems = error.problems().iter();
    problems
        .map(|it| format!("{}:{} {}; {}", it.line, it.column, it.message, it.remedy))
        .collect()
}

fn assert_plays_the_tone(name: &str, file: Vec<u8>) {
    let pack = compile(files(&[(name, file)])).unwrap().into_pack();
    let samples = mix(&pack, &[sound(0.0, json!({"name": "chime"}))]);
    assert_near(strength(between(&samples, 20, 480), 1000.0), 0.5, 0.02);
    assert!(peak(between(&samples, 520, 1000)) < 0.01, "{name}");
}

#[test]
fn a_recording_replaces_an_inherited_recipe() {
    assert_plays_the_tone("chime.WAV", recorded_tone());
}

/// The tone as ffmpeg writes it to a pipe, or else to a file. `None` without ffmpeg.
fn converted(format: &str, codec: &str, is_piped: bool) -> Option<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("source.wav"), recorded_tone()).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg
        .current_dir(&folder)
        .args(["-i", "source.wav", "-c:a", codec, "-f", format]);
    match ffmpeg.arg(if is_piped { "-" } else { "out" }).output() {
        Err(fault) if fault.kind() == ErrorKind::NotFound && std::env::var("CI").is_err() => {
            // `println!` would be hidden, as the test passes.
            writeln!(std::io::stderr(), "skipped: ffmpeg is not installed").ok();
            None
        }
        done if is_piped => Some(done.unwrap().stdout),
        _ => Some(std::fs::read(folder.path().join("out")).unwrap()),
    }
}

#[test]
fn a_recording_under_8_khz_keeps_its_pitch_when_mixed_or_resampled() {
    let cycle = [0, 16_384, 0, -16_384];
    let file = wav(4000, 1, &cycle.repeat(500));
    assert_plays_the_tone("chime.wav", file.clone());

    let pack = compile(files(&[("it.wav", file)])).unwrap().into_pack();
    let clip = fanfare_sound::synthesize(&pack, "it").unwrap();
    let samples: Vec<_> = clip.within_rates(48_000..=96_000).channel(0).collect();
    assert_eq!(samples.len(), 24_000);
    assert_near(strength(between(&samples, 20, 480), 1000.0), 0.5, 0.02);
}

#[test]
fn ogg_flac_and_other_kinds_of_wav_play_alike() {
    for (format, codec) in [
        ("ogg", "libvorbis"),
        ("flac", "flac"),
        ("wav", "pcm_s24le"),
        ("wav", "pcm_f32le"),
        ("wav", "pcm_u8"),
    ] {
        let Some(file) = converted(format, codec, true) else {
            return;
        };
        assert_plays_the_tone(&format!("chime.{format}"), file);
    }
}

#[test]
fn an_mp3_starts_on_its_beat_whether_or_not_it_tells_its_delay() {
    for is_piped in [false, true] {
        let Some(file) = converted("mp3", "libmp3lame", is_piped) else {
            return;
        };
        let pack = compile(files(&[("chime.mp3", file)])).unwrap().into_pack();
        let samples = mix(&pack, &[sound(0.0, json!({"name": "chime"}))]);
        assert!(peak(between(&samples, 0, 3)) > 0.3, "piped: {is_piped}");
        assert_near(strength(between(&samples, 20, 480), 1000.0), 0.5, 0.04);
        assert!(
            peak(between(&samples, 510, 1000)) < 0.03,
            "piped: {is_piped}"
        );
    }
}

#[test]
fn a_pack_carries_only_the_inherited_sounds_that_it_plays() {
    let data = compile(files(&[("it.toml", "[[voice]]\nplay = 'pop'")])).unwrap();
    assert_eq!(Vec::from_iter(data.sounds.keys()), ["it", "pop"]);
}

#[test]
fn each_fault_of_a_voice_has_its_place_and_its_remedy() {
    for (keys, wanted) in [
        (
            "decya = '1s'",
            "2:1 a voice has no key `decya`; did you mean `decay`?",
        ),
        ("wave = 'sqare'", "did you mean `square`?"),
        (
            "notes = 'C4 E4+H4'",
            "2:16 `H4` is not a note; write a name such as C4",
        ),
        ("notes = 'C4+ E4'", "2:10 `C4+` is not a note"),
        ("notes = 'nan'", "`nan` is not a note"),
        ("notes = ['C4', 'E4']", "expected notes in one text"),
        ("notes = ''", "there are no notes here"),
        ("notes = '- C4'", "there is no note for `-` to hold"),
        ("decay = 'soon'", "this is not a time"),
        ("lowpass = [800, 0]", "2:17 0 is out of range"),
        ("pan = []", "`pan` has 0 entries"),
        (
            "detune = 5",
            "`detune` does nothing by itself; add `unison`",
        ),
        ("wave = 'noise'\npitch = 3", "noise has no pitch"),
        ("wave = 'saw'\nplay = 'pop'", "both `wave` and `play`"),
        ("vibrato = { rate = 5 }", "needs `depth`"),
        (
            "play = 'chim'",
            "there is no sound `chim`; did you mean `chime`?",
        ),
        ("play = 'it'", "a sound cannot play itself: it plays it"),
        (
            "at = '20s'\nhold = '20s'",
            "this voice lasts 40.3 s; the limit is 30 s",
        ),
        ("play = 'chime'\npitch = -60", "the limit is 30 s"),
        (
            "notes = 'C4 D4'\nrepeat = 600",
            "1200 steps; the limit is 1000",
        ),
        (
            "repeat = 100\nunison = 16\ndecay = '9s'",
            "the limit is 2000 s",
        ),
    ] {
        let faults = faults(&[("it.toml", format!("[[voice]]\n{keys}"))]);
        assert!(
            faults.len() == 1 && faults[0].contains(wanted),
            "{keys}: {faults:?}"
        );
    }
}

#[test]
fn faults_come_all_at_once() {
    let recipe = "reverb = 2\n[[voice]]\nnotes = 'X Y'\n[[voice]]\nplay = 'nothing'";
    assert_eq!(faults(&[("it.toml", recipe)]).len(), 4);
}

#[test]
fn sounds_may_play_each_other_eight_deep_and_no_more() {
    let chain = |depth: usize| {
        let mut files = files(&[("0.toml", TONE)]);
        for link in 1..=depth {
            let recipe = format!("[[voice]]\nplay = '{}'", link - 1);
            files.insert(&format!("sounds/{link}.toml"), recipe);
        }
        compile(files)
    };
    assert_near(
        strength(&channel(&chain(8).unwrap().into_pack(), "8", 0), 1000.0),
        0.25,
        0.01,
    );
    assert!(
        chain(9)
            .unwrap_err()
            .to_string()
            .contains("more than 8 deep")
    );
}

#[test]
fn an_unusable_recording_says_why() {
    for (file, wanted) in [
        (
            b"not a sound".to_vec(),
            "not a whole MP3, WAV, Ogg or FLAC file",
        ),
        (wav(48_000, 1, &[]), "empty"),
        (wav(48_000, 6, &[0; 60]), "6 channels"),
        (
            wav(8000, 1, &vec![0; 8000 * 31]),
            "longer than the limit of 30 s",
        ),
    ] {
        let faults = faults(&[("it.wav", file)]);
        assert!(faults[0].contains(wanted), "{faults:?}");
    }
}

#[test]
fn a_corrupt_recording_never_panics() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut refused = 0;
    for _ in 0..200 {
        let mut file = wav(8000, 2, &[1000; 200]);
        file[random.usize(..44)] = random.choice([0, 0, 1, 255]).unwrap();
        file[random.usize(..44)] = random.u8(..);
        file.truncate(random.usize(..900));
        refused += usize::from(compile(files(&[("it.wav", file)])).is_err());
    }
    assert!(refused > 50);
}
