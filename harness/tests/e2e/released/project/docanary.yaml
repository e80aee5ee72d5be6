version: 1
extractor: 1
docs:
  - README.md
  - {path: SECURITY.md, strict: true}
  - {path: strings.json, accounting: false}
  - {path: NOTES, format: markdown}
  - {name: help, command: keeper --help}
subjects:
  keeper: {path: bin/keeper, build: "true"}
env: {KEEPER_GREETING: saved}
pass-env: [KEEPER_UNSET]
root: .
