//! What the compilation of every file shares: the pack's names, and what has been asked of it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::{PackData, Place};
use fanfare_core::style::Ink;

use crate::cycles;
use crate::expr::Strings;
use crate::fields::{FieldReader, is_time};
use crate::grammar::moment::PART;
use crate::library::Library;
use crate::node::{Node, Spot};
use crate::report::Problems;

/// What a part or a moment needs to be given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub fields: Vec<Field>,
    /// The fields that are times.
    pub times: Vec<String>,
    /// A moment's kind of fact.
    pub fact: Option<usize>,
}

pub struct Context<'c> {
    pub library: &'c Library,
    pub report: &'c Problems,
    pub strings: Strings,
    /// What the manifests say.
    pub base: PackData,
    /// The fields of each kind of fact. Absent for one with a fault.
    pub fact_fields: Vec<Option<Vec<Field>>>,
    pub places: RefCell<Vec<Place>>,
    /// The parts asked for so far. Their compositions follow the moments', in this order.
    pub parts: RefCell<Vec<(String, Option<Signature>)>>,
    pub calls: RefCell<Vec<cycles::Call>>,
    /// Only what is used goes into the pack, to keep it small and quick to load.
    pub sounds: RefCell<BTreeSet<String>>,
    pub fonts: RefCell<BTreeSet<String>>,
}

impl<'c> Context<'c> {
    pub fn new(
        library: &'c Library,
        report: &'c Problems,
        strings: Strings,
        mut base: PackData,
    ) -> Self {
        Self {
            library,
            report,
            strings,
            places: RefCell::new(std::mem::take(&mut base.places)),
            base,
            fact_fields: Vec::new(),
            parts: RefCell::default(),
            calls: RefCell::default(),
            sounds: RefCell::default(),
            fonts: RefCell::default(),
        }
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
        let fields = self.fact_fields.get(fact)?.clone()?;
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

    /// An index into the pack's `places`.
    pub fn place(&self, spot: &Spot) -> usize {
        self.keep_place(spot.place())
    }

    pub fn keep_place(&self, place: Place) -> usize {
        let mut places = self.places.borrow_mut();
        places.push(place);
        places.len() - 1
    }

    pub fn check_ink(&self, text: &str) -> Result<(), Diagnosis> {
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

    /// For a font that is chosen by a name not known in advance.
    pub fn keep_every_font(&self) {
        let names = self.library.fonts.keys().cloned();
        self.fonts.borrow_mut().extend(names);
    }

    /// For a sound that is chosen by a name not known in advance.
    pub fn keep_every_sound(&self) {
        let names = self.library.sounds.keys().cloned();
        self.sounds.borrow_mut().extend(names);
    }
}

fn position<T>(map: &BTreeMap<String, T>, name: &str) -> Option<usize> {
    map.keys().position(|key| key == name)
}

pub fn names_of<T>(map: &std::collections::BTreeMap<String, T>) -> Vec<&str> {
    map.keys().map(String::as_str).collect()
}
