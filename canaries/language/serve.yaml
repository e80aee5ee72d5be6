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
  - run: |
      judge --no-controls <<'END'
      PASS [{serve: S, replies: [{body: a1}]}, {serve: S, replies: [{json: [b]}, {events: [c]}]}, {run: 'for n in 1 2 3 4; do ask /; done', stdout: {matches: '(?s)a1.*\["b"\].*data: c.*404'}}]
      PASS [{serve: S, replies: [{when: {method: GET}}, {when: {path: /x}}, {when: {headers: cookie}}, {when: {body: y}}]}, {run: ask / z, stdout: '404'}]
      PASS [{serve: S, replies: [{status: 418, headers: {a: b}, repeat: true}]}, {run: 'ask / >first; ask /', stdout: {has: ['418', 'a: b']}}]
      PASS [{serve: S, replies: [{chat: hi}]}, {run: ask /chat/completions, stdout: {has: '"content":"hi"', lacks: 'data:'}}]
      PASS [{serve: S, replies: [{tools: [{name: t, arguments: {}}]}]}, {run: 'ask /chat/completions ''{"stream":true}''', stdout: {has: ['"name":"t"', 'data: [DONE]']}}]
      PASS [{serve: S}, {run: [ask /a x, ask /b y]}, {requests: S, where: {path: /a}, count: 1, body: {is: x}}]
      FAIL [{serve: S}, {run: ask /a x}, {requests: S, count: 2}]
      FAIL [{serve: S}, {run: ask /a x}, {requests: S, body: y}]
      FAIL [{serve: S}, {run: ask /a x}, {requests: S, where: {headers: CONNECTION}, count: 0}]
      FAIL [{serve: S}, {run: 'printf "\26\3\1 hello\n" >/dev/tcp/127.0.0.1/${S##*:}'}, {requests: S, count: 0}]
      FAIL [{serve: S}, {run: 'printf "POST / HTTP/1.1\nContent-Encoding: gzip\n\n" >/dev/tcp/127.0.0.1/${S##*:}'}, {requests: S, where: {body: a}, count: 0}]
      PASS [{serve: S, replies: [{when: {path: /x}, body: other}, {when: {method: POST, path: /y, headers: close, body: z}, body: fits}]}, {run: ask /y z, stdout: fits}]
      END
