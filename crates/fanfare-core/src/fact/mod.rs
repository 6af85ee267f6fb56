//! Facts: what a game says has happened, checked against what the pack declares.

mod data;
mod id;
mod read;

use serde::Serialize;

pub use data::number_to_json;
pub use id::Id;
pub use read::read_value;
pub(crate) use read::{brief, describe, whole_number};

use crate::diagnosis::Diagnosis;
use crate::expr::{Env, Expr, SHARED_FUEL, too_many_steps};
use crate::hash::Hash;
use crate::language::Language;
use crate::pack::{self, FactKind, Pack, PackData};
use crate::suggest;
use crate::value::Value;

/// A resolved outcome of the game.
///
/// It serialises to the JSON that every host accepts.
///
/// ```
/// use fanfare::Fact;
///
/// #[derive(serde::Serialize)]
/// struct Craft { item: &'static str, band: &'static str }
///
/// let fact = Fact::new("craft", &Craft { item: "Cup", band: "fine" }).id(7);
/// let sent = serde_json::to_string(&fact)?;
/// assert_eq!(serde_json::from_str::<Fact>(&sent)?, fact);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[must_use]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fact {
    pub(crate) kind: String,
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub(crate) data: serde_json::Value,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Name | IdParts"))]
    pub(crate) id: Id,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "Name"))]
    pub(crate) set: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "boolean"))]
    pub(crate) replay: bool,
    /// Why the game's own type gave no data. Kept until the fact is sent, to be its rejection.
    #[serde(skip)]
    fault: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Why a fact was not accepted: the field and the fault.
///
/// ```
/// use fanfare::{Engine, Fact, Time};
/// use serde_json::json;
///
/// let pack = fanfare::load("craft")?;
/// let misspelt = Fact::new("craft", &json!({ "item": "Cup", "band": "legendry" }));
/// let rejected = Engine::new(&pack).send(Time::ZERO, misspelt).unwrap_err();
/// assert_eq!(rejected.cause(), "fact `craft`: `band` cannot be \"legendry\"");
/// assert_eq!(rejected.remedy(), Some("did you mean `legendary`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Rejected(Diagnosis);

impl Rejected {
    /// What is wrong, and in which field.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to send instead, unless the cause already says it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }
}

impl From<Rejected> for Diagnosis {
    fn from(rejected: Rejected) -> Self {
        rejected.0
    }
}

/// A valid fact, as one viewer may know it.
#[derive(Debug)]
pub(crate) struct ValidFact {
    /// Index into the pack's `facts`.
    pub kind: usize,
    /// Its fields, then its derived values. Private fields are null, for every viewer.
    pub values: Vec<Value>,
    /// The same with its private fields, for their owner. Only a picture and speech may read it.
    pub secrets: Option<Vec<Value>>,
    pub is_owner: bool,
}

impl Fact {
    /// A fact of one of the pack's kinds. `data` is any type that serialises to that kind's fields.
    pub fn new(kind: &str, data: &(impl Serialize + ?Sized)) -> Self {
        let data = data::to_json(data).map_err(|fault| fault.to_string());
        Self {
            fault: data.as_ref().err().cloned(),
            ..Self::of_json(kind, data.unwrap_or_default())
        }
    }

    pub(crate) fn of_json(kind: &str, data: serde_json::Value) -> Self {
        Self {
            kind: kind.to_owned(),
            data,
            id: Id::default(),
            set: None,
            replay: false,
            fault: None,
        }
    }

    /// Names the outcome, so that it is presented once however often it is sent.
    pub fn id(mut self, id: impl Into<Id>) -> Self {
        self.id = id.into();
        self
    }

    /// Puts the fact in a set of its session. A set has one signature moment at most.
    pub fn set(mut self, set: impl ToString) -> Self {
        self.set = Some(set.to_string());
        self
    }

    /// Marks the fact as sent again after a reconnect: its result is shown still, in silence.
    pub fn replay(mut self, replay: bool) -> Self {
        self.replay = replay;
        self
    }

