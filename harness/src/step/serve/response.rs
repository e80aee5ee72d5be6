//! Turns a scripted reply into an HTTP response.

use bytes::Bytes;
use http::header::{CONTENT_TYPE, HeaderName, HeaderValue};
use http::{Response, StatusCode};
use serde_json::Value;

use super::chat::{Api, Call, Input, Turn};
use super::request::Request;
use super::{Reply, ToolCall};
use crate::step::{Variables, expand};

/// The body of a response.
pub enum Content {
    Text(String),
    Json(Value),
    /// Server-sent events: the name of each, if it has one, and its data.
    Events(Vec<(Option<String>, Value)>),
}

/// `serial` is the request's number.
pub(super) fn respond(
    reply: &Reply,
    variables: &Variables,
    request: &Request,
    serial: usize,
) -> Response<Bytes> {
    let (kind, body) = match content(reply, variables, request, serial) {
        Content::Text(text) => ("text/plain; charset=utf-8", text),
        Content::Json(json) => ("application/json", json.to_string()),
        Content::Events(all) => ("text/event-stream", all.iter().map(event).collect()),
    };
    let mut response = Response::new(Bytes::from(body));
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

pub fn bare(status: StatusCode) -> Response<Bytes> {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

fn content(reply: &Reply, variables: &Variables, request: &Request, serial: usize) -> Content {
    let api = request.api().unwrap_or(Api::Completions);
    if let Some(json) = &reply.json {
        Content::Json(expanded(&json.0, variables))
    } else if let Some(events) = &reply.events {
        let events = events.iter().map(|event| {
            let data = expanded(&event.data, variables);
            (event.name.clone().or_else(|| api.event_name(&data)), data)
        });
        Content::Events(events.collect())
    } else if reply.is_chat() {
        let call = |(index, tool): (usize, &ToolCall)| {
            let arguments = tool.arguments.iter();
            let arguments = arguments.map(|(key, value)| (key, expanded(&value.0, variables)));
            Call {
                id: format!("call_{serial}_{index}"),
                name: tool.name.clone(),
                input: match &tool.input {
                    Some(text) => Input::Text(expand(text, variables)),
                    None => Input::Arguments(arguments.collect()),
                },
            }
        };
        api.send(&Turn {
            text: reply.chat.as_ref().map(|text| expand(&text.0, variables)),
            calls: reply.tools.iter().enumerate().map(call).collect(),
            serial,
            request: serde_json::from_slice(&request.body).unwrap_or_default(),
        })
    } else {
        let text = reply.body.as_ref().map(|text| expand(&text.0, variables));
        Content::Text(text.unwrap_or_default())
    }
}

fn event((name, data): &(Option<String>, Value)) -> String {
    let name = name.iter().flat_map(|name| name.lines().take(1));
    let name = String::from_iter(name.map(|name| format!("event: {name}\n")));
    let data = data
        .as_str()
        .map_or_else(|| data.to_string(), str::to_owned);
    format!("{name}data: {}\n\n", data.replace('\n', "\ndata: "))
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
