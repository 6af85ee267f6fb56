//! The reader of saved memory. An input is a save, less the checksum, which is added here.

use fanfare::{Engine, Memory, Playback, Script};
use fanfare_core::hash::Hash;
use fanfare_core::pack::data;

use super::{Verdict, play, refusal, shipped};

pub fn run(input: &[u8]) -> Verdict {
    let checksum = Hash::default().bytes(input).0.to_le_bytes();
    let memory = Memory::from_bytes(&[input, &checksum].concat()).map_err(refusal)?;
    assert_eq!(Memory::from_bytes(&memory.to_bytes()).as_ref(), Ok(&memory));
    let (engine, script) = openings().next().expect("a built-in pack has an example");
    let playback = Playback::new(engine.with_memory(memory), &script);
    Ok(play::story(&playback.trace().events))
}

/// What an engine remembers after each pack's first example.
pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |(engine, script)| {
        let mut saved = Playback::new(engine, &script).trace().memory.to_bytes();
        saved.truncate(saved.len() - size_of::<u64>());
        saved
    };
    openings().map(seed).collect()
}

fn openings() -> impl Iterator<Item = (Engine, Script)> {
    shipped::PACKS.iter().filter_map(|pack| {
        let script = Script::parse(&data(pack).examples.first()?.script).ok()?;
        Some((Engine::new(pack), script))
    })
}
