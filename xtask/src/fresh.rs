//! Skips a step of a build when it has already been done from the same files.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use crate::run::{Outcome, root};

/// Runs `make`, unless `output` exists and was made from these same `inputs`.
pub fn unless_fresh(output: &str, inputs: &[&str], make: impl FnOnce() -> Outcome) -> Outcome {
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        digest(&root().join(input), &mut hasher)?;
    }
    let now = hasher.finish().to_string();
    let stamps = root().join("target/stamps");
    let stamp = stamps.join(output.replace('/', "-"));
    if root().join(output).exists() && fs::read_to_string(&stamp).is_ok_and(|then| then == now) {
        return Ok(());
    }
    // A step that fails half way must not pass for its last success.
    fs::create_dir_all(stamps)?;
    fs::write(&stamp, "")?;
    make()?;
    Ok(fs::write(stamp, now)?)
}

fn digest(path: &Path, hasher: &mut DefaultHasher) -> Outcome {
    path.file_name().hash(hasher);
    if !path.is_dir() {
        let contents = fs::read(path).map_err(|fault| format!("{}: {fault}", path.display()))?;
        contents.hash(hasher);
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
        .iter()
        .try_for_each(|entry| digest(&entry.path(), hasher))
}
