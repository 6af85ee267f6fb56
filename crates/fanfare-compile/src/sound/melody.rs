//! From `notes = "C5 E5 G5+C6 -"` and its timing to a list of notes.

use std::ops::Range;

use fanfare_core::hash::Hash;
use fanfare_core::pack::sound::{Note, ROOT, Voice, linear};

use super::recipe::{FRACTION, HERTZ, Keys, SEMITONES};
use crate::grammar::sound::SCATTER;
use crate::node::Node;
use crate::report::Problems;

const STEP: f32 = 100.0;
const MOST_STEPS: usize = 1000;
const MOST_IN_A_CHORD: usize = 16;

enum Slot {
    Chord(Vec<f32>),
    Hold,
    Rest,
}

/// Gives the voice its notes. Where there are several, they take over its gain and pan.
pub fn arrange(keys: Keys, voice: &mut Voice) {
    let mut notes = timed(keys);
    scatter(keys, &mut notes);
    if notes.len() > 1 {
        let (gain, pan) = (
            std::mem::take(&mut voice.gain),
            std::mem::take(&mut voice.pan),
        );
        let times = || notes.iter().map(|note| note.at);
        let first = times().fold(f32::MAX, f32::min);
        let span = (times().fold(0.0, f32::max) - first).max(1.0);
        for note in &mut notes {
            let progress = (note.at - first) / span;
            note.gain *= linear(&gain, progress).unwrap_or(1.0);
            note.pan += linear(&pan, progress).unwrap_or(0.0);
        }
    }
    voice.notes = notes;
}

fn timed(keys: Keys) -> Vec<Note> {
    let Keys { node, report } = keys;
    let steps = match node.get("notes") {
        Some(notes) => steps(notes, report),
        None => vec![Slot::Chord(vec![ROOT])],
    };
    let repeat = report.whole(node.get("repeat"), 1, MOST_STEPS as i64);
    let count = steps.len() * repeat.unwrap_or(1) as usize;
    let lengths = keys.times("step");
    let hold = keys.time("hold").unwrap_or(0.0);
    let mut starts = keys.times("at");
    if starts.is_empty() {
        starts.push(0.0);
    }
    let total = count * starts.len();
    if total > MOST_STEPS {
        let message = format!("this voice has {total} steps; the limit is {MOST_STEPS}");
        report.error(&node.spot, message, "play fewer notes, or repeat them less");
        return Vec::new();
    }

    let mut notes: Vec<Note> = Vec::new();
    for mut at in starts {
        let mut previous = 0.0;
        for (index, step) in steps.iter().cycle().take(count).enumerate() {
            match (step, notes.last_mut()) {
                (Slot::Chord(hertz), _) => notes.push(Note {
                    at,
                    hold,
                    hertz: hertz.clone(),
                    gain: 1.0,
                    pan: 0.0,
                }),
                (Slot::Hold, Some(note)) => note.hold += previous,
                _ => {}
            }
            let progress = index as f32 / (count.max(3) - 2) as f32;
            previous = linear(&lengths, progress).unwrap_or(STEP);
            at += previous;
        }
    }
    notes
}

fn scatter(keys: Keys, notes: &mut [Note]) {
    let scatter = keys.node.get("scatter");
    let Some(keys) = scatter.and_then(|node| keys.table(node, &SCATTER)) else {
        return;
    };
    let at = keys.time("at").unwrap_or(0.0);
    let pitch = keys.number("pitch", [0.0, SEMITONES[1]]).unwrap_or(0.0);
    let gain = keys.number("gain", FRACTION).unwrap_or(0.0);
    let pan = keys.number("pan", FRACTION).unwrap_or(0.0);
    for (index, note) in notes.iter_mut().enumerate() {
        let seed = Hash::default().word(index as u64).number(note.at.into());
        let random = |stream| seed.unit(stream) as f32;
        note.at += at * random(0);
        note.gain -= gain * random(1);
        note.pan = pan * (2.0 * random(2) - 1.0);
        let factor = ratio(pitch * (2.0 * random(3) - 1.0));
        note.hertz.iter_mut().for_each(|hertz| *hertz *= factor);
    }
}

fn steps(node: &Node, report: &Problems) -> Vec<Slot> {
    let Some(text) = node.as_text() else {
        let hertz = match node.each().len() == 1 {
            true => report.number(Some(node), HERTZ[0], HERTZ[1]),
            false => report.expected(node, "notes in one text", "\"C5 E5 G5+C6\""),
        };
        return Vec::from_iter(hertz.map(|hertz| Slot::Chord(vec![hertz as f32])));
    };
    let mut steps = Vec::new();
    for word in text.split_whitespace().take(MOST_STEPS + 1) {
        let error = |part: &str, message: String, remedy: &str| {
            report.error(&node.spot_within(&bytes_of(part, text)), message, remedy);
        };
        let tone = |name: &str| {
            let hertz = hertz(name).filter(|hz| (HERTZ[0]..=HERTZ[1]).contains(&f64::from(*hz)));
            if hertz.is_none() {
                let remedy = "write a name such as C4, F#5 or Bb3, or hertz from 10 to 20000; \
                              join a chord with + and no spaces";
                let part = if name.is_empty() { word } else { name };
                error(part, format!("`{part}` is not a note"), remedy);
            }
            hertz
        };
        match word {
            "." => steps.push(Slot::Rest),
            "-" if matches!(steps.last(), None | Some(Slot::Rest)) => {
                error(
                    word,
                    "there is no note for `-` to hold".into(),
                    "write . for a rest",
                );
            }
            "-" => steps.push(Slot::Hold),
            _ if word.split('+').count() > MOST_IN_A_CHORD => {
                let message = format!("a chord has at most {MOST_IN_A_CHORD} notes");
                error(word, message, "share them between two voices");
            }
            _ => steps.push(Slot::Chord(word.split('+').filter_map(tone).collect())),
        }
    }
    if text.split_whitespace().all(|word| word == ".") {
        report.error(
            &node.spot,
            "there are no notes here",
            "write them like \"C5 E5 G5\"",
        );
    }
    steps
}

/// Where a slice of `text` lies in it.
fn bytes_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Reads `440`, `440Hz`, `A4`, `F#5` or `Bb3`.
fn hertz(name: &str) -> Option<f32> {
    let name = name.to_lowercase();
    if let Ok(hertz) = name.strip_suffix("hz").unwrap_or(&name).parse() {
        return Some(hertz);
    }
    let mut letters = name.chars();
    let natural = "c d ef g a b".find(letters.next()?)? as i32;
    let octave = letters.next_back()?.to_digit(10)? as i32;
    let accidental = match letters.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    Some(ROOT * ratio((natural + accidental + 12 * (octave - 4)) as f32))
}

fn ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}
