//! What the compilation of every file shares: the pack's names, and what has been asked of it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::catalogue::{Asset, Mentions};
use fanfare_core::pack::{PackData, Place, import};

use crate::expr::Strings;
use crate::fact::CompiledFact;
use crate::fields::{FieldReader, is_time};
use crate::grammar::moment::PART;
use crate::library::{self, Library};
use crate::node::{Node, Spot};
use crate::report::Problems;
use crate::{cycles, pin};

/// What a part or a moment needs to be given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub fields: Vec<Field>,
    /// The fields that are times.
    pub times: Vec<String>,
    /// A moment's kind of fact.
    pub fact: Option<usize>,
    /// The home in which it reads the names among its values.
    pub home: String,
}

/// A composition that has been asked for, by the key of its file.
#[derive(Clone)]
pub enum Body {
    Moment(String),
    Part(String, Option<Signature>),
}

pub struct Context<'c> {
    pub library: &'c Library,
    pub report: &'c Problems,
    /// The parts to compile, if they are all that is wanted of the pack.
    pub focus: Option<&'c [String]>,
    /// Those of the pack and of each import, by its home.
    pub strings: BTreeMap<String, Strings>,
    /// The strings that an expression reads, by the homes of its file and of its writer.
    layered_strings: RefCell<BTreeMap<[String; 2], Rc<Strings>>>,
    /// What the manifests say.
    pub base: PackData,
    pub places: RefCell<Vec<Place>>,
    /// All that has been asked for so far, in the order of the pack's lists. Only that is compiled.
    pub facts: RefCell<Vec<(String, Option<Rc<CompiledFact>>)>>,
    pub bodies: RefCell<Vec<Body>>,
    /// The index in `bodies` of each moment.
    pub moments: RefCell<Vec<usize>>,
    pub calls: RefCell<Vec<cycles::Call>>,
    pub mentions: RefCell<BTreeMap<usize, Mentions>>,
}

impl<'c> Context<'c> {
    pub fn new(
        library: &'c Library,
        report: &'c Problems,
        strings: BTreeMap<String, Strings>,
        mut base: PackData,
    ) -> Self {
        Self {
            library,
            report,
            focus: None,
            strings,
            layered_strings: RefCell::default(),
            places: RefCell::new(std::mem::take(&mut base.places)),
            base,
            facts: RefCell::default(),
            bodies: RefCell::default(),
            moments: RefCell::default(),
            calls: RefCell::default(),
            mentions: RefCell::default(),
        }
    }

    /// The index of a part's composition, which will be compiled in its turn.
    pub fn part(&self, key: &str) -> Option<(usize, Signature)> {
        let file = self.library.parts.get(key)?.toml.as_ref();
        let index = self.body_of_part(key).unwrap_or_else(|| {
            let signature = file.and_then(|file| self.signature(file, self.report));
            let mut bodies = self.bodies.borrow_mut();
            bodies.push(Body::Part(key.to_owned(), signature));
            bodies.len() - 1
        });
        match &self.bodies.borrow()[index] {
            Body::Part(_, signature) => Some((index, signature.clone()?)),
            Body::Moment(_) => None,
        }
    }

    /// `None` until it is asked for.
    pub fn body_of_part(&self, key: &str) -> Option<usize> {
        let is_it = |body: &Body| matches!(body, Body::Part(known, _) if known == key);
        self.bodies.borrow().iter().position(is_it)
    }

    pub fn signature(&self, part: &Node, report: &Problems) -> Option<Signature> {
        let params = report.table(part, &PART)?.get("params");
        let times = params
            .map(Node::members)
            .unwrap_or_default()
            .iter()
            .filter(|param| is_time(&param.value));
        let manifests = &self.library.of(&part.spot.source.home).manifests;
        let mut fields = FieldReader::new(report, manifests, Type::Number).fields(params)?;
        let home = &part.spot.source.home;
        pin::pin_overridden_defaults(&mut fields, params, home);
        Some(Signature {
            fields,
            times: times.map(|param| param.key.clone()).collect(),
            fact: None,
            home: home.clone(),
        })
    }

