//! Compiles a file's flat list of layers to a tree, and its cues.

use fanfare_core::expr::{COUNTER, Expr};
use fanfare_core::field::Type;
use fanfare_core::pack::catalogue::Mentions;
use fanfare_core::pack::{KIND_VALUE, Layer, Place, Props, Term, prop};
use fanfare_core::suggest;
use fanfare_core::value::Value;

use super::BodyCompiler;
use super::call::Callee;
use super::mask::Masks;
use super::term::first_keys;
use crate::expr::{self, Brackets};
use crate::grammar::{GROUP, GROUP_KIND, Holds, KINDS, MOST_EFFECTS, Named, Section};
use crate::names::{Role, constant};
use crate::node::{Data, Node};
use crate::report::Problems;
use crate::tree::LayerTree;

const MOST_LAYERS: usize = 2000;
const DEEPEST_PARENT: usize = 24;

/// What is known of a file's layers before any is compiled, each by its position.
struct Plan<'a> {
    tree: &'a LayerTree<'a>,
    masks: Masks<'a>,
    places: Vec<usize>,
}

impl BodyCompiler<'_> {
    pub fn layers(&mut self) -> Vec<Layer> {
        let report = self.context.report;
        let tree = &LayerTree::of(self.file);
        if let Some(extra) = tree.nodes.get(MOST_LAYERS) {
            report.error(
                &extra.spot,
                format!("a file can have {MOST_LAYERS} layers at most"),
                "use `repeat`, or parts",
            );
            return Vec::new();
        }
        (0..tree.nodes.len()).for_each(|layer| check_relations(tree, layer, report));
        let place = |(node, identity): (&Node, &String)| {
            self.context.keep_place(Place {
                layer: Some(identity.clone()),
                ..node.spot.place()
            })
        };
        let plan = Plan {
            tree,
            masks: Masks::find(tree, report),
            places: tree.nodes.iter().zip(&tree.identities).map(place).collect(),
        };
        self.children(&plan, None, 0)
    }

    fn children(&mut self, plan: &Plan<'_>, parent: Option<usize>, depth: usize) -> Vec<Layer> {
        let mut layers = Vec::new();
        for (index, node) in plan.tree.nodes.iter().enumerate() {
            if plan.tree.parents[index] != parent {
                continue;
            }
            if depth > DEEPEST_PARENT {
                let message = format!("layers can nest {DEEPEST_PARENT} deep at most");
                self.context
                    .report
                    .error(&node.spot, message, "give it a parent nearer the top");
                continue;
            }
            let outer = self.names.mark();
            let layer = self.layer(node, index, plan.places[index]);
            let children = self.children(plan, Some(index), depth + 1);
            let route = plan.masks.route(index).into_iter();
            layers.extend(layer.map(|layer| Layer {
                children,
                mask: route.map(|step| plan.places[step]).collect(),
                is_mask: plan.masks.is_mask(index),
                ..layer
            }));
            self.names.wind_back(outer);
        }
        layers
    }

    /// Leaves the layer's own names in scope, for its children.
    pub fn layer(&mut self, node: &Node, index: usize, place: usize) -> Option<Layer> {
        let mut layer = self.open(node, index, place);
        let (kind, section) = self.kind_of(node)?;
        self.check_copies(node, section);
        if let Some(extra) = node
            .get("effects")
            .and_then(|list| list.each().get(MOST_EFFECTS))
        {
            let message = format!("a layer can have {MOST_EFFECTS} effects at most");
            self.context
                .report
                .error(&extra.spot, message, "leave some out");
        }
        let is_private = section.entry("private").is_some()
            && self.context.report.flag(node.get("private")) == Some(true);
        let mut except = vec!["repeat"];
        except.extend((is_private || kind == "strokes").then_some(kind));
        let own = self.names.mark();
        if node.get("counter").is_some() {
            self.names.alias(
                "counter",
                Role::Local,
                Some(constant(Value::text(&COUNTER.to_string()), Type::Text)),
            );
        }
        layer.kind = kind.to_owned();
        self.brackets = match (section.entry("rich"), node.get("rich").map(|it| &it.data)) {
            (None, _) => Brackets::Either,
            (_, Some(Data::Bool(true))) => Brackets::Tags,
            _ => Brackets::Text,
        };
        let props = self.props(node, section, &except);
        let secret = is_private.then(|| self.template(node.get(kind)?));
        layer.portrait = self.portrait(node, section);
        self.brackets = Brackets::Either;
        layer.props.extend(props?);
        if let Some(secret) = secret {
            layer
                .props
                .push((kind.to_owned(), Term::Expr(secret?.expr)));
        }
        if kind == "strokes" {
            (layer.props).push((kind.to_owned(), self.strokes(node.get(kind)?)?));
        }
        self.names.wind_back(own);
        let keys = layer.props.iter_mut().chain(&mut layer.portrait);
        for (key, _) in keys.filter(|(key, _)| key == kind) {
            KIND_VALUE.clone_into(key);
        }
        let names = |named| {
            let holds = section.entry(kind).map(|entry| &entry.holds);
            matches!(holds, Some(Holds::Name(it)) if *it == named)
        };
        if names(Named::Part) {
            layer.call = Some(self.call(node, kind, Callee::Part)?);
        } else if names(Named::Moment) {
            layer.call = Some(self.call(node, kind, Callee::Moment)?);
        } else if names(Named::Action) {
            self.button(node, &mut layer.props);
        }
        Some(layer)
    }

    pub fn cue(
        &mut self,
        node: &Node,
        index: usize,
        kind: &str,
        section: &Section,
    ) -> Option<Layer> {
        let outer = self.names.mark();
        let mut cue = self.open(node, index, self.context.place(&node.spot));
        self.check_copies(node, section);
        let props = self.props(node, section, &["repeat"]);
        self.names.wind_back(outer);
        cue.props.extend(props?);
        kind.clone_into(&mut cue.kind);
        Some(cue)
    }

    /// Starts a layer or a cue, with its own names in scope.
    fn open(&mut self, node: &Node, index: usize, place: usize) -> Layer {
        self.place = place;
        let mentions = Mentions {
            outer_slots: self.names.slots(),
            names: Vec::new(),
        };
        self.context.mentions.borrow_mut().insert(place, mentions);
        Layer {
            seed: seed(node, index, self.context.report),
            place,
            ..self.bind(node)
        }
    }

    /// Compiles `repeat` and `let`, and brings their names into scope.
    pub fn bind(&mut self, node: &Node) -> Layer {
        let report = self.context.report;
        let mut layer = Layer::default();
        if let Some(repeat) = node.get("repeat") {
            let over = self.repeat(repeat);
            let whole = || Some(constant(Value::Null, Type::Int));
            let element = over
                .as_ref()
                .map(|(_, element)| constant(Value::Null, element.clone()));
            let element = self.names.store("it", Role::Local, element);
            let index = self.names.store("index", Role::Local, whole());
            self.names.store("copies", Role::Local, whole());
            if let Some(name) = report.text(node.get("as")) {
                self.names.alias(name, Role::Local, element);
                self.names
                    .alias(&format!("{name}_index"), Role::Local, index);
            }
            layer
                .props
                .extend(over.map(|(over, _)| ("repeat".to_owned(), Term::Expr(over))));
        }
        for member in report.map(node.get("let")) {
            let value = self.any_value(&member.value);
            layer
                .lets
                .extend(value.as_ref().map(|value| value.expr.clone()));
            self.names.store(&member.key, Role::Local, value);
        }
        layer
    }

    pub fn check_copies(&self, node: &Node, section: &Section) {
        if node.get("repeat").is_some() {
            return;
        }
        for member in node.members() {
            if section
                .entry(&member.key)
                .is_some_and(|entry| entry.for_copies)
            {
                self.context.report.error(
                    &member.key_spot,
                    format!("`{}` is for a layer that repeats", member.key),
                    "add `repeat`",
                );
            }
        }
    }

    /// What is repeated over, and the type of `it`.
    fn repeat(&mut self, node: &Node) -> Option<(Expr, Type)> {
        let over = self.any_value(node)?;
        let element = match over.ty.required() {
            Type::Int | Type::Number => Type::Int,
            Type::List(element) => (**element).clone(),
            _ => {
                self.context.report.error(
                    &node.spot,
                    "this is neither a count nor a list",
                    "write a number, or name a list",
                );
                return None;
            }
        };
        Some((self.public(over, node)?, element))
    }

    fn kind_of(&self, node: &Node) -> Option<(&'static str, &'static Section)> {
        let report = self.context.report;
        let kind_key = |section: &Section| section.first_key().name;
        let mut kinds = KINDS
            .iter()
            .filter(|section| node.get(kind_key(section)).is_some());
        match (kinds.next(), kinds.next()) {
            (Some(section), None) => Some((kind_key(section), section)),
            (Some(first), Some(second)) => {
                let message = format!(
                    "a layer cannot be both `{}` and `{}`",
                    kind_key(first),
                    kind_key(second)
                );
                report.error(&node.spot, message, "start another layer with [[layer]]");
                None
            }
            (None, _) => {
                let kinds = || first_keys(KINDS);
                let strays = || {
                    node.members()
                        .iter()
                        .filter(|member| GROUP.entry(&member.key).is_none())
                };
                let belongs_elsewhere =
                    |key: &str| KINDS.iter().any(|section| section.entry(key).is_some());
                let is_near = |key: &str| suggest::nearest(key, kinds()).is_some();
                if let Some(misspelt) =
                    strays().find(|member| is_near(&member.key) && !belongs_elsewhere(&member.key))
                {
                    report.unknown(&misspelt.key_spot, "kind of layer", &misspelt.key, kinds());
                    return None;
                }
                if let Some(stray) = strays().find(|member| belongs_elsewhere(&member.key)) {
                    let remedy = format!(
                        "say what it draws, with one of {}",
                        kinds().collect::<Vec<_>>().join(", ")
                    );
                    report.error(
                        &stray.key_spot,
                        format!("a group has no key `{}`", stray.key),
                        remedy,
                    );
                    return None;
                }
                Some((GROUP_KIND, GROUP))
            }
        }
    }

    fn portrait(&mut self, node: &Node, section: &Section) -> Props {
        let report = self.context.report;
        let mut props = Props::new();
        for member in report.map(node.get("portrait")) {
            let key = member.key.as_str();
            if section
                .entry(key)
                .is_some_and(|entry| entry.same_in_portrait)
            {
                let remedy = "let an expression read `portrait`, or write two layers with `when`";
                report.error(
                    &member.key_spot,
                    format!("`{key}` cannot be replaced in portrait"),
                    remedy,
                );
            } else if section.entry(key).is_none() {
                report.unknown(
                    &member.key_spot,
                    "such key as",
                    key,
                    section.entries().map(|entry| entry.name),
                );
            } else {
                self.prop(member, section, &mut props);
            }
        }
        props
    }

    /// Checks that a button's action is declared, and gives it a label if it has none.
    fn button(&mut self, node: &Node, props: &mut Props) {
        let Some(Term::Expr(Expr::Const(Value::Text(action)))) = prop(props, KIND_VALUE).cloned()
        else {
            return;
        };
        let declared = self
            .file
            .get("result")
            .and_then(|result| result.get("actions"));
        let mut declared = declared
            .map(Node::each)
            .unwrap_or_default()
            .iter()
            .filter_map(Node::as_text);
        if self.file.get("rule").is_some() && !declared.any(|name| *name == *action) {
            let remedy = format!("add `actions = [\"{action}\"]` to [result]");
            let spot = &node.get("button").unwrap_or(node).spot;
            self.context
                .report
                .error(spot, format!("the result has no action `{action}`"), remedy);
        }
        if node.get("label").is_none() {
            let label = if expr::Scope::strings(self).contains_key(&*action) {
                format!("{{t.{action}}}")
            } else {
                as_words(&action)
            };
            let label = Node {
                spot: node.spot.clone(),
                data: Data::Text(label),
            };
            props.extend(
                self.term(&label, &Holds::Template)
                    .map(|label| ("label".to_owned(), label)),
            );
        }
    }
}

