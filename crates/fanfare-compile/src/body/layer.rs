//! Compiles a file's flat list of layers to a tree, and its cues.

use fanfare_core::expr::{COUNTER, Expr};
use fanfare_core::field::Type;
use fanfare_core::pack::{Key, Kind, Layer, Props, Term, prop};
use fanfare_core::suggest;
use fanfare_core::value::Value;

use crate::expr;
use crate::grammar::Section;
use crate::grammar::layer::{GROUP, KINDS};
use crate::names::{Names, Role, constant};
use crate::node::{Data, Node};

const MOST_LAYERS: usize = 2000;
const DEEPEST_PARENT: usize = 24;
/// Keys that shape the tree or the scope, and so cannot differ in portrait.
const STRUCTURAL: [&str; 9] = [
    "id", "parent", "repeat", "as", "let", "with", "portrait", "private", "counter",
];

impl Names<'_> {
    pub fn layers(&mut self) -> Vec<Layer> {
        let report = self.compiler.report;
        let nodes = self.file.get("layer").map(Node::each).unwrap_or_default();
        if let Some(extra) = nodes.get(MOST_LAYERS) {
            report.error(
                &extra.spot,
                format!("a file can have {MOST_LAYERS} layers at most"),
                "use `repeat`, or parts",
            );
            return Vec::new();
        }
        let ids: Vec<Option<&str>> = nodes
            .iter()
            .map(|node| report.text(node.get("id")))
            .collect();
        let parent_of = |(index, node): (usize, &Node)| {
            if let Some(id) = ids[index].filter(|id| ids[..index].contains(&Some(id))) {
                report.error(
                    &node.get("id")?.spot,
                    format!("two layers have the id `{id}`"),
                    "rename one",
                );
            }
            let name = report.text(node.get("parent"))?;
            let spot = &node.get("parent")?.spot;
            match ids.iter().position(|id| *id == Some(name)) {
                Some(parent) if parent < index => return Some(parent),
                Some(_) => report.error(
                    spot,
                    format!("`{name}` is not above this layer"),
                    "write a parent before its children",
                ),
                None => report.unknown(
                    spot,
                    "layer with the id",
                    name,
                    ids.iter().flatten().copied(),
                ),
            }
            None
        };
        let (mut top, mut families) = (Vec::new(), vec![Vec::new(); nodes.len()]);
        for (index, parent) in nodes.iter().enumerate().map(parent_of).enumerate() {
            parent
                .map_or(&mut top, |parent| &mut families[parent])
                .push(index);
        }
        self.children(nodes, &families, &top, 0)
    }

    /// `families` has the children of each node.
    fn children(
        &mut self,
        nodes: &[Node],
        families: &[Vec<usize>],
        family: &[usize],
        depth: usize,
    ) -> Vec<Layer> {
        let mut layers = Vec::new();
        for &index in family {
            let node = &nodes[index];
            if depth > DEEPEST_PARENT {
                let message = format!("layers can nest {DEEPEST_PARENT} deep at most");
                self.compiler
                    .report
                    .error(&node.spot, message, "give it a parent nearer the top");
                continue;
            }
            let outer = self.mark();
            let layer = self.layer(node, index);
            let children = self.children(nodes, families, &families[index], depth + 1);
            layers.extend(layer.map(|layer| Layer { children, ..layer }));
            self.wind_back(outer);
        }
        layers
    }

    /// Leaves the layer's own names in scope, for its children.
    pub fn layer(&mut self, node: &Node, index: usize) -> Option<Layer> {
        let mut layer = self.open(node, index);
        let (kind, section) = self.kind_of(node)?;
        let is_private =
            kind == Kind::Text && self.compiler.report.flag(node.get("private")) == Some(true);
        let mut except = STRUCTURAL[..7].to_vec();
        except.extend(is_private.then_some("text"));
        let own = self.mark();
        if node.get("counter").is_some() {
            self.alias(
                "counter",
                Role::Local,
                Some(constant(Value::text(&COUNTER.to_string()), Type::Text)),
            );
        }
        layer.kind = kind;
        layer.props.extend(self.props(node, section, &except)?);
        if is_private {
            layer.props.push((
                Key::Value,
                Term::Expr(self.template(node.get("text")?)?.expr),
            ));
        }
        layer.portrait = self.portrait(node, section);
        self.wind_back(own);
        // The engine's name for a sound cue's `play` is not what a layer's means.
        for (key, _) in layer
            .props
            .iter_mut()
            .chain(&mut layer.portrait)
            .filter(|(key, _)| *key == Key::Play)
        {
            *key = Key::Value;
        }
        match kind {
            Kind::Use | Kind::Play => layer.call = Some(self.call(node, kind)?),
            Kind::Button => self.button(node, &mut layer.props),
            _ => {}
        }
        Some(layer)
    }

    pub fn cue(
        &mut self,
        node: &Node,
        index: usize,
        kind: Kind,
        section: &Section,
    ) -> Option<Layer> {
        let outer = self.mark();
        let mut cue = self.open(node, index);
        let props = self.props(node, section, &STRUCTURAL);
        self.wind_back(outer);
        cue.props.extend(props?);
        Some(Layer { kind, ..cue })
    }

    /// Compiles `repeat` and `let`, and brings their names into scope.
    fn open(&mut self, node: &Node, index: usize) -> Layer {
        let report = self.compiler.report;
        let mut layer = Layer {
            name: node
                .get("id")
                .and_then(Node::as_text)
                .map_or_else(|| format!("#{index}"), str::to_owned),
            place: self.compiler.place(&node.spot),
            ..Layer::default()
        };
        if let Some(repeat) = node.get("repeat") {
            let over = self.repeat(repeat);
            let whole = || Some(constant(Value::Null, Type::Int));
            let element = over
                .as_ref()
                .map(|(_, element)| constant(Value::Null, element.clone()));
            let element = self.store("it", Role::Local, element);
            let index = self.store("index", Role::Local, whole());
            self.store("copies", Role::Local, whole());
            if let Some(name) = report.text(node.get("as")) {
                self.alias(name, Role::Local, element);
                self.alias(&format!("{name}_index"), Role::Local, index);
            }
            layer
                .props
                .extend(over.map(|(over, _)| (Key::Repeat, Term::Expr(over))));
        } else {
            let needs_copies = ["as", "stagger", "row", "column", "grid", "ring", "sequence"];
            for member in node
                .members()
                .iter()
                .filter(|member| needs_copies.contains(&member.key.as_str()))
            {
                report.error(
                    &member.key_spot,
                    format!("`{}` is for a layer that repeats", member.key),
                    "add `repeat`",
                );
            }
        }
        for member in report.map(node.get("let")) {
            let value = self.any_value(&member.value);
            layer
                .lets
                .extend(value.as_ref().map(|value| value.expr.clone()));
            self.store(&member.key, Role::Local, value);
        }
        layer
    }

    /// What is repeated over, and the type of `it`.
    fn repeat(&mut self, node: &Node) -> Option<(Expr, Type)> {
        let over = self.any_value(node)?;
        let element = match over.ty.required() {
            Type::Int | Type::Number => Type::Int,
            Type::List(element) => (**element).clone(),
            _ => {
                self.compiler.report.error(
                    &node.spot,
                    "this is neither a count nor a list",
                    "write a number, or name a list",
                );
                return None;
            }
        };
        Some((self.public(over, node)?, element))
    }

    fn kind_of(&self, node: &Node) -> Option<(Kind, &'static Section)> {
        let report = self.compiler.report;
        let kind_key = |section: &Section| section.own[0].name;
        let mut kinds = KINDS
            .iter()
            .filter(|(_, section)| node.get(kind_key(section)).is_some());
        match (kinds.next(), kinds.next()) {
            (Some(kind), None) => Some(*kind),
            (Some((_, first)), Some((_, second))) => {
                let message = format!(
                    "a layer cannot be both `{}` and `{}`",
                    kind_key(first),
                    kind_key(second)
                );
                report.error(&node.spot, message, "start another layer with [[layer]]");
                None
            }
            _ => {
                let kinds = || KINDS.iter().map(|(_, section)| kind_key(section));
                let strays = || {
                    node.members()
                        .iter()
                        .filter(|member| GROUP.entry(&member.key).is_none())
                };
                if let Some(misspelt) =
                    strays().find(|member| suggest::nearest(&member.key, kinds()).is_some())
                {
                    report.unknown(&misspelt.key_spot, "kind of layer", &misspelt.key, kinds());
                    return None;
                }
                let belongs_elsewhere = |key: &str| {
                    KINDS
                        .iter()
                        .any(|(_, section)| section.entry(key).is_some())
                };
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
                Some((Kind::Group, &GROUP))
            }
        }
    }

    fn portrait(&mut self, node: &Node, section: &Section) -> Props {
        let report = self.compiler.report;
        let mut props = Props::new();
        for member in report.map(node.get("portrait")) {
            let key = member.key.as_str();
            if STRUCTURAL.contains(&key) || ["use", "play"].contains(&key) {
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
        let Some(Term::Expr(Expr::Const(Value::Text(action)))) = prop(props, Key::Value).cloned()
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
            self.compiler.report.error(
                spot,
                format!("the result has no action `{action}`"),
                remedy,
            );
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
                self.term(&label, &crate::grammar::Holds::Template)
                    .map(|label| (Key::Label, label)),
            );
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
