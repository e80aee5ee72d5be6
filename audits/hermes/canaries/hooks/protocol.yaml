fixture: hermes
env:
  SETTINGS: |
    hooks:
      pre_llm_call: [{command: "echo '{\"context\": \"from-a-hook\"}'"}]
      pre_tool_call:
        - {matcher: write_file, command: "echo '{\"decision\": \"block\", \"reason\": \"first-shape\"}'"}
        - {matcher: patch, command: "echo '{\"action\": \"block\", \"message\": \"second-shape\"}'"}
        - {matcher: terminal, command: "tee $SANDBOX/before >piped"}
        - {matcher: terminal, command: echo not JSON}
      post_tool_call: [{command: tee -a $SANDBOX/after}]
      on_session_end: [{command: tee $SANDBOX/end}]
setup:
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: a.txt, content: x}}]
      - tools: [{name: patch, arguments: {mode: replace, path: a.txt, old_string: unsaved, new_string: x}}]
      - tools: [{name: terminal, arguments: {command: touch ran}}]
      - chat: turn-over
steps:
  - run: hermes chat -Q --yolo --accept-hooks -q go
  - {requests: MODEL, body: {has: [from-a-hook, first-shape, second-shape]}}
  - {name: both edits were blocked, file: a.txt, is: unsaved a}
  - {name: other output blocks nothing, file: ran}
  - file: ../before
    has:
      - '"hook_event_name": "pre_tool_call"'
      - '"tool_name": "terminal"'
      - '"tool_input": {"command": "touch ran"}'
      - '"cwd": "$SANDBOX/repo"'
      - '"session_id": "'
      - '"extra": {'
  - {name: no shell read the command, file: '>piped'}
  - {file: ../after, has: ['"status": "blocked"', '"status": "ok"']}
  - {file: ../end, has: '"completed": true'}
