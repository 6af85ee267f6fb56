//! A recipe's keys, with their defaults and ranges.

use fanfare_core::pack::Sound;
use fanfare_core::pack::sound::{LONGEST, Partial, Voice, Wave};

use super::melody;
use crate::grammar::sound::{PARTIAL, SOUND, VOICE, WAVES, WOBBLE};
use crate::node::Node;
use crate::report::Problems;

const ATTACK: f32 = 2.0;
const DECAY: f32 = 300.0;
/// Any quicker, and a note would end in a click.
const LEAST_DECAY: f32 = 2.0;
const DETUNE: f32 = 8.0;
const RESONANCE: f32 = 0.707;
const MOST_IN_A_LIST: usize = 64;

const GAIN: Range = [0.0, 16.0];
pub const HERTZ: Range = [10.0, 20_000.0];
pub const SEMITONES: Range = [-60.0, 60.0];
pub const FRACTION: Range = [0.0, 1.0];

/// Keys that do nothing without one of some others.
const NEEDS: [(&str, &[&str]); 6] = [
    ("detune", &["unison"]),
    ("glide", &["pitch"]),
    ("sweep", FILTERS),
    ("resonance", FILTERS),
    ("step", &["notes", "repeat"]),
    ("scatter", &["notes", "repeat", "at"]),
];
const FILTERS: &[&str] = &["lowpass", "highpass", "bandpass"];

type Range = [f64; 2];

/// Reads a table's values. Each is absent where it is not set, or has been reported.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    pub node: &'a Node,
    pub report: &'a Problems,
}

impl<'a> Keys<'a> {
    pub fn number(self, key: &str, [least, most]: Range) -> Option<f32> {
        let number = self.report.number(self.node.get(key), least, most)?;
        Some(number as f32)
    }

    pub fn time(self, key: &str) -> Option<f32> {
        Some(self.report.time(self.node.get(key), LONGEST)? as f32)
    }

    pub fn times(self, key: &str) -> Vec<f32> {
        let time = |node| Some(self.report.time(Some(node), LONGEST)? as f32);
        self.list(key).iter().filter_map(time).collect()
    }

    fn numbers(self, key: &str, [least, most]: Range) -> Vec<f32> {
        let number = |node| Some(self.report.number(Some(node), least, most)? as f32);
        self.list(key).iter().filter_map(number).collect()
    }

    fn list(self, key: &str) -> &'a [Node] {
        let Some(node) = self.node.get(key) else {
            return &[];
        };
        let count = node.each().len();
        if !(1..=MOST_IN_A_LIST).contains(&count) {
            let message = format!("`{key}` has {count} entries");
            let remedy = format!("give it from 1 to {MOST_IN_A_LIST}");
            self.report.error(&node.spot, message, remedy);
            return &[];
        }
        node.each()
    }

    pub fn table(self, node: &'a Node, section: &crate::grammar::Section) -> Option<Self> {
        let node = self.report.table(node, section)?;
        Some(Self { node, ..self })
    }

    fn has(self, key: &str) -> bool {
        self.node.get(key).is_some()
    }
}

/// The sound, and the table that each of its voices came from.
pub fn read<'a>(root: &'a Node, report: &Problems) -> Option<(Sound, Vec<&'a Node>)> {
    let node = report.table(root, &SOUND)?;
    let keys = Keys { node, report };
    let nodes = root
        .get("voice")?
        .each()
        .iter()
        .take(keys.list("voice").len());
    let nodes: Vec<&Node> = nodes
        .filter_map(|node| report.table(node, &VOICE))
        .collect();
    let voices = nodes.iter().map(|node| voice(Keys { node, report }));
    let sound = Sound {
        about: report
            .text(root.get("about"))
            .unwrap_or_default()
            .to_owned(),
        recording: None,
        voices: voices.collect(),
        reverb: keys.number("reverb", FRACTION).unwrap_or(0.0),
        loudness: keys.number("loudness", [-70.0, -6.0]),
        gain: keys.number("gain", GAIN).unwrap_or(1.0),
    };
    Some((sound, nodes))
}

