//! Validates the replies of a scripted server.

use hyper::header::{HeaderName, HeaderValue};

use super::{At, facts};
use crate::canary::syntax::{ReplyKeys, RequestKeys};
use crate::canary::{Answer, Reply, RequestFilter};
use crate::error::Result;

pub fn reply(at: &At, keys: ReplyKeys) -> Result<Reply> {
    at.at_most_one(&["body", "json", "events", "chat"])?;
    at.at_most_one(&["body", "json", "events", "tools"])?;
    let status = keys.status.unwrap_or(200);
    if !(200..600).contains(&status) {
        return Err(at.get("status").problem("a status is from 200 to 599"));
    }
    for (name, value) in &keys.headers {
        if HeaderName::try_from(name).is_err() || HeaderValue::try_from(&value.0).is_err() {
            let message = format!("`{name}` cannot be sent as an HTTP header");
            return Err(at.get("headers").get(&**name).problem(message));
        }
    }
    let answer = if let Some(json) = keys.json {
        Answer::Json(json)
    } else if let Some(events) = keys.events {
        Answer::Events(events)
    } else if keys.chat.is_some() || !keys.tools.is_empty() {
        Answer::Chat {
            text: keys.chat.map(|text| text.0),
            tools: keys.tools,
        }
    } else {
        Answer::Text(keys.body.map(|text| text.0).unwrap_or_default())
    };
    Ok(Reply {
        when: filter(&at.get("when"), keys.when)?,
        repeat: keys.repeat,
        status,
        headers: keys.headers.into_iter().map(|(k, v)| (k, v.0)).collect(),
        answer,
    })
}

pub fn filter(at: &At, written: Option<RequestKeys>) -> Result<RequestFilter> {
    let keys = written.unwrap_or_default();
    Ok(RequestFilter {
        method: keys.method.map(|method| method.to_ascii_uppercase()),
        path: facts::matcher(&at.get("path"), keys.path)?,
        headers: facts::matcher(&at.get("headers"), keys.headers)?,
        body: facts::matcher(&at.get("body"), keys.body)?,
    })
}
