//! One stored table of a layer or cue, and the scope in which its expressions are evaluated.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use super::{Holds, Section, key};
use crate::diagnosis::Diagnosis;
use crate::hash::Hash;
use crate::language::Language;
use crate::pack::{KIND_VALUE, Layer, PackData, Props, Term, import, prop};
use crate::style::Ink;
use crate::timeline::Audience;
use crate::timeline::builder::{SceneBuilder, Scope};
use crate::timeline::clock::Span;
use crate::value::Value;

/// What every table that is declared as `lasting` has beside its `for`.
pub static SPAN: Section = Section {
    name: "a span",
    about: "Whatever hangs on a beat that this play does not have is left out.",
    own: &[
        key(AT, Holds::Instant, "When it starts."),
        key(UNTIL, Holds::Instant, "When it ends, in place of `for`."),
        key(
            "during",
            Holds::Span(SPAN_ENDS),
            "Both at once, such as `\"reveal..settle\"`.",
        ),
    ],
    shared: &[],
};
pub const SPAN_ENDS: [&str; 2] = [AT, UNTIL];
const AT: &str = "at";
const UNTIL: &str = "until";

/// The keys of a declared table.
pub trait Keys {
    const SECTION: &'static Section;
    const FIRST_KEY: &'static str;
    const NAMES: &'static KeyNames;
}

/// A table's keys without their grammar and help, which the web player would have to carry.
pub struct KeyNames {
    /// With spaces between.
    pub own: &'static str,
    /// Those of the tables that it shares or holds.
    pub inner: &'static [&'static [&'static KeyNames]],
}

/// A table with a method for each of its keys, which evaluates that key.
pub struct Table<'a, K>(Untyped<'a>, PhantomData<K>);

/// What all tables can do, whatever their keys.
#[derive(Clone, Copy)]
pub struct Untyped<'a> {
    pub builder: &'a SceneBuilder<'a>,
    pub scope: &'a Scope,
    /// Absent for a table inside a layer, and for a composition's own.
    pub layer: Option<&'a Layer>,
    /// Where the copy before this one ended, for the copies of a layer that take turns.
    pub turn_end: Option<&'a Cell<Option<f64>>>,
    props: &'a Props,
    overrides: Option<&'a Props>,
    place: usize,
}

impl<K> Clone for Table<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Table<'_, K> {}

impl<'a, K> Deref for Table<'a, K> {
    type Target = Untyped<'a>;

    fn deref(&self) -> &Untyped<'a> {
        &self.0
    }
}

impl<'a, K> Table<'a, K> {
    /// The keys that it shares with other tables, by `..Shared`.
    pub fn shared<Shared>(self) -> Table<'a, Shared>
    where
        Self: Into<Table<'a, Shared>>,
    {
        self.into()
    }
}

impl<'a> Untyped<'a> {
    pub fn new(
        builder: &'a SceneBuilder<'a>,
        scope: &'a Scope,
        props: &'a Props,
        place: usize,
    ) -> Self {
        Self {
            builder,
            scope,
            layer: None,
            turn_end: None,
            props,
            overrides: None,
            place,
        }
    }

    pub fn of_layer(builder: &'a SceneBuilder<'a>, scope: &'a Scope, layer: &'a Layer) -> Self {
        Self {
            layer: Some(layer),
            overrides: builder.audience.portrait.then_some(&layer.portrait),
            ..Self::new(builder, scope, &layer.props, layer.place)
        }
    }

