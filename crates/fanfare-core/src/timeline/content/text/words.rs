//! What a text layer says, which its counter may change as it runs.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::Typeface;
use super::counter::{Counter, CounterKeys};
use crate::expr::{COUNTER, CounterForm};
use crate::language::host;
use crate::language::{Digits, Plural, is_isolate};
use crate::timeline::clock::Clock;
use crate::timeline::declare::{Table, Unevaluated};
use crate::value::Value;

#[derive(Clone, Debug)]
pub struct Words {
    /// For the plural form `other`, which is all that most texts have.
    usual: Line,
    /// Boxed, as few texts have one.
    counted: Option<Box<Counted>>,
}

#[derive(Clone, Debug)]
struct Counted {
    counter: Counter,
    /// Whose plural rules apply, if the counter chooses a form.
    language: Option<Arc<str>>,
    plurals: Vec<(Plural, Line)>,
    exact: Vec<(f64, Line)>,
}

/// With [`COUNTER`] where the number goes.
#[derive(Clone, Debug)]
struct Line {
    marked: Arc<str>,
    has_isolates: bool,
}

impl Line {
    fn new(text: &Value, layer: Table<'_, Typeface>) -> Self {
        let marked = text.marked().unwrap_or_default();
        Self {
            has_isolates: matches!(text, Value::Words(_)) && marked.contains(is_isolate),
            marked: if layer.upper() {
                host::upper_in(marked, layer.language().tag()).into()
            } else {
                marked.into()
            },
        }
    }
}

impl Words {
    pub fn fixed(text: &Value, layer: Table<'_, Typeface>) -> Self {
        Self {
            usual: Line::new(text, layer),
            counted: None,
        }
    }

    /// `None` for a layer that never says anything.
    pub fn read(
        text: &Unevaluated<'_>,
        counter: Option<Table<'_, CounterKeys>>,
        layer: Table<'_, Typeface>,
    ) -> Option<Self> {
        let evaluate = |exact, plural| {
            let asked = RefCell::default();
            let form = CounterForm {
                exact,
                plural,
                asked,
            };
            let line = Line::new(&text.with(&form), layer);
            (line, form.asked.into_inner())
        };
        let (usual, question) = evaluate(None, Plural::Other);
        if usual.marked.trim().is_empty() && question.is_none() {
            return None;
        }
        let counted = counter.map(|counter| {
            let mut counted = Counted {
                counter: Counter::read(counter),
                language: None,
                plurals: Vec::new(),
                exact: Vec::new(),
            };
            if let Some(question) = question {
                for plural in Plural::ALL {
                    counted.plurals.push((plural, evaluate(None, plural).0));
                }
                for number in question.exact {
                    let digits = counted.counter.digits(&Value::Number(number));
                    let plural = digits.map(|digits| Plural::of(&digits, &question.language));
                    let (line, _) = evaluate(Some(number), plural.unwrap_or(Plural::Other));
                    counted.exact.push((number, line));
                }
                counted.language = Some(question.language);
            }
            Box::new(counted)
        });
        Some(Self { usual, counted })
    }

    fn lines(&self) -> impl Iterator<Item = &Line> {
        let forms = self.counted.iter().flat_map(|counted| {
            let exact = counted.exact.iter().map(|(_, line)| line);
            exact.chain(counted.plurals.iter().map(|(_, line)| line))
        });
        forms.chain([&self.usual])
    }

    /// Known without shaping, as no text has more letters than characters. A counter may be long.
    pub fn most_letters(&self) -> usize {
        const OF_A_COUNTER: usize = 32;
        let letters = |line: &Line| {
            let visible = line.marked.chars().filter(|one| !is_isolate(*one));
            visible.count() + OF_A_COUNTER * usize::from(line.marked.contains(COUNTER))
        };
        self.lines().map(letters).max().unwrap_or(0)
    }

    pub fn most_bytes(&self) -> usize {
        let number = (self.counted.as_ref()).map_or(0, |counted| counted.counter.most_bytes());
        let bytes = |line: &Line| line.marked.len() + number * line.marked.matches(COUNTER).count();
        2 * self.lines().map(bytes).max().unwrap_or(0)
    }

    /// Appends what it says now, and tells where: clean, and with the marks that guide its layout.
    pub fn write(&self, out: &mut String, clock: &Clock<'_>) -> [Range<usize>; 2] {
        let number = self.counted.as_deref().and_then(|counted| {
            let value = counted.counter.at(clock);
            let digits = counted.counter.digits(&value)?;
            let line = counted.form(&value, &digits);
            Some((&counted.counter, digits, line))
        });
        let line = (number.as_ref().and_then(|(.., line)| *line)).unwrap_or(&self.usual);
        let mut write = |is_marked: bool| {
            let start = out.len();
            for (index, piece) in line.marked.split(COUNTER).enumerate() {
                if let Some((counter, digits, _)) = number.as_ref().filter(|_| index > 0) {
                    out.extend(is_marked.then_some(COUNTER));
                    counter.write(out, digits);
                    out.extend(is_marked.then_some(COUNTER));
                }
                if is_marked || !line.has_isolates {
                    out.push_str(piece);
                } else {
                    out.extend(piece.chars().filter(|one| !is_isolate(*one)));
                }
            }
            start..out.len()
        };
        let clean = write(false);
        if line.has_isolates || number.is_some() {
            [clean, write(true)]
        } else {
            [clean.clone(), clean]
        }
    }
}

impl Counted {
    fn form(&self, number: &Value, digits: &Digits) -> Option<&Line> {
        let plural = Plural::of(digits, self.language.as_deref()?);
        let mut exact = self.exact.iter();
        match exact.find(|(own, _)| Some(*own) == number.as_number()) {
            Some((_, line)) => Some(line),
            None => (self.plurals.iter()).find_map(|(own, line)| (*own == plural).then_some(line)),
        }
    }
}
