//! Compares a sandbox's state with what a step expects.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One expectation, beside what was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// What was looked at, such as `stdout` or `commits in main`.
    pub what: String,
    pub expected: String,
    pub observed: String,
    pub ok: bool,
}
