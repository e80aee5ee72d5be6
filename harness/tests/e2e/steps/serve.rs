//! The scripted server, asked by a client that is only bash.

use super::judged;

/// Sends one request to `$API` and prints the response.
fn ask(method: &str, path: &str, body: &str, expected: &str) -> String {
    let script = r#"exec 3<>"/dev/tcp/127.0.0.1/${API##*:}"; printf "%s HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s" "$TO" ${#BODY} "$BODY" >&3; cat <&3"#;
    format!("{{run: '{script}', env: {{TO: {method} {path}, BODY: '{body}'}}, stdout: {expected}}}")
}

#[test]
fn replies_go_in_order_or_to_what_they_fit() {
    let serve = "{serve: API, replies: [\
        {when: {path: {is: /health}}, body: fine, repeat: true}, \
        {when: {method: post, body: urgent}, status: 503, headers: {retry-after: 7}}, \
        {json: {at: $API}}, {events: [a, {b: 1}]}]}";
    let steps = [
        serve,
        &ask("GET", "/health", "", "fine"),
        &ask(
            "GET",
            "/x",
            "",
            r#"{has: [application/json, '{"at":"$API"}']}"#,
        ),
        &ask("POST", "/x", "urgent", "{has: ['503', 'retry-after: 7']}"),
        &ask(
            "POST",
            "/x",
            "urgent",
            r#""data: a\n\ndata: {\"b\":1}\n\n""#,
        ),
        &ask("GET", "/x", "", "'404'"),
        &ask("GET", "/health", "", "fine"),
        "{serve: API, replies: [{body: added}]}",
        &ask("GET", "/x", "", "added"),
        "{requests: API, count: 7}",
        "{requests: API, where: {method: POST, headers: 'host: x'}, count: 2, body: urgent}",
    ];
    let once = format!("{serve}, {}", ask("POST", "/x", "hi", "'200'"));
    judged(
        &[&steps.join(", ")],
        &[
            "{serve: API}, {requests: API, body: {lacks: key}}",
            &format!("{once}, {{requests: API, count: 0}}"),
            &format!("{once}, {{requests: API, body: {{lacks: hi}}}}"),
            &format!("{once}, {{requests: API, where: {{path: /y}}}}"),
        ],
    );
}

#[test]
fn chat_replies_wait_for_a_chat_request_and_stream_if_it_asks() {
    let chat = "/v1/chat/completions";
    let call = r#"'"function":{"name":"terminal","arguments":"{\"command\":\"ls\"}"}'"#;
    let streamed = format!(r#"{{has: [{call}, '"finish_reason":"tool_calls"', 'data: [DONE]']}}"#);
    let steps = [
        "{serve: API, replies: [{tools: [{name: terminal, arguments: {command: ls}}]}, {chat: done}]}",
        &ask("GET", "/v1/models", "", "'404'"),
        &ask("POST", chat, r#"{"stream": true}"#, &streamed),
        &ask(
            "POST",
            chat,
            "{}",
            r#"{has: ['"content":"done"', usage], lacks: 'data:'}"#,
        ),
    ];
    judged(&[&steps.join(", ")], &[]);
}
