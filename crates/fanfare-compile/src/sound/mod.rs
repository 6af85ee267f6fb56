//! Reads sound recipes and recorded samples.

mod melody;
mod recipe;
mod recording;

use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::pack::sound::{
    DEEPEST, LONGEST, MOST_BYTES_IN_A_PACK, MOST_WORK, REVERB_TIME, Recording,
};
use fanfare_core::pack::{Blob, PackData, Sound, import};

use crate::library::{self, File};
use crate::node::Node;
use crate::report::Problems;
use recording::Pcm;

const MOST_WORK_IN_A_PACK: f64 = 50.0 * MOST_WORK;

/// Puts the `wanted` sounds, and those that they play in turn, into the pack.
pub fn compile(
    files: &BTreeMap<String, File>,
    wanted: &BTreeSet<String>,
    pack: &mut PackData,
    report: &Problems,
) {
    let mut reader = SoundCompiler {
        files,
        report,
        read: BTreeMap::new(),
        open: Vec::new(),
        bytes: 0,
        work: 0.0,
    };
    for name in wanted {
        reader.read(name);
    }
    let mut waiting: Vec<String> = wanted.iter().cloned().collect();
    while let Some(name) = waiting.pop() {
        let Some(Read { mut sound, pcm, .. }) = reader.read.remove(name.as_str()).flatten() else {
            continue;
        };
        if let Some(pcm) = pcm {
            sound.recording = Some(Recording {
                pcm: Blob(pack.blobs.len()),
                rate: pcm.rate,
                stereo: pcm.stereo,
            });
            pack.blobs.push(pcm.bytes.into());
        }
        waiting.extend(sound.voices.iter().filter_map(|voice| voice.play.clone()));
        pack.sounds.insert(name, sound);
    }
}

struct Read {
    sound: Sound,
    pcm: Option<Pcm>,
    size: Size,
}

/// What the limits apply to, with the sounds that a sound plays counted in.
#[derive(Clone, Copy, Default)]
struct Size {
    milliseconds: f32,
    work: f64,
    depth: usize,
}

struct SoundCompiler<'a> {
    files: &'a BTreeMap<String, File>,
    report: &'a Problems,
    /// `None` for a sound whose fault has been reported.
    read: BTreeMap<&'a str, Option<Read>>,
    /// The sounds being read, each playing the next.
    open: Vec<&'a str>,
    /// Of all the sounds read so far.
    bytes: usize,
    work: f64,
}

impl<'a> SoundCompiler<'a> {
    fn read(&mut self, name: &'a str) -> Option<Size> {
        if !self.read.contains_key(name) {
            let file = self.files.get(name).filter(|_| self.excess().is_none())?;
            self.open.push(name);
            let read = match file.extension.as_str() {
                "toml" => file.toml.as_ref().and_then(|root| self.recipe(root)),
                _ => self.recording(file),
            };
            self.open.pop();
            if let Some(read) = &read {
                self.count(read, file);
            }
            self.read.insert(name, read);
        }
        self.read[name].as_ref().map(|read| read.size)
    }

    fn count(&mut self, read: &Read, file: &File) {
        /// A recipe is made in stereo, at 48 kHz.
        const BYTES_A_MILLISECOND: usize = 192;
        self.work += read.size.work;
        self.bytes += match &read.pcm {
            Some(pcm) => pcm.bytes.len(),
            None => read.size.milliseconds as usize * BYTES_A_MILLISECOND,
        };
        if let Some(limit) = self.excess() {
            let cause = format!("it takes the pack's sounds past {limit}");
            let remedy = "use fewer or shorter sounds; music is for the game to play";
            self.report.file_error(&file.source, cause, remedy);
        }
    }

