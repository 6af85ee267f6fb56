//! Lists of any length, and other values in several parts.

use super::{KeyType, MayBeAbsent, NeedsNoDefault, key_types};
use crate::timeline::builder::drivers;
use crate::timeline::declare::{Holds, KeyNames, Keys, Table, Untyped};
use crate::timeline::track::Track;

/// Written as left, top, right and bottom.
pub struct Edges;

/// A pair that moves, for a default that only the kind can work out.
pub struct OpenTracks<'a>(Untyped<'a>, &'a [crate::pack::Term]);

/// A table, or a list of them. Those whose `when` fails are left out.
pub struct Each<K>(K);

key_types! {
    Vec<f64>: Holds::List(&Holds::Amount) => Vec<f64>;
    Edges: Holds::Tuple(&Holds::Amount, 4) => [f64; 4];
    OpenTracks<'_>: <[Track; 2]>::HOLDS => OpenTracks<'a>;
}

impl NeedsNoDefault for Vec<f64> {
    fn read(table: &Untyped<'_>, key: &str) -> Self {
        let terms = table.terms(key).iter();
        terms.filter_map(|term| table.eval_number(term)).collect()
    }
}

impl MayBeAbsent for Edges {
    fn maybe(table: &Untyped<'_>, key: &str) -> Option<[f64; 4]> {
        Vec::<f64>::read(table, key).try_into().ok()
    }
}

impl NeedsNoDefault for OpenTracks<'_> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> OpenTracks<'a> {
        OpenTracks(*table, table.terms(key))
    }
}

impl OpenTracks<'_> {
    pub fn or(self, default: [f64; 2]) -> [Track; 2] {
        let Self(table, terms) = self;
        [(terms.first(), default[0]), (terms.last(), default[1])].map(|(term, default)| {
            drivers::track(&table, term.map_or(&[], |term| term.each()), default)
        })
    }
}

impl<K: Keys> KeyType for Each<K> {
    const HOLDS: Holds = Holds::List(&Holds::Table(K::SECTION));
    const TABLES: &'static [&'static KeyNames] = &[K::NAMES];
    type Out<'a> = Vec<Table<'a, K>>;
}

impl<K: Keys> NeedsNoDefault for Each<K> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        let tables = table.terms(key).iter().filter_map(|term| table.inner(term));
        let applying = tables.filter(Untyped::applies);
        applying.map(Untyped::typed).collect()
    }
}
