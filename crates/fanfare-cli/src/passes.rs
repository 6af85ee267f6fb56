//! The file in which `check` keeps what has passed. Losing it costs only time.

use std::path::PathBuf;
use std::{env, fs};

use etcetera::BaseStrategy;
use fanfare::check::Passes;
use fanfare_export::pending;

pub struct KeptPasses {
    pub passes: Passes,
    file: Option<PathBuf>,
}

impl KeptPasses {
    pub fn open(is_fresh: bool) -> Self {
        let file = file().filter(|_| !is_fresh);
        let saved = file.as_ref().and_then(|file| fs::read(file).ok());
        let passes = Passes::from_bytes(&saved.unwrap_or_default());
        Self { passes, file }
    }

    pub fn save(&self) {
        if let Some(file) = &self.file {
            let _ = file.parent().map(fs::create_dir_all);
            let _ = pending::write(file, &self.passes.to_bytes());
        }
    }
}

fn file() -> Option<PathBuf> {
    let folder = match env::var_os("FANFARE_CACHE") {
        Some(folder) => folder.into(),
        None => (etcetera::choose_base_strategy().ok()?.cache_dir()).join("fanfare"),
    };
    // Two builds of one version may paint differently, and seldom have one size.
    let build = env::current_exe().and_then(fs::metadata).ok()?.len();
    Some(folder.join(format!("passes-{build}")))
}
