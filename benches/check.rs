//! How long it takes to check each pack that ships, cold and after an edit to one moment.

use fanfare::Files;
use fanfare::check::{Checker, Passes};
use fanfare_benches::{Outcome, time};

/// A layer that is seen throughout, so that every frame of its moment changes.
const EDIT: &str = "\n[[layer]]\ncircle = 20\n";

/// Names or folders after `--` choose packs.
fn main() -> Outcome {
    let mut chosen = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    if chosen.is_empty() {
        chosen = fanfare_packs::names();
    }
    println!("Checking on {} cores", rayon::current_num_threads());
    for name in chosen {
        let files = Files::builtin(&name).map_or_else(|| Files::from_folder(&name), Ok)?;
        let passes = Passes::default();
        let check = |files: Files| {
            time(|| {
                let pack = fanfare::compile(files)?;
                let report = Checker::new(&pack).remembering(&passes).run();
                std::hint::black_box(report);
                Ok(())
            })
        };
        let cold = check(files.clone())?;
        println!("  {name:<12} {cold:.1?} cold");
        let mut shares = Vec::new();
        let moments = files
            .iter()
            .filter(|(path, _)| path.starts_with("moments/"));
        for (path, text) in moments {
            let mut edited = files.clone();
            edited.insert(path, [text, EDIT.as_bytes()].concat());
            shares.push(check(edited)?.div_duration_f64(cold));
        }
        shares.sort_by(f64::total_cmp);
        let (median, worst) = (shares[shares.len() / 2], shares[shares.len() - 1]);
        println!("    after an edit, {median:.2} of that, and {worst:.2} at worst");
    }
    Ok(())
}
