# `../call AGENT EVENT TOOL INPUT` is a tool call by an agent that was started in the home folder.
fixture: baseline
subjects: [belay]
env: {BELAY_HOME: $SANDBOX/belay}
setup:
  - run: git clone -q . ~/other; ln -s "$PWD/new" ~/link
  - write:
      ../call:
        mode: "755"
        text: |
          #!/bin/sh
          printf '{"hook_event_name": "%s", "cwd": "%s", "tool_name": "%s", "tool_input": %s}' "$2" "$HOME" "$3" "$4" |
            belay hook "$1"
steps:
  - run: |
      ../call codex PreToolUse apply_patch '{"command": "*** Add File: ~/other/a\n*** Add File: link"}'
  - {run: belay log, stdout: before apply_patch}
  - {run: belay log, in: ../home/other, stdout: before apply_patch}
  - run: |
      touch changed ~/other/changed
      TERMINAL_CWD=$PWD ../call hermes pre_tool_call terminal '{"command": "cd ~/other; rm changed"}'
  - {run: belay log, stdout: before terminal}
  - {run: belay log, in: ../home/other, stdout: {lacks: before terminal}}
  - {run: "../call claude PreToolUse Bash '{}'", exit: 2, stderr: blocked this tool}
  - {run: "TERMINAL_CWD=~/.hermes; export TERMINAL_CWD; mkdir ~/.hermes; ../call hermes pre_tool_call terminal '{}'", stdout: settings and keys}
