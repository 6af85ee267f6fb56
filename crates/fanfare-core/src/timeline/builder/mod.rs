//! Building a scene: evaluates a composition's expressions for one fact and one audience.

mod cues;
pub mod drivers;
mod fallback;
mod feedback;
mod layer;
mod length;
mod presence;
pub mod recurring;
mod repeat;
mod score;

use std::cell::{Cell, RefCell};

pub use cues::{CUE_KEYS, CUES};
pub use layer::LayerKeys;
use length::Ends;
pub use score::{ResultKeys, TimingKeys};

use super::clock::Span;
use super::declare::{Table, Untyped};
use super::kinds::play;
use super::node::Node;
use super::{Audience, Scene, Warning, tally};
use crate::diagnosis::Diagnosis;
use crate::expr::{CounterForm, Env, Expr, FUEL, SHARED_FUEL, too_many_steps};
use crate::hash::Hash;
use crate::language::Language;
use crate::pack::{Composition, Formula, Layer, Moment, PackData, PlayTime};
use crate::style::Palette;
use crate::value::Value;

/// In one scene, with every repeat and part expanded. Ten particles or shapes of an SVG count as
/// one layer.
const MOST_LAYERS: usize = 20_000;
const DEEPEST_NESTING: usize = 48;
/// What a value or a table costs for its room in the scene, beside its expression's own steps.
const STEPS_TO_KEEP: usize = 8;

/// What a build knows of the fact's private fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Secrets {
    /// The viewer has none.
    None,
    /// The viewer has some, and this build is kept from them: each private text has a stand-in.
    Withheld,
    /// It has them, and keeps to what the build without them found.
    Known { duration: f64, is_plain: bool },
}

/// Builds one scene.
pub struct SceneBuilder<'a> {
    pub pack: &'a PackData,
    pub audience: Audience<'a>,
    pub language: Language<'a>,
    pub palettes: Vec<&'a Palette>,
    /// The outcome's own seed.
    pub seed: Hash,
    pub secrets: Secrets,
    /// When only markers and buttons are wanted: which compositions lead to any.
    essential: Option<Vec<bool>>,
    is_past_limit: Cell<bool>,
    ends: RefCell<Ends>,
    spent: Cell<usize>,
    fuel: Cell<usize>,
    is_starved: Cell<bool>,
    /// Those of the layer being built.
    pub moves: RefCell<Vec<Span>>,
    pub scene: RefCell<Scene>,
}

/// What a layer's expressions can read, and how its times lie in the play.
#[derive(Clone)]
pub struct Scope {
    pub slots: Vec<Value>,
    pub seed: Hash,
    /// When its composition, or its copy of a staggered repeat, begins.
    pub offset: f64,
    /// When `exit` is, for a step of a sequence; otherwise it is the dismissal.
    pub exit: Option<f64>,
    /// When its moment settles.
    pub settles: f64,
    /// Outside it, nothing of this scope is seen or heard.
    pub window: Span,
    /// When it belongs to another moment that this one plays: that moment's weight.
    pub guest_weight: Option<i64>,
    /// A factor on its sounds.
    pub gain: f64,
    /// Not in another moment that this one plays, unless its markers are asked for.
    pub fires_markers: bool,
    /// The index in the nearest repeat.
    pub copy: usize,
    pub depth: usize,
    /// That of its composition.
    pub home: Option<usize>,
}

impl Scope {
    pub fn play_time(&self, time: f64) -> f64 {
        match PlayTime::from_number(time) {
            PlayTime::FromStart(time) => self.offset + time,
            PlayTime::FromExit(after) => self.exit.map_or(time, |exit| exit + after),
        }
    }
}

impl<'a> SceneBuilder<'a> {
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

