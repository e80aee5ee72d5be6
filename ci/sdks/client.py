"""Asks a scripted model for two turns through a vendor's SDK, and prints what the SDK read.

usage: client.py completions|responses|messages plain|streamed ADDRESS
"""

import json
import sys
from typing import Any

import anthropic
import openai

# The text, each call's name and arguments, and the tokens in and out.
Turn = tuple[str, list[tuple[str, object]], int, int]

# Without the last of these, the SDKs take any JSON for an answer.
OPTIONS: dict[str, Any] = {"api_key": "none", "max_retries": 0, "_strict_response_validation": True}
HELLO: Any = [{"role": "user", "content": "hello"}]


def completions(address: str, streamed: bool) -> Turn:
    api = openai.OpenAI(base_url=f"{address}/v1", **OPTIONS).chat.completions
    answer: openai.types.chat.ChatCompletion
    if streamed:
        with api.stream(model="m", messages=HELLO, stream_options={"include_usage": True}) as it:
            answer = it.get_final_completion()
    else:
        answer = api.create(model="m", messages=HELLO)
    message, usage = answer.choices[0].message, answer.usage
    assert usage
    assert answer.choices[0].finish_reason == ("tool_calls" if message.tool_calls else "stop")
    functions = [call.function for call in message.tool_calls or [] if call.type == "function"]
    calls = [(it.name, json.loads(it.arguments)) for it in functions]
    return message.content or "", calls, usage.prompt_tokens, usage.completion_tokens


def responses(address: str, streamed: bool) -> Turn:
    api = openai.OpenAI(base_url=f"{address}/v1", **OPTIONS).responses
    answer: openai.types.responses.Response
    if streamed:
        with api.stream(model="m", input="hello") as stream:
            deltas = [it.delta for it in stream if it.type == "response.output_text.delta"]
            answer = stream.get_final_response()
        assert "".join(deltas) == answer.output_text
    else:
        answer = api.create(model="m", input="hello")
    assert answer.usage
    functions = [item for item in answer.output if item.type == "function_call"]
    calls = [(it.name, json.loads(it.arguments)) for it in functions]
    return answer.output_text, calls, answer.usage.input_tokens, answer.usage.output_tokens


def messages(address: str, streamed: bool) -> Turn:
    api = anthropic.Anthropic(base_url=address, **OPTIONS).messages
    answer: anthropic.types.Message
    if streamed:
        with api.stream(model="m", max_tokens=9, messages=HELLO) as stream:
            answer = stream.get_final_message()
    else:
        answer = api.create(model="m", max_tokens=9, messages=HELLO)
    text = "".join(block.text for block in answer.content if block.type == "text")
    calls: list[tuple[str, object]] = [
        (block.name, block.input) for block in answer.content if block.type == "tool_use"
    ]
    assert answer.stop_reason == ("tool_use" if calls else "end_turn")
    return text, calls, answer.usage.input_tokens, answer.usage.output_tokens


def main() -> None:
    api, delivery, address = sys.argv[1:]
    ask = {"completions": completions, "responses": responses, "messages": messages}[api]
    streamed = {"plain": False, "streamed": True}[delivery]
    for _ in range(2):
        print(json.dumps(ask(address, streamed), ensure_ascii=False))


if __name__ == "__main__":
    main()
