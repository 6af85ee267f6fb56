//! A Mac stores the `é` of a file's name as a letter and an accent, and keyboards type one
//! character. Both look the same, so a file goes by whichever of them its pack writes.

use std::cell::OnceCell;

use fanfare_core::decode;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use crate::files::Files;

pub struct Spelling<'a> {
    packs: Vec<&'a Files>,
    /// The lines of their TOML that are not plain ASCII.
    written: OnceCell<String>,
}

impl<'a> Spelling<'a> {
    pub fn new(packs: Vec<&'a Files>) -> Self {
        Self {
            packs,
            written: OnceCell::new(),
        }
    }

    /// The name of a file: as typed, unless the packs only ever write it the other way.
    pub fn of(&self, stored: &str) -> String {
        let typed = ComposingNormalizerBorrowed::new_nfc().normalize(stored);
        let apart = DecomposingNormalizerBorrowed::new_nfd().normalize(stored);
        if typed == apart && typed == stored {
            return typed.into_owned();
        }
        let mut spellings = [&*typed, stored, &*apart].into_iter();
        let written = spellings.find(|spelling| self.written().contains(spelling));
        written.unwrap_or(&typed).to_owned()
    }

    fn written(&self) -> &str {
        self.written.get_or_init(|| {
            let files = self.packs.iter().flat_map(|files| files.iter());
            let sources = files.filter(|(path, _)| path.to_lowercase().ends_with(".toml"));
            let mut written = String::new();
            for text in sources.filter_map(|(_, bytes)| decode::text(bytes).ok()) {
                written.extend(text.split_inclusive('\n').filter(|line| !line.is_ascii()));
            }
            written
        })
    }
}
