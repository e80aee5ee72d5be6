version: 2
extractor: off
docs:
  - {path: .venv/site/hermes_cli/tips.py, accounting: false}
  - {path: .venv/site/hermes_cli/config.py, accounting: false}
  - {path: .venv/site/hermes_cli/checkpoints.py, accounting: false}
  - {path: .venv/site/hermes_cli/banner.py, accounting: false}
  - {path: .venv/site/hermes_cli/oneshot.py, accounting: false}
  - {path: .venv/site/tools/checkpoint_manager.py, accounting: false}
  - {path: .venv/site/agent/shell_hooks.py, accounting: false}
  - {path: .venv/site/cli.py, accounting: false}
  - {name: help, command: hermes --help, accounting: false}
  - {name: chat-help, command: hermes chat --help, accounting: false}
  - {name: prune-help, command: hermes checkpoints prune --help, accounting: false}
  - {name: hooks-help, command: hermes hooks --help, accounting: false}
  - {path: ../../docs/audits.md, accounting: false}
subjects:
  hermes:
    path: .venv/bin/hermes
    build: |
      test -d .venv/site || python3 -m venv .venv
      .venv/bin/pip install --quiet --disable-pip-version-check hermes-agent==0.19.0
      cd .venv && ln -sfn lib/python3*/site-packages site
  belay: {cargo: git-belay}
env: {TERM: dumb, NO_COLOR: "1", PYTHONUNBUFFERED: "1", COLUMNS: "400"}
