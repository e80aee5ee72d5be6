subjects: [belay]
env: {CLAUDE_CONFIG_DIR: $SANDBOX/claude, CODEX_HOME: $SANDBOX/codex, HERMES_HOME: $SANDBOX/hermes}
setup:
  - write: {../hermes/active_profile: "night\n", ../hermes/profiles/night/config.yaml: "model: mine\n"}
steps:
  - run: [belay hook install claude, belay hook install codex, belay hook install hermes]
  - {file: ../claude/settings.json, has: belay hook claude}
  - {file: ../codex/hooks.json, has: belay hook codex}
  - {file: ../hermes/profiles/night/config.yaml, has: [mine, belay hook hermes]}
  - run: [belay hook uninstall claude, belay hook uninstall codex, belay hook uninstall hermes]
  - {run: cat ../claude/settings.json ../codex/hooks.json, stdout: {lacks: belay}}
  - {file: ../hermes/profiles/night/config.yaml, is: "model: mine"}
