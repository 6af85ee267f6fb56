//! How soon one step of a drag in the Studio is ready to draw, against a whole compile of the pack.
//!
//! Each runs from the changed file, through the bundle that the page is sent, to a frame.

use std::time::Duration;

use fanfare::{Files, Pack};
use fanfare_benches::{Outcome, example, quickest};
use fanfare_compile::edit::swap;
use fanfare_core::pack;

const RUNS: usize = 15;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

fn main() -> Outcome {
    let files = Files::builtin("craft").ok_or("craft is built in")?;
    let saved = fanfare::compile(files.clone())?;
    for path in ["moments/legendary.toml", "parts/legendary-effects.toml"] {
        let (_, old) = files.iter().find(|(it, _)| *it == path).ok_or(path)?;
        let mut edited = files.clone();
        edited.insert(path, [old, b"\n[[layer]]\ncircle = 40\n"].concat());

        let whole = quickest(RUNS, || {
            let bundle = fanfare::compile(edited.clone())?.to_bundle();
            draw(&Pack::from_bundle(&bundle)?)
        })?;
        let swapped = quickest(RUNS, || {
            let swap = swap(&saved, edited.clone(), &[path])?.ok_or("it needs a whole compile")?;
            draw(&patched(&saved, &swap.patch.to_bundle(), &swap.bodies)?)
        })?;
        println!(
            "edit, {path:<28} {swapped:>8.1?} against {whole:>8.1?}: {:.2} of a whole compile, {:.1} frames",
            swapped.div_duration_f64(whole),
            swapped.div_duration_f64(FRAME),
        );
    }
    Ok(())
}

/// As the page does it.
fn patched(saved: &Pack, patch: &[u8], bodies: &[usize]) -> Outcome<Pack> {
    let patch = pack::data(&Pack::from_bundle(patch)?).clone();
    let mut data = pack::data(saved).clone();
    for (index, body) in bodies.iter().zip(patch.compositions) {
        data.compositions[*index] = body;
    }
    data.places.extend(patch.places);
    Ok(data.into_pack())
}

fn draw(pack: &Pack) -> Outcome {
    let mut playback = example(pack, "legendary")?;
    std::hint::black_box(playback.seek(Duration::from_secs(3).into()));
    Ok(())
}