    /// Its kind, as the pack names it.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The fact as a server should send it to one player's phone, or with no viewer to the stage.
    ///
    /// Private fields are removed for all but their owner. `None` means that the fact is private
    /// to another player, and that this viewer should be sent nothing.
    ///
    /// ```
    /// use fanfare::Fact;
    /// use serde_json::json;
    ///
    /// let pack = fanfare::load("party")?;
    /// let role = Fact::new("role", &json!({ "player": "Maya", "role": "imposter" }));
    ///
    /// assert_eq!(role.for_viewer(&pack, Some("Maya"))?, Some(role.clone()));
    /// assert_eq!(role.for_viewer(&pack, Some("Theo"))?, None);
    /// let for_the_stage = json!(role.for_viewer(&pack, None)?);
    /// assert_eq!(for_the_stage["data"], json!({ "player": "Maya" }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The fact is checked whole first, so that a misspelt private field cannot slip through.
    pub fn for_viewer(&self, pack: &Pack, viewer: Option<&str>) -> Result<Option<Self>, Rejected> {
        let pack = pack::data(pack);
        let public = self.read(pack, None)?;
        let kind = &pack.facts[public.kind];
        let owner = kind.private_to.map(|_| self.owner(kind));
        self.read(pack, owner.as_ref().and_then(Option::as_deref))?;
        let is_owner = self.is_owned_by(kind, viewer);
        if owner.is_some() && viewer.is_some() && !is_owner {
            return Ok(None);
        }
        let mut fact = self.clone();
        if let Some(data) = fact.data.as_object_mut() {
            let visible = || {
                kind.fields
                    .iter()
                    .filter(|field| is_owner || !field.private)
            };
            data.retain(|name, _| visible().any(|field| field.name == *name));
            for field in visible() {
                if let Some(value) = data.get_mut(&field.name) {
                    read::drop_undeclared(value, &field.ty);
                }
            }
        }
        Ok(Some(fact))
    }

    pub(crate) fn read(
        &self,
        pack: &PackData,
        viewer: Option<&str>,
    ) -> Result<ValidFact, Rejected> {
        let Some(index) = pack.facts.iter().position(|kind| kind.name == self.kind) else {
            let known = pack.facts.iter().map(|kind| kind.name.as_str());
            let (name, remedy) = (read::brief(&self.kind), suggest::remedy(&self.kind, known));
            let cause = format!("unknown kind of fact `{name}`");
            return Err(Rejected(Diagnosis::new(cause, remedy)));
        };
        let kind = &pack.facts[index];
        let is_owner = self.is_owned_by(kind, viewer);
        let reject =
            |fault: Diagnosis| Rejected(fault.within(format_args!("fact `{}`", kind.name)));
        let values = self.public_values(pack, kind).map_err(reject)?;
        let has_secrets = is_owner && kind.fields.iter().any(|field| field.private);
        let secrets = has_secrets.then(|| self.private_values(pack, kind));
        Ok(ValidFact {
            kind: index,
            values,
            secrets: secrets.transpose().map_err(reject)?,
            is_owner,
        })
    }

    fn public_values(&self, pack: &PackData, kind: &FactKind) -> Result<Vec<Value>, Diagnosis> {
        if let Some(fault) = &self.fault {
            return Err(format!("its data cannot be serialised: {fault}").into());
        }
        let mut values = read::read_fields(&self.data, kind, false)?;
        let mut fuel = SHARED_FUEL;
        let mut eval = |expr: &Expr, slots: &[Value]| {
            let value = with_env(pack, slots, |env| expr.eval_sharing(env, &mut fuel));
            if fuel == 0 {
                return Err(too_many_steps());
            }
            Ok(value)
        };
        for derived in &kind.derived {
            values.push(eval(derived, &values)?);
        }
        for requirement in &kind.requirements {
            if !eval(&requirement.holds, &values)?.is_true() {
                let message = eval(&requirement.message, &values)?;
                return Err(message.as_text().unwrap_or("it is not possible").into());
            }
        }
        Ok(values)
    }

    /// Work that runs out rejects nothing here, as how much there is may depend on the secret.
    fn private_values(&self, pack: &PackData, kind: &FactKind) -> Result<Vec<Value>, Diagnosis> {
        let mut values = read::read_fields(&self.data, kind, true)?;
        let mut fuel = SHARED_FUEL;
        for derived in &kind.derived {
            let value = with_env(pack, &values, |env| derived.eval_sharing(env, &mut fuel));
            values.push(value);
        }
        Ok(values)
    }

    /// The player to whom the fact is private.
    fn owner(&self, kind: &FactKind) -> Option<String> {
        let field = kind.fields.get(kind.private_to?)?;
        let given = self.data.get(&field.name);
        match read_value(given.unwrap_or(&serde_json::Value::Null), field).ok()? {
            Value::Text(name) => Some(name.to_string()),
            Value::Int(number) => Some(number.to_string()),
            _ => None,
        }
    }

    fn is_owned_by(&self, kind: &FactKind, viewer: Option<&str>) -> bool {
        viewer.is_some() && self.owner(kind).as_deref() == viewer
    }
}

/// Evaluates rules and derived values: in the pack's own language, so that all viewers agree.
pub(crate) fn with_env<T>(pack: &PackData, slots: &[Value], read: impl FnOnce(Env<'_>) -> T) -> T {
    read(Env {
        slots,
        language: &Language::new(&pack.locales, None),
        counter: None,
        seed: Hash::default(),
    })
}
