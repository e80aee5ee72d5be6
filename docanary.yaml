version: 2
extractor: 1
docs:
  - README.md
  - {path: SECURITY.md, strict: true}
  - docs/**/*.md
  - {path: docs/glossary.md, accounting: false}  # definitions: their facts are bound where they link to
  - {name: docanary-help, command: docanary --help}
  - {name: docanary-scan-help, command: docanary scan --help}
  - {name: docanary-verify-help, command: docanary verify --help}
  - {name: docanary-check-help, command: docanary check --help}
  - {name: docanary-list-help, command: docanary list --help}
  - {name: docanary-init-help, command: docanary init --help}
  - {name: docanary-extract-help, command: docanary extract --help}
  - {name: docanary-new-help, command: docanary new --help}
  - {name: docanary-accept-help, command: docanary accept --help}
  - {name: docanary-report-help, command: docanary report --help}
  - {name: docanary-merge-help, command: docanary merge --help}
  - {name: docanary-diff-help, command: docanary diff --help}
  - {name: docanary-bisect-help, command: docanary bisect --help}
  - {name: belay-help, command: belay --help}
  - {name: belay-checkpoint-help, command: belay checkpoint --help}
  - {name: belay-log-help, command: belay log --help}
  - {name: belay-diff-help, command: belay diff --help}
  - {name: belay-rollback-help, command: belay rollback --help}
  - {name: belay-status-help, command: belay status --help}
  - {name: belay-prune-help, command: belay prune --help}
  - {name: belay-start-help, command: belay start --help}
  - {name: belay-wip-help, command: belay wip --help}
  - {name: belay-show-help, command: belay show --help}
  - {name: belay-sync-help, command: belay sync --help}
  - {name: belay-land-help, command: belay land --help}
  - {name: belay-drop-help, command: belay drop --help}
  - {name: belay-publish-help, command: belay publish --help}
  - {name: belay-run-help, command: belay run --help}
  - {name: belay-hook-help, command: belay hook --help}
subjects:
  belay: {cargo: git-belay}
  docanary: {cargo: docanary}