    /// The limit that the pack's sounds have passed, if any.
    fn excess(&self) -> Option<String> {
        if self.bytes > MOST_BYTES_IN_A_PACK {
            return Some(format!("{} MB of samples", MOST_BYTES_IN_A_PACK >> 20));
        }
        let seconds = MOST_WORK_IN_A_PACK / 1000.0;
        (self.work > MOST_WORK_IN_A_PACK).then(|| format!("{seconds} s of tones"))
    }

    fn recording(&self, file: &File) -> Option<Read> {
        let pcm = recording::decode(file.bytes.clone())
            .map_err(|(cause, remedy)| self.report.file_error(&file.source, cause, remedy))
            .ok()?;
        Some(Read {
            sound: Sound::default(),
            size: Size {
                milliseconds: pcm.milliseconds() as f32,
                ..Size::default()
            },
            pcm: Some(pcm),
        })
    }

    fn recipe(&mut self, root: &'a Node) -> Option<Read> {
        let (mut sound, nodes) = recipe::read(root, self.report)?;
        let mut size = Size::default();
        for (voice, node) in sound.voices.iter_mut().zip(nodes) {
            let play = node.get("play").and_then(|it| Some((it, self.key_of(it)?)));
            voice.play = play.map(|(_, key)| key.to_owned()).or(voice.play.take());
            let played = play.and_then(|(node, key)| self.played(node, key));
            let played = played.unwrap_or_default();
            size.work += played.work;
            size.depth = size.depth.max(played.depth);
            let mut end = 0.0_f32;
            for note in &voice.notes {
                let length = voice.length(note, played.milliseconds);
                end = end.max(note.at + length);
                size.work += voice.work(note, length);
            }
            if f64::from(end) > LONGEST {
                let (seconds, limit) = (end / 1000.0, LONGEST / 1000.0);
                let message = format!("this voice lasts {seconds:.1} s; the limit is {limit} s");
                let remedy = "shorten its notes, or play fewer";
                self.report.error(&node.spot, message, remedy);
                return None;
            }
            size.milliseconds = size.milliseconds.max(end);
        }
        if sound.reverb > 0.0 {
            size.milliseconds += REVERB_TIME;
        }
        // A sound that another plays is made again for it, reverb and all.
        size.work += f64::from(size.milliseconds);
        if size.work > MOST_WORK {
            let (seconds, limit) = (size.work / 1000.0, MOST_WORK / 1000.0);
            let message = format!("its tones add up to {seconds:.0} s; the limit is {limit} s");
            let remedy = "use fewer or shorter notes, fewer partials or a smaller unison";
            self.report.error(&root.spot, message, remedy);
            return None;
        }
        Some(Read {
            sound,
            pcm: None,
            size,
        })
    }

    /// The sound that a voice's `play` names.
    fn key_of(&self, node: &Node) -> Option<&'a str> {
        let (home, name) = (&node.spot.source.home, node.as_text()?);
        let Some(key) = import::find(home, name, &|key| self.files.contains_key(key)) else {
            let remedy = library::remedy(name, home, self.files.keys());
            (self.report).error(&node.spot, format!("there is no sound `{name}`"), remedy);
            return None;
        };
        Some(self.files.get_key_value(&key)?.0)
    }

    fn played(&mut self, node: &Node, name: &'a str) -> Option<Size> {
        if let Some(first) = self.open.iter().position(|open| *open == name) {
            let circle = self.open[first..].join(" plays ");
            let message = format!("a sound cannot play itself: {circle} plays {name}");
            let remedy = "give this sound, or the one that it should play, another name";
            self.report.error(&node.spot, message, remedy);
            return None;
        }
        let size = match self.open.len() > DEEPEST {
            true => None,
            false => Some(self.read(name)?),
        };
        let size = size.filter(|size| size.depth < DEEPEST);
        if size.is_none() {
            let message = format!("sounds play each other more than {DEEPEST} deep");
            let remedy = "copy the voices of one into another";
            self.report.error(&node.spot, message, remedy);
        }
        size.map(|size| Size {
            depth: size.depth + 1,
            ..size
        })
    }
}
