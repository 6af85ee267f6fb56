//! Compiles a moment: its rule, its result and its timing, around its body.

use fanfare_core::expr::Expr;
use fanfare_core::field::Type;
use fanfare_core::pack::{Composition, Condition, Level, Moment, Props, Term, prop};
use fanfare_core::value::Value;

use crate::body::BodyCompiler;
use crate::context::Context;
use crate::expr::{self, Typed};
use crate::grammar::moment::{LEVEL_NAMES, LEVELS, MOMENT, RULE};
use crate::grammar::{Holds, RESULT, TIMING};
use crate::library;
use crate::manifest::{self, DAY, budget};
use crate::names::{Role, constant};
use crate::node::{Data, Node};
use crate::report::Problems;

/// `index` is that of its composition.
pub fn compile(context: &Context<'_>, name: &str, index: usize) -> Option<(Moment, Composition)> {
    let (library, report) = (context.library, context.report);
    let file = library.moment(name)?.toml.as_ref()?;
    let rule = report.table(report.table(file, &MOMENT)?.get("rule")?, &RULE)?;
    let (on, home) = (report.text(rule.get("on"))?, &file.spot.source.home);
    if library.fact_of(file).is_none() {
        let remedy = format!(
            "{}; a new kind is declared in facts/{on}.toml",
            library::remedy(on, home, library.facts.keys())
        );
        report.error(
            &rule.get("on")?.spot,
            format!("there is no kind of fact `{on}`"),
            remedy,
        );
    }
    let (fact_index, fact) = context.fact_of(file)?;
    let mut compiler = BodyCompiler::new(context, file);
    fact.bring_into(&mut compiler.names, home);
    let mut moment = Moment {
        name: name.to_owned(),
        about: report
            .text(file.get("about"))
            .unwrap_or_default()
            .to_owned(),
        fact: fact_index,
        body: index,
        ..ranking(&mut compiler, rule)
    };

    compiler
        .names
        .store("previous", Role::Input, Some(fact.previous()));
    if let Some(channel) = rule.get("channel") {
        crate::channels::check_spelling(&context.base.policy, channel, report);
        let place = constant(Value::Null, Type::Int);
        (compiler.names).store("channel.place", Role::Input, Some(place));
    }
    let mut body = compiler.begin(name, index);
    if let Some(timing) = file.get("timing") {
        body.timing = compiler.props(timing, TIMING, &[]).unwrap_or_default();
        moment.budget = timing.get("budget").and_then(|node| budget(node, report));
    }
    if moment.budget.is_none() && !home.is_empty() {
        let budgets = manifest::policy(library.of(home), report).budgets;
        moment.budget = budgets.get(&moment.level).copied();
    }
    if context.focus.is_some() || !library.moments.contains_key(name) {
        moment.make_guest();
    }
    match file.get("result") {
        Some(node) => {
            moment.actions = report
                .texts(node.get("actions"))
                .into_iter()
                .map(|(id, _)| id.to_owned())
                .collect();
            body.result = result(&mut compiler, node);
        }
        None if moment.level >= Level::Result => {
            let message = format!(
                "a {} needs a result, for its badge and for screen readers",
                moment.level.name()
            );
            report.error(&rule.spot, message, "add [result] with a `headline`");
        }
        None => {}
    }
    Some((moment, compiler.finish(body)))
}

fn ranking(compiler: &mut BodyCompiler<'_>, rule: &Node) -> Moment {
    let report = compiler.context.report;
    let flag = |key| report.flag(rule.get(key)).unwrap_or(false);
    let level = report
        .choice(rule.get("level"), LEVEL_NAMES)
        .map_or(Level::Result, |index| LEVELS[index]);
    if let Some(finale) = rule
        .get("finale")
        .filter(|_| flag("finale") && level != Level::Signature)
    {
        report.error(
            &finale.spot,
            "only a signature can be a finale",
            "set `level = \"signature\"`, or use `modal`",
        );
    }
    let audience = report.choice(rule.get("audience"), &["stage", "everyone"]);
    Moment {
        conditions: rule
            .get("when")
            .map(|when| conditions(compiler, when))
            .unwrap_or_default(),
        level,
        weight: report
            .whole(rule.get("weight"), -1_000_000, 1_000_000)
            .unwrap_or(0),
        min_gap: report.time(rule.get("min_gap"), DAY),
        channel: channel(rule, report).unwrap_or_default(),
        key: rule.get("key").and_then(|key| {
            compiler
                .template(key)
                .and_then(|text| compiler.public(text, key))
        }),
        first_sight: flag("first_sight"),
        modal: flag("modal") || flag("finale"),
        finale: flag("finale"),
        stage_only: audience.map_or(level > Level::Result, |choice| choice == 0),
        place: compiler.context.place(&rule.spot),
        ..Moment::default()
    }
}

/// Each pack's channels are its own, and the main stage is everyone's.
fn channel(rule: &Node, report: &Problems) -> Option<String> {
    let node = rule.get("channel")?;
    let name = report.text(Some(node)).filter(|name| !name.is_empty())?;
    Some(node.spot.source.home.clone() + name)
}

fn conditions(compiler: &mut BodyCompiler<'_>, when: &Node) -> Vec<Condition> {
    let parts = match when.as_text() {
        Some(text) => expr::conjuncts(text)
            .into_iter()
            .map(|bytes| when.slice(bytes))
            .collect(),
        None => vec![when.clone()],
    };
    let compile = |part: &Node| {
        let source = part
            .as_text()
            .map_or_else(|| part.to_json().to_string(), |text| text.trim().to_owned());
        Some(Condition {
            source,
            holds: compiler.condition(part)?,
        })
    };
    parts.iter().filter_map(compile).collect()
}

/// Also lets the layers read the headline and the detail.
fn result(compiler: &mut BodyCompiler<'_>, node: &Node) -> Props {
    let mut props = compiler
        .props(node, RESULT, &["spoken", "private"])
        .unwrap_or_default();
    let nothing = || Expr::Const(Value::text(""));
    let spoken = node.get("spoken").and_then(|spoken| match spoken.data {
        Data::Bool(is_spoken) => (!is_spoken).then(|| Term::Expr(nothing())),
        _ => compiler.term(spoken, &Holds::Template),
    });
    props.extend(spoken.map(|spoken| ("spoken".to_owned(), spoken)));
    let private = node
        .get("private")
        .and_then(|private| compiler.template(private));
    props.extend(private.map(|private| ("private".to_owned(), Term::Expr(private.expr))));
    for name in ["headline", "detail"] {
        let expr = match prop(&props, name) {
            Some(Term::Expr(expr)) => Some(expr.clone()),
            _ => node.get(name).is_none().then(nothing),
        };
        let value = expr.map(|expr| Typed {
            expr,
            ty: Type::Text,
            private: None,
        });
        compiler
            .names
            .alias(&format!("result.{name}"), Role::Local, value);
    }
    props
}
