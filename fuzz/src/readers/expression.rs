//! The small languages: expressions, templates, colours, easings and paths.

use fanfare_compile::expr::{self, Scope, Strings, Typed};
use fanfare_core::display::Path;
use fanfare_core::expr::{Env, Expr};
use fanfare_core::field::{Field, Type};
use fanfare_core::hash::Hash;
use fanfare_core::language::Language;
use fanfare_core::pack::Locale;
use fanfare_core::style::{Ease, Ink};
use fanfare_core::value::Value;

use super::{Verdict, refusal, shipped};

pub fn run(input: &[u8]) -> Verdict {
    let source = str::from_utf8(input).map_err(refusal)?;
    if let Ok(ink) = Ink::parse(source, &[]) {
        ink.middle();
    }
    if let Ok(ease) = Ease::parse(source) {
        assert!([0.0, 0.3, 1.0].iter().all(|at| !ease.at(*at).is_nan()));
    }
    if let Ok(path) = Path::try_from(source.to_owned()) {
        assert!(path.bounds.is_finite());
    }
    for span in expr::conjuncts(source) {
        assert!(source.get(span).is_some());
    }
    let _ = evaluate(expr::template(source, &mut AnyName::default()));
    evaluate(expr::expression(source, &mut AnyName::default()))
}

fn evaluate(compiled: Result<Typed, expr::Fault>) -> Verdict {
    let typed = compiled.map_err(|fault| fault.message)?;
    expr::possible_texts(&typed);
    let value = typed.expr.eval(Env {
        slots: &samples().map(|(_, value)| value),
        language: &Language::new(&[Locale::default()], Some("ar-EG")),
        counter: None,
        seed: Hash(1),
    });
    assert!(value.as_number().is_none_or(f64::is_finite));
    serde_json::to_string(&value).map_err(refusal)
}

/// One value of each kind.
fn samples() -> [(Type, Value); 8] {
    let list = |ty| Type::List(Box::new(ty));
    let vote = vec![
        Field::new("choice", Type::Text),
        Field::new("votes", Type::Int),
    ];
    let tea = Value::Record([Value::text("Tea"), Value::Int(2)].into());
    let bands = Type::Enum(vec!["common".into(), "fine".into()]);
    [
        (Type::Int, Value::Int(u64::MAX.into())),
        (Type::Int, Value::Int(3)),
        (Type::Number, Value::Number(-1234.5)),
        (Type::Bool, Value::Bool(true)),
        (Type::Text, Value::text("Zoë")),
        (list(Type::Record(vote)), Value::List([tea].into())),
        (bands, Value::text("fine")),
        (Type::Optional(Box::new(Type::Int)), Value::Null),
    ]
}

/// Knows every plain name, whose length chooses its sample.
#[derive(Default)]
struct AnyName(Strings);

impl Scope for AnyName {
    fn resolve(&mut self, name: &str) -> Option<Typed> {
        let samples = samples();
        let slot = name.len() % samples.len();
        (!name.contains(['.', '-'])).then(|| Typed {
            expr: Expr::Slot(slot),
            ty: samples[slot].0.clone(),
            private: None,
        })
    }

    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    fn strings(&self) -> &Strings {
        &self.0
    }
}

/// Every quoted text of the built-in packs that is more than a word.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for source in shipped::sources().chain(shipped::test_sources()) {
        for (_, toml) in source.iter().filter(|(path, _)| path.ends_with(".toml")) {
            let quoted = toml.split(|byte| *byte == b'"').skip(1).step_by(2);
            let compound = quoted.filter(|text| text.iter().any(|byte| b" ({".contains(byte)));
            seeds.extend(compound.map(<[u8]>::to_vec));
        }
    }
    seeds.sort();
    seeds.dedup();
    seeds
}
