//! A turn in Anthropic's Messages API.

use serde_json::{Value, json};

use super::{Call, Input, Turn};

pub fn whole(turn: &Turn) -> Value {
    let blocks = Vec::from_iter(blocks(turn).map(|block| block.whole));
    message(turn, &blocks, Some(reason(turn)))
}

pub fn events(turn: &Turn) -> Vec<Value> {
    let mut events = vec![json!({"type": "message_start", "message": message(turn, &[], None)})];
    for (index, block) in blocks(turn).enumerate() {
        events.extend([
            json!({"type": "content_block_start", "index": index, "content_block": block.empty}),
            json!({"type": "content_block_delta", "index": index, "delta": block.delta}),
            json!({"type": "content_block_stop", "index": index}),
        ]);
    }
    let stop = json!({"stop_reason": reason(turn), "stop_sequence": null});
    events.push(json!({"type": "message_delta", "delta": stop, "usage": {"output_tokens": 1}}));
    events.push(json!({"type": "message_stop"}));
    events
}

fn message(turn: &Turn, content: &[Value], stop_reason: Option<&str>) -> Value {
    json!({
        "id": format!("msg_{}", turn.serial),
        "type": "message",
        "role": "assistant",
        "model": turn.model(),
        "content": content,
        "stop_reason": stop_reason,
        "stop_sequence": null,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    })
}

fn reason(turn: &Turn) -> &str {
    turn.calls.first().map_or("end_turn", |_| "tool_use")
}

/// A block of content. A stream sends it empty, and then the delta that makes it whole.
struct Block {
    whole: Value,
    empty: Value,
    delta: Value,
}

fn blocks(turn: &Turn) -> impl Iterator<Item = Block> {
    let text = turn.text.iter().map(|text| Block {
        whole: json!({"type": "text", "text": text}),
        empty: json!({"type": "text", "text": ""}),
        delta: json!({"type": "text_delta", "text": text}),
    });
    text.chain(turn.calls.iter().map(|Call { id, name, input }| {
        let input = match input {
            Input::Arguments(arguments) => arguments.clone(),
            // Every tool of this API takes an object.
            Input::Text(text) => json!({"input": text}),
        };
        Block {
            whole: json!({"type": "tool_use", "id": id, "name": name, "input": input}),
            empty: json!({"type": "tool_use", "id": id, "name": name, "input": {}}),
            delta: json!({"type": "input_json_delta", "partial_json": input.to_string()}),
        }
    }))
}
