//! Turns a scripted reply into an HTTP response.

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::{Response, StatusCode};
use serde_json::{Value, json};

use super::{Reply, ToolCall};
use crate::step::{Variables, expand};

/// A content type and a body.
type Content = (&'static str, String);

/// `serial` tells this response's tool calls from all others.
pub(super) fn respond(
    reply: &Reply,
    variables: &Variables,
    request: &[u8],
    serial: usize,
) -> Response<Full<Bytes>> {
    let (kind, body) = if let Some(json) = &reply.json {
        plain_json(&expanded(&json.0, variables))
    } else if let Some(all) = &reply.events {
        events(all.iter().map(|data| expanded(&data.0, variables)))
    } else if reply.is_chat() {
        let text = reply.chat.as_ref().map(|text| expand(&text.0, variables));
        completion(
            message(text, &reply.tools, variables, serial),
            request,
            serial,
        )
    } else {
        let text = reply.body.as_ref().map(|text| expand(&text.0, variables));
        ("text/plain; charset=utf-8", text.unwrap_or_default())
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = StatusCode::from_u16(reply.status.unwrap_or(200)).unwrap_or_default();
    let headers = response.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    for (name, value) in &reply.headers {
        match (
            HeaderName::try_from(name),
            expand(&value.0, variables).try_into(),
        ) {
            (Ok(name), Ok(value)) => drop(headers.insert(name, value)),
            _ => return bare(StatusCode::INTERNAL_SERVER_ERROR),
        }
    }
    response
}

pub fn bare(status: StatusCode) -> Response<Full<Bytes>> {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

/// Clients probe other paths first, and that must not use up a chat reply.
pub fn is_chat_endpoint(path: &str) -> bool {
    (path.split('?').next()).is_some_and(|path| path.ends_with("/chat/completions"))
}

fn plain_json(json: &Value) -> Content {
    ("application/json", json.to_string())
}

fn events(all: impl IntoIterator<Item = Value>) -> Content {
    let event = |data: Value| {
        let data = data
            .as_str()
            .map_or_else(|| data.to_string(), str::to_owned);
        format!("data: {}\n\n", data.replace('\n', "\ndata: "))
    };
    ("text/event-stream", all.into_iter().map(event).collect())
}

fn message(
    text: Option<String>,
    tools: &[ToolCall],
    variables: &Variables,
    serial: usize,
) -> Value {
    let call = |(index, tool): (usize, &ToolCall)| {
        let arguments = tool
            .arguments
            .iter()
            .map(|(key, value)| (key, value.0.clone()));
        let arguments = expanded(&arguments.collect(), variables);
        json!({
            "index": index,
            "id": format!("call_{serial}_{index}"),
            "type": "function",
            "function": {"name": tool.name, "arguments": arguments.to_string()},
        })
    };
    let mut message = json!({"role": "assistant", "content": text});
    if !tools.is_empty() {
        message["tool_calls"] = tools.iter().enumerate().map(call).collect();
    }
    message
}

fn completion(message: Value, request: &[u8], serial: usize) -> Content {
    let request: Value = serde_json::from_slice(request).unwrap_or_default();
    let finish = message.get("tool_calls").map_or("stop", |_| "tool_calls");
    let wrap = |object: &str, key: &str, message: Value, finish: Option<&str>| {
        json!({
            "id": format!("chatcmpl-{serial}"),
            "object": object,
            "created": 1,
            "model": request["model"].as_str().unwrap_or("scripted"),
            "choices": [{"index": 0, key: message, "finish_reason": finish}],
        })
    };
    if request["stream"] == true {
        let chunk = |delta, finish| wrap("chat.completion.chunk", "delta", delta, finish);
        let last = chunk(json!({}), Some(finish));
        return events([chunk(message, None), last, "[DONE]".into()]);
    }
    let mut whole = wrap("chat.completion", "message", message, Some(finish));
    whole["usage"] = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
    plain_json(&whole)
}

fn expanded(json: &Value, variables: &Variables) -> Value {
    match json {
        Value::String(text) => expand(text, variables).into(),
        Value::Array(items) => items.iter().map(|it| expanded(it, variables)).collect(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, value)| (key.clone(), expanded(value, variables)))
            .collect(),
        other => other.clone(),
    }
}
