//! Compiles the keys of layers, drivers and cues, each by what the grammar says that it holds.

use fanfare_core::expr::Expr;
use fanfare_core::field::Type;
use fanfare_core::pack::{Props, Term};
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::expr::possible_texts;
use crate::grammar::{COLOR_TWEEN, Holds, Named, Section, TWEEN, WAVES, led_by};
use crate::node::{Member, Node};

impl BodyCompiler<'_> {
    /// Checks a table's keys, and compiles all but those that the caller reads itself.
    pub fn props(&mut self, node: &Node, section: &Section, except: &[&str]) -> Option<Props> {
        let report = self.context.report;
        let is_whole = report.table(node, section).is_some();
        for [one, other] in [
            ["for", "until"],
            ["during", "at"],
            ["during", "for"],
            ["during", "until"],
        ] {
            if let (Some(_), Some(second)) = (node.get(one), node.get(other)) {
                report.error(
                    &second.spot,
                    format!("`{one}` and `{other}` say the same thing"),
                    "keep one of them",
                );
            }
        }
        if let Some(dash) = node
            .get("dash")
            .filter(|_| node.get("trim").or(node.get("trim_start")).is_some())
        {
            report.error(
                &dash.spot,
                "a stroke cannot be both dashed and trimmed",
                "keep one, or repeat a small shape along it",
            );
        }
        let mut props = Props::new();
        for member in node
            .members()
            .iter()
            .filter(|member| !except.contains(&member.key.as_str()))
        {
            self.prop(member, section, &mut props);
        }
        self.mention_defaults(node, section);
        is_whole.then_some(props)
    }

    pub fn prop(&mut self, member: &Member, section: &Section, props: &mut Props) {
        let Some(entry) = section.entry(&member.key).filter(|entry| !entry.structure) else {
            return;
        };
        if let Holds::Span(ends) = entry.holds {
            self.span(&member.value, ends, props);
        } else if let Some(term) = self.term(&member.value, &entry.holds) {
            props.push((entry.name.to_owned(), term));
        }
    }

    fn span(&mut self, node: &Node, keys: [&str; 2], props: &mut Props) {
        let Some((text, dots)) = node
            .as_text()
            .and_then(|text| Some((text, text.find("..")?)))
        else {
            let remedy =
                "write two times with `..` between, as in \"reveal..settle\" or \"reveal..\"";
            return self
                .context
                .report
                .error(&node.spot, "this is not a span", remedy);
        };
        for (key, bytes) in keys.into_iter().zip([0..dots, dots + 2..text.len()]) {
            if !text[bytes.clone()].trim().is_empty() {
                props.extend(
                    self.term(&node.slice(bytes), &Holds::Instant)
                        .map(|term| (key.to_owned(), term)),
                );
            }
        }
    }

    pub fn term(&mut self, node: &Node, holds: &Holds) -> Option<Term> {
        let report = self.context.report;
        match holds {
            Holds::Flag => Some(Term::Expr(Expr::Const(Value::Bool(
                report.flag(Some(node))?,
            )))),
            Holds::Condition => self.condition(node).map(Term::Expr),
            Holds::Amount => {
                let amount = self.value_of_type(node, &Type::Number)?;
                self.public(amount, node).map(Term::Expr)
            }
            Holds::Instant => {
                let time = self.time(node)?;
                self.public(time, node).map(Term::Expr)
            }
            Holds::Moving => self.each(node, |body, node| {
                body.driver(node, &Holds::Amount, TWEEN, WAVES)
            }),
            Holds::MovingInk => self.each(node, |body, node| {
                body.driver(node, &Holds::Name(Named::Ink), COLOR_TWEEN, &[])
            }),
            Holds::Table(section) => self.inner_table(node, section).map(Term::Table),
            Holds::Timed(section) => self.each(node, |body, node| match node.is_table() {
                true => body.props(node, section, &[]).map(Term::Table),
                false => Some(Term::Table(vec![(
                    "at".to_owned(),
                    body.term(node, &Holds::Instant)?,
                )])),
            }),
            Holds::List(element) => self.each(node, |body, node| body.term(node, element)),
            Holds::Pair(element) => {
                self.tuple(node, element, if node.each().len() == 1 { 1 } else { 2 })
            }
            Holds::Tuple(element, count) => self.tuple(node, element, *count),
            Holds::AnyTable(sections) => self.effect(node, sections),
            Holds::Template => {
                let text = self.template(node)?;
                self.public(text, node).map(Term::Expr)
            }
            Holds::Pick(choices) => self.choice(node, choices).map(Term::Expr),
            Holds::Name(named) => {
                let text = self.template(node)?;
                self.named(node, text, *named).map(Term::Expr)
            }
            Holds::Expression => {
                let value = self.any_value(node)?;
                self.public(value, node).map(Term::Expr)
            }
            Holds::Whole
            | Holds::Number
            | Holds::Time
            | Holds::Text
            | Holds::Choice(_)
            | Holds::Anything
            | Holds::Span(_)
            | Holds::Layer
            | Holds::Map(_)
            | Holds::OneOf(_) => unreachable!("such a key is compiled by the table that has it"),
        }
    }

    fn tuple(&mut self, node: &Node, element: &Holds, count: usize) -> Option<Term> {
        if node.each().len() != count {
            let example = format!("write it like [{}]", vec!["10"; count].join(", "));
            self.context
                .report
                .error(&node.spot, format!("expected {count} values"), example);
            return None;
        }
        let terms: Vec<_> = node
            .each()
            .iter()
            .map(|node| self.term(node, element))
            .collect();
        terms.into_iter().collect::<Option<_>>().map(Term::List)
    }

    /// One term for a value alone, else a list of them.
    fn each(
        &mut self,
        node: &Node,
        mut compile: impl FnMut(&mut Self, &Node) -> Option<Term>,
    ) -> Option<Term> {
        let terms: Vec<_> = node.each().iter().map(|node| compile(self, node)).collect();
        let mut terms: Vec<Term> = terms.into_iter().collect::<Option<_>>()?;
        if terms.len() == 1 {
            terms.pop()
        } else {
            Some(Term::List(terms))
        }
    }

    fn driver(
        &mut self,
        node: &Node,
        plain: &Holds,
        tween: &Section,
        waves: &[&'static Section],
    ) -> Option<Term> {
        if !node.is_table() {
            return self.term(node, plain);
        }
        let has_key = |key: &str| node.get(key).is_some();
        let ends = || tween.own.iter().rev().map(|end| end.name);
        let wave = led_by(waves, has_key);
        let Some(section) = wave.or(ends().any(has_key).then_some(tween)) else {
            let keys: Vec<&str> = ends().chain(first_keys(waves)).collect();
            self.context.report.error(
                &node.spot,
                "this table does not say how the value moves",
                format!("add one of {}", keys.join(", ")),
            );
            return None;
        };
        self.inner_table(node, section).map(Term::Table)
    }

    fn effect(&mut self, node: &Node, sections: &[&'static Section]) -> Option<Term> {
        let report = self.context.report;
        if let Some(section) = led_by(sections, |key| node.get(key).is_some()) {
            let is_other = |key: &&str| *key != section.first_key().name;
            if let Some(other) = first_keys(sections)
                .filter(is_other)
                .find_map(|key| node.get(key))
            {
                let remedy =
                    "give each a table of its own, as in [{ blur = 8 }, { tint = \"gold\" }]";
                report.error(&other.spot, "this table names two effects", remedy);
                return None;
            }
            return self.props(node, section, &[]).map(Term::Table);
        }
        let Some(first) = node.members().first() else {
            let example = format!("{{ {} = … }}", sections[0].first_key().name);
            return report.expected(node, "an effect", &example);
        };
        let known = first_keys(sections);
        report.unknown(&first.key_spot, "effect", &first.key, known);
        None
    }

    fn choice(&mut self, node: &Node, choices: &[&str]) -> Option<Expr> {
        let mut value = self.template(node)?;
        if let Expr::Const(Value::Text(choice)) = &mut value.expr {
            *choice = choice.to_lowercase().into();
        }
        for text in possible_texts(&value).unwrap_or_default() {
            self.expect_among(node, "choice", &text, choices.to_vec());
        }
        self.public(value, node)
    }

    fn expect_among(&self, node: &Node, what: &str, text: &str, known: Vec<&str>) {
        if !known.contains(&text) {
            self.context.report.unknown(&node.spot, what, text, known);
        }
    }
}

pub fn first_keys(sections: &[&'static Section]) -> impl Iterator<Item = &'static str> {
    sections.iter().map(|section| section.first_key().name)
}
