//! Reads a step from YAML, and describes it in the JSON Schemas.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::json;

use super::{Action, KINDS, Kind, Step, slips};
use crate::error::Result;
use crate::yaml::{Cursor, did_you_mean, keys_of};

/// How one kind of step is written.
pub(super) struct Syntax {
    /// The key that selects this kind.
    pub key: &'static str,
    pub read: fn(&Cursor) -> Result<Action>,
    pub schema: fn(&mut SchemaGenerator, &str) -> Schema,
}

impl Step {
    /// Reads and validates the step at this node.
    pub fn read(at: &Cursor) -> Result<Self> {
        let Some(syntax) = KINDS.iter().find(|kind| at.has(kind.key)) else {
            let kinds = Vec::from_iter(KINDS.iter().map(|kind| kind.key));
            let meant = at.keys().find_map(|key| did_you_mean(key, kinds.clone()));
            let help = meant.unwrap_or_else(|| {
                let kinds = kinds.join("`, `");
                format!("a step has one of `{kinds}`; is there a `- ` too many?")
            });
            return Err(at.problem("this step does nothing").help(help));
        };
        let name = at.has("name").then(|| at.get("name").parse()).transpose()?;
        Ok(Self::new(name, at.place(), (syntax.read)(at)?))
    }
}

/// Reads a step of the kind `K`, and refuses any key that `K` does not have.
pub(super) fn keys<K: Kind + DeserializeOwned>(at: &Cursor, kind: &str) -> Result<Box<K>> {
    let known = [keys_of::<K>(), &["name"]].concat();
    if let Some(key) = at.keys().find(|key| !known.contains(key)) {
        let at = at.get(key);
        return Err(match did_you_mean(key, known.iter().copied()) {
            Some(help) => at.problem(format!("unknown key `{key}`")).help(help),
            None => at
                .problem(format!("`{key}` does not belong in a `{kind}` step"))
                .help(format!(
                    "begin a new step with `- `; this one takes `{}`",
                    known.join("`, `")
                )),
        });
    }
    let mut step: Box<K> = at.parse()?;
    step.validate(at)?;
    slips::warn(at);
    Ok(step)
}

pub(super) fn schema<K: JsonSchema>(generator: &mut SchemaGenerator, key: &str) -> Schema {
    let mut schema = K::json_schema(generator);
    let name = "Labels the step in reports and for `fails-at`.";
    schema.ensure_object()["properties"]["name"] = json!({"description": name, "type": "string"});
    schema.insert("title".into(), key.into());
    schema.insert("additionalProperties".into(), false.into());
    schema
}

/// Holds a step's place among a file's keys. Serde skips it, since a step needs its line and may
/// give warnings; [`Step::read`] reads it.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct StepYaml(IgnoredAny);

impl JsonSchema for StepYaml {
    fn schema_name() -> Cow<'static, str> {
        "Step".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let kinds = Vec::from_iter(KINDS.iter().map(|kind| (kind.schema)(generator, kind.key)));
        json_schema!({"description": "One thing to do or to check.", "oneOf": kinds})
    }
}

/// A list of steps among the keys of another. It is empty until [`Steps::read`] replaces it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(from = "Vec<StepYaml>")]
#[schemars(inline, description = "")]
pub struct Steps(#[schemars(with = "Vec<StepYaml>")] pub Vec<Step>);

impl Steps {
    /// Reads the list at this node, if there is one.
    pub fn read(at: &Cursor) -> Result<Self> {
        let steps = at.children().into_iter().map(|at| Step::read(&at));
        steps.collect::<Result<_>>().map(Self)
    }
}

impl From<Vec<StepYaml>> for Steps {
    fn from(_: Vec<StepYaml>) -> Self {
        Self::default()
    }
}

impl Deref for Steps {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}
