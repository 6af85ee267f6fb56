//! Reads plain values. Each reader gives `None` for a value that it has complained about.

use fanfare_core::expr::Expr;
use fanfare_core::suggest;

use super::Problems;
use crate::expr::{self, Scope, Strings, Typed};
use crate::grammar::Section;
use crate::node::{Data, Member, Node, Spot};

impl Problems {
    /// A table of any keys.
    pub fn map<'a>(&self, node: Option<&'a Node>) -> &'a [Member] {
        if let Some(node) = node.filter(|node| !node.is_table()) {
            self.expected::<()>(node, "a table", "{ name = value }");
        }
        node.map(Node::members).unwrap_or_default()
    }

    /// A table that has a section's required keys. Keys that are not the section's are reported.
    pub fn table<'a>(&self, node: &'a Node, section: &Section) -> Option<&'a Node> {
        if !node.is_table() {
            return self.expected(node, "a table", "{ name = value }");
        }
        let known = || section.entries().map(|entry| entry.name);
        for member in node
            .members()
            .iter()
            .filter(|member| section.entry(&member.key).is_none())
        {
            let message = format!("{} has no key `{}`", section.name, member.key);
            self.error(
                &member.key_spot,
                message,
                suggest::remedy(&member.key, known()),
            );
        }
        let mut is_whole = true;
        for entry in section
            .entries()
            .filter(|entry| entry.required && node.get(entry.name).is_none())
        {
            let message = format!("{} needs `{}`", section.name, entry.name);
            self.error(
                &node.spot,
                message,
                format!("add `{}`: {}", entry.name, entry.about),
            );
            is_whole = false;
        }
        is_whole.then_some(node)
    }

    pub fn text<'a>(&self, node: Option<&'a Node>) -> Option<&'a str> {
        let node = node?;
        node.as_text()
            .or_else(|| self.expected(node, "text", "\"this\", in quotes"))
    }

    /// A list of texts, or one alone, each with its node.
    pub fn texts<'a>(&self, node: Option<&'a Node>) -> Vec<(&'a str, &'a Node)> {
        let nodes = node.map(Node::each).unwrap_or_default().iter();
        nodes
            .filter_map(|node| Some((self.text(Some(node))?, node)))
            .collect()
    }

    pub fn flag(&self, node: Option<&Node>) -> Option<bool> {
        match node?.data {
            Data::Bool(flag) => Some(flag),
            _ => self.expected(node?, "true or false", "true, without quotes"),
        }
    }

    /// A number from `least` to `most`.
    pub fn number(&self, node: Option<&Node>, least: f64, most: f64) -> Option<f64> {
        let node = node?;
        let number = match node.data {
            Data::Int(whole) => whole as f64,
            Data::Float(number) => number,
            _ => return self.expected(node, "a number", "12 or 0.5, without quotes"),
        };
        self.within(node, number, [least, most], "")
    }

    /// A whole number from `least` to `most`.
    pub fn whole(&self, node: Option<&Node>, least: i64, most: i64) -> Option<i64> {
        let number = self.number(node, least as f64, most as f64)?;
        if number.fract() != 0.0 {
            self.error(
                &node?.spot,
                "this must be a whole number",
                "leave out the fraction",
            );
        }
        Some(number as i64)
    }

    /// A time such as `"1.4s"`, in milliseconds from 0 to `most`.
    pub fn time(&self, node: Option<&Node>, most: f64) -> Option<f64> {
        let node = node?;
        let milliseconds = match &node.data {
            Data::Int(whole) => Some(*whole as f64),
            Data::Float(number) => Some(*number),
            Data::Text(text) if !self.has_given_up() => self.constant(text, &node.spot),
            _ => None,
        };
        if milliseconds.is_none() {
            self.error(
                &node.spot,
                "this is not a time",
                "write it like \"300ms\" or \"1.4s\"",
            );
        }
        self.within(node, milliseconds?, [0.0, most], " ms")
    }

    /// The index of one of `choices`, in any letter case.
    pub fn choice(&self, node: Option<&Node>, choices: &[&str]) -> Option<usize> {
        let text = self.text(node)?;
        let index = choices
            .iter()
            .position(|choice| choice.eq_ignore_ascii_case(text));
        if index.is_none() {
            self.unknown(&node?.spot, "choice", text, choices.iter().copied());
        }
        index
    }

    /// A list of exactly `N` numbers.
    pub fn numbers<const N: usize>(&self, node: Option<&Node>) -> Option<[f64; N]> {
        let node = node?;
        if node.each().len() != N {
            let example = format!("write it like [{}]", ["0"; N].join(", "));
            self.error(
                &node.spot,
                format!("expected a list of {N} numbers"),
                example,
            );
            return None;
        }
        let numbers = node
            .each()
            .iter()
            .filter_map(|node| self.number(Some(node), -1e9, 1e9));
        numbers.collect::<Vec<f64>>().try_into().ok()
    }

    fn constant(&self, source: &str, spot: &Spot) -> Option<f64> {
        let compiled = expr::expression(source, &mut NoNames(self, Strings::new()));
        self.check_work(spot);
        match compiled.ok()?.expr {
            Expr::Const(value) => value.as_number(),
            _ => None,
        }
    }

    fn within(&self, node: &Node, number: f64, [least, most]: [f64; 2], unit: &str) -> Option<f64> {
        let fits = (least..=most).contains(&number);
        if !fits {
            let remedy = format!("keep it from {least} to {most}{unit}");
            self.error(
                &node.spot,
                format!("{number}{unit} is out of range"),
                remedy,
            );
        }
        fits.then_some(number)
    }
}

struct NoNames<'a>(&'a Problems, Strings);

impl Scope for NoNames<'_> {
    fn resolve(&mut self, _name: &str) -> Option<Typed> {
        None
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn strings(&self) -> &Strings {
        &self.1
    }

    fn note_work(&mut self, steps: usize) {
        self.0.note_work(steps);
    }
}
