//! `scan` in `docanary.yaml`. Editors show the doc comments here.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::error::Result;
use crate::yaml::{Cursor, TextOr};

/// What a project says of the findings of a scan. An item is a flag, a subcommand, an example's
/// command or a derived claim's id.
#[derive(Clone, Debug, Default)]
pub struct ScanSettings {
    /// The reason for which each item's FAIL is admitted.
    pub known: IndexMap<String, String>,
    pub ignore: Vec<String>,
    pub line: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "`true`, or `known` and `ignore`")]
pub struct ScanYaml {
    known: Option<IndexMap<String, Option<String>>>,
    ignore: Option<Ignored>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`ignore` takes a list of items, or items with their reasons"
)]
enum Ignored {
    One(String),
    Items(Vec<String>),
    WithReasons(IndexMap<String, String>),
}

pub fn schema(generator: &mut SchemaGenerator) -> Schema {
    let reasons = IndexMap::<String, String>::json_schema(generator);
    json_schema!({
        "type": ["boolean", "object"],
        "additionalProperties": false,
        "properties": {
            "known": {"description": "The findings that are admitted, each with its reason.", "allOf": [reasons]},
            "ignore": {
                "description": "The false findings, which are dropped.",
                "type": ["string", "array", "object"],
                "items": {"type": "string"},
                "additionalProperties": {"type": "string"},
            },
        },
    })
}

impl ScanSettings {
    /// `None` if scanning is off.
    pub(super) fn read(written: TextOr<ScanYaml>, at: &Cursor) -> Result<Option<Self>> {
        let mut settings = Self {
            line: at.place().line,
            ..Self::default()
        };
        let written = match written {
            TextOr::Other(written) => written,
            TextOr::Text(text) => {
                return match &*text.0.to_ascii_lowercase() {
                    "true" => Ok(Some(settings)),
                    "false" => Ok(None),
                    _ => Err(at.problem("`scan` takes `true`, `false`, or `known` and `ignore`")),
                };
            }
        };
        for (item, reason) in written.known.into_iter().flatten() {
            let Some(reason) = reason.filter(|it| !it.trim().is_empty()) else {
                let problem = at
                    .get("known")
                    .get(&*item)
                    .problem(format!("`{item}` has no reason"));
                return Err(problem.help("say why the finding is admitted"));
            };
            settings.known.insert(item, reason);
        }
        settings.ignore = match written.ignore {
            None => Vec::new(),
            Some(Ignored::One(item)) => vec![item],
            Some(Ignored::Items(items)) => items,
            Some(Ignored::WithReasons(items)) => items.into_keys().collect(),
        };
        Ok(Some(settings))
    }
}
