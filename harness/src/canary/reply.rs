//! The script of a `serve` step: which requests get which answers.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::Matcher;

#[derive(Clone, Debug)]
pub struct Reply {
    pub when: RequestFilter,
    /// Whether it answers every request that it fits, and not only the first.
    pub repeat: bool,
    pub status: u16,
    pub headers: IndexMap<String, String>,
    pub answer: Answer,
}

/// The default fits any request.
#[derive(Clone, Debug, Default)]
pub struct RequestFilter {
    pub method: Option<String>,
    /// With the query string.
    pub path: Option<Matcher>,
    /// As lines of `name: value`, the names in lower case.
    pub headers: Option<Matcher>,
    pub body: Option<Matcher>,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Text(String),
    Json(Value),
    /// The data of server-sent events.
    Events(Vec<Value>),
    /// An OpenAI-style chat completion, streamed if the request asks for that.
    Chat {
        text: Option<String>,
        tools: Vec<ToolCall>,
    },
}

/// A function that the scripted model asks its client to call.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolCall {
    pub name: String,
    #[serde(default)]
    pub arguments: serde_json::Map<String, Value>,
}
