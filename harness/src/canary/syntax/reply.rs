//! The keys of a scripted server's replies.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Env, MatcherKeys, Scalar, TextOr};
use crate::canary::ToolCall;

/// A request gets the first unused reply that fits it, or else 404.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "a reply, such as `body: TEXT`")]
pub struct ReplyKeys {
    pub when: Option<RequestKeys>,
    /// Whether it is never used up.
    pub repeat: bool,
    /// Default: 200.
    pub status: Option<u16>,
    pub headers: Env,
    pub body: Option<Scalar>,
    pub json: Option<Value>,
    /// The data of server-sent events: text, or values to send as JSON.
    pub events: Option<Vec<Value>>,
    /// The text of an OpenAI-style chat completion.
    pub chat: Option<Scalar>,
    /// The tool calls of an OpenAI-style chat completion.
    pub tools: Vec<ToolCall>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "`method`, `path`, `headers` or `body`")]
pub struct RequestKeys {
    pub method: Option<String>,
    pub path: Option<TextOr<MatcherKeys>>,
    /// Matches lines of `name: value`, the names in lower case.
    pub headers: Option<TextOr<MatcherKeys>>,
    pub body: Option<TextOr<MatcherKeys>>,
}