    /// The index of a moment, which will be compiled in its turn.
    pub fn ask_for_moment(&self, key: &str) -> usize {
        let (mut moments, mut bodies) = (self.moments.borrow_mut(), self.bodies.borrow_mut());
        let is_it = |body: &usize| matches!(&bodies[*body], Body::Moment(known) if known == key);
        moments.iter().position(is_it).unwrap_or_else(|| {
            moments.push(bodies.len());
            bodies.push(Body::Moment(key.to_owned()));
            moments.len() - 1
        })
    }

    pub fn moment(&self, key: &str) -> Option<(usize, Signature)> {
        let (fact, compiled) = self.fact_of(self.library.moment(key)?.toml.as_ref()?)?;
        Some((
            self.ask_for_moment(key),
            Signature {
                fields: compiled.kind.fields.clone(),
                times: Vec::new(),
                fact: Some(fact),
                home: compiled.home.clone(),
            },
        ))
    }

    /// The kind of fact that a moment's file is for, and its index. `None` for one with a fault.
    pub fn fact_of(&self, moment: &Node) -> Option<(usize, Rc<CompiledFact>)> {
        self.fact(self.library.fact_of(moment)?)
    }

    pub fn fact(&self, key: &str) -> Option<(usize, Rc<CompiledFact>)> {
        let known = (self.facts.borrow().iter()).position(|(known, _)| known == key);
        let index = known.unwrap_or_else(|| {
            let kind = self.library.kinds.iter().find(|(_, taken)| *taken == key);
            let name = kind.map_or(key, |(kind, _)| kind);
            let file = self.library.facts[key].toml.as_ref();
            let fact = file.and_then(|file| CompiledFact::compile(self, name, file));
            let mut facts = self.facts.borrow_mut();
            facts.push((key.to_owned(), fact.map(Rc::new)));
            facts.len() - 1
        });
        Some((index, self.facts.borrow()[index].1.clone()?))
    }

    /// Those of a file's pack over its importers', and those of whoever wrote the value over all.
    pub fn strings_for(&self, file: &str, writer: &str) -> Rc<Strings> {
        let layer = || {
            let mut homes = Vec::from_iter(import::outward(file));
            homes.reverse();
            let packs = homes.into_iter().chain([writer]);
            let packs = packs.filter_map(|home| self.strings.get(home));
            Rc::new(packs.flat_map(Strings::clone).collect())
        };
        let mut layered = self.layered_strings.borrow_mut();
        let entry = layered.entry([file, writer].map(str::to_owned));
        entry.or_insert_with(layer).clone()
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

    /// The key of each that the pack has, inherits or imports.
    pub fn keys_of(&self, asset: Asset) -> Vec<&String> {
        let (library, base) = (self.library, &self.base);
        match asset {
            Asset::Font => (base.theme.fonts.keys().chain(library.fonts.keys())).collect(),
            Asset::Image => library.images.keys().collect(),
            Asset::Sound => library.sounds.keys().collect(),
            Asset::Haptic => base.haptics.keys().collect(),
        }
    }

    pub fn has(&self, asset: Asset, key: &str) -> bool {
        let (library, base) = (self.library, &self.base);
        match asset {
            Asset::Font => base.theme.fonts.contains_key(key) || library.font(key).is_some(),
            Asset::Image => library.images.contains_key(key),
            Asset::Sound => library.sounds.contains_key(key),
            Asset::Haptic => base.haptics.contains_key(key),
        }
    }

    pub fn check_asset(&self, asset: Asset, home: &str, name: &str) -> Result<(), Diagnosis> {
        let found = import::find(home, name, &|key| self.has(asset, key));
        if found.is_some() || self.report.has_given_up() {
            return Ok(());
        }
        let what = match asset {
            Asset::Font => "font",
            Asset::Image => "image",
            Asset::Sound => "sound",
            Asset::Haptic => "haptic",
        };
        Err(Diagnosis::new(
            format!("there is no {what} `{name}`"),
            library::remedy(name, home, self.keys_of(asset)),
        ))
    }
}

pub fn names_of<T>(map: &std::collections::BTreeMap<String, T>) -> Vec<&str> {
    map.keys().map(String::as_str).collect()
}
