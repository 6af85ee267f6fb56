//! The plain result of a moment that its fact takes past a limit.
//!
//! A picture with the excess left out could be false, such as 1,000 coins under the word "1,040".
//! So none of it is drawn: the result's words and its buttons stand in, and its markers still fire.

use super::cues::MARKERS;
use super::{DEEPEST_NESTING, SceneBuilder};
use crate::expr::{Expr, SHARED_FUEL};
use crate::pack::{Composition, KIND_VALUE, Layer, Moment, PackData, Term, prop};
use crate::timeline::declare::Keys;
use crate::timeline::kinds::{button::Button, play::Play, text::Text};
use crate::timeline::{Offer, Scene};
use crate::value::Value;

impl SceneBuilder<'_> {
    pub(super) fn plain_result(
        mut self,
        moment: &Moment,
        body: &Composition,
        inputs: Vec<Value>,
    ) -> Scene {
        self.essential = Some(essential_compositions(self.pack));
        let scope = self.enter(body, inputs, &self.root());
        self.fuel.set(SHARED_FUEL);
        self.body(body, &scope);
        self.fuel.set(SHARED_FUEL);
        let most = self.top_of_budget(moment);
        let duration = self.stated_duration(body, &scope).unwrap_or(most);
        self.finish_score(moment, body, &scope, libm::round(duration.min(most)), true);
        let mut score = self.scene.take().score;
        score.steps.clear();
        score.result.at = 0.0;
        score.offers.iter_mut().for_each(|offer| offer.from = 0.0);

        self.essential = None;
        self.spent.set(0);
        self.fuel.set(SHARED_FUEL);
        self.keep(self.layers(&plain_layers(body, &score.offers), &scope));
        Scene {
            score,
            stage: self.audience.stage(),
            ..self.scene.into_inner()
        }
    }

    /// Whether a layer is passed over, as the picture is not wanted.
    pub(super) fn skips(&self, layer: &Layer) -> bool {
        let essential = self.essential.as_ref();
        essential.is_some_and(|essential| !is_essential(layer, self.pack, essential))
    }
}

/// For each composition: whether it leads to a button or to markers.
fn essential_compositions(pack: &PackData) -> Vec<bool> {
    let mut essential = vec![false; pack.compositions.len()];
    for _ in 0..DEEPEST_NESTING {
        let leads_on = |body: &Composition| {
            let mut layers = body.layers.iter();
            layers.any(|layer| is_essential(layer, pack, &essential))
                || body.cues.iter().any(|cue| cue.kind == MARKERS)
        };
        let next: Vec<bool> = pack.compositions.iter().map(leads_on).collect();
        if next == essential {
            break;
        }
        essential = next;
    }
    essential
}

fn is_essential(layer: &Layer, pack: &PackData, essential: &[bool]) -> bool {
    let body_of = |target: usize| {
        if layer.kind == Play::FIRST_KEY {
            pack.moments.get(target).map(|moment| moment.body)
        } else {
            Some(target)
        }
    };
    let targets = layer.call.iter().flat_map(|call| &call.targets);
    let mut bodies = targets.filter_map(|(_, target)| body_of(*target));
    layer.kind == Button::FIRST_KEY
        || prop(&layer.props, "markers").is_some()
        || bodies.any(|body| essential.get(body) == Some(&true))
        || (layer.children.iter()).any(|child| is_essential(child, pack, essential))
}

/// The result's words down the middle of the stage, with its buttons below.
fn plain_layers(body: &Composition, offers: &[Offer]) -> Vec<Layer> {
    let fixed = |value: Value| Term::Expr(Expr::Const(value));
    let number = |number: f64| fixed(Value::Number(number));
    let layer = |kind: &str, props: Vec<(&str, Term)>| Layer {
        kind: kind.to_owned(),
        props: props
            .into_iter()
            .map(|(key, term)| (key.to_owned(), term))
            .collect(),
        place: body.place,
        ..Layer::default()
    };
    let rows = [
        ("headline", 64.0, -220.0),
        ("detail", 36.0, -40.0),
        ("private", 36.0, 100.0),
    ];
    let words = rows.into_iter().filter_map(|(key, size, y)| {
        let props = vec![
            (KIND_VALUE, prop(&body.result, key)?.clone()),
            ("private", fixed(Value::Bool(key == "private"))),
            ("plate", fixed(Value::text("badge"))),
            ("fill", fixed(Value::text("badge-text"))),
            ("size", number(size)),
            ("width", number(880.0)),
            ("y", number(y)),
        ];
        Some(layer(Text::FIRST_KEY, props))
    });
    let buttons = offers.iter().enumerate().map(|(index, offer)| {
        let props = vec![
            (KIND_VALUE, fixed(Value::Text(offer.action.clone()))),
            ("label", fixed(Value::Text(offer.label.clone()))),
            ("y", number(240.0 + 100.0 * index as f64)),
        ];
        layer(Button::FIRST_KEY, props)
    });
    words.chain(buttons).collect()
}
