//! Writes the player's types and readers of commands.

use std::collections::BTreeMap;

use fanfare_core::lower::Command;

use super::Codec;

const OPENING: &str = "\
// Written by `cargo xtask generate`. The engine's `lower/command.rs` says what each part means.

import type { Decoder } from './decoder.js';
import type { Box, Matrix, Pair } from './matrix.js';
";

/// A TypeScript type, and an expression that reads one from the decoder `from`.
#[derive(Clone)]
pub struct Type {
    name: String,
    read: String,
}

/// Each named type's declaration and reader.
#[derive(Default)]
pub struct Module(BTreeMap<&'static str, String>);

type Field = (&'static str, Type);

impl Type {
    pub fn new(name: impl Into<String>, read: impl Into<String>) -> Self {
        let (name, read) = (name.into(), read.into());
        Self { name, read }
    }

    pub fn list(self) -> Self {
        let read = format!("from.list(() => {})", self.read);
        Self::new(format!("Array<{}>", self.name), read)
    }

    pub fn optional(self) -> Self {
        let read = format!("from.boolean() ? {} : undefined", self.read);
        Self::new(format!("{} | undefined", self.name), read)
    }

    pub fn kept(self) -> Self {
        Self::new(self.name, format!("from.kept(() => {})", self.read))
    }

    pub fn tuple(parts: &[Self]) -> Self {
        let join = |part: fn(&Self) -> &str| parts.iter().map(part).collect::<Vec<_>>().join(", ");
        let [names, reads] = [join(|it| &it.name), join(|it| &it.read)];
        Self::new(format!("[{names}]"), format!("[{reads}]"))
    }

    fn object(fields: &[Field]) -> Self {
        let join = |part: fn(&Self) -> &str, between: &str| {
            let field = |(name, of): &Field| format!("{}: {}", camel_case(name), part(of));
            fields.iter().map(field).collect::<Vec<_>>().join(between)
        };
        let [names, reads] = [join(|it| &it.name, "; "), join(|it| &it.read, ", ")];
        Self::new(format!("{{ {names} }}"), format!("{{ {reads} }}"))
    }
}

impl Module {
    pub fn record(&mut self, name: &'static str, fields: &[Field]) -> Type {
        let object = Type::object(fields);
        self.declare(
            name,
            &format!(" {}", object.name),
            &format!("  return {};\n", object.read),
        )
    }

    /// Variants with no values are their names. Others are objects, whose `is` is the name.
    pub fn choice(&mut self, name: &'static str, variants: &[(&str, Vec<Field>)]) -> Type {
        let has_values = variants.iter().any(|(_, fields)| !fields.is_empty());
        let (mut names, mut cases) = (String::new(), String::new());
        for (tag, (variant, fields)) in variants.iter().enumerate() {
            let mut form = Type::new(format!("'{variant}'"), format!("'{variant}'"));
            if has_values {
                form = Type::object(&[&[("is", form)], &fields[..]].concat());
            }
            let is_last = tag + 1 == variants.len();
            let label = if is_last {
                "default".to_owned()
            } else {
                format!("case {tag}")
            };
            names += &format!("\n  | {}", form.name);
            cases += &format!("    {label}: return {};\n", form.read);
        }
        self.declare(
            name,
            &names,
            &format!("  switch (from.number()) {{\n{cases}  }}\n"),
        )
    }

    fn declare(&mut self, name: &'static str, form: &str, body: &str) -> Type {
        let reader = format!("export function read{name}(from: Decoder): {name} {{\n{body}}}");
        let source = format!("\nexport type {name} ={form};\n\n{reader}\n");
        self.0.insert(name, source);
        Type::new(name, format!("read{name}(from)"))
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |all, word| {
        all + &word[..1].to_uppercase() + &word[1..]
    })
}

#[test]
fn the_reader_of_commands_is_up_to_date() {
    let mut module = Module::default();
    Command::describe(&mut module);
    super::Mesh::describe(&mut module);
    let source = OPENING.to_owned() + &module.0.into_values().collect::<String>();
    crate::typescript::assert_generated("paint/commands.ts", &source);
}
