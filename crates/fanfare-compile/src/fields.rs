//! Reads the declared fields of facts and parts, and the types that a pack names for them.

use std::cell::{Cell, RefCell};

use fanfare_core::fact::read_value;
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

use crate::grammar::pack::{FIELD, TYPES};
use crate::node::{Data, Member, Node};
use crate::report::Problems;

const DEEPEST_RECORD: usize = 8;
/// In the fields of one fact or part, with each named type written out.
const MOST_USES_OF_TYPES: usize = 1000;
const DEEPEST_TYPE: usize = 8;

pub struct FieldReader<'a> {
    report: &'a Problems,
    /// The type of a field written as a whole number: a fact counts things, a part measures them.
    whole_numbers: Type,
    /// Each `pack.toml` that can name types. A later one replaces an earlier one's.
    manifests: &'a [Node],
    /// The named types being read, outermost first.
    open: RefCell<Vec<&'a str>>,
    uses: Cell<usize>,
}

impl<'a> FieldReader<'a> {
    pub fn new(report: &'a Problems, manifests: &'a [Node], whole_numbers: Type) -> Self {
        Self {
            report,
            whole_numbers,
            manifests,
            open: RefCell::default(),
            uses: Cell::new(0),
        }
    }

    /// Reports the faults of every named type, used or not.
    pub fn check_types(report: &'a Problems, manifests: &'a [Node]) {
        for member in manifests.iter().flat_map(|it| report.map(it.get("types"))) {
            if is_built_in(&member.key) {
                let message = format!("`{}` is a built-in type", member.key);
                report.error(&member.key_spot, message, "choose another name");
            }
            Self::new(report, manifests, Type::Int).named(member, &member.value, 0);
        }
    }

    /// `None` when any of them has a fault.
    pub fn fields(&self, table: Option<&Node>) -> Option<Vec<Field>> {
        self.nested(table, 0)
    }

