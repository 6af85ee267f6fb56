//! A scope with one name of each kind, and ways to run expressions in it.

mod checks;
mod limits;
mod text;
mod values;

use fanfare_core::expr::{COUNTER, Env, Expr};
use fanfare_core::field::{Field, Type};
use fanfare_core::hash::Hash;
use fanfare_core::language::Language;
use fanfare_core::value::Value;

use super::types::{list_of, optional_if};
use super::{Fault, Phrase, Scope, Strings, Typed, expression, locale, template};

#[derive(Default)]
struct Names {
    slots: Vec<(String, Type, Value)>,
    /// Compiled on each use, as a pack's derived values are.
    derived: Vec<(String, String)>,
    strings: Strings,
}

impl Scope for Names {
    fn resolve(&mut self, name: &str) -> Option<Typed> {
        if let Some((_, source)) = self.derived.iter().find(|(own, _)| own == name).cloned() {
            return expression(&source, self).ok();
        }
        let index = self.slots.iter().position(|(own, ..)| own == name)?;
        Some(Typed {
            expr: Expr::Slot(index),
            ty: self.slots[index].1.clone(),
            private: (name == "secret").then(|| vec![name.to_owned()]),
        })
    }

    fn names(&self) -> Vec<String> {
        self.slots.iter().map(|(name, ..)| name.clone()).collect()
    }

    fn strings(&self) -> &Strings {
        &self.strings
    }
}

fn rarity() -> Type {
    Type::Enum(vec!["common".into(), "Rare".into()])
}

fn scope() -> Names {
    let vote = Type::Record(vec![
        Field::new("choice", Type::Text),
        Field::new("votes", Type::Int),
    ]);
    let hand = Type::Record(vec![
        Field::new("seat", Type::Int),
        Field {
            private: true,
            ..Field::new("card", Type::Text)
        },
    ]);
    let pair = |a, b| Value::Record([a, b].into());
    let tally = [("tea", 2), ("jam", 5), ("pie", 5)]
        .map(|(choice, votes)| pair(Value::text(choice), Value::Int(votes)));
    let slots = [
        ("n", Type::Int, Value::Int(3)),
        ("score", Type::Number, Value::Number(1234.5)),
        ("yes", Type::Bool, Value::Bool(true)),
        ("name", Type::Text, Value::text("Ada {n}")),
        ("rarity", rarity(), Value::text("Rare")),
        (
            "drops",
            list_of(rarity()),
            Value::List([Value::text("Rare")].into()),
        ),
        ("tally", list_of(vote.clone()), Value::List(tally.into())),
        ("bonus", optional_if(true, Type::Int), Value::Null),
        ("grade", optional_if(true, rarity()), Value::Null),
        ("best", optional_if(true, vote), Value::Null),
        ("secret", Type::Int, Value::Int(7)),
        ("hand", hand, pair(Value::Int(1), Value::text("ace"))),
        ("star", Type::Int, Value::Int(10)),
        ("star-1", Type::Int, Value::Int(500)),
        ("tally-pop", Type::Int, Value::Int(900)),
        ("beats.star-1", Type::Int, Value::Int(501)),
        ("stage.width", Type::Int, Value::Int(1920)),
        ("counter", Type::Text, Value::text(&COUNTER.to_string())),
    ];
    Names {
        slots: slots
            .map(|(name, ty, value)| (name.to_owned(), ty, value))
            .into(),
        ..Names::default()
    }
}

impl Names {
    fn phrase(mut self, name: &str, tag: &str, by: Option<&str>, forms: &[(&str, &str)]) -> Self {
        let phrase = Phrase {
            by: by.map(str::to_owned),
            forms: forms
                .iter()
                .map(|&(key, text)| (key.into(), text.into()))
                .collect(),
            place: format!("strings/{tag}.toml:1"),
            spot: None,
        };
        self.strings
            .entry(name.into())
            .or_default()
            .insert(tag.into(), phrase);
        self
    }

    /// Evaluates as a game would: after a trip through a bundle.
    fn run(&self, expr: &Expr, tags: &[&str]) -> Value {
        let loaded: Expr = serde_json::from_str(&serde_json::to_string(expr).unwrap()).unwrap();
        assert_eq!(&loaded, expr);
        let slots: Vec<_> = self.slots.iter().map(|(.., value)| value.clone()).collect();
        let locales: Vec<_> = tags.iter().rev().map(|tag| locale(tag).unwrap()).collect();
        loaded.eval(Env {
            slots: &slots,
            language: &Language::new(&locales, tags.first().copied()),
            counter: None,
            seed: Hash(1),
        })
    }

    #[track_caller]
    fn print(&mut self, source: &str, tags: &[&str]) -> String {
        let typed = template(source, self).unwrap();
        self.run(&typed.expr, tags).shown().unwrap().to_string()
    }
}

#[track_caller]
fn compiled(source: &str) -> Typed {
    match expression(source, &mut scope()) {
        Ok(typed) => typed,
        Err(fault) => panic!("{source}: {fault:?}"),
    }
}

#[track_caller]
fn value(source: &str) -> Value {
    scope().run(&compiled(source).expr, &["en"])
}

#[track_caller]
fn fault(source: &str) -> Fault {
    expression(source, &mut scope()).expect_err(source)
}

/// Each line is an expression, `=>`, and what it prints.
#[track_caller]
fn assert_prints(table: &str) {
    for line in table.lines() {
        let (source, expected) = line.split_once("=>").unwrap();
        let printed = value(&format!("string({source})"));
        assert_eq!(printed, Value::text(expected.trim()), "{}", source.trim());
    }
}