fn voice(keys: Keys) -> Voice {
    let Keys { node, report } = keys;
    report_idle_keys(keys);
    let waves = [
        Wave::Sine,
        Wave::Triangle,
        Wave::Saw,
        Wave::Square,
        Wave::Noise,
    ];
    let wave = report.choice(node.get("wave"), &WAVES);
    let play = report.text(node.get("play")).map(str::to_owned);
    let runs_out = play.is_some()
        && !["hold", "decay", "partials"]
            .iter()
            .any(|key| keys.has(key));
    let decay = keys.time("decay").unwrap_or(DECAY).max(LEAST_DECAY);
    let attack = if play.is_some() { 0.0 } else { ATTACK };
    let mut voice = Voice {
        wave: waves[wave.unwrap_or(0)],
        play,
        notes: Vec::new(),
        partials: partials(keys, decay),
        unison: unison(keys),
        attack: keys.time("attack").unwrap_or(attack),
        decay: (!runs_out).then_some(decay),
        pitch: keys.numbers("pitch", SEMITONES),
        glide: keys.time("glide").map(|time| time.max(1.0)),
        vibrato: wobble(keys, "vibrato", [0.0, 24.0]).unwrap_or_default(),
        tremolo: wobble(keys, "tremolo", FRACTION).unwrap_or_default(),
        drive: keys.number("drive", [0.0, 50.0]).unwrap_or(0.0),
        lowpass: keys.numbers("lowpass", HERTZ),
        highpass: keys.numbers("highpass", HERTZ),
        bandpass: keys.numbers("bandpass", HERTZ),
        sweep: keys.time("sweep").map(|time| time.max(1.0)),
        resonance: keys.number("resonance", [0.1, 40.0]).unwrap_or(RESONANCE),
        formants: keys.numbers("formants", HERTZ),
        gain: keys.numbers("gain", GAIN),
        pan: keys.numbers("pan", [-1.0, 1.0]),
    };
    melody::arrange(keys, &mut voice);
    voice
}

fn report_idle_keys(keys: Keys) {
    let is_noise = |wave: &str| wave.eq_ignore_ascii_case("noise");
    let is_noise = keys
        .node
        .get("wave")
        .and_then(Node::as_text)
        .is_some_and(is_noise);
    for member in keys.node.members() {
        let key = member.key.as_str();
        let error = |message: String, remedy: &str| {
            keys.report.error(&member.key_spot, message, remedy);
        };
        let needs = NEEDS.iter().find(|needs| needs.0 == key);
        if key == "wave" && keys.has("play") {
            error(
                "a voice cannot have both `wave` and `play`".into(),
                "make two voices of it",
            );
        } else if is_noise && ["pitch", "glide", "vibrato", "detune", "partials"].contains(&key) {
            let remedy = "remove it, and shape the noise with `bandpass`, `lowpass` or `highpass`";
            error(
                format!("noise has no pitch, so `{key}` does nothing"),
                remedy,
            );
        } else if let Some((_, others)) = needs
            && !others.iter().any(|other| keys.has(other))
        {
            let remedy = format!("add `{}`, or remove it", others.join("` or `"));
            error(format!("`{key}` does nothing by itself"), &remedy);
        }
    }
}

fn partials(keys: Keys, decay: f32) -> Vec<Partial> {
    const RATIO: Range = [0.01, 100.0];
    let partial = |(index, node): (usize, &Node)| {
        let gain = 1.0 / (index + 1) as f32;
        if !node.is_table() {
            let ratio = keys.report.number(Some(node), RATIO[0], RATIO[1])? as f32;
            return Some(Partial { ratio, gain, decay });
        }
        let keys = keys.table(node, &PARTIAL)?;
        Some(Partial {
            gain: keys.number("gain", GAIN).unwrap_or(gain),
            decay: keys.time("decay").unwrap_or(decay).max(LEAST_DECAY),
            ratio: keys.number("ratio", RATIO)?,
        })
    };
    keys.list("partials")
        .iter()
        .enumerate()
        .filter_map(partial)
        .collect()
}

fn unison(keys: Keys) -> Vec<f32> {
    let copies = keys
        .report
        .whole(keys.node.get("unison"), 1, 16)
        .unwrap_or(1);
    let semitones = keys.number("detune", [0.0, 1200.0]).unwrap_or(DETUNE) / 100.0;
    let place = |copy: i64| (2 * copy + 1 - copies) as f32 / (copies - 1).max(1) as f32;
    (0..copies).map(|copy| place(copy) * semitones).collect()
}

fn wobble(keys: Keys, key: &str, depth: Range) -> Option<[f32; 2]> {
    let keys = keys.table(keys.node.get(key)?, &WOBBLE)?;
    let (rate, depth) = (
        keys.number("rate", [0.0, 200.0]),
        keys.number("depth", depth),
    );
    Some([rate?, depth?])
}