/// Checks a layer's `id` and `parent`.
fn check_relations(tree: &LayerTree<'_>, layer: usize, report: &Problems) {
    let named = |key| {
        let node = tree.nodes[layer].get(key)?;
        Some((report.text(Some(node))?, &node.spot))
    };
    if let Some((id, spot)) = named("id").filter(|(id, _)| tree.with_id(id) != Some(layer)) {
        report.error(spot, format!("two layers have the id `{id}`"), "rename one");
    }
    if let Some((id, spot)) = named("parent").filter(|_| tree.parents[layer].is_none()) {
        if tree.with_id(id).is_some() {
            let message = format!("`{id}` is not above this layer");
            report.error(spot, message, "write a parent before its children");
        } else {
            report.unknown(spot, "layer with the id", id, tree.ids());
        }
    }
}

/// A number stands for the layer at that position, and a text for the layer with that `id`.
fn seed(node: &Node, index: usize, report: &Problems) -> String {
    let id = node.get("id").filter(|id| id.as_text().is_some());
    let Some(seed) = node.get("seed").or(id) else {
        return format!("#{index}");
    };
    match &seed.data {
        Data::Text(text) => text.clone(),
        Data::Int(position) => format!("#{position}"),
        Data::Bool(_) | Data::Float(_) | Data::List(_) | Data::Table(_) => {
            report.expected::<()>(seed, "a whole number or a text", "7 or \"sparks\"");
            String::new()
        }
    }
}

/// `next-round` as "Next round".
fn as_words(id: &str) -> String {
    let words = id.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
