# `../try NAME AGENT...` wants a usage error that gives NAME, and then a run once NAME is allowed.
fixture: agents
subjects: [belay]
setup:
  - run: git config belay.profile.p.checkpoints false
  - write:
      ../try:
        mode: "755"
        text: |
          #!/bin/bash -eu
          status=0
          belay run t --profile p -- "../bin/$2" "${@:3}" 2>../said || status=$?
          test "$status" = 2
          test ! -e ../outside
          grep -F -- "belay.profile.p.allow $1" ../said
          git config --add -- belay.profile.p.allow "$1"
          belay run t --profile p -- "../bin/$2" "${@:3}"
          rm ../outside
steps:
  - run:
      - ../try --bare claude --bare
      - ../try --bg claude --bg
      - ../try --approve-for-me codex exec --approve-for-me
      - ../try app-server codex app-server
      - HERMES_SAFE_MODE=1 ../try HERMES_SAFE_MODE hermes
      - ../try --brand-new hermes --brand-new
      - ../try sandbox_mode codex -c sandbox_mode=danger-full-access
  - write: {../home/.codex/rules/default.rules: 'prefix_rule(pattern=["make"], decision="allow")'}
  - run: belay run t --profile p -- ../bin/codex exec -c model=a -c instructions=b -c tui.theme=c; rm ../outside
    stdout: exec --ignore-rules
  - run: ../try rules codex
