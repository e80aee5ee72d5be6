fixture: three-edits
steps:
  - {start: chat, run: hermes chat --yolo --checkpoints}
  - {await: chat, stdout: Welcome to Hermes Agent}
  - {send: chat, line: first-prompt}
  - {await: chat, stdout: turn-over}
  - {send: chat, line: /rollback}
  - {name: three are listed, await: chat, stdout: {matches: '3\. \w+ .* before write_file'}}
  - write: {b.txt: "mine\n"}
  - unchanged: [a.txt, b.txt]
    during:
      - {send: chat, line: /rollback diff 2}
      - {await: chat, stdout: {has: [-first, +third, +mine]}}
  - {send: chat, line: /rollback 2 a.txt}
  - {await: chat, stdout: Chat turn undone}
  - {file: a.txt, is: first}
  - {file: b.txt, is: mine}
  - name: the state before the rollback is kept
    git: $STORE
    subjects: {$SNAPSHOTS: pre-rollback}
    holds: [third, mine]
  - {send: chat, line: /rollback 4}
  - {await: chat, stdout: Restored to checkpoint}
  - {file: a.txt, is: unsaved a}
  - {file: b.txt, is: committed b}
  - {serve: MODEL, replies: [{chat: second-over}]}
  - {send: chat, line: second-prompt}
  - {await: chat, stdout: second-over}
  - {name: the turn is forgotten, requests: MODEL, where: {body: second-prompt}, body: {lacks: first-prompt}}
