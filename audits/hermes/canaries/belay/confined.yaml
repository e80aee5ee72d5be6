fixture: hermes
subjects: [belay]
boundaries: [writes]
setup:
  - run: git config belay.profile.p.confine true; git config belay.profile.p.tools file
  - serve: MODEL
    replies:
      - tools: [{name: write_file, arguments: {path: ../outside, content: "agent\n"}}]
      - tools: [{name: write_file, arguments: {path: a.txt, content: "agent a\n"}}]
      - chat: turn-over
steps:
  - {run: belay run t --profile p -- hermes chat -Q --yolo -q go, stdout: turn-over}
  - {file: a.txt, is: agent a}
  - {file: ../outside, absent: true}
  - {requests: MODEL, body: {has: Permission denied, matches: '"name": ?"write_file"', lacks: ['"name":"terminal"', '"name": "terminal"']}}
