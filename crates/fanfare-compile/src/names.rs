//! The names that a composition's expressions can read, and the slots that hold them.

use fanfare_core::expr::Expr;
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

use crate::expr::Typed;
use crate::node::Member;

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
pub struct Binding<'c> {
    pub name: String,
    pub role: Role,
    pub state: State<'c>,
}

/// A `let` or beat is compiled when it is first read, so they can be written in any order.
#[derive(Clone)]
pub enum State<'c> {
    Waiting { slot: usize, member: &'c Member },
    Compiling(&'c Member),
    Ready(Typed),
    Broken,
}

/// Later bindings hide earlier ones.
#[derive(Default)]
pub struct Names<'c> {
    pub bindings: Vec<Binding<'c>>,
    slots: usize,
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

    /// As `wind_back`, but keeps what it takes, for `restore`.
    pub fn set_aside(&mut self, mark: Mark) -> Self {
        Self {
            bindings: self.bindings.split_off(mark.bindings),
            slots: std::mem::replace(&mut self.slots, mark.slots),
        }
    }

    /// As `set_aside`, but their slots stay taken.
    pub fn hide(&mut self, mark: Mark) -> Self {
        let slots = self.slots;
        self.set_aside(Mark { slots, ..mark })
    }

    pub fn restore(&mut self, set_aside: Self) {
        self.bindings.extend(set_aside.bindings);
        self.slots = set_aside.slots;
    }

    /// Names the next slot, for a definition that is yet to be compiled.
    pub fn reserve(&mut self, role: Role, member: &'c Member) {
        let slot = self.slots;
        self.bindings.push(Binding {
            name: member.key.clone(),
            role,
            state: State::Waiting { slot, member },
        });
        self.slots += 1;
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

    pub fn store_field(&mut self, field: &Field) -> Option<Typed> {
        let value = Typed {
            private: field.private.then(Vec::new),
            ..constant(Value::Null, field.ty.clone())
        };
        self.store(&field.name, Role::Input, Some(value))
    }

    /// The index of its binding. In a time, beats come before fields of the same name.
    pub fn find(&self, name: &str, wants_time: bool) -> Option<usize> {
        let (name, roles): (&str, &[Role]) = match name.split_once('.') {
            Some(("data", name)) => (name, &[Role::Input]),
            Some(("beats", name)) => (name, &[Role::Beat]),
            _ if wants_time => (name, &[Role::Local, Role::Let, Role::Beat, Role::Input]),
            _ => (name, &[Role::Local, Role::Let, Role::Input, Role::Beat]),
        };
        let with_role = |role: &Role| {
            self.bindings
                .iter()
                .rposition(|binding| binding.role == *role && binding.name == name)
        };
        roles.iter().find_map(with_role)
    }
}

/// How a value reads once it is stored. Text that is known stays known, for the checks of names.
pub fn in_slot(name: &str, slot: usize, mut value: Typed) -> Typed {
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