    /// Latest first.
    fn types(&self) -> impl Iterator<Item = &'a Member> {
        let tables = self.manifests.iter().rev().filter_map(|it| it.get("types"));
        (tables.flat_map(Node::members)).filter(|member| !is_built_in(&member.key))
    }

    /// A named type, as a field with its default and its bounds. `used` is what names it.
    fn named(&self, member: &'a Member, used: &Node, depth: usize) -> Option<Field> {
        let name = member.key.as_str();
        let (is_open, nesting) = (self.open.borrow().contains(&name), self.open.borrow().len());
        let uses = self.uses.replace(self.uses.get() + 1);
        let message = if is_open {
            format!("the type `{name}` holds itself")
        } else if nesting >= DEEPEST_TYPE {
            format!("named types can nest {DEEPEST_TYPE} deep at most")
        } else if uses == MOST_USES_OF_TYPES {
            format!("fields can use named types {MOST_USES_OF_TYPES} times at most")
        } else if uses > MOST_USES_OF_TYPES {
            return None;
        } else {
            self.open.borrow_mut().push(name);
            let value = &member.value;
            // A table that does not say what it is lists the fields of a record.
            let field = if value.is_table() && value.get("type").is_none() {
                let fields = self.nested(Some(value), depth + 1);
                fields.map(|fields| Field::new("", Type::Record(fields)))
            } else {
                self.field(member, depth)
            };
            self.open.borrow_mut().pop();
            return field;
        };
        self.report.error(&used.spot, message, "flatten it");
        None
    }

    fn nested(&self, table: Option<&Node>, depth: usize) -> Option<Vec<Field>> {
        if depth > DEEPEST_RECORD {
            self.report.error(
                &table?.spot,
                format!("records can nest {DEEPEST_RECORD} deep at most"),
                "flatten the fact",
            );
            return None;
        }
        let fields: Vec<_> = self
            .report
            .map(table)
            .iter()
            .map(|member| self.field(member, depth))
            .collect();
        fields.into_iter().collect()
    }

    fn field(&self, member: &Member, depth: usize) -> Option<Field> {
        let (report, node) = (self.report, &member.value);
        let with_default = |ty, default| Field {
            default: Some(default),
            ..Field::new(&member.key, ty)
        };
        match node.data {
            Data::Bool(flag) => return Some(with_default(Type::Bool, Value::Bool(flag))),
            Data::Int(whole) => {
                return Some(with_default(
                    self.whole_numbers.clone(),
                    Value::Int(whole.into()),
                ));
            }
            Data::Float(_) => {
                return Some(with_default(
                    Type::Number,
                    Value::Number(report.number(Some(node), -1e18, 1e18)?),
                ));
            }
            Data::Text(_) | Data::List(_) => {
                let name = member.key.clone();
                return Some(Field {
                    name,
                    ..self.short_form(node, depth)?
                });
            }
            Data::Table(_) => report.table(node, &FIELD)?,
        };
        let usual = self.long_form(node, depth)?;
        let mut ty = usual.ty;
        if report.flag(node.get("optional")) == Some(true) && !ty.is_optional() {
            ty = Type::Optional(Box::new(ty));
        }
        let mut field = Field {
            min: (report.number(node.get("min"), f64::MIN, f64::MAX)).or(usual.min),
            max: (report.number(node.get("max"), f64::MIN, f64::MAX)).or(usual.max),
            private: report.flag(node.get("private")).unwrap_or(false),
            about: (report.text(node.get("about"))).map_or(usual.about, str::to_owned),
            default: usual.default,
            ..Field::new(&member.key, ty)
        };
        if field.private && !self.open.borrow().is_empty() {
            let remedy = "make the field that has it private";
            report.error(&member.key_spot, "a named type cannot be private", remedy);
        } else if field.private && depth > 0 {
            report.error(
                &member.key_spot,
                "a field inside a record cannot be private",
                "make the whole record private",
            );
        }
        if let Some(default) = node.get("default") {
            let json = if is_time(node) {
                report.time(Some(default), f64::MAX)?.into()
            } else {
                default.to_json()
            };
            let value = read_value(&json, &field);
            field.default = value
                .map_err(|fault| report.diagnosed(&default.spot, fault, "correct the default"))
                .ok();
        }
        Some(field)
    }

    /// A field with no name, from a type's name or an enum's values.
    fn short_form(&self, node: &Node, depth: usize) -> Option<Field> {
        let Some(text) = node.as_text() else {
            return Some(Field::new("", self.enumeration(node)?));
        };
        let required = text.trim_end_matches('?');
        let name = required.strip_suffix("[]").unwrap_or(required);
        let mut field = match self.types().find(|member| member.key == name) {
            Some(member) => self.named(member, node, depth)?,
            None => Field::new("", self.built_in(name, node)?),
        };
        if name != required {
            field = Field::new("", Type::List(Box::new(field.ty)));
        }
        if required != text && !field.ty.is_optional() {
            field.ty = Type::Optional(Box::new(field.ty));
        }
        Some(field)
    }

    fn built_in(&self, name: &str, node: &Node) -> Option<Type> {
        Some(match name.to_lowercase().as_str() {
            "text" => Type::Text,
            "int" => Type::Int,
            "number" | "time" => Type::Number,
            "bool" => Type::Bool,
            "color" => Type::Color,
            "image" => Type::Image,
            "enum" | "list" | "record" => {
                let remedy = format!("write {{ type = \"{name}\", of = … }}");
                self.report.error(
                    &node.spot,
                    format!("`{name}` needs to say what it is of"),
                    remedy,
                );
                return None;
            }
            _ => {
                let named = self.types().map(|member| member.key.as_str());
                let known = TYPES.iter().copied().chain(named);
                self.report.unknown(&node.spot, "type", name, known);
                return None;
            }
        })
    }

    /// The same from a table's `type` and `of`.
    fn long_form(&self, node: &Node, depth: usize) -> Option<Field> {
        let name = node.get("type")?;
        let record = |of| self.nested(Some(of), depth + 1).map(Type::Record);
        let ty = match (
            self.report.text(Some(name))?.to_lowercase().as_str(),
            node.get("of"),
        ) {
            ("enum", Some(of)) => self.enumeration(of)?,
            ("record", Some(of)) => record(of)?,
            ("list", Some(of)) => Type::List(Box::new(if of.is_table() {
                record(of)?
            } else {
                self.short_form(of, depth)?.ty
            })),
            _ => return self.short_form(name, depth),
        };
        Some(Field::new("", ty))
    }

    fn enumeration(&self, node: &Node) -> Option<Type> {
        let values: Vec<String> = self
            .report
            .texts(Some(node))
            .into_iter()
            .map(|(value, _)| value.to_owned())
            .collect();
        if values.is_empty() {
            let remedy = "list its values, or for a list write { type = \"list\", of = \"text\", default = [] }";
            self.report
                .error(&node.spot, "an enum needs at least one value", remedy);
            return None;
        }
        Some(Type::Enum(values))
    }
}

fn is_built_in(name: &str) -> bool {
    TYPES.contains(&name.to_lowercase().as_str())
}

/// Whether a field's declaration calls it a time.
pub fn is_time(declaration: &Node) -> bool {
    let name = declaration.get("type").unwrap_or(declaration).as_text();
    name.is_some_and(|name| name.trim_end_matches('?').eq_ignore_ascii_case("time"))
}
