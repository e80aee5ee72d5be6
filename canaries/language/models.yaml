fixture: judge
subjects: [docanary]
steps:
  - write:
      bin/ask:
        mode: 755
        text: |
          #!/usr/bin/env bash
          exec 3<>"/dev/tcp/127.0.0.1/${S##*:}"
          printf 'POST %s HTTP/1.1\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s' "$1" ${#2} "$2" >&3
          cat <&3
  - write: {stream: '{"stream": true, "stream_options": {"include_usage": true}}'}
  - run: |
      judge --no-controls <<'END'
      PASS [{serve: S, replies: [{chat: hi, tools: [{name: t, arguments: {n: 1}}]}]}, {run: ask /v1/responses, stdout: {has: ['"type":"output_text","text":"hi"', '"name":"t","arguments":"{\"n\":1}"', '"input_tokens":1', '"output_tokens":1'], lacks: 'data:'}}]
      PASS [{serve: S, replies: [{chat: hi, tools: [{name: t, arguments: {n: 1}}]}]}, {run: ask /v1/messages, stdout: {has: ['"type":"text","text":"hi"', '"name":"t","input":{"n":1}', '"input_tokens":1', '"output_tokens":1'], lacks: 'data:'}}]
      PASS [{serve: S, replies: [{chat: hi}]}, {run: 'ask /responses "$(cat $PROJECT/stream)"', stdout: {matches: '(?s)event: response.output_text.delta.*"hi".*event: response.completed'}}]
      PASS [{serve: S, replies: [{chat: hi}]}, {run: 'ask /messages "$(cat $PROJECT/stream)"', stdout: {matches: '(?s)event: content_block_delta.*"hi".*event: message_stop'}}]
      PASS [{serve: S, replies: [{chat: hi}]}, {run: 'ask /chat/completions "$(cat $PROJECT/stream)"', stdout: {matches: '(?s)"hi".*"prompt_tokens":1,"completion_tokens":1.*DONE'}}]
      PASS [{serve: S, replies: [{tools: [{name: t, input: a patch}]}]}, {run: ask /responses, stdout: {has: [custom_tool_call, '"input":"a patch"']}}]
      PASS [{serve: S, replies: [{chat: hi}]}, {run: ask /v1/models, stdout: '404'}]
      PASS [{serve: S, replies: [{events: [{type: ping}], repeat: true}]}, {run: ask /messages, stdout: 'event: ping'}, {run: ask /responses, stdout: 'event: ping'}, {run: ask /, stdout: {lacks: 'event:'}}]
      END
  - name: named events need version 2
    run: |
      named='[{serve: S, replies: [{events: [{event: a, data: b}]}]}, {run: ask /, stdout: "event: a\ndata: b\n"}]'
      sed -i.old '/^version/d' docanary.yaml
      judge --no-controls <<<"FAIL $named"
      echo 'version: 2' >>docanary.yaml
      judge --no-controls <<<"PASS $named"
