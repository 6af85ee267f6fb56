//! Staging: evaluates a composition's expressions for one fact and one audience.

mod call;
mod cues;
mod drivers;
mod fallback;
mod layer;
mod length;
mod reader;
mod repeat;

use std::cell::{Cell, RefCell};

use length::Ends;
pub use reader::Reader;

use super::clock::{Span, hangs_on_exit};
use super::node::Node;
use super::{Audience, Scene, Warning};
use crate::expr::{CounterForm, Env, Expr, FUEL, SHARED_FUEL, too_many_steps};
use crate::hash::Hash;
use crate::language::Language;
use crate::pack::{Composition, EXIT, Formula, Layer, Moment, PackData, Props};
use crate::style::Palette;
use crate::value::Value;

/// In one scene, with every repeat and part expanded. Ten particles or shapes of an SVG count as
/// one layer.
const MOST_LAYERS: usize = 20_000;
const DEEPEST_NESTING: usize = 48;
/// What a value or a table costs for its room in the scene, beside its expression's own steps.
const STEPS_TO_KEEP: usize = 8;

/// What a staging knows of the fact's private fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Secrets {
    /// The viewer has none.
    None,
    /// The viewer has some, and this staging is kept from them: each private text has a stand-in.
    Withheld,
    /// It has them, and keeps to what the staging without them found.
    Known { duration: f64, is_plain: bool },
}

/// Builds one scene.
pub struct Stager<'a> {
    pack: &'a PackData,
    audience: Audience<'a>,
    language: Language<'a>,
    palettes: Vec<&'a Palette>,
    /// The outcome's own seed.
    seed: Hash,
    secrets: Secrets,
    /// When only markers and buttons are wanted: which compositions lead to any.
    essential: Option<Vec<bool>>,
    is_past_limit: Cell<bool>,
    ends: RefCell<Ends>,
    spent: Cell<usize>,
    fuel: Cell<usize>,
    is_starved: Cell<bool>,
    /// Those of the layer being staged.
    moves: RefCell<Vec<Span>>,
    scene: RefCell<Scene>,
}

/// What a layer's expressions can read, and how its times lie in the play.
#[derive(Clone)]
pub struct Scope {
    slots: Vec<Value>,
    seed: Hash,
    /// When its composition, or its copy of a staggered repeat, begins.
    offset: f64,
    /// When `exit` is, for a step of a sequence; otherwise it is the dismissal.
    exit: Option<f64>,
    /// When its moment settles.
    settles: f64,
    /// Outside it, nothing of this scope is seen or heard.
    window: Span,
    /// When it belongs to another moment that this one plays: that moment's weight.
    guest_weight: Option<i64>,
    /// A factor on its sounds.
    gain: f64,
    depth: usize,
}

impl Scope {
    fn play_time(&self, time: f64) -> f64 {
        if hangs_on_exit(time) {
            self.exit.map_or(time, |exit| exit + (time - EXIT))
        } else {
            self.offset + time
        }
    }
}

impl<'a> Stager<'a> {
    pub fn new(pack: &'a PackData, audience: Audience<'a>, seed: Hash) -> Self {
        let high_contrast = audience.high_contrast.then_some(&pack.theme.high_contrast);
        Self {
            pack,
            audience,
            language: Language::new(&pack.locales, audience.locale),
            palettes: high_contrast
                .into_iter()
                .chain([&pack.theme.palette])
                .collect(),
            seed,
            secrets: Secrets::None,
            essential: None,
            is_past_limit: Cell::new(false),
            ends: RefCell::default(),
            spent: Cell::new(0),
            fuel: Cell::new(SHARED_FUEL),
            is_starved: Cell::new(false),
            moves: RefCell::default(),
            scene: RefCell::new(Scene {
                stage: audience.stage(),
                ..Scene::default()
            }),
        }
    }

    /// Stages a moment, from its fact's values and the previous one's.
    pub fn moment(self, index: usize, inputs: Vec<Value>, secrets: Secrets) -> Scene {
        let (pack, audience, seed) = (self.pack, self.audience, self.seed);
        let Some(moment) = pack.moments.get(index) else {
            return self.scene.into_inner();
        };
        let Some(body) = pack.compositions.get(moment.body) else {
            return self.scene.into_inner();
        };
        let stager = Self { secrets, ..self };
        stager.whole_moment(moment, body, inputs.clone());
        let scene = stager.scene.into_inner();
        if !stager.is_past_limit.get() && !matches!(secrets, Secrets::Known { is_plain: true, .. })
        {
            return scene;
        }
        let stager = Self {
            secrets,
            ..Self::new(pack, audience, seed)
        };
        Scene {
            is_plain: true,
            warnings: scene.warnings,
            ..stager.plain_result(moment, body, inputs)
        }
    }

    fn whole_moment(&self, moment: &Moment, body: &Composition, inputs: Vec<Value>) {
        let mut scope = self.enter(body, inputs, &self.root());
        let stated = self.stated_duration(body, &scope);
        scope.settles = match self.secrets {
            Secrets::Known { duration, .. } => duration,
            _ => stated.unwrap_or(f64::INFINITY),
        };
        self.keep(self.body(body, &scope));
        self.has_fuel(body.place);
        self.fuel.set(FUEL);
        let duration = stated.unwrap_or_else(|| self.natural_duration(moment, body, &scope));
        self.finish_score(moment, body, &scope, duration, stated.is_some());
        self.scene.borrow_mut().overrun = self.overrun(duration);
    }

