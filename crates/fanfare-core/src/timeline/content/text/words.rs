//! What a text layer says, which its counter may change as it runs.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use super::Typeface;
use super::counter::{Counter, CounterKeys, Reading};
use super::markup::{ICON, Markup};
use crate::expr::{COUNTER, CounterForm};
use crate::language::{Plural, host, is_mark, marks};
use crate::timeline::declare::{Table, Tables, Unevaluated};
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
    /// As a game or a screen reader gets it. `None` if that is the same.
    clean: Option<Arc<str>>,
}

impl Line {
    /// Without `markup`, tags are left out.
    fn new(text: &Value, layer: Table<'_, Typeface>, markup: Option<&mut Markup<'_, '_>>) -> Self {
        let has_marks = matches!(text, Value::Words(_));
        let mut marked = text.marked().unwrap_or_default().to_owned();
        if layer.upper() {
            marked = host::upper_in(&marked, layer.language().tag());
        }
        let mut clean = marked.replace(is_mark, "");
        match markup.filter(|_| has_marks) {
            Some(markup) => marked = markup.read(&marked),
            None => marked.retain(|one| !marks::is_in_tag(one)),
        }
        if has_marks && marked.contains(ICON) {
            // The spaces on both sides of an icon would now meet.
            clean = clean.trim().replace("  ", " ");
        }
        Self {
            clean: (has_marks && clean != marked).then(|| clean.into()),
            marked: marked.into(),
        }
    }

    fn is_blank(&self) -> bool {
        let mut characters = self.marked.chars();
        characters.all(|one| one.is_whitespace() || marks::is_in_tag(one))
    }
}

impl Words {
    pub fn fixed(text: &Value, layer: Table<'_, Typeface>) -> Self {
        Self {
            usual: Line::new(text, layer, None),
            counted: None,
        }
    }

    /// `None` for a layer that never says anything.
    pub fn read(
        text: &Unevaluated<'_>,
        counter: Tables<'_, Table<'_, CounterKeys>>,
        layer: Table<'_, Typeface>,
        mut markup: Option<Markup<'_, '_>>,
    ) -> Option<Self> {
        let mut evaluate = |exact, plural| {
            let asked = RefCell::default();
            let form = CounterForm {
                exact,
                plural,
                asked,
            };
            let line = Line::new(&text.with(&form), layer, markup.as_mut());
            (line, form.asked.into_inner())
        };
        let (usual, question) = evaluate(None, Plural::Other);
        if usual.is_blank() && question.is_none() {
            return None;
        }
        let counted = Counter::read(counter).map(|counter| {
            let mut counted = Counted {
                counter,
                language: None,
                plurals: Vec::new(),
                exact: Vec::new(),
            };
            if let Some(question) = question {
                for plural in Plural::ALL {
                    counted.plurals.push((plural, evaluate(None, plural).0));
                }
                for number in question.exact {
                    let reading = counted.counter.reading(Value::Number(number));
                    let plural = reading.map(|it| Plural::of(&it.digits, &question.language));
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

    pub fn counter(&self) -> Option<&Counter> {
        self.counted.as_ref().map(|counted| &counted.counter)
    }

    /// What it usually says, with one character for a counter.
    pub fn clean(&self) -> &str {
        self.usual.clean.as_ref().unwrap_or(&self.usual.marked)
    }

    /// Known without shaping, as no text has more letters than characters. A counter may be long.
    pub fn most_letters(&self) -> usize {
        const OF_A_COUNTER: usize = 32;
        let letters = |line: &Line| {
            let visible = line.marked.chars().filter(|one| !is_mark(*one));
            visible.count() + OF_A_COUNTER * usize::from(line.marked.contains(COUNTER))
        };
        self.lines().map(letters).max().unwrap_or(0)
    }

    pub fn most_bytes(&self) -> usize {
        let number = self
            .counter()
            .map_or(0, |it| it.most_bytes() + COUNTER.len_utf8());
        let bytes = |line: &Line| line.marked.len() + number * line.marked.matches(COUNTER).count();
        2 * self.lines().map(bytes).max().unwrap_or(0)
    }

    /// Its marked words, with the longest number that its counter rests on.
    pub fn at_widest(&self) -> Arc<str> {
        let reading = self.counter().and_then(|it| it.reading(it.farthest()));
        let mut out = String::new();
        let [_, marked] = self.write(&mut out, reading.as_ref()).unwrap_or_default();
        out[marked].into()
    }

    /// Appends what it says, and tells where: clean, and with the marks that guide its layout.
    /// `None` if it says nothing.
    pub fn write(&self, out: &mut String, reading: Option<&Reading>) -> Option<[Range<usize>; 2]> {
        let number = self.counted.as_deref().zip(reading);
        let line = number.and_then(|(counted, reading)| counted.form(reading));
        let line = Some(line.unwrap_or(&self.usual)).filter(|line| !line.marked.is_empty())?;
        let mut write = |words: &str, is_marked: bool| {
            let start = out.len();
            for (index, piece) in words.split(COUNTER).enumerate() {
                if let Some((counted, reading)) = number.filter(|_| index > 0) {
                    out.extend(is_marked.then_some(COUNTER));
                    counted.counter.write(out, reading);
                    out.extend(is_marked.then_some(COUNTER));
                }
                out.push_str(piece);
            }
            start..out.len()
        };
        let clean = write(line.clean.as_ref().unwrap_or(&line.marked), false);
        Some(if line.clean.is_some() || number.is_some() {
            [clean, write(&line.marked, true)]
        } else {
            [clean.clone(), clean]
        })
    }
}

impl Counted {
    fn form(&self, reading: &Reading) -> Option<&Line> {
        let plural = Plural::of(&reading.digits, self.language.as_deref()?);
        let mut exact = self.exact.iter();
        match exact.find(|(own, _)| Some(*own) == reading.value.as_number()) {
            Some((_, line)) => Some(line),
            None => (self.plurals.iter()).find_map(|(own, line)| (*own == plural).then_some(line)),
        }
    }
}
