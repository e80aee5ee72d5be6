//! A turn in OpenAI's Responses API.

use serde_json::{Value, json};

use super::{Call, Input, Turn};

pub fn whole(turn: &Turn) -> Value {
    let output = Vec::from_iter(items(turn).map(|item| item.whole));
    let mut response = response(turn, "completed", &output);
    response["usage"] = json!({
        "input_tokens": 1,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": 1,
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": 2,
    });
    response
}

pub fn events(turn: &Turn) -> Vec<Value> {
    let begun = response(turn, "in_progress", &[]);
    let mut events = vec![
        json!({"type": "response.created", "response": begun}),
        json!({"type": "response.in_progress", "response": begun}),
    ];
    for (index, item) in items(turn).enumerate() {
        let mut empty = item.whole.clone();
        (empty[item.emptied.0], empty["status"]) = (item.emptied.1, "in_progress".into());
        let first = events.len();
        events.push(json!({"type": "response.output_item.added", "item": empty}));
        events.extend(item.filling.into_iter().map(|mut event| {
            event["item_id"] = item.whole["id"].clone();
            event
        }));
        events.push(json!({"type": "response.output_item.done", "item": item.whole}));
        for event in &mut events[first..] {
            event["output_index"] = index.into();
        }
    }
    events.push(json!({"type": "response.completed", "response": whole(turn)}));
    for (number, event) in events.iter_mut().enumerate() {
        event["sequence_number"] = number.into();
    }
    events
}

fn response(turn: &Turn, status: &str, output: &[Value]) -> Value {
    json!({
        "id": format!("resp_{}", turn.serial),
        "object": "response",
        "created_at": 1,
        "status": status,
        "model": turn.model(),
        "output": output,
        "parallel_tool_calls": true,
        "tool_choice": "auto",
        "tools": [],
    })
}

/// An item of the output. A stream sends it with one key empty, then the events that fill that
/// key, and then the whole item.
struct Item {
    whole: Value,
    emptied: (&'static str, Value),
    filling: Vec<Value>,
}

fn items(turn: &Turn) -> impl Iterator<Item = Item> {
    let message = turn.text.iter().map(|text| message(turn.serial, text));
    message.chain(turn.calls.iter().map(call))
}

fn message(serial: usize, text: &str) -> Item {
    let part = |text| json!({"type": "output_text", "text": text, "annotations": []});
    let mut filling = vec![
        json!({"type": "response.content_part.added", "part": part("")}),
        json!({"type": "response.output_text.delta", "delta": text, "logprobs": []}),
        json!({"type": "response.output_text.done", "text": text, "logprobs": []}),
        json!({"type": "response.content_part.done", "part": part(text)}),
    ];
    for event in &mut filling {
        event["content_index"] = 0.into();
    }
    Item {
        whole: json!({
            "type": "message",
            "id": format!("msg_{serial}"),
            "status": "completed",
            "role": "assistant",
            "content": [part(text)],
        }),
        emptied: ("content", json!([])),
        filling,
    }
}

fn call(Call { id, name, input }: &Call) -> Item {
    let (kind, key, text) = match input {
        Input::Arguments(arguments) => ("function_call", "arguments", arguments.to_string()),
        Input::Text(text) => ("custom_tool_call", "input", text.clone()),
    };
    Item {
        whole: json!({
            "type": kind,
            "id": format!("item_{id}"),
            "status": "completed",
            "call_id": id,
            "name": name,
            key: text,
        }),
        emptied: (key, "".into()),
        filling: vec![
            json!({"type": format!("response.{kind}_{key}.delta"), "delta": text}),
            json!({"type": format!("response.{kind}_{key}.done"), "name": name, key: text}),
        ],
    }
}
