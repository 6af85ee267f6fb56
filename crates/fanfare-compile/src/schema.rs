//! JSON Schemas of a pack's files, for completion in editors.

use serde_json::{Map, Value, json};

use crate::grammar::{COLOR_TWEEN, FILES, GROUP, Holds, KINDS, Named, Section, TWEEN, WAVES};

/// The schema of each kind of file, with a file name for it, such as `moment.schema.json`.
pub fn schemas() -> Vec<(String, Value)> {
    let schema = |(name, section): &(&str, &Section)| {
        let mut definitions = Definitions::default();
        let mut schema = definitions.object(section);
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["definitions"] = Value::Object(definitions.0);
        (format!("{name}.schema.json"), schema)
    };
    FILES.iter().map(schema).collect()
}

#[derive(Default)]
struct Definitions(Map<String, Value>);

impl Definitions {
    fn object(&mut self, section: &Section) -> Value {
        let mut properties = Map::new();
        for entry in section.entries() {
            let mut schema = self.holding(&entry.holds);
            schema["description"] = json!(entry.help());
            if let Some(default) = entry.default_value() {
                schema["default"] = default;
            }
            properties.entry(entry.name).or_insert(schema);
        }
        let required: Vec<&str> = section
            .entries()
            .filter(|entry| entry.required)
            .map(|entry| entry.name)
            .collect();
        json!({
            "title": section.name,
            "description": section.about,
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": false,
        })
    }

    /// A reference to a shared definition, which is made on first use.
    fn shared(&mut self, name: &str, define: impl FnOnce(&mut Self) -> Value) -> Value {
        let name = name.replace(' ', "-");
        if !self.0.contains_key(&name) {
            self.0.insert(name.clone(), Value::Null);
            let definition = define(self);
            self.0.insert(name.clone(), definition);
        }
        // Wrapped, as draft 7 ignores a description that stands beside a reference.
        json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]})
    }

    fn table(&mut self, section: &Section) -> Value {
        self.shared(section.name, |definitions| definitions.object(section))
    }

    fn any_table<'a>(
        &mut self,
        sections: impl IntoIterator<Item = &'a &'static Section>,
        or: Option<&Holds>,
    ) -> Value {
        let mut choices: Vec<Value> = or.map(|holds| self.holding(holds)).into_iter().collect();
        choices.extend(sections.into_iter().map(|section| self.table(section)));
        json!({"anyOf": choices})
    }

    fn holding(&mut self, holds: &Holds) -> Value {
        match holds {
            Holds::Flag => json!({"type": "boolean"}),
            Holds::Whole => json!({"type": "integer"}),
            Holds::Number => json!({"type": "number"}),
            Holds::Time | Holds::Instant | Holds::Amount => json!({"type": ["string", "number"]}),
            Holds::Condition => json!({"type": ["string", "boolean"]}),
            Holds::Anything | Holds::Expression => json!({}),
            Holds::Choice(choices) | Holds::Pick(choices) => {
                json!({"anyOf": [{"enum": choices}, {"type": "string"}]})
            }
            Holds::Moving => self.shared("moving", |definitions| {
                one_or_list(
                    &definitions.any_table([TWEEN].iter().chain(WAVES), Some(&Holds::Amount)),
                )
            }),
            Holds::MovingInk => {
                one_or_list(&self.any_table([&COLOR_TWEEN], Some(&Holds::Name(Named::Ink))))
            }
            Holds::Table(section) => self.table(section),
            Holds::Layer => self.any_table(KINDS.iter().chain([&GROUP]), None),
            Holds::AnyTable(sections) => self.any_table(*sections, None),
            Holds::Timed(section) => one_or_list(&self.any_table([section], Some(&Holds::Instant))),
            Holds::List(element) | Holds::Pair(element) => one_or_list(&self.holding(element)),
            Holds::Tuple(element, count) => {
                json!({"type": "array", "items": self.holding(element), "minItems": count, "maxItems": count})
            }
            Holds::Map(value) => {
                json!({"type": "object", "additionalProperties": self.holding(value)})
            }
            Holds::OneOf(choices) => {
                json!({"anyOf": choices.iter().map(|holds| self.holding(holds)).collect::<Vec<_>>()})
            }
            Holds::Text | Holds::Span(_) | Holds::Template | Holds::Name(_) => {
                json!({"type": "string"})
            }
        }
    }
}

fn one_or_list(schema: &Value) -> Value {
    json!({"anyOf": [schema, {"type": "array", "items": schema}]})
}
