//! The optional `version` key of every YAML file that docanary reads.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

pub(super) const CURRENT: u64 = 1;

/// The version of a file's format. Only one that this program reads can be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Version;

impl TryFrom<u64> for Version {
    type Error = String;

    fn try_from(version: u64) -> Result<Self, String> {
        match version {
            CURRENT => Ok(Self),
            _ => Err(format!(
                "this file is in format version {version}, and this docanary reads version {CURRENT}"
            )),
        }
    }
}

impl From<Version> for u64 {
    fn from(_: Version) -> Self {
        CURRENT
    }
}

impl JsonSchema for Version {
    fn schema_name() -> Cow<'static, str> {
        "Version".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"description": "The version of this file's format.", "const": CURRENT})
    }
}
