//! A claims file as it is written. The doc comments here are what an editor shows.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::{Digest, Kind};
use crate::canary::ControlKeys;
use crate::step::{Exit, StepYaml};
use crate::yaml::{TextOr, Version};

/// What one document promises, and what stands behind each promise.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`doc` and `claims`")]
#[schemars(rename = "Claims")]
pub struct ClaimsYaml {
    #[serde(default, rename = "version")]
    _version: Version,
    /// A path from the project's folder, or the name of a command document.
    pub(super) doc: String,
    pub(super) claims: Option<Vec<ClaimYaml>>,
    /// Text that was read and promises nothing. A plain entry covers every occurrence.
    pub(super) prose: Option<Vec<ProseYaml>>,
}

/// Has one of `text`, `digest`, `table`, `example` and `block`, and one backing.
#[derive(Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    rename_all = "kebab-case",
    expecting = "a claim, with `id` and `text`"
)]
#[schemars(rename = "Claim")]
pub(super) struct ClaimYaml {
    /// Unique in the project.
    pub id: String,
    #[serde(default)]
    pub kind: Kind,
    /// The document's words, from one paragraph, list item or cell; or all the cells of a row, with
    /// ` | ` between them.
    pub text: Option<String>,
    /// Each `{name}` in `text` that stands for a word. It reaches canaries as `$CLAIM_NAME`.
    pub values: Option<Vec<String>>,
    pub digest: Option<Digest>,
    /// A name for the header of each column that canaries read. They run once for each row.
    pub table: Option<IndexMap<String, String>>,
    /// Only the table's rows that have one of these cells.
    pub rows: Option<Vec<String>>,
    /// All of the table's rows but those that have one of these cells.
    pub except_rows: Option<Vec<String>>,
    /// The first command of a console block, or the first words of a block whose language has a
    /// runner. The block is run as the canary.
    pub example: Option<String>,
    /// The first words of a code block, which reaches canaries as `$CLAIM_BLOCK`.
    pub block: Option<String>,
    /// The heading that it must stand under, or a path of headings such as `Linux > Limits`.
    pub under: Option<String>,
    /// How often it must be found. The default is once.
    #[schemars(range(min = 1))]
    pub occurs: Option<usize>,
    /// Paths under `canaries/`, without `.yaml`.
    pub canaries: Option<Vec<String>>,
    /// Cases in the JUnit file that `verify --junit` is given.
    pub tests: Option<Vec<String>>,
    /// Why the canary that exists or is planned does not run.
    pub not_run: Option<String>,
    /// Why nothing looks at this.
    pub not_inspected: Option<String>,
    /// Why it fails today. The claim is stale once it passes.
    pub known: Option<String>,
    /// With `known`: the name of the only step at which it may fail.
    pub fails_at: Option<String>,
    /// With `canaries`: for a flag or a table's cell, why the canary may pass without it.
    #[serde(rename = "indifferent")]
    pub _indifferent: Option<IndexMap<String, String>>,
    /// With `example`: the fixture that the block starts in.
    pub fixture: Option<String>,
    /// With `example`: steps that run before the block. A script alone is a `run` step.
    #[serde(rename = "setup")]
    pub _setup: Option<Vec<TextOr<StepYaml>>>,
    /// With `example`: steps that run after the block. A script alone is a `run` step.
    #[serde(rename = "then")]
    pub _then: Option<Vec<TextOr<StepYaml>>>,
    /// With `example`: how its last command has to end, a number or `nonzero`. Default: 0.
    pub exit: Option<Exit>,
    /// With `example`: sabotage under which it must fail.
    #[serde(rename = "controls")]
    pub _controls: Option<Vec<ControlKeys>>,
    /// With `example`: programs without which it is not run.
    pub needs: Option<Vec<String>>,
    /// With `example`: the programs that the null control replaces.
    pub subjects: Option<Vec<String>>,
    /// With `example`: why no control runs.
    pub uncontrolled: Option<String>,
}

pub(super) enum ProseYaml {
    Text(String),
    /// YAML took it for a number or a truth value, and `1.10` must not become `1.1`.
    AsWritten,
    Entry(ProseEntryYaml),
}

/// Text that promises nothing, with the place in which it was read. Has `text` or `digest`.
#[derive(Default, JsonSchema)]
#[schemars(rename = "ProseEntry", deny_unknown_fields)]
pub(super) struct ProseEntryYaml {
    /// The document's words, or all the cells of a row with ` | ` between them.
    pub text: Option<String>,
    pub digest: Option<Digest>,
    /// The id of the claim that the text was read beside. It is not covered beside any other.
    pub beside: Option<String>,
    /// The text's place in a numbered list, counted from 1.
    #[schemars(range(min = 1))]
    pub item: Option<usize>,
}

impl<'de> Deserialize<'de> for ProseYaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ProseVisitor)
    }
}

struct ProseVisitor;

macro_rules! as_written {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<ProseYaml, E> {
            Ok(ProseYaml::AsWritten)
        }
    )*};
}

impl<'de> Visitor<'de> for ProseVisitor {
    type Value = ProseYaml;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<ProseYaml, E> {
        Ok(ProseYaml::Text(text.to_owned()))
    }

    as_written!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_unit()
    );

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ProseYaml, A::Error> {
        let mut entry = ProseEntryYaml::default();
        let mut is_first = true;
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "text" => entry.text = map.next_value()?,
                "digest" => entry.digest = map.next_value()?,
                "beside" => entry.beside = map.next_value()?,
                "item" => entry.item = map.next_value()?,
                // It is most likely a sentence with a colon in it, which needs quotes.
                _ if is_first => return Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
                _ => {
                    return Err(de::Error::unknown_field(
                        &key,
                        &["text", "digest", "beside", "item"],
                    ));
                }
            }
            is_first = false;
        }
        Ok(ProseYaml::Entry(entry))
    }
}

impl JsonSchema for ProseYaml {
    fn schema_name() -> Cow<'static, str> {
        "Prose".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [
            {"type": ["string", "number", "boolean", "null"]},
            generator.subschema_for::<ProseEntryYaml>(),
        ]})
    }
}
