//! Compiles the tables inside a layer that bring names of their own, or read its file's curves.

use fanfare_core::pack::{Props, Term};

use super::BodyCompiler;
use crate::grammar::{Holds, LETS, Section};
use crate::node::Node;

impl BodyCompiler<'_> {
    /// A tween, a wave, a counter's step or any other table inside a layer.
    pub fn inner_table(&mut self, node: &Node, section: &Section) -> Option<Props> {
        if section.first_key().name == "curve" {
            let mut props = self.props(node, section, &["curve"])?;
            props.push(("curve".to_owned(), self.curve(node.get("curve")?)?));
            return Some(props);
        }
        if section.entry("repeat").is_none() {
            return self.props(node, section, &[]);
        }
        let outer = self.names.mark();
        let opened = self.bind(node);
        self.check_copies(node, section);
        let props = self.props(node, section, &["repeat"]);
        self.names.wind_back(outer);
        let lets = Vec::from_iter(opened.lets.into_iter().map(Term::Expr));
        let lets = (!lets.is_empty()).then(|| (LETS.to_owned(), Term::List(lets)));
        Some(props?.into_iter().chain(opened.props).chain(lets).collect())
    }

    /// A curve, compiled anew where it is read, and without the names that layers add there.
    fn curve(&mut self, name: &Node) -> Option<Term> {
        let report = self.context.report;
        let (wanted, curves) = (report.text(Some(name))?, self.file.get("curves"));
        let Some(curve) = curves.and_then(|curves| curves.get(wanted)) else {
            let known = curves.map(Node::members).unwrap_or_default().iter();
            report.unknown(&name.spot, "curve", wanted, known.map(|it| it.key.as_str()));
            return None;
        };
        if let Some(inner) = curve.each().iter().find_map(|term| term.get("curve")) {
            let message = "a curve that is read cannot read another";
            report.error(&inner.spot, message, "write that one out here");
            return None;
        }
        let hidden = self.names.hide(self.shared);
        let term = self.term(curve, &Holds::Moving);
        self.names.restore(hidden);
        term
    }
}
