//! Keeps the meaning of a colour's or an image's name that one pack hands to another.

use fanfare_core::expr::{Expr, FUEL, Op};
use fanfare_core::field::{Field, Type};
use fanfare_core::pack::import::PIN;
use fanfare_core::style::Ink;
use fanfare_core::value::Value;

use crate::node::{Data, Node};

/// The same value, whose colours and images are looked for in `home` wherever it is read.
pub fn pinned(expr: Expr, ty: &Type, home: &str) -> Expr {
    let needs_no_palette = |value: &Value| {
        let text = value.as_text().filter(|_| *ty.required() == Type::Color);
        text.is_some_and(|text| Ink::parse(text, &[]).is_ok())
    };
    if !has_names(ty) || matches!(&expr, Expr::Const(value) if needs_no_palette(value)) {
        return expr;
    }
    let text = |text: &str| Expr::Const(Value::text(text));
    let (it, call) = (|| Expr::Local(0), Expr::Call);
    // What means the same everywhere stays as it is, so that a part can compare with it.
    let body = match ty.required() {
        Type::Color => {
            let plain = Expr::List(["", "white", "black", "clear"].map(text).into());
            let pinned = call(Op::Print, vec![text(&format!("@{home}(")), it(), text(")")]);
            call(Op::If, vec![call(Op::In, vec![it(), plain]), it(), pinned])
        }
        Type::List(element) => call(Op::Map, vec![it(), pinned(it(), element, home)]),
        Type::Record(fields) => {
            let field = |(index, field): (i128, &Field)| {
                let value = call(Op::Index, vec![it(), Expr::Const(Value::Int(index))]);
                pinned(value, &field.ty, home)
            };
            Expr::Record((0..).zip(fields).map(field).collect())
        }
        _ => {
            let pinned = call(Op::Print, vec![text(&format!("{home}{PIN}")), it()]);
            let is_empty = call(Op::Equal, vec![it(), text("")]);
            call(Op::If, vec![is_empty, text(""), pinned])
        }
    };
    let pinned = call(Op::With, vec![expr, call(Op::Neutral, vec![body])]);
    pinned.constant(&mut { FUEL }).map_or(pinned, Expr::Const)
}

pub fn has_names(ty: &Type) -> bool {
    match ty.required() {
        Type::Color | Type::Image => true,
        Type::List(element) => has_names(element),
        Type::Record(fields) => fields.iter().any(|field| has_names(&field.ty)),
        _ => false,
    }
}

/// Pins the defaults of the records in a type, which are filled in where a value is handed over.
pub fn pin_inner_defaults(ty: &mut Type, home: &str) {
    match ty {
        Type::List(inner) | Type::Optional(inner) => pin_inner_defaults(inner, home),
        Type::Record(fields) => {
            for field in fields {
                pin_default(field, home);
                pin_inner_defaults(&mut field.ty, home);
            }
        }
        _ => {}
    }
}

/// Pins the defaults that an importer's override wrote, which mean the importer's names.
pub fn pin_overridden_defaults(fields: &mut [Field], declared: Option<&Node>, home: &str) {
    for field in fields {
        let default = declared.and_then(|all| all.get(&field.name)?.get("default"));
        if let Some(writer) = default.map(|node| &node.spot.source.home)
            && writer != home
        {
            pin_default(field, writer);
        }
    }
}

fn pin_default(field: &mut Field, home: &str) {
    if let Some(default) = &mut field.default
        && let Expr::Const(value) = pinned(Expr::Const(default.clone()), &field.ty, home)
    {
        *default = value;
    }
}

/// The home in which a value's names are meant. One that an override writes outright means the
/// overriding pack's, and one that braces compute belongs to the file, as what they read does.
pub fn home_of<'a>(value: &'a Node, file: &'a Node) -> &'a str {
    fn is_computed(node: &Node) -> bool {
        match &node.data {
            Data::Text(text) => text.contains('{'),
            Data::List(nodes) => nodes.iter().any(is_computed),
            _ => node.members().iter().any(|it| is_computed(&it.value)),
        }
    }
    let writer = if is_computed(value) { file } else { value };
    &writer.spot.source.home
}
