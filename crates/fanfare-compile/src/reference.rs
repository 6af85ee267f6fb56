//! The reference of every key, as Markdown.

use crate::grammar::layer::KINDS;
use crate::grammar::motion::{COLOR_TWEEN, TWEEN, WAVES};
use crate::grammar::{FILES, Holds, Section};

const PREAMBLE: &str = "# Reference

Every key of every file in a pack. [The pack format](format.md) explains how they fit together.
This page is generated from the compiler's own tables: `cargo xtask generate` writes it.

A *number*, *condition* or *time* is a literal, or an [expression](expressions.md) in quotes. In
*text*, a *colour* or a name, braces hold expressions. What *moves* also takes a
[tween](#a-tween), a wave, or a list of those. A *pair* is two values, or one for both. Keys in
**bold** are required.
";

/// The page `docs/reference.md`.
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
        let shared: Vec<String> = section.shared.iter().map(|shared| link(shared)).collect();
        let also = if shared.is_empty() {
            String::new()
        } else {
            format!("Also takes the keys of {}.", shared.join(" and "))
        };
        let about = format!("{} {also}", section.about);
        if !about.trim().is_empty() {
            self.text += &format!("{}\n\n", about.trim());
        }
        self.text += "| Key | Holds | Meaning |\n|---|---|---|\n";
        for entry in section.own {
            let bold = if entry.required { "**" } else { "" };
            self.text += &format!(
                "| {bold}`{}`{bold} | {} | {} |\n",
                entry.name,
                describe(&entry.holds),
                entry.about
            );
        }
        let mentioned = section.own.iter().flat_map(|entry| sections(&entry.holds));
        for next in mentioned.chain(section.shared.iter().copied()) {
            self.section(next, "###");
        }
    }
}

fn sections(holds: &Holds) -> Vec<&'static Section> {
    match holds {
        Holds::Table(section) | Holds::Timed(section) => vec![section],
        Holds::Layer => {
            let kinds = KINDS.iter().map(|(_, section)| *section);
            [&crate::grammar::layer::LAYER]
                .into_iter()
                .chain(kinds)
                .collect()
        }
        Holds::Moving => [&TWEEN, &COLOR_TWEEN].into_iter().chain(WAVES).collect(),
        Holds::List(inner) | Holds::Map(inner) => sections(inner),
        Holds::OneOf(choices) => choices.iter().flat_map(sections).collect(),
        _ => Vec::new(),
    }
}

fn link(section: &Section) -> String {
    format!(
        "[{}](#{})",
        section.name,
        section.name.replace(' ', "-").replace('.', "")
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
        Holds::Span => "span",
        Holds::Template | Holds::PathData => "text",
        Holds::Ink => "colour",
        Holds::Ease => "easing",
        Holds::Font | Holds::Image | Holds::Sound | Holds::Haptic => "name",
        Holds::Moving => "number, moves",
        Holds::MovingInk => "colour, moves",
        Holds::Layer => "[a layer](#every-layer)",
        Holds::Choice(choices) | Holds::Pick(choices) => {
            return format!("`{}`", choices.join("`, `"));
        }
        Holds::Table(section) => return link(section),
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
