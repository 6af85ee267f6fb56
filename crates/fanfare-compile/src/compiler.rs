//! What every file's compilation shares, and the order in which the files are compiled.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::field::Type;
use fanfare_core::pack::{Composition, PackData, Place};
use fanfare_core::style::Ink;

use crate::body::{Signature, names_of};
use crate::expr::Strings;
use crate::fact::CompiledFact;
use crate::fields::{FieldReader, is_time};
use crate::grammar::Holds;
use crate::grammar::moment::PART;
use crate::library::Library;
use crate::names::Names;
use crate::node::{Node, Spot};
use crate::report::Report;
use crate::{assets, cycles, manifest, moment, sound, strings};

/// The parts that the engine itself stages, and the parameters that it gives them.
const BADGE: (&str, &[&str]) = ("badge", &["headline", "detail", "index", "more"]);
const PRESS: (&str, &[&str]) = ("long-press", &["length"]);

pub struct Compiler<'c> {
    pub library: &'c Library,
    pub report: &'c Report,
    pub strings: Strings,
    /// What the manifests say.
    pub base: PackData,
    pub facts: Vec<Option<CompiledFact>>,
    places: RefCell<Vec<Place>>,
    /// The parts asked for so far. Their compositions follow the moments', in this order.
    parts: RefCell<Vec<(String, Option<Signature>)>>,
    calls: RefCell<Vec<cycles::Call>>,
    /// Only what is used goes into the pack, to keep it small and quick to load.
    sounds: RefCell<BTreeSet<String>>,
    fonts: RefCell<BTreeSet<String>>,
}

impl<'c> Compiler<'c> {
    pub fn run(library: &'c Library, report: &'c Report) -> PackData {
        let mut base = manifest::read(library, report);
        let (strings, locales) = strings::read(library, report);
        base.locales = locales;
        let mut compiler = Compiler {
            library,
            report,
            strings,
            places: RefCell::new(std::mem::take(&mut base.places)),
            base,
            facts: Vec::new(),
            parts: RefCell::default(),
            calls: RefCell::default(),
            sounds: RefCell::default(),
            fonts: RefCell::default(),
        };
        let facts = library
            .facts
            .iter()
            .map(|(name, file)| CompiledFact::compile(&compiler, name, file.toml.as_ref()?));
        compiler.facts = facts.collect();
        compiler.assemble()
    }

    fn assemble(&self) -> PackData {
        let mut pack = self.base.clone();
        pack.facts = self
            .facts
            .iter()
            .flatten()
            .map(|fact| fact.kind.clone())
            .collect();
        for (index, (name, file)) in self.library.moments.iter().enumerate() {
            let compiled = file
                .toml
                .as_ref()
                .and_then(|file| moment::compile(self, name, index, file));
            let (moment, body) = compiled.unwrap_or_default();
            pack.moments.push(moment);
            pack.compositions.push(body);
        }
        pack.theme.badge = self.engine_part(BADGE);
        pack.theme.press = self.engine_part(PRESS);
        for (name, _) in self.library.parts.iter().filter(|(_, file)| file.is_own) {
            self.part(name);
        }
        // Compiling a part may ask for more of them.
        while let Some(next) = self.next_part(pack.compositions.len()) {
            pack.compositions.push(next);
        }
        cycles::check(&self.calls.borrow(), &pack.compositions, self.report);

        self.keep_font("body");
        let own_sounds = self.library.sounds.iter().filter(|(_, file)| file.is_own);
        self.sounds
            .borrow_mut()
            .extend(own_sounds.map(|(name, _)| name.clone()));
        sound::compile(
            &self.library.sounds,
            &self.sounds.borrow(),
            &mut pack,
            self.report,
        );
        assets::compile(self.library, &self.fonts.borrow(), &mut pack, self.report);
        pack.places = self.places.take();
        pack
    }

    fn next_part(&self, index: usize) -> Option<Composition> {
        let (name, signature) = self
            .parts
            .borrow()
            .get(index - self.library.moments.len())?
            .clone();
        let Some((file, signature)) = self.library.parts.get(&name)?.toml.as_ref().zip(signature)
        else {
            return Some(Composition::default());
        };
        let mut names = Names::new(self, file);
        signature
            .fields
            .iter()
            .for_each(|field| names.store_field(field));
        let body = names.begin(&name, index);
        Some(names.finish(body))
    }