    /// Builds a moment, from its fact's values and the previous one's.
    pub fn moment(self, index: usize, inputs: Vec<Value>, secrets: Secrets) -> Scene {
        let (pack, audience, seed) = (self.pack, self.audience, self.seed);
        let Some(moment) = pack.moments.get(index) else {
            return self.scene.into_inner();
        };
        let Some(body) = pack.compositions.get(moment.body) else {
            return self.scene.into_inner();
        };
        let builder = Self { secrets, ..self };
        builder.whole_moment(moment, body, inputs.clone());
        let scene = builder.scene.into_inner();
        if !builder.is_past_limit.get() && !matches!(secrets, Secrets::Known { is_plain: true, .. })
        {
            return scene;
        }
        let builder = Self {
            secrets,
            ..Self::new(pack, audience, seed)
        };
        Scene {
            is_plain: true,
            warnings: scene.warnings,
            ..builder.plain_result(moment, body, inputs)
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

    /// Builds a part on its own.
    pub fn part(self, index: usize, inputs: Vec<Value>) -> Scene {
        if let Some(body) = self.pack.compositions.get(index) {
            self.keep(self.body(body, &self.enter(body, inputs, &self.root())));
        }
        self.scene.into_inner()
    }

    fn keep(&self, nodes: Vec<Node>) {
        match tally::room_for(&nodes, MOST_LAYERS.saturating_sub(self.spent.get())) {
            Ok(room) => {
                let mut scene = self.scene.borrow_mut();
                (scene.nodes, scene.room) = (nodes, room);
            }
            Err(excess) => self.pass_limit(excess.place, excess.fault),
        }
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
            fires_markers: true,
            copy: 0,
            depth: 0,
            home: None,
        }
    }

    /// The scope of a composition, with its `let`s and beats worked out.
    pub fn enter(&self, body: &Composition, mut slots: Vec<Value>, outer: &Scope) -> Scope {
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
            home: body.home,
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
            Formula::End(layer) => Value::Number(play::end(self, layer, scope) - scope.offset),
        }
    }

    pub fn body(&self, body: &Composition, scope: &Scope) -> Vec<Node> {
        self.cues(body, scope);
        self.layers(&body.layers, scope)
    }

    pub fn eval(&self, expr: &Expr, scope: &Scope) -> Value {
        self.eval_counted(expr, scope, None)
    }

    pub fn eval_counted(&self, expr: &Expr, scope: &Scope, counter: Option<&CounterForm>) -> Value {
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
    pub fn burn(&self, size: usize) {
        self.fuel
            .set(self.fuel.get().saturating_sub(STEPS_TO_KEEP + size));
    }

    pub fn has_fuel(&self, place: usize) -> bool {
        // Only the first place that finds none is the cause.
        if self.fuel.get() == 0 && !self.is_starved.replace(true) {
            self.pass_limit(place, too_many_steps());
        }
        self.fuel.get() > 0
    }

    pub fn read<'b, K>(&'b self, layer: &'b Layer, scope: &'b Scope) -> Table<'b, K> {
        Untyped::of_layer(self, scope, layer).typed()
    }

    /// What a layer uses or plays by that name, and the values that it hands over.
    pub fn call(&self, layer: &Layer, name: &str, scope: &Scope) -> Option<(usize, Vec<Value>)> {
        let call = layer.call.as_ref()?;
        let (_, target) = call.targets.iter().find(|(target, _)| target == name)?;
        let arguments = call.arguments.iter().map(|value| self.eval(value, scope));
        Some((*target, arguments.collect()))
    }

    pub fn warn(&self, place: usize, fault: impl Into<Diagnosis>) {
        const MOST_WARNINGS: usize = 50;
        let warnings = &mut self.scene.borrow_mut().warnings;
        let warning = Warning {
            place,
            fault: fault.into(),
        };
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The moment cannot be shown whole, so it will fall back to its plain result.
    pub fn pass_limit(&self, place: usize, fault: impl Into<Diagnosis>) {
        self.is_past_limit.set(true);
        self.warn(place, fault);
    }

    /// Whether the scene has room for so many more layers.
    pub fn spend(&self, layers: usize, place: usize) -> bool {
        let before = self.spent.replace(self.spent.get().saturating_add(layers));
        let fits = self.spent.get() <= MOST_LAYERS;
        if !fits && before <= MOST_LAYERS {
            self.pass_limit(
                place,
                Diagnosis::new(
                    format!("the moment grows past the limit of {MOST_LAYERS} layers"),
                    "repeat less",
                ),
            );
        }
        fits
    }

    pub fn changes_until(&self, time: f64) {
        let still_from = &mut self.scene.borrow_mut().still_from;
        *still_from = still_from.max(time);
    }
}
