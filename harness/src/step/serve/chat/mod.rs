//! A scripted model's turn, and the three APIs in which it can be sent.

mod completions;
mod messages;
mod responses;

use serde_json::Value;

use super::response::Content;

/// What the model says and calls in answer to one request.
pub struct Turn {
    pub text: Option<String>,
    pub calls: Vec<Call>,
    /// The request's number, which keeps the ids of one turn apart from those of all others.
    pub serial: usize,
    /// The request's body, or null if that is not JSON.
    pub request: Value,
}

pub struct Call {
    pub id: String,
    pub name: String,
    pub input: Input,
}

pub enum Input {
    /// For a function: a JSON object.
    Arguments(Value),
    /// For a tool that takes free text, such as a patch.
    Text(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Api {
    /// OpenAI's Chat Completions.
    Completions,
    /// OpenAI's Responses.
    Responses,
    /// Anthropic's Messages.
    Messages,
}

impl Api {
    /// The API that a request asks for. Clients probe other paths first, and that must not use up
    /// a chat reply.
    pub fn of(method: &str, target: &str) -> Option<Self> {
        let path = target.split('?').next()?;
        match (method, path.rsplit('/').next()?) {
            _ if path.ends_with("/chat/completions") => Some(Self::Completions),
            ("POST", "responses") => Some(Self::Responses),
            ("POST", "messages") => Some(Self::Messages),
            _ => None,
        }
    }

    pub fn send(self, turn: &Turn) -> Content {
        match (self, turn.request["stream"] == true) {
            (Self::Completions, false) => Content::Json(completions::whole(turn)),
            (Self::Completions, true) => self.stream(completions::events(turn)),
            (Self::Responses, false) => Content::Json(responses::whole(turn)),
            (Self::Responses, true) => self.stream(responses::events(turn)),
            (Self::Messages, false) => Content::Json(messages::whole(turn)),
            (Self::Messages, true) => self.stream(messages::events(turn)),
        }
    }

    /// The name under which this API sends an event: two of them repeat its `type`.
    pub fn event_name(self, data: &Value) -> Option<String> {
        let name = data["type"].as_str().filter(|_| self != Self::Completions);
        name.map(str::to_owned)
    }

    fn stream(self, events: Vec<Value>) -> Content {
        let named = events.into_iter().map(|it| (self.event_name(&it), it));
        Content::Events(named.collect())
    }
}

impl Turn {
    fn model(&self) -> &str {
        self.request["model"].as_str().unwrap_or("scripted")
    }
}
