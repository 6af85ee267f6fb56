//! How long it takes to check each pack that ships, cold and after an edit to one moment.

use fanfare::Files;
use fanfare::check::{Checker, Passes};
use fanfare_benches::{Outcome, time};

/// A layer that is seen throughout, so that every frame of its moment changes.
const EDIT: &str = "\n[[layer]]\ncircle = 20\n";

/// Names after `--` choose packs.
fn main() -> Outcome {
    let chosen: Vec<String> = std::env::args().filter(|it| !it.starts_with('-')).collect();
    let is_chosen = |name: &String| chosen.len() == 1 || chosen.contains(name);
    println!("Checking on {} cores", rayon::current_num_threads());
    for name in fanfare_packs::names().into_iter().filter(is_chosen) {
        let files = Files::builtin(&name).ok_or("a shipped pack has files")?;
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
        println!(
            "  {name:<12} {cold:.1?} cold; after an edit, {median:.2} of that, and {worst:.2} at worst"
        );
    }
    Ok(())
}
