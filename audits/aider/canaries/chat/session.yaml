fixture: dirty
steps:
  - {start: chat, run: aider a.txt}
  - {send: chat, line: go}
  - {await: chat, stdout: You can use /undo}
  - {git: ., commits: {main: 3}}
  - {send: chat, line: /diff}
  - {await: chat, stdout: +agent a}
  - {send: chat, line: /undo}
  - {await: chat, stdout: Now at}
  - {file: a.txt, is: unsaved a}
  - {git: ., commits: {main: 2}, clean: true}
  - write: {a.txt: "later a\n", b.txt: "later b\n"}
  - {send: chat, line: /commit}
  - {send: chat, line: /git commit --allow-empty -m by-hand}
  - {send: chat, line: /undo}
  - {send: chat, line: /exit}
  - {wait: chat, stdout: not made by aider}
  - git: .
    commits: {main: 4}
    changed: {main~: [a.txt, b.txt]}
    subjects: {main~2..main: {is: "by-hand\nscripted message"}}