    fn engine_part(&self, (name, params): (&str, &[&str])) -> usize {
        let Some((index, signature)) = self.part(name) else {
            return 0;
        };
        if !signature.fields.iter().map(|field| &field.name).eq(params) {
            let remedy = format!(
                "declare exactly these in [params], in order: {}",
                params.join(", ")
            );
            self.report.file_error(
                &self.library.parts[name].source,
                "the engine itself uses this part",
                remedy,
            );
        }
        index
    }

    /// The index of a part's composition, which will be compiled in its turn.
    pub fn part(&self, name: &str) -> Option<(usize, Signature)> {
        let (name, file) = self.library.parts.get_key_value(name)?;
        let mut parts = self.parts.borrow_mut();
        let position = parts
            .iter()
            .position(|(known, _)| known == name)
            .unwrap_or_else(|| {
                parts.push((
                    name.clone(),
                    file.toml.as_ref().and_then(|file| self.signature(file)),
                ));
                parts.len() - 1
            });
        Some((
            self.library.moments.len() + position,
            parts[position].1.clone()?,
        ))
    }

    fn signature(&self, part: &Node) -> Option<Signature> {
        let params = self.report.table(part, &PART)?.get("params");
        let times = params
            .map(Node::members)
            .unwrap_or_default()
            .iter()
            .filter(|param| is_time(&param.value));
        Some(Signature {
            fields: FieldReader {
                report: self.report,
                whole_numbers: Type::Number,
            }
            .fields(params)?,
            times: times.map(|param| param.key.clone()).collect(),
            fact: None,
        })
    }

    /// The index of a moment, which is also that of its composition.
    pub fn moment(&self, name: &str) -> Option<(usize, Signature)> {
        let index = position(&self.library.moments, name)?;
        let fact = self.fact_of(self.library.moments[name].toml.as_ref()?)?;
        let fields = self.facts.get(fact)?.as_ref()?.kind.fields.clone();
        Some((
            index,
            Signature {
                fields,
                times: Vec::new(),
                fact: Some(fact),
            },
        ))
    }

    /// The kind of fact that a moment's file is for.
    pub fn fact_of(&self, file: &Node) -> Option<usize> {
        position(&self.library.facts, file.get("rule")?.get("on")?.as_text()?)
    }

    pub fn note_call(&self, from: usize, to: usize, spot: &Spot) {
        self.calls.borrow_mut().push(cycles::Call {
            from,
            to,
            spot: spot.clone(),
        });
    }

    pub fn place(&self, spot: &Spot) -> usize {
        let mut places = self.places.borrow_mut();
        places.push(spot.place());
        places.len() - 1
    }

    pub fn check_ink(&self, text: &str) -> Result<(), String> {
        Ink::parse(text, &[&self.base.theme.palette]).map(drop)
    }

    /// Keeps a font or role in the pack, and gives all the names that a font can have.
    pub fn keep_font<'n>(&'n self, name: &'n str) -> Vec<&'n str> {
        let roles = &self.base.theme.fonts;
        self.fonts
            .borrow_mut()
            .insert(roles.get(name).map_or(name, String::as_str).to_owned());
        let own = Vec::from_iter(self.library.font(name).map(|_| name));
        [names_of(roles), names_of(&self.library.fonts), own].concat()
    }

    /// Keeps a sound in the pack, and gives all the names that a sound can have.
    pub fn keep_sound(&self, name: &str) -> Vec<&str> {
        if self.library.sounds.contains_key(name) {
            self.sounds.borrow_mut().insert(name.to_owned());
        }
        names_of(&self.library.sounds)
    }

    /// Keeps every font or sound, as one is chosen by a name that is not known in advance.
    pub fn keep_all(&self, holds: &Holds) {
        match holds {
            Holds::Font => self
                .fonts
                .borrow_mut()
                .extend(self.library.fonts.keys().cloned()),
            Holds::Sound => self
                .sounds
                .borrow_mut()
                .extend(self.library.sounds.keys().cloned()),
            _ => {}
        }
    }
}

fn position<T>(map: &BTreeMap<String, T>, name: &str) -> Option<usize> {
    map.keys().position(|key| key == name)
}
