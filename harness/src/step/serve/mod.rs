//! The `serve` step.

mod chat;
#[cfg(feature = "serve")]
mod listener;
mod request;
mod response;
mod server;

use http::header::{HeaderName, HeaderValue};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

pub use self::request::{Request, RequestFilter};
pub use self::server::Server;
use super::values::VariableName;
use super::{Kind, Mentions, Name, Performed, StepContext};
use crate::error::Result;
use crate::yaml::{Cursor, Json, Scalar};

/// Starts a scripted HTTP server on loopback, or adds replies to one that runs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Serve {
    /// The server's name, and the variable that takes its address.
    serve: VariableName,
    #[serde(default)]
    replies: Vec<Reply>,
}

/// A request gets the first unused reply that fits it, or else 404.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "a reply, such as `body: TEXT`")]
struct Reply {
    /// Which requests it fits. Default: any.
    when: RequestFilter,
    /// Whether it answers every request that it fits, and not only the first.
    repeat: bool,
    /// Default: 200.
    status: Option<u16>,
    headers: IndexMap<String, Scalar>,
    /// Plain text to send.
    body: Option<Scalar>,
    /// A value to send as JSON.
    json: Option<Json>,
    events: Option<Vec<Event>>,
    /// What a model says, in the API that the request's path names: OpenAI's Chat Completions or
    /// Responses, or Anthropic's Messages.
    chat: Option<Scalar>,
    /// The tools that the model calls.
    tools: Vec<ToolCall>,
}

/// A server-sent event: text, a value to send as JSON, or `{event: NAME, data: DATA}`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "Json")]
struct Event {
    name: Option<String>,
    data: Value,
}

impl From<Json> for Event {
    fn from(Json(data): Json) -> Self {
        Self { name: None, data }
    }
}

/// A tool that the scripted model asks its client to call.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ToolCall {
    name: String,
    /// The arguments of a function.
    #[serde(default)]
    arguments: IndexMap<String, Json>,
    /// In place of `arguments`, the text for a tool that takes free text, such as a patch.
    input: Option<String>,
}

impl Kind for Serve {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        let mut replies = self.replies.iter_mut().zip(at.get("replies").children());
        replies.try_for_each(|(reply, at)| reply.validate(&at))
    }

    fn describe(&self) -> String {
        format!("serve {}", self.serve.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            defines: Some(Name::Server(&self.serve.0)),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let name = &self.serve.0;
        let server = match context.servers().remove(name) {
            Some(server) => server,
            None => {
                let server = Server::start(context.sandbox().listen()?)?;
                context.set(name, server.address.clone());
                server
            }
        };
        server.add(&self.replies, context.scope());
        context.servers().insert(name.clone(), server);
        Ok(())
    }
}

impl Reply {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        at.at_most_one(&["body", "json", "events", "chat"])?;
        at.at_most_one(&["body", "json", "events", "tools"])?;
        for tool in at.get("tools").children() {
            tool.at_most_one(&["arguments", "input"])?;
        }
        for (event, at) in self
            .events
            .iter_mut()
            .flatten()
            .zip(at.get("events").children())
        {
            let is_named = at.keys().count() == 2 && at.has("event") && at.has("data");
            if is_named && at.rules().names_events() {
                event.name = Some(at.get("event").parse()?);
                event.data = event.data["data"].take();
            }
        }
        if self.status.is_some_and(|code| !(200..600).contains(&code)) {
            return Err(at.get("status").problem("a status is from 200 to 599"));
        }
        for (name, value) in &self.headers {
            if HeaderName::try_from(name).is_err() || HeaderValue::try_from(&value.0).is_err() {
                let message = format!("`{name}` cannot be sent as an HTTP header");
                return Err(at.get("headers").get(&**name).problem(message));
            }
        }
        Ok(())
    }

    fn is_chat(&self) -> bool {
        self.chat.is_some() || !self.tools.is_empty()
    }
}
