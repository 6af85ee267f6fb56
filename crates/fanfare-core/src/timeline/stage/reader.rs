//! Evaluates one table of a layer or cue. An absent or null value gives the default.

use std::sync::Arc;

use kurbo::Rect;

use super::{Scope, Stager};
use crate::display::Blend;
use crate::expr::CounterForm;
use crate::hash::Hash;
use crate::language::Language;
use crate::pack::{Key, PackData, Props, Term, prop};
use crate::style::{Color, Ease, Ink};
use crate::timeline::Audience;
use crate::timeline::clock::Span;
use crate::timeline::track::InkTrack;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(super) stager: &'a Stager<'a>,
    pub(super) scope: &'a Scope,
    pub(super) props: &'a Props,
    pub(super) overrides: Option<&'a Props>,
    pub(super) place: usize,
}

impl<'a> Reader<'a> {
    pub fn pack(&self) -> &'a PackData {
        self.stager.pack
    }

    pub fn audience(&self) -> Audience<'a> {
        self.stager.audience
    }

    pub fn language(&self) -> &'a Language<'a> {
        &self.stager.language
    }

    pub fn seed(&self) -> Hash {
        self.scope.seed
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn warn(&self, message: String) {
        self.stager.warn(self.place, message);
    }

    pub fn or_warn<T>(&self, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.warn(message)).ok()
    }

    /// Counts so many layers' worth of work against the scene's limit.
    pub fn spend(&self, layers: usize) -> bool {
        self.stager.spend(layers, self.place)
    }

    /// Notes that the picture changes over a span, as far as this layer is shown then.
    pub fn moves(&self, span: Span) {
        self.stager.moves.borrow_mut().push(span);
        self.stager
            .changes_until(span.last_change().min(self.scope.window.end));
    }

    pub(super) fn term(&self, key: Key) -> Option<&'a Term> {
        self.overrides
            .and_then(|overrides| prop(overrides, key))
            .or_else(|| prop(self.props, key))
    }

    pub(super) fn table(&self, props: &'a Props) -> Self {
        self.stager.burn(0);
        Self {
            props,
            overrides: None,
            ..*self
        }
    }

    pub(super) fn eval(&self, term: &Term) -> Value {
        match term {
            Term::Expr(expr) => self.stager.eval(expr, self.scope),
            Term::List(_) | Term::Table(_) => Value::Null,
        }
    }

    /// Bounded, so that sums and products of them stay finite.
    pub(super) fn eval_number(&self, term: &Term) -> Option<f64> {
        self.eval(term)
            .as_number()
            .map(|number| number.clamp(-1e20, 1e20))
    }

    pub(super) fn eval_ink(&self, term: &Term) -> Option<Ink> {
        self.or_warn(Ink::parse(
            self.eval(term).as_text()?,
            &self.stager.palettes,
        ))
    }

    pub fn has(&self, key: Key) -> bool {
        self.term(key).is_some()
    }

    pub fn value(&self, key: Key) -> Value {
        self.term(key).map_or(Value::Null, |term| self.eval(term))
    }

    pub fn flag(&self, key: Key) -> bool {
        self.value(key).is_true()
    }

    pub fn maybe_number(&self, key: Key) -> Option<f64> {
        self.eval_number(self.term(key)?)
    }

    pub fn number(&self, key: Key, default: f64) -> f64 {
        self.maybe_number(key).unwrap_or(default)
    }

    /// One number stands for both.
    pub fn pair(&self, key: Key, default: [f64; 2]) -> [f64; 2] {
        let terms = self.term(key).map(Term::each).unwrap_or_default();
        let number = |term: Option<&Term>| self.eval_number(term?);
        [
            number(terms.first()).unwrap_or(default[0]),
            number(terms.last()).unwrap_or(default[1]),
        ]
    }

    /// Left, top, width and height.
    pub fn rect(&self, key: Key) -> Option<Rect> {
        let mut numbers = self
            .term(key)?
            .each()
            .iter()
            .map(|term| self.eval_number(term));
        let mut next = || numbers.next().flatten();
        Some(Rect::from_origin_size(
            (next()?, next()?),
            (next()?, next()?),
        ))
    }

    /// A name or a choice. Words for people are a [`Self::value`].
    pub fn text(&self, key: Key) -> Option<Arc<str>> {
        self.value(key).plain_text()
    }

    /// Words as they read while their layer's counter has a given form.
    pub fn counted(&self, key: Key, counter: &CounterForm) -> Value {
        match self.term(key) {
            Some(Term::Expr(expr)) => self.stager.eval_counted(expr, self.scope, Some(counter)),
            _ => Value::Null,
        }
    }

    pub fn is(&self, key: Key, choice: &str) -> bool {
        self.text(key)
            .is_some_and(|text| text.eq_ignore_ascii_case(choice))
    }

    pub fn ink(&self, key: Key) -> Option<Ink> {
        self.eval_ink(self.term(key)?)
    }

    pub fn inks(&self, key: Key) -> Vec<Ink> {
        let terms = self.term(key).map(Term::each).unwrap_or_default();
        terms
            .iter()
            .filter_map(|term| self.eval_ink(term))
            .collect()
    }

    pub fn color(&self, key: Key) -> Option<Color> {
        self.ink(key).as_ref().map(Ink::middle)
    }

    /// One of the theme's inks.
    pub fn named_ink(&self, name: &str) -> Option<InkTrack> {
        Ink::parse(name, &self.stager.palettes)
            .ok()
            .map(InkTrack::Fixed)
    }

    pub fn extrusion(&self) -> Option<(Color, f64)> {
        let depth = self.maybe_number(Key::Extrude)?.clamp(-200.0, 200.0);
        Some((
            self.color(Key::ExtrudeColor).unwrap_or(Color {
                a: 0.5,
                ..Color::CLEAR
            }),
            depth,
        ))
    }

    pub fn blend(&self) -> Option<Blend> {
        self.text(Key::Blend).map(|blend| match &*blend {
            "add" => Blend::Add,
            "screen" => Blend::Screen,
            _ => Blend::Normal,
        })
    }

    pub fn ease(&self, default: &str) -> Ease {
        self.or_warn(Ease::parse(
            self.text(Key::Ease).as_deref().unwrap_or(default),
        ))
        .unwrap_or_default()
    }

    /// The tables under a key that holds one or several, less those whose `when` fails.
    pub fn tables(&self, key: Key) -> impl Iterator<Item = Reader<'a>> {
        let terms = self.term(key).map(Term::each).unwrap_or_default();
        let tables = terms.iter().filter_map(|term| match term {
            Term::Table(props) => Some(self.table(props)),
            _ => None,
        });
        tables.filter(Reader::applies)
    }

    pub fn applies(&self) -> bool {
        !self.has(Key::When) || self.flag(Key::When)
    }

    /// A time of the composition, as a time of the play.
    pub fn time(&self, key: Key) -> Option<f64> {
        self.maybe_number(key)
            .map(|time| self.scope.play_time(time))
    }

    /// When the layer is first shown, as a time of the play.
    pub fn appears(&self) -> f64 {
        self.scope.window.start.max(self.scope.offset)
    }

    /// Hurries a span to end as the moment settles, so that the settled frame says everything.
    pub fn by_settling(&self, span: Span) -> Span {
        let settles = self.scope.settles;
        let end = if span.start <= settles {
            span.end.min(settles)
        } else {
            span.end
        };
        self.arrives(end);
        Span { end, ..span }
    }

    /// The span of `at` with `for` or `until`. Without `at` it starts `after` an earlier one, or
    /// with the composition. `None` when it hangs on a beat that this play does not have.
    pub fn span(&self, after: Option<f64>, usual_length: f64) -> Option<Span> {
        let start = if self.has(Key::At) {
            self.time(Key::At)?
        } else {
            after.unwrap_or(self.scope.offset)
        };
        let end = self
            .time(Key::Until)
            .unwrap_or_else(|| start + self.number(Key::For, usual_length));
        Some(Span {
            start,
            end: end.max(start),
        })
    }
}
