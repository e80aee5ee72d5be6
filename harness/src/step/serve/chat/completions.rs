//! A turn in OpenAI's Chat Completions API.

use serde_json::{Value, json};

use super::{Call, Input, Turn};

pub fn whole(turn: &Turn) -> Value {
    let choice = json!({"index": 0, "message": message(turn), "finish_reason": reason(turn)});
    with_usage(envelope(turn, "chat.completion", &[choice]))
}

pub fn events(turn: &Turn) -> Vec<Value> {
    let chunk = |choices: &[Value]| envelope(turn, "chat.completion.chunk", choices);
    let mut events = vec![
        chunk(&[json!({"index": 0, "delta": message(turn), "finish_reason": null})]),
        chunk(&[json!({"index": 0, "delta": {}, "finish_reason": reason(turn)})]),
    ];
    if turn.request["stream_options"]["include_usage"] == true {
        events.push(with_usage(chunk(&[])));
    }
    events.push("[DONE]".into());
    events
}

fn envelope(turn: &Turn, object: &str, choices: &[Value]) -> Value {
    json!({
        "id": format!("chatcmpl-{}", turn.serial),
        "object": object,
        "created": 1,
        "model": turn.model(),
        "choices": choices,
    })
}

fn with_usage(mut envelope: Value) -> Value {
    envelope["usage"] = json!({"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2});
    envelope
}

fn reason(turn: &Turn) -> &str {
    turn.calls.first().map_or("stop", |_| "tool_calls")
}

fn message(turn: &Turn) -> Value {
    let call = |(index, Call { id, name, input }): (usize, &Call)| {
        let (kind, called) = match input {
            Input::Arguments(all) => (
                "function",
                json!({"name": name, "arguments": all.to_string()}),
            ),
            Input::Text(text) => ("custom", json!({"name": name, "input": text})),
        };
        json!({"index": index, "id": id, "type": kind, kind: called})
    };
    let mut message = json!({"role": "assistant", "content": turn.text});
    if !turn.calls.is_empty() {
        message["tool_calls"] = turn.calls.iter().enumerate().map(call).collect();
    }
    message
}
