//! The bundle reader. An input is a bundle, or else the JSON of one whose only blob is a font.
//! Either way it is given the right checksum, so that a mutation reaches what lies behind it.

use std::sync::LazyLock;

use fanfare::{Files, Mixer, Pack, Painter};
use fanfare_core::hash::Hash;
use fanfare_core::pack::{Blob, PackData, data};

use super::{Verdict, pack, play, refusal};

/// The magic and format 1, which names no version.
const HEAD: &[u8] = b"FANFARE\0\x01\0\0\0";

static FONT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let base = Files::builtin("base").expect("the base pack is built in");
    let fonts = base.iter().filter(|(path, _)| path.ends_with(".ttf"));
    let smallest = fonts.map(|(_, font)| font).min_by_key(|font| font.len());
    smallest.expect("the base pack has a font").to_vec()
});

pub fn run(input: &[u8]) -> Verdict {
    let pack = Pack::from_bundle(&sealed(input)).map_err(refusal)?;
    let mut painter = Painter::new(&pack);
    let events = play::examples(&pack, |frame| {
        painter.paint(frame, 48, 27).expect("any frame paints");
    });
    let mut mixer = Mixer::new(&pack);
    events.iter().for_each(|event| mixer.handle(event));
    let mut samples = [0.0; 9600];
    mixer.fill(&mut samples);
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    Ok(play::story(&events))
}

fn sealed(input: &[u8]) -> Vec<u8> {
    let chunk = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let (head, chunks) = match input.split_at_checked(HEAD.len()) {
        Some((head, rest)) if head.starts_with(b"FANFARE\0") => (
            head,
            rest.get(size_of::<u64>()..).unwrap_or_default().to_vec(),
        ),
        _ => (HEAD, [chunk(input), chunk(&FONT)].concat()),
    };
    let checksum = Hash::default().bytes(&chunks).0.to_le_bytes();
    [head, &checksum, &chunks].concat()
}

#[cfg_attr(test, allow(dead_code))]
pub fn seeds() -> Vec<Vec<u8>> {
    seeds_from(&pack::seeds())
}

/// A bundle of each of those seeds of packs.
pub fn seeds_from(sources: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let packs = sources.iter().filter_map(|seed| pack::compile(seed).ok());
    let mut seeds: Vec<Vec<u8>> = packs.map(|pack| json(&pack)).collect();
    seeds.push(PackData::default().into_pack().to_bundle());
    seeds
}

/// A pack's JSON, less what only slows a run.
pub fn json(pack: &Pack) -> Vec<u8> {
    let mut pack = data(pack).clone();
    pack.fonts.values_mut().for_each(|font| *font = Blob(0));
    pack.licenses.clear();
    pack.places.truncate(1);
    pack.lights.truncate(1);
    serde_json::to_vec(&pack).expect("a pack has JSON")
}