    /// The same table, read in another scope.
    pub fn within<'b>(self, scope: &'b Scope) -> Untyped<'b>
    where
        'a: 'b,
    {
        Untyped { scope, ..self }
    }

    pub fn typed<K>(self) -> Table<'a, K> {
        Table(self, PhantomData)
    }

    /// Only the keys that `portrait` replaces, when the screen is one.
    pub fn portrait(self) -> Option<Self> {
        let props = self.overrides?;
        Some(Self { props, ..self })
    }

    pub fn pack(&self) -> &'a PackData {
        self.builder.pack
    }

    pub fn audience(&self) -> Audience<'a> {
        self.builder.audience
    }

    pub fn language(&self) -> &'a Language<'a> {
        &self.builder.language
    }

    pub fn seed(&self) -> Hash {
        self.scope.seed
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn warn(&self, message: String) {
        self.builder.warn(self.place, message);
    }

    pub fn or_warn<T>(&self, result: Result<T, impl Into<Diagnosis>>) -> Option<T> {
        result
            .map_err(|fault| self.builder.warn(self.place, fault))
            .ok()
    }

    /// Counts so many layers' worth of work against the scene's limit.
    pub fn spend(&self, layers: usize) -> bool {
        self.builder.spend(layers, self.place)
    }

    /// Notes that the picture changes over a span, as far as this layer is shown then.
    pub fn moves(&self, span: Span) {
        self.builder.moves.borrow_mut().push(span);
        self.builder
            .changes_until(span.last_change().min(self.scope.window.end));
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

    /// Notes when one of its values becomes final, which reduced motion must show.
    pub fn arrives(&self, at: f64) {
        self.builder.arrives(at, self.place, self.scope.window);
    }

    /// When the layer is first shown, as a time of the play.
    pub fn appears(&self) -> f64 {
        self.scope.window.start.max(self.scope.offset)
    }

    /// For the `span()` of a declared table.
    pub fn span_lasting(&self, after: Option<f64>, usual_length: f64) -> Option<Span> {
        let start = self.instant_or(AT, after.unwrap_or(self.scope.offset))?;
        let end = self
            .instant(UNTIL)
            .unwrap_or_else(|| start + self.number("for").unwrap_or(usual_length));
        Some(Span {
            start,
            end: end.max(start),
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.term(key).is_some()
    }

    /// The table that a term of this one holds.
    pub fn inner(&self, term: &'a Term) -> Option<Self> {
        let Term::Table(props) = term else {
            return None;
        };
        self.builder.burn(0);
        Some(Self::new(self.builder, self.scope, props, self.place))
    }

    pub fn eval(&self, term: &Term) -> Value {
        match term {
            Term::Expr(expr) => self.builder.eval(expr, self.scope),
            Term::List(_) | Term::Table(_) => Value::Null,
        }
    }

    /// Bounded, so that sums and products of them stay finite.
    pub fn eval_number(&self, term: &Term) -> Option<f64> {
        self.eval(term)
            .as_number()
            .map(|number| number.clamp(-1e20, 1e20))
    }

    pub fn eval_ink(&self, term: &Term) -> Option<Ink> {
        self.parse_ink(self.eval(term).as_text()?)
    }

    pub fn parse_ink(&self, text: &str) -> Option<Ink> {
        self.or_warn(Ink::parse_in(self.home(), text, &self.builder.palettes))
    }

    /// The key in the pack's `images` that a name stands for here, or else the name of a slot.
    pub fn image_named(&self, name: &str) -> Arc<str> {
        self.key_of(name, &|key| self.pack().images.contains_key(key))
    }

    /// The role of the theme, or the key in the pack's `fonts`, that a name stands for here.
    pub fn font_named(&self, name: &str) -> Arc<str> {
        let (roles, fonts) = (&self.pack().theme.fonts, &self.pack().fonts);
        self.key_of(name, &|key| {
            roles.contains_key(key) || fonts.contains_key(key)
        })
    }

    pub(super) fn key_of(&self, name: &str, exists: &dyn Fn(&str) -> bool) -> Arc<str> {
        let key = import::find(self.home(), name, exists);
        key.as_deref()
            .unwrap_or(import::unpinned("", name).1)
            .into()
    }

    fn home(&self) -> &'a str {
        self.pack().home(self.scope.home)
    }

    pub(super) fn term(&self, key: &str) -> Option<&'a Term> {
        let is_kind = self.layer.is_some_and(|layer| layer.kind == key);
        let key = if is_kind { KIND_VALUE } else { key };
        self.overrides
            .and_then(|overrides| prop(overrides, key))
            .or_else(|| prop(self.props, key))
    }

    pub fn terms(&self, key: &str) -> &'a [Term] {
        self.term(key).map(Term::each).unwrap_or_default()
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.eval_number(self.term(key)?)
    }

    /// A time of the composition, as a time of the play.
    pub(super) fn instant(&self, key: &str) -> Option<f64> {
        self.number(key).map(|time| self.scope.play_time(time))
    }

    /// `None` when it hangs on a beat that this play does not have.
    pub(super) fn instant_or(&self, key: &str, unwritten: f64) -> Option<f64> {
        if self.has(key) {
            self.instant(key)
        } else {
            Some(unwritten)
        }
    }
}
