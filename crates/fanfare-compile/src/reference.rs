//! The reference of every key, as Markdown.

use crate::grammar::{
    COLOR_TWEEN, Entry, FILES, Holds, KINDS, LAYER, Named, Section, TWEEN, WAVES,
};

const PREAMBLE: &str = "# Reference

Every key of every file in a pack. [The pack format](../guides/format.md) explains how they fit together.
This page is generated from the compiler's own tables: `cargo xtask generate` writes it.

A *number*, *condition* or *time* is a literal, or an [expression](../guides/expressions.md) in quotes. In
*text*, a *colour* or a name, braces hold expressions. What *moves* also takes a
[tween](#a-tween), a wave, or a list of those. A *pair* is two values, or one for both. Keys in
**bold** are required.
";

/// The page `docs/reference/keys.md`.
pub fn reference() -> String {
    let mut page = Page {
        text: PREAMBLE.to_owned(),
        written: Vec::new(),
    };
    for (_, section) in FILES {
        page.section(section, "##");
    }
    page.text
}

struct Page {
    text: String,
    written: Vec<&'static str>,
}

impl Page {
    /// Writes a section once, and after it those that it mentions.
    fn section(&mut self, section: &'static Section, heading: &str) {
        if self.written.contains(&section.name) {
            return;
        }
        self.written.push(section.name);
        let (initial, rest) = section
            .name
            .split_at(usize::from(!section.name.contains('.')));
        self.text += &format!("\n{heading} {}{rest}\n\n", initial.to_uppercase());
        let (own, shared) = flattened(section);
        let links: Vec<String> = shared.iter().map(|shared| link(shared)).collect();
        let also = if links.is_empty() {
            String::new()
        } else {
            format!("Also takes the keys of {}.", listed(&links))
        };
        let about = format!("{} {also}", section.about);
        if !about.trim().is_empty() {
            self.text += &format!("{}\n\n", about.trim());
        }
        self.text += "| Key | Holds | Meaning |\n|---|---|---|\n";
        for entry in &own {
            let bold = if entry.required { "**" } else { "" };
            self.text += &format!(
                "| {bold}`{}`{bold} | {} | {} |\n",
                entry.name,
                describe(&entry.holds),
                entry.help()
            );
        }
        let mentioned = own.iter().flat_map(|entry| sections(&entry.holds));
        for next in mentioned.chain(shared) {
            self.section(next, "###");
        }
    }
}

/// A section's keys, with those of the nameless sections that it shares; and the others.
fn flattened(section: &'static Section) -> (Vec<&'static Entry>, Vec<&'static Section>) {
    let (mut own, mut named) = (Vec::from_iter(section.own), Vec::new());
    for shared in section.shared {
        if shared.name.is_empty() {
            let (keys, sections) = flattened(shared);
            own.extend(keys);
            named.extend(sections);
        } else {
            named.push(*shared);
        }
    }
    (own, named)
}

/// The sections of the tables that a value can be or hold.
fn sections(holds: &Holds) -> Vec<&'static Section> {
    match holds {
        Holds::Table(section) | Holds::Timed(section) => vec![section],
        Holds::Layer => [&[LAYER], KINDS].concat(),
        Holds::AnyTable(sections) => sections.to_vec(),
        Holds::Moving | Holds::MovingInk => [&[TWEEN, COLOR_TWEEN], WAVES].concat(),
        Holds::List(inner) | Holds::Map(inner) | Holds::Pair(inner) | Holds::Tuple(inner, _) => {
            sections(inner)
        }
        Holds::OneOf(choices) => choices.iter().flat_map(sections).collect(),
        Holds::Flag
        | Holds::Whole
        | Holds::Number
        | Holds::Time
        | Holds::Text
        | Holds::Choice(_)
        | Holds::Anything
        | Holds::Expression
        | Holds::Condition
        | Holds::Amount
        | Holds::Instant
        | Holds::Span(_)
        | Holds::Template
        | Holds::Name(_)
        | Holds::Pick(_) => Vec::new(),
    }
}

fn listed(items: &[String]) -> String {
    match items {
        [some @ .., last] if !some.is_empty() => format!("{} and {last}", some.join(", ")),
        _ => items.concat(),
    }
}

fn link(section: &Section) -> String {
    format!(
        "[{}](#{})",
        section.name,
        section.name.replace(' ', "-").replace(['.', ','], "")
    )
}

fn describe(holds: &Holds) -> String {
    let plain = match holds {
        Holds::Flag => "true or false",
        Holds::Whole => "plain whole number",
        Holds::Number => "plain number",
        Holds::Time => "plain time",
        Holds::Text => "plain text",
        Holds::Anything => "value",
        Holds::Expression => "expression",
        Holds::Condition => "condition",
        Holds::Amount => "number",
        Holds::Instant => "time",
        Holds::Span(_) => "span",
        Holds::Template | Holds::Name(Named::PathData) => "text",
        Holds::Name(Named::Ink) => "colour",
        Holds::Name(Named::Ease) => "easing",
        Holds::Name(
            Named::Font
            | Named::Image
            | Named::Sound
            | Named::Haptic
            | Named::Action
            | Named::Part
            | Named::Moment,
        ) => "name",
        Holds::Moving => "number, moves",
        Holds::MovingInk => "colour, moves",
        Holds::Layer => "[a layer](#every-layer)",
        Holds::Choice(choices) | Holds::Pick(choices) => {
            return format!("`{}`", choices.join("`, `"));
        }
        Holds::Table(section) => return link(section),
        Holds::AnyTable(sections) => {
            let links: Vec<String> = sections.iter().map(|section| link(section)).collect();
            return links.join(", ");
        }
        Holds::Timed(section) => return format!("time, or {}", link(section)),
        Holds::List(element) => return format!("list: {}", describe(element)),
        Holds::Pair(element) => return format!("pair: {}", describe(element)),
        Holds::Tuple(element, count) => return format!("{count} × {}", describe(element)),
        Holds::Map(value) => return format!("by name: {}", describe(value)),
        Holds::OneOf(choices) => {
            return choices
                .iter()
                .map(describe)
                .collect::<Vec<_>>()
                .join(" or ");
        }
    };
    plain.to_owned()
}
