//! Compiles `let`s and beats, each when it is first read.

use fanfare_core::expr::Expr;
use fanfare_core::field::Type;
use fanfare_core::pack::Formula;
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::expr::{Brackets, Scope, Strings, Typed};
use crate::grammar::Named;
use crate::names::{Binding, Role, State, constant, in_slot};
use crate::node::{Data, Member, Node, Spot};

impl<'c> BodyCompiler<'c> {
    /// Gives each `let` and beat a slot, then compiles them. Returns the slots of the beats.
    pub fn define(&mut self, lets: &'c [Member], beats: &'c [Member]) -> std::ops::Range<usize> {
        let first = self.names.bindings.len();
        let members = lets
            .iter()
            .map(|member| (Role::Let, member))
            .chain(beats.iter().map(|member| (Role::Beat, member)));
        for (role, member) in members {
            let clashes = |other: &Binding<'_>| {
                other.name == member.key && (role == Role::Let || other.role == Role::Let)
            };
            if self.names.bindings.iter().any(clashes) {
                self.context.report.error(
                    &member.key_spot,
                    format!("`{}` is taken", member.key),
                    "choose another name",
                );
            }
            self.names.reserve(role, member);
        }
        self.shared = self.names.mark();
        for index in first..self.names.bindings.len() {
            self.value_of(index);
        }
        self.names.slots() - beats.len()..self.names.slots()
    }

    fn value_of(&mut self, index: usize) -> Option<Typed> {
        const LONGEST_CHAIN: usize = 32;
        let report = self.context.report;
        match self.names.bindings[index].state.clone() {
            State::Ready(value) => Some(value),
            State::Broken => None,
            State::Compiling(member) => {
                let message = format!("`{}` depends on itself", member.key);
                let remedy = format!(
                    "break the circle; a field of the same name is `data.{}`",
                    member.key
                );
                report.error(&member.key_spot, message, remedy);
                None
            }
            State::Waiting { member, .. } if self.chain >= LONGEST_CHAIN => {
                let message = format!(
                    "over {LONGEST_CHAIN} names in a row each read one that is written below"
                );
                report.error(
                    &member.key_spot,
                    message,
                    "write each name before those that read it",
                );
                None
            }
            State::Waiting { slot, member } => {
                self.names.bindings[index].state = State::Compiling(member);
                let value = self
                    .compile_apart(self.names.bindings[index].role, member)
                    .map(|(formula, value)| {
                        self.formulas.push((slot, formula));
                        in_slot(&member.key, slot, value)
                    });
                self.names.bindings[index].state =
                    value.clone().map_or(State::Broken, State::Ready);
                value
            }
        }
    }

    /// Compiles a definition without what the expression that reads it has added.
    fn compile_apart(&mut self, role: Role, member: &'c Member) -> Option<(Formula, Typed)> {
        let locals = self.names.set_aside(self.shared);
        let outer = (self.wants_time, self.met_fault);
        self.wants_time = false;
        self.chain += 1;
        let compiled = match role {
            Role::Beat => self
                .beat(&member.value)
                .map(|formula| (formula, constant(Value::Null, Type::Number))),
            _ => self
                .any_value(&member.value)
                .map(|value| (Formula::Value(value.expr.clone()), value)),
        };
        self.chain -= 1;
        (self.wants_time, self.met_fault) = outer;
        self.names.restore(locals);
        compiled.map(|(formula, value)| match formula {
            Formula::Value(_) if role == Role::Let => (formula, value),
            Formula::When(..) => (
                formula,
                Typed {
                    expr: Expr::Slot(0),
                    ty: Type::Optional(Box::new(value.ty)),
                    private: None,
                },
            ),
            _ => (
                formula,
                Typed {
                    expr: Expr::Slot(0),
                    ..value
                },
            ),
        })
    }
}

impl Scope for BodyCompiler<'_> {
    fn resolve(&mut self, name: &str) -> Option<Typed> {
        let value = self.value_of(self.names.find(name, self.wants_time)?);
        self.met_fault |= value.is_none();
        value
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .names
            .bindings
            .iter()
            .map(|binding| binding.name.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    fn strings(&self) -> &Strings {
        &self.strings
    }

    fn note_work(&mut self, steps: usize) {
        self.context.report.note_work(steps);
    }

    fn brackets(&self) -> Brackets {
        self.brackets
    }

    fn name_in_tag(&mut self, name: Typed, named: Named, string: Option<&Spot>) -> Expr {
        let node = string.or(self.reading.as_ref()).map(|spot| Node {
            spot: spot.clone(),
            data: Data::Text(String::new()),
        });
        let checked = node.and_then(|node| self.named(&node, name.clone(), named));
        self.pinned_here(checked.unwrap_or(name.expr), named)
    }
}
