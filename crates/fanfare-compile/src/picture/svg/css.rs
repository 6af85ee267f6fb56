//! Style sheets and `style` attributes: which declarations an element gets.

use std::rc::Rc;

use cssparser::{Delimiter, ParseError, Parser, Token};
use fanfare_core::diagnosis::Diagnosis;
use simplecss::{AttributeOperator, PseudoClass, Selector};
use usvg::roxmltree::{Document, Node};

const DEEPEST_RULE: usize = 8;

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

/// One selector, as written, and its declarations.
pub type Rule = (String, Rc<[Declaration]>);

/// Rules in the order in which they apply.
pub struct Sheet<'a>(Vec<(Selector<'a>, &'a [Declaration])>);

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a [Rule]) -> Result<Self, Diagnosis> {
        let mut parsed = Vec::new();
        for (text, declarations) in rules {
            let selector = Selector::parse(text).ok_or_else(|| {
                Diagnosis::new(
                    format!("the CSS selector `{text}` cannot be read"),
                    "export the SVG with presentation attributes or inline styles",
                )
            })?;
            parsed.push((selector, &**declarations));
        }
        parsed.sort_by_cached_key(|(selector, _)| selector.specificity());
        Ok(Self(parsed))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// An element's declarations. Of two with one name, the later wins.
    pub fn of(&self, node: Node<'_, '_>) -> Vec<Declaration> {
        let matching = self.0.iter().filter(|rule| rule.0.matches(&Element(node)));
        let mut all = Vec::from_iter(matching.flat_map(|rule| rule.1).cloned());
        if let Some(style) = node.attribute("style") {
            all.extend(declarations(&mut Parser::new(style)));
        }
        all.sort_by_key(|declaration| declaration.is_important);
        all
    }
}

/// The rules of every `<style>`, as they stand on a screen with a light theme.
pub fn rules(document: &Document<'_>) -> Vec<Rule> {
    let mut rules = Vec::new();
    let elements = document.descendants();
    for style in elements.filter(|node| node.tag_name().name() == "style") {
        let texts = style.children().filter(Node::is_text);
        let text: String = texts.filter_map(|child| child.text()).collect();
        read_rules(&mut Parser::new(&text), 0, &mut rules);
    }
    rules
}

fn read_rules(parser: &mut Parser<'_>, depth: usize, rules: &mut Vec<Rule>) {
    while !parser.is_exhausted() {
        let prelude = text_until(parser, Delimiter::CurlyBracketBlock | Delimiter::Semicolon);
        if !matches!(parser.next(), Ok(Token::CurlyBracketBlock)) {
            continue;
        }
        let _: Result<(), ParseError<()>> = parser.parse_nested_block(|block| {
            if !prelude.starts_with('@') {
                let declared: Rc<[Declaration]> = declarations(block).into();
                // Pseudo-elements add nothing to an SVG.
                for selector in prelude.split(',').filter(|one| !one.contains("::")) {
                    rules.push((selector.trim().replace(":root", "svg"), declared.clone()));
                }
            } else if holds(&prelude) && depth < DEEPEST_RULE {
                read_rules(block, depth + 1, rules);
            }
            Ok(())
        });
    }
}

/// Whether the rules inside an at-rule apply.
fn holds(prelude: &str) -> bool {
    let condition = prelude.to_lowercase().replace(char::is_whitespace, "");
    match condition.strip_prefix("@media") {
        Some(media) => matches!(media, "all" | "screen" | "(prefers-color-scheme:light)"),
        None => condition.starts_with("@layer") || condition.starts_with("@supports("),
    }
}

fn declarations(parser: &mut Parser<'_>) -> Vec<Declaration> {
    let mut found = Vec::new();
    while !parser.is_exhausted() {
        let text = text_until(parser, Delimiter::Semicolon);
        let _ = parser.next();
        let Some((name, value)) = text.split_once(':') else {
            continue;
        };
        let marked = value.rsplit_once('!');
        let marked = marked.filter(|(_, mark)| mark.trim().eq_ignore_ascii_case("important"));
        found.push(Declaration {
            name: match name.trim() {
                custom if custom.starts_with("--") => custom.to_owned(),
                other => other.to_lowercase(),
            },
            value: marked.map_or(value, |(value, _)| value).trim().to_owned(),
            is_important: marked.is_some(),
        });
    }
    found
}

/// What comes before the next delimiter, less the comments around it.
fn text_until(parser: &mut Parser<'_>, delimiters: cssparser::Delimiters) -> String {
    parser.skip_whitespace();
    let start = parser.position();
    let _: Result<(), ParseError<()>> = parser.parse_until_before(delimiters, |_| Ok(()));
    let mut text = parser.slice_from(start).trim();
    while text.ends_with("*/")
        && let Some((before, _)) = text.rsplit_once("/*")
    {
        text = before.trim();
    }
    text.to_owned()
}

struct Element<'a, 'input>(Node<'a, 'input>);

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let value = self.0.attribute(name);
        value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
