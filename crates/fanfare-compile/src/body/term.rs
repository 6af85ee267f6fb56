//! Compiles the keys of layers, drivers and cues, each by what the grammar says that it holds.

use fanfare_core::display::Path;
use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::pack::{Key, Props, Term};
use fanfare_core::style::Ease;
use fanfare_core::value::Value;

use crate::expr::possible_texts;
use crate::grammar::motion::{COLOR_TWEEN, TWEEN, WAVES};
use crate::grammar::{Holds, Section};
use crate::names::Names;
use crate::node::{Member, Node};

impl Names<'_> {
    /// Checks a table's keys, and compiles all but those that the caller reads itself.
    pub fn props(&mut self, node: &Node, section: &Section, except: &[&str]) -> Option<Props> {
        let report = self.compiler.report;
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
        is_whole.then_some(props)
    }

    /// A key that the engine has no name for is a layer's kind.
    pub fn prop(&mut self, member: &Member, section: &Section, props: &mut Props) {
        let Some(entry) = section.entry(&member.key) else {
            return;
        };
        if matches!(entry.holds, Holds::Span) {
            let ends = if entry.name == "show" {
                [Key::ShowFrom, Key::ShowUntil]
            } else {
                [Key::At, Key::Until]
            };
            self.span(&member.value, ends, props);
        } else if let Some(term) = self.term(&member.value, &entry.holds) {
            props.push((Key::named(entry.name).unwrap_or(Key::Value), term));
        }
    }

    fn span(&mut self, node: &Node, keys: [Key; 2], props: &mut Props) {
        let Some((text, dots)) = node
            .as_text()
            .and_then(|text| Some((text, text.find("..")?)))
        else {
            let remedy =
                "write two times with `..` between, as in \"reveal..settle\" or \"reveal..\"";
            return self
                .compiler
                .report
                .error(&node.spot, "this is not a span", remedy);
        };
        for (key, bytes) in keys.into_iter().zip([0..dots, dots + 2..text.len()]) {
            if !text[bytes.clone()].trim().is_empty() {
                props.extend(
                    self.term(&node.slice(bytes), &Holds::Instant)
                        .map(|term| (key, term)),
                );
            }
        }
    }

    pub fn term(&mut self, node: &Node, holds: &Holds) -> Option<Term> {
        let report = self.compiler.report;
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
            Holds::Moving => self.each(node, |names, node| {
                names.driver(node, &Holds::Amount, &TWEEN)
            }),
            Holds::MovingInk => self.each(node, |names, node| {
                names.driver(node, &Holds::Ink, &COLOR_TWEEN)
            }),
            Holds::Table(section) => self.props(node, section, &[]).map(Term::Table),
            Holds::Timed(section) => self.each(node, |names, node| match node.is_table() {
                true => names.props(node, section, &[]).map(Term::Table),
                false => Some(Term::Table(vec![(
                    Key::At,
                    names.term(node, &Holds::Instant)?,
                )])),
            }),
            Holds::List(element) => self.each(node, |names, node| names.term(node, element)),
            Holds::Pair(element) => {
                self.tuple(node, element, if node.each().len() == 1 { 1 } else { 2 })
            }
            Holds::Tuple(element, count) => self.tuple(node, element, *count),
            _ => self.name(node, holds).map(Term::Expr),
        }
    }

    fn tuple(&mut self, node: &Node, element: &Holds, count: usize) -> Option<Term> {
        if node.each().len() != count {
            let example = format!("write it like [{}]", vec!["10"; count].join(", "));
            self.compiler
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

    fn driver(&mut self, node: &Node, plain: &Holds, tween: &Section) -> Option<Term> {
        if !node.is_table() {
            return self.term(node, plain);
        }
        let waves = if matches!(plain, Holds::Amount) {
            WAVES.as_slice()
        } else {
            &[]
        };
        let wave = waves
            .iter()
            .find(|wave| node.get(wave.own[0].name).is_some());
        if wave.is_none() && node.get("from").or(node.get("to")).is_none() {
            let keys: Vec<&str> = ["to", "from"]
                .into_iter()
                .chain(waves.iter().map(|wave| wave.own[0].name))
                .collect();
            let remedy = format!("add one of {}", keys.join(", "));
            self.compiler.report.error(
                &node.spot,
                "this table does not say how the value moves",
                remedy,
            );
            return None;
        }
        self.props(node, wave.copied().unwrap_or(tween), &[])
            .map(Term::Table)
    }

    /// Text, checked now against what it names wherever its possible values are known.
    fn name(&mut self, node: &Node, holds: &Holds) -> Option<Expr> {
        let compiler = self.compiler;
        let mut value = self.template(node)?;
        if let (Holds::Pick(_), Expr::Const(Value::Text(choice))) = (holds, &mut value.expr) {
            *choice = choice.to_lowercase().into();
        }
        // These are parsed again, so their numbers must not take the viewer's decimal comma.
        if matches!(holds, Holds::Ink | Holds::Ease | Holds::PathData)
            && matches!(value.expr, Expr::Call(..))
        {
            value.expr = Expr::Call(Op::Neutral, vec![value.expr]);
        }
        let Some(texts) = possible_texts(&value) else {
            compiler.keep_all(holds);
            return self.public(value, node);
        };
        for text in &texts {
            let unknown = |what, known: Vec<&str>| {
                if !known.contains(&text.as_str()) {
                    compiler.report.unknown(&node.spot, what, text, known);
                }
            };
            let read = match holds {
                Holds::Ink => compiler.check_ink(text),
                Holds::Ease => Ease::parse(text).map(drop),
                Holds::PathData => Path::try_from(text.clone()).map(drop),
                _ => Ok(()),
            };
            if let Err(cause) = read {
                compiler
                    .report
                    .explained(&node.spot, &cause, "write it as the reference shows");
            }
            match holds {
                Holds::Pick(choices) => unknown("choice", choices.to_vec()),
                Holds::Font => unknown("font", compiler.keep_font(text)),
                Holds::Sound => unknown("sound", compiler.keep_sound(text)),
                Holds::Image if !text.is_empty() => {
                    unknown("image", names_of(&compiler.library.images))
                }
                Holds::Haptic => unknown("haptic", names_of(&compiler.base.haptics)),
                _ => {}
            }
        }
        self.public(value, node)
    }
}

pub fn names_of<T>(map: &std::collections::BTreeMap<String, T>) -> Vec<&str> {
    map.keys().map(String::as_str).collect()
}
