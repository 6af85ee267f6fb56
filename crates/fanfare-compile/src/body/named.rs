//! Compiles text that names or spells something, and notes the assets that it may name.

use fanfare_core::diagnosis::Diagnosis;
use fanfare_core::display::Path;
use fanfare_core::expr::{Expr, Op};
use fanfare_core::field::Type;
use fanfare_core::pack::NO_INDEX;
use fanfare_core::pack::catalogue::Asset;
use fanfare_core::style::{Ease, Ink};
use fanfare_core::value::Value;

use super::BodyCompiler;
use crate::expr::{Typed, possible_texts};
use crate::grammar::{Holds, Named, Section};
use crate::node::Node;
use crate::pin;

impl BodyCompiler<'_> {
    /// Checks it now against what it names, wherever its possible values are known.
    pub fn named(&mut self, node: &Node, mut value: Typed, named: Named) -> Option<Expr> {
        // These are parsed again, so their numbers must not take the viewer's decimal comma.
        if matches!(named, Named::Ink | Named::Ease | Named::PathData)
            && matches!(value.expr, Expr::Call(..))
        {
            value.expr = Expr::Call(Op::Neutral, vec![value.expr]);
        }
        let home = pin::home_of(node, self.file);
        let texts = possible_texts(&value);
        for text in texts.iter().flatten() {
            self.check_name(node, home, named, text);
        }
        let asset = asset(named);
        if home != self.home() && (asset.is_some() || named == Named::Ink) {
            value.expr = pinned(value.expr, named, home);
        }
        if let Some(asset) = asset.filter(|_| self.place == NO_INDEX) {
            self.mention(asset, pinned(value.expr.clone(), named, home));
        } else if let Some(asset) = asset {
            // An enum's values are in its type, and not always in its expression.
            let known = texts.filter(|_| home == self.home()).map(|texts| {
                let texts = texts.iter().map(|text| Value::text(text));
                Expr::Const(Value::List(texts.collect()))
            });
            self.mention(asset, known.unwrap_or_else(|| value.expr.clone()));
        }
        self.public(value, node)
    }

    /// A name inside a text, which may be handed to any other pack.
    pub(super) fn pinned_here(&self, name: Expr, named: Named) -> Expr {
        match self.context.base.imports.is_empty() {
            true => name,
            false => pinned(name, named, self.home()),
        }
    }

    /// A key that is not written may name an asset by its default, as a text does its font.
    pub(super) fn mention_defaults(&self, node: &Node, section: &Section) {
        for entry in section.entries() {
            if let Holds::Name(named) = entry.holds
                && let Some(asset) = asset(named)
                && let Some(serde_json::Value::String(name)) = entry.default_value()
                && node.get(entry.name).is_none_or(may_be_absent)
            {
                self.mention(asset, Expr::Const(Value::text(&name)));
            }
        }
    }

    fn mention(&self, asset: Asset, name: Expr) {
        let mut mentions = self.context.mentions.borrow_mut();
        let names = &mut mentions.entry(self.place).or_default().names;
        names.push((asset, name));
    }

    fn check_name(&self, node: &Node, home: &str, named: Named, text: &str) {
        let context = self.context;
        let parsed = match named {
            Named::Ink => Ink::parse_in(home, text, &[&context.base.theme.palette]).map(drop),
            Named::Ease => Ease::parse(text).map(drop),
            Named::PathData => (Path::try_from(text.to_owned()).map(drop)).map_err(Diagnosis::from),
            Named::Image if text.is_empty() => Ok(()),
            // The layers of actions, parts and moments check them, with the keys that go with them.
            _ => asset(named).map_or(Ok(()), |asset| context.check_asset(asset, home, text)),
        };
        if let Err(fault) = parsed {
            let remedy = "write it as the reference shows";
            context.report.diagnosed(&node.spot, fault, remedy);
        }
    }
}

fn pinned(name: Expr, named: Named, home: &str) -> Expr {
    let ty = asset(named).map_or(Type::Color, |_| Type::Image);
    pin::pinned(name, &ty, home)
}

/// Only a whole `{expression}` can be null.
fn may_be_absent(value: &Node) -> bool {
    let text = value.as_text().unwrap_or_default();
    text.starts_with('{') && text.ends_with('}')
}

fn asset(named: Named) -> Option<Asset> {
    match named {
        Named::Font => Some(Asset::Font),
        Named::Image => Some(Asset::Image),
        Named::Sound => Some(Asset::Sound),
        Named::Haptic => Some(Asset::Haptic),
        Named::Ink
        | Named::Ease
        | Named::PathData
        | Named::Action
        | Named::Part
        | Named::Moment => None,
    }
}
