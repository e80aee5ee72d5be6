version: 2
extractor: off
docs:
  - {name: help, command: .npm/node_modules/.bin/codex --help, accounting: false}
  - {name: exec-help, command: .npm/node_modules/.bin/codex exec --help, accounting: false}
  # The package has no manual, but the program holds what it tells its user and its model.
  - name: messages
    command: LC_ALL=C grep -aohEf messages.patterns .npm/node_modules/@openai/codex-*/vendor/*/bin/codex
    accounting: false
  - {path: ../../README.md, accounting: false}
  - {path: ../../docs/audits.md, accounting: false}
subjects:
  codex:
    command: $PROJECT/with-own-tmp $PROJECT/.npm/node_modules/.bin/codex
    build: npm install --prefix .npm --loglevel=error --no-audit --no-fund --ignore-scripts @openai/codex@0.177.3
  belay: {cargo: git-belay}
