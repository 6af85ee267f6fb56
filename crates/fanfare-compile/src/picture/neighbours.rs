//! The other files of its pack that an SVG may draw on: fonts, pictures that it links to, and
//! the palette.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::hash::Hash;
use fanfare_core::pack::Theme;
use fanfare_core::style::{Color, Ink, Palette};
use icu_normalizer::ComposingNormalizerBorrowed;
use percent_encoding::percent_decode_str;

use super::svg::Typeface;
use crate::assets::font;
use crate::library::{File, Library};

#[derive(Default)]
pub struct Neighbours {
    /// By their paths in the pack.
    images: BTreeMap<String, Arc<[u8]>>,
    /// The body font first.
    fonts: Vec<(String, File)>,
    home: String,
    palette: Palette,
    typefaces: OnceCell<Vec<Typeface>>,
    digest: OnceCell<u64>,
    is_consulted: Cell<bool>,
}

impl Neighbours {
    /// For the images of the pack in that home.
    pub fn new(library: &Library, home: &str, theme: &Theme) -> Self {
        let path = |file: &File| {
            let path = &file.source.path;
            composed(path.strip_prefix("examples/").unwrap_or(path))
        };
        let images = library.images.values();
        let images = images.map(|file| (path(file), file.bytes.clone()));
        let body = theme.fonts.get(&format!("{home}body"));
        let body = body.and_then(|name| library.font(name));
        let body = body.map(|(file, _)| &file.source.path);
        let in_sight = library.fonts.iter().filter_map(|(key, file)| {
            let is_in_sight = file.source.home == home || Some(&file.source.path) == body;
            is_in_sight.then(|| (key[file.source.home.len()..].to_owned(), file.clone()))
        });
        let mut fonts = Vec::from_iter(in_sight);
        fonts.sort_by_key(|(_, file)| Some(&file.source.path) != body);
        Self {
            images: images.collect(),
            fonts,
            home: home.to_owned(),
            palette: theme.palette.clone(),
            ..Self::default()
        }
    }

    /// A colour of the palette, as CSS writes it. A gradient gives its middle.
    pub(super) fn color(&self, name: &str) -> Result<String, Diagnosis> {
        self.is_consulted.set(true);
        let Color { r, g, b, a } = Ink::parse_in(&self.home, name, &[&self.palette])?.middle();
        let [r, g, b, a] = [r, g, b, a].map(|level| (level * 255.0).round() as u8);
        Ok(format!("#{r:02x}{g:02x}{b:02x}{a:02x}"))
    }

    /// The file that a relative link names, from the image called `from`.
    pub(super) fn image(&self, from: &str, link: &str) -> Option<&Arc<[u8]>> {
        self.is_consulted.set(true);
        let link = percent_decode_str(link).decode_utf8().ok()?;
        let mut path = Vec::from_iter(["images"].into_iter().chain(from.split('/')));
        path.pop();
        for step in link.split(['/', '\\']) {
            match step {
                "." => {}
                ".." => drop(path.pop()?),
                name => path.push(name),
            }
        }
        self.images.get(&composed(&path.join("/")))
    }

    /// The fonts that can be read, the body font first.
    pub(super) fn typefaces(&self) -> &[Typeface] {
        self.is_consulted.set(true);
        self.typefaces.get_or_init(|| {
            let read = |(name, file): &(String, File)| {
                Typeface::new(name, &font::read(&file.extension, &file.bytes).ok()?)
            };
            self.fonts.iter().filter_map(read).collect()
        })
    }

    /// What `read` makes, with the digest if it asked for any neighbour.
    pub(super) fn watching<T>(&self, read: impl FnOnce() -> T) -> (T, Option<u64>) {
        self.is_consulted.set(false);
        let made = read();
        (made, self.is_consulted.get().then(|| self.digest()))
    }

    pub(super) fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| {
            let fonts = self.fonts.iter().map(|(name, file)| (name, &file.bytes));
            let add =
                |hash: Hash, (name, bytes): (&String, &Arc<[u8]>)| hash.text(name).bytes(bytes);
            let inks = self.palette.iter();
            let inks = inks.fold(Hash::default(), |hash, (name, ink)| {
                hash.text(name).text(ink)
            });
            fonts.chain(&self.images).fold(inks, add).0
        })
    }
}

fn composed(path: &str) -> String {
    let normalizer = ComposingNormalizerBorrowed::new_nfc();
    normalizer.normalize(path).into_owned()
}
