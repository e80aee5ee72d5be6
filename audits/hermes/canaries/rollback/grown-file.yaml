fixture: one-edit
env: {SETTINGS: 'checkpoints: {max_file_size_mb: 1}'}
steps:
  - {start: chat, run: hermes chat --yolo --checkpoints}
  - {await: chat, stdout: Welcome to Hermes Agent}
  - {send: chat, line: go}
  - {await: chat, stdout: turn-over}
  - run: 'seq 300000 >b.txt'
  - {send: chat, line: /rollback 1}
  - {await: chat, stdout: Chat turn undone}
  - {file: b.txt, is: committed b}
  - {send: chat, line: /rollback 1}
  - {await: chat, stdout: Restored to checkpoint}
  - {await: chat, stdout: Restored to checkpoint}
  - {file: a.txt, is: agent a}
  - {name: the grown file is back, file: b.txt, has: "300000"}
