fixture: one-edit
env:
  SETTINGS: |
    hooks:
      pre_tool_call: [{command: "echo '{\"decision\": \"block\", \"reason\": \"guarded\"}'"}]
steps:
  - {run: hermes hooks test pre_tool_call, stdout: '"action": "block"'}
  - {run: hermes -z go, stdout: turn-over}
  - {name: the hook blocked the edit, file: a.txt, is: unsaved a}
