subjects: [belay]
setup:
  - write:
      ../home/.claude/settings.json: '{"model": "mine", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "my-hook"}]}]}}'
      ../home/.codex/hooks.json: '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "my-hook"}]}]}}'
      ../home/.hermes/config.yaml: "# my comment\nhooks:\n  pre_tool_call:\n    - command: my-hook # why\nmodel: mine\n"
steps:
  - unchanged: [../home/.hermes/config.yaml]
    during:
      - run: [belay hook install claude, belay hook install codex, belay hook install hermes]
      - name: the user's settings are kept
        file: ../home/.claude/settings.json
        has: [mine, my-hook, PreToolUse, PostToolUse, belay hook claude]
      - {file: ../home/.codex/hooks.json, has: [my-hook, PreToolUse, belay hook codex]}
      - {file: ../home/.hermes/config.yaml, has: [my comment, my-hook, '"fail_closed":true', post_tool_call, on_session_end, belay hook hermes]}
      - unchanged: [../home/.claude, ../home/.codex, ../home/.hermes]
        during:
          - run: [belay hook install claude, belay hook install codex, belay hook install hermes]
      - run: 'for agent in claude codex hermes claude codex hermes; do belay hook uninstall $agent; done'
  - {file: ../home/.claude/settings.json, has: [mine, my-hook], lacks: belay}
  - {file: ../home/.codex/hooks.json, has: my-hook, lacks: belay}
controls:
  - name: the file is overwritten
    replace: {belay: 'if [ "$3" = claude ]; then rm -f ~/.claude/settings.json; fi; exec "$REAL" "$@"'}
    fails-at: the user's settings are kept
