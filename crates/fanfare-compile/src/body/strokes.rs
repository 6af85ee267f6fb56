//! Puts the fields of a `strokes` layer's records in the order that the engine reads them in.

use fanfare_core::field::{Field, Type};
use fanfare_core::pack::Term;

use super::BodyCompiler;
use crate::node::Node;

impl BodyCompiler<'_> {
    pub fn strokes(&mut self, node: &Node) -> Option<Term> {
        let given = self.any_value(node)?;
        let list = |of| Type::List(Box::new(of));
        let point = match field_of_each(&given.ty, "points").map(Type::required) {
            Some(Type::List(point)) => match point.required() {
                Type::Record(_) => {
                    Type::Record(["x", "y"].map(|it| Field::new(it, Type::Number)).into())
                }
                Type::List(_) => list(Type::Number),
                _ => Type::Number,
            },
            _ => {
                self.context.report.error(
                    &node.spot,
                    "this is not a list of strokes",
                    "name a list of records that each have a list `points`, and optionally a \
                     `color` and a `width`",
                );
                return None;
            }
        };
        let optional = |name, ty| Field::new(name, Type::Optional(Box::new(ty)));
        let stroke = Type::Record(vec![
            optional("points", list(point)),
            optional("color", Type::Color),
            optional("width", Type::Number),
        ]);
        let strokes = self.converted(given, &list(stroke), node)?;
        self.public(strokes, node).map(Term::Expr)
    }
}

fn field_of_each<'a>(list: &'a Type, name: &str) -> Option<&'a Type> {
    let Type::List(each) = list.required() else {
        return None;
    };
    let Type::Record(fields) = each.required() else {
        return None;
    };
    Some(&fields.iter().find(|field| field.name == name)?.ty)
}
