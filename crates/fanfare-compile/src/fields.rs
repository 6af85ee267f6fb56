//! Reads the declared fields of facts and parts.

use fanfare_core::fact::read_value;
use fanfare_core::field::{Field, Type};
use fanfare_core::value::Value;

use crate::grammar::pack::{FIELD, TYPES};
use crate::node::{Data, Member, Node};
use crate::report::Problems;

const DEEPEST_RECORD: usize = 8;

pub struct FieldReader<'a> {
    pub report: &'a Problems,
    /// The type of a field written as a whole number: a fact counts things, a part measures them.
    pub whole_numbers: Type,
}

impl FieldReader<'_> {
    /// `None` when any of them has a fault.
    pub fn fields(&self, table: Option<&Node>) -> Option<Vec<Field>> {
        self.nested(table, 0)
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
                return Some(Field::new(&member.key, self.short_type(node)?));
            }
            Data::Table(_) => report.table(node, &FIELD)?,
        };
        let mut ty = self.long_type(node, depth)?;
        if report.flag(node.get("optional")) == Some(true) && !ty.is_optional() {
            ty = Type::Optional(Box::new(ty));
        }
        let mut field = Field {
            min: report.number(node.get("min"), f64::MIN, f64::MAX),
            max: report.number(node.get("max"), f64::MIN, f64::MAX),
            private: report.flag(node.get("private")).unwrap_or(false),
            about: report
                .text(node.get("about"))
                .unwrap_or_default()
                .to_owned(),
            ..Field::new(&member.key, ty)
        };
        if field.private && depth > 0 {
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

    fn short_type(&self, node: &Node) -> Option<Type> {
        let Some(text) = node.as_text() else {
            return self.enumeration(node);
        };
        let name = text.trim_end_matches('?');
        let ty = match name.to_lowercase().as_str() {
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
                self.report
                    .unknown(&node.spot, "type", name, TYPES.iter().copied());
                return None;
            }
        };
        Some(if text.ends_with('?') {
            Type::Optional(Box::new(ty))
        } else {
            ty
        })
    }

    fn long_type(&self, node: &Node, depth: usize) -> Option<Type> {
        let name = node.get("type")?;
        let record = |of| self.nested(Some(of), depth + 1).map(Type::Record);
        match (
            self.report.text(Some(name))?.to_lowercase().as_str(),
            node.get("of"),
        ) {
            ("enum", Some(of)) => self.enumeration(of),
            ("record", Some(of)) => record(of),
            ("list", Some(of)) => Some(Type::List(Box::new(if of.is_table() {
                record(of)?
            } else {
                self.short_type(of)?
            }))),
            _ => self.short_type(name),
        }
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

/// Whether a field's declaration calls it a time.
pub fn is_time(declaration: &Node) -> bool {
    let name = declaration.get("type").unwrap_or(declaration).as_text();
    name.is_some_and(|name| name.trim_end_matches('?').eq_ignore_ascii_case("time"))
}
