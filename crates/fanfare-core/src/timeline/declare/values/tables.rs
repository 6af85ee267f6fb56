//! Tables inside tables. Those whose `when` fails are left out.

use super::{KeyType, MayBeAbsent, NeedsNoDefault, Written};
use crate::timeline::declare::{Holds, KeyNames, Keys, Section, Table, Untyped, table};

table! {
    pub struct Conditional {
        /// Leaves it out unless this holds.
        when: Written<bool>,
    }
}

impl Untyped<'_> {
    pub fn applies(&self) -> bool {
        self.typed::<Conditional>().when().unwrap_or(true)
    }
}

/// One table.
pub struct One<K>(K);

/// A table or a list of them. Those whose `when` fails are there too, as each copy asks for itself.
pub struct Steps<K>(K);

/// A table, a list of them, or a time that stands for `{ at = time }`.
pub struct Timed<K>(K);

/// A list of the tables of an `any_table!`.
pub struct Several<A>(A);

/// An enum of tables. `any_table!` declares one.
pub trait AnyTable {
    const SECTIONS: &'static [&'static Section];
    const NAMES: &'static [&'static KeyNames];
    type Out<'a>;

    fn of(table: Untyped<'_>) -> Option<Self::Out<'_>>;
}

fn tables<'a>(table: &Untyped<'a>, key: &str) -> Vec<Untyped<'a>> {
    let tables = table.terms(key).iter().filter_map(|term| table.inner(term));
    tables.filter(Untyped::applies).collect()
}

impl<K: Keys> KeyType for One<K> {
    const HOLDS: Holds = Holds::Table(K::SECTION);
    const TABLES: &'static [&'static KeyNames] = &[K::NAMES];
    type Out<'a> = Table<'a, K>;
}

impl<K: Keys> MayBeAbsent for One<K> {
    fn maybe<'a>(table: &Untyped<'a>, key: &str) -> Option<Table<'a, K>> {
        tables(table, key).pop().map(Untyped::typed)
    }
}

impl<K: Keys> KeyType for Steps<K> {
    const HOLDS: Holds = Holds::List(&Holds::Table(K::SECTION));
    const TABLES: &'static [&'static KeyNames] = &[K::NAMES];
    type Out<'a> = Tables<'a, Table<'a, K>>;
}

impl<K: Keys> NeedsNoDefault for Steps<K> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        let all = table.terms(key).iter().filter_map(|term| table.inner(term));
        Tables(Vec::from_iter(all).into_iter(), |table| Some(table.typed()))
    }
}

/// The tables under one key, in order.
pub struct Tables<'a, T>(
    std::vec::IntoIter<Untyped<'a>>,
    fn(Untyped<'a>) -> Option<T>,
);

impl<T> Iterator for Tables<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.find_map(self.1)
    }
}

impl<K: Keys> KeyType for Timed<K> {
    const HOLDS: Holds = Holds::Timed(K::SECTION);
    const TABLES: &'static [&'static KeyNames] = &[K::NAMES];
    type Out<'a> = Tables<'a, Table<'a, K>>;
}

impl<K: Keys> NeedsNoDefault for Timed<K> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        Tables(tables(table, key).into_iter(), |table| Some(table.typed()))
    }
}

impl<A: AnyTable> KeyType for Several<A> {
    const HOLDS: Holds = Holds::List(&Holds::AnyTable(A::SECTIONS));
    const TABLES: &'static [&'static KeyNames] = A::NAMES;
    type Out<'a> = Tables<'a, A::Out<'a>>;
}

impl<A: AnyTable> NeedsNoDefault for Several<A> {
    fn read<'a>(table: &Untyped<'a>, key: &str) -> Self::Out<'a> {
        Tables(tables(table, key).into_iter(), A::of)
    }
}
