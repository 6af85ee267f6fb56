//! The names that a composition's expressions can read, and the slots that hold them.

use std::mem;

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::Formula;
use fanfare_core::value::Value;

use crate::compiler::Compiler;
use crate::expr::{Scope, Strings, Typed};
use crate::node::{Member, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A fact's value or a part's parameter, which `data.NAME` always reads.
    Input,
    Let,
    /// Which `beats.NAME` always reads.
    Beat,
    /// Added by a layer, for itself and its children.
    Local,
}

#[derive(Clone)]
struct Binding<'c> {
    name: String,
    role: Role,
    state: State<'c>,
}

/// A `let` or beat is compiled when it is first read, so they can be written in any order.
#[derive(Clone)]
enum State<'c> {
    Waiting { slot: usize, member: &'c Member },
    Compiling(&'c Member),
    Ready(Typed),
    Broken,
}

#[derive(Clone)]
pub struct Names<'c> {
    pub compiler: &'c Compiler<'c>,
    /// The file, and the index of its composition.
    pub file: &'c Node,
    pub composition: usize,
    pub formulas: Vec<(usize, Formula)>,
    /// Whether a time is being read, in which beats come before fields of the same name.
    pub wants_time: bool,
    /// Whether a name was read that already has a fault, from which others would only follow.
    pub met_fault: bool,
    bindings: Vec<Binding<'c>>,
    slots: usize,
    /// The bindings and slots that the whole composition shares.
    shared: Mark,
    chain: usize,
}

/// A point to which the names can be wound back.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    bindings: usize,
    slots: usize,
}

pub fn constant(value: Value, ty: Type) -> Typed {
    Typed {
        expr: Expr::Const(value),
        ty,
        private: None,
    }
}

impl<'c> Names<'c> {
    pub fn new(compiler: &'c Compiler<'c>, file: &'c Node) -> Self {
        Self {
            compiler,
            file,
            composition: 0,
            formulas: Vec::new(),
            wants_time: false,
            met_fault: false,
            bindings: Vec::new(),
            slots: 0,
            shared: Mark::default(),
            chain: 0,
        }
    }

    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn mark(&self) -> Mark {
        Mark {
            bindings: self.bindings.len(),
            slots: self.slots,
        }
    }

    pub fn wind_back(&mut self, mark: Mark) {
        self.bindings.truncate(mark.bindings);
        self.slots = mark.slots;
    }

    /// Names a value that needs no slot of its own.
    pub fn alias(&mut self, name: &str, role: Role, value: Option<Typed>) {
        let state = value.map_or(State::Broken, State::Ready);
        self.bindings.push(Binding {
            name: name.to_owned(),
            role,
            state,
        });
    }

    /// Names the next slot, which holds `value`. `None` is a value with a fault.
    pub fn store(&mut self, name: &str, role: Role, value: Option<Typed>) -> Option<Typed> {
        let stored = value.map(|value| in_slot(name, self.slots, value));
        self.alias(name, role, stored.clone());
        self.slots += 1;
        stored
    }

    pub fn store_field(&mut self, field: &Field) {
        let value = Typed {
            private: field.private.then(Vec::new),
            ..constant(Value::Null, field.ty.clone())
        };
        self.store(&field.name, Role::Input, Some(value));
    }

    /// Gives each `let` and beat a slot, then compiles them. Returns the slots of the beats.
    pub fn define(&mut self, lets: &'c [Member], beats: &'c [Member]) -> std::ops::Range<usize> {
        let first = self.bindings.len();
        let members = lets
            .iter()
            .map(|member| (Role::Let, member))
            .chain(beats.iter().map(|member| (Role::Beat, member)));
        for (role, member) in members {
            let clashes = |other: &Binding<'_>| {
                other.name == member.key && (role == Role::Let || other.role == Role::Let)
            };
            if self.bindings.iter().any(clashes) {
                self.compiler.report.error(
                    &member.key_spot,
                    format!("`{}` is taken", member.key),
                    "choose another name",
                );
            }
            let state = State::Waiting {
                slot: self.slots,
                member,
            };
            self.bindings.push(Binding {
                name: member.key.clone(),
                role,
                state,
            });
            self.slots += 1;
        }
        self.shared = self.mark();
        for index in first..self.bindings.len() {
            self.value_of(index);
        }
        self.slots - beats.len()..self.slots
    }

    fn find(&self, name: &str) -> Option<usize> {
        let (name, roles): (&str, &[Role]) = match name.split_once('.') {
            Some(("data", name)) => (name, &[Role::Input]),
            Some(("beats", name)) => (name, &[Role::Beat]),
            _ if self.wants_time => (name, &[Role::Local, Role::Let, Role::Beat, Role::Input]),
            _ => (name, &[Role::Local, Role::Let, Role::Input, Role::Beat]),
        };
        let with_role = |role: &Role| {
            self.bindings
                .iter()
                .rposition(|binding| binding.role == *role && binding.name == name)
        };
        roles.iter().find_map(with_role)
    }

    fn value_of(&mut self, index: usize) -> Option<Typed> {
        const LONGEST_CHAIN: usize = 32;
        let report = self.compiler.report;
        match self.bindings[index].state.clone() {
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
                self.bindings[index].state = State::Compiling(member);
                let value = self.compile_apart(self.bindings[index].role, member).map(
                    |(formula, value)| {
                        self.formulas.push((slot, formula));
                        in_slot(&member.key, slot, value)
                    },
                );
                self.bindings[index].state = value.clone().map_or(State::Broken, State::Ready);
                value
            }
        }
    }

    /// Compiles a definition without what the expression that reads it has added.
    fn compile_apart(&mut self, role: Role, member: &'c Member) -> Option<(Formula, Typed)> {
        let locals = self.bindings.split_off(self.shared.bindings);
        let outer = (
            mem::replace(&mut self.slots, self.shared.slots),
            self.wants_time,
            self.met_fault,
        );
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
        (self.slots, self.wants_time, self.met_fault) = outer;
        self.bindings.extend(locals);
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

/// How a value reads once it is stored. Text that is known stays known, for the checks of names.
fn in_slot(name: &str, slot: usize, mut value: Typed) -> Typed {
    if let Some(path) = &mut value.private {
        path.push(name.to_owned());
    }
    let is_known = matches!(&value.expr, Expr::Const(known) if *known != Value::Null);
    Typed {
        expr: if is_known {
            value.expr
        } else {
            Expr::Slot(slot)
        },
        ..value
    }
}

impl Scope for Names<'_> {
    fn resolve(&mut self, name: &str) -> Option<Typed> {
        let value = self.value_of(self.find(name)?);
        self.met_fault |= value.is_none();
        value
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .bindings
            .iter()
            .map(|binding| binding.name.clone())
            .collect();
        names.sort();
        names.dedup();
        names
    }

    fn strings(&self) -> &Strings {
        &self.compiler.strings
    }

    fn note_work(&mut self, steps: usize) {
        self.compiler.report.note_work(steps);
    }
}