    /// Stages a part on its own.
    pub fn part(self, index: usize, inputs: Vec<Value>) -> Scene {
        if let Some(body) = self.pack.compositions.get(index) {
            self.keep(self.body(body, &self.enter(body, inputs, &self.root())));
        }
        self.scene.into_inner()
    }

    fn keep(&self, nodes: Vec<Node>) {
        let mut scene = self.scene.borrow_mut();
        nodes.iter().for_each(|node| node.ask_for(&mut scene.room));
        scene.nodes = nodes;
    }

    fn root(&self) -> Scope {
        let (seed, window) = (self.seed, Span::ALWAYS);
        Scope {
            slots: Vec::new(),
            seed,
            offset: 0.0,
            exit: None,
            settles: f64::INFINITY,
            window,
            guest_weight: None,
            gain: 1.0,
            depth: 0,
        }
    }

    /// The scope of a composition, with its `let`s and beats worked out.
    fn enter(&self, body: &Composition, mut slots: Vec<Value>, outer: &Scope) -> Scope {
        let stage = self.audience.stage();
        slots.resize(body.inputs.min(MOST_LAYERS), Value::Null);
        slots.extend([
            Value::Bool(self.audience.portrait),
            Value::Int(stage.width as i128),
            Value::Int(stage.height as i128),
        ]);
        slots.resize(slots.len() + body.formulas.len(), Value::Null);
        let mut scope = Scope {
            slots,
            depth: outer.depth + 1,
            ..*outer
        };
        for (slot, formula) in &body.formulas {
            let value = self.work_out(formula, &scope);
            if let Some(slot) = scope.slots.get_mut(*slot) {
                *slot = value;
            }
        }
        scope
    }

    fn work_out(&self, formula: &Formula, scope: &Scope) -> Value {
        match formula {
            Formula::Value(expr) => self.eval(expr, scope),
            Formula::When(condition, then) if self.eval(condition, scope).is_true() => {
                self.work_out(then, scope)
            }
            Formula::When(..) => Value::Null,
            Formula::End(layer) => Value::Number(self.end_of_play(layer, scope) - scope.offset),
        }
    }

    fn body(&self, body: &Composition, scope: &Scope) -> Vec<Node> {
        if self.essential.is_none() {
            self.cues(body, scope);
        }
        self.layers(&body.layers, scope)
    }

    fn eval(&self, expr: &Expr, scope: &Scope) -> Value {
        self.eval_counted(expr, scope, None)
    }

    fn eval_counted(&self, expr: &Expr, scope: &Scope, counter: Option<&CounterForm>) -> Value {
        let env = Env {
            slots: &scope.slots,
            language: &self.language,
            counter,
            seed: scope.seed,
        };
        let mut fuel = self.fuel.get();
        let value = expr.eval_sharing(env, &mut fuel);
        self.fuel.set(fuel);
        self.burn(value.as_text().map_or(0, str::len));
        value
    }

    /// Pays for keeping something of that many elements or bytes.
    fn burn(&self, size: usize) {
        self.fuel
            .set(self.fuel.get().saturating_sub(STEPS_TO_KEEP + size));
    }

    fn has_fuel(&self, place: usize) -> bool {
        // Only the first place that finds none is the cause.
        if self.fuel.get() == 0 && !self.is_starved.replace(true) {
            self.pass_limit(place, too_many_steps());
        }
        self.fuel.get() > 0
    }

    fn read<'b>(&'b self, layer: &'b Layer, scope: &'b Scope) -> Reader<'b> {
        let overrides = self.audience.portrait.then_some(&layer.portrait);
        Reader {
            overrides,
            ..self.read_props(&layer.props, layer.place, scope)
        }
    }

    fn read_props<'b>(&'b self, props: &'b Props, place: usize, scope: &'b Scope) -> Reader<'b> {
        Reader {
            stager: self,
            scope,
            props,
            overrides: None,
            place,
        }
    }

    fn warn(&self, place: usize, message: String) {
        const MOST_WARNINGS: usize = 50;
        let warnings = &mut self.scene.borrow_mut().warnings;
        let warning = Warning { place, message };
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The moment cannot be shown whole, so it will fall back to its plain result.
    fn pass_limit(&self, place: usize, message: String) {
        self.is_past_limit.set(true);
        self.warn(place, message);
    }

    /// Whether the scene has room for so many more layers.
    fn spend(&self, layers: usize, place: usize) -> bool {
        let before = self.spent.replace(self.spent.get().saturating_add(layers));
        let fits = self.spent.get() <= MOST_LAYERS;
        if !fits && before <= MOST_LAYERS {
            self.pass_limit(
                place,
                format!("the moment grows past the limit of {MOST_LAYERS} layers: repeat less"),
            );
        }
        fits
    }

    fn changes_until(&self, time: f64) {
        let still_from = &mut self.scene.borrow_mut().still_from;
        *still_from = still_from.max(time);
    }
}
