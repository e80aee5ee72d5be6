fixture: judge
subjects: [docanary]
steps:
  - write: {fixtures/started.yaml: {template: $CLAIM_BLOCK}}
  - run: |
      cp "$PROJECT/fixtures/baseline.yaml" fixtures
      judge --no-controls <<'END'
      PASS {fixture: started, steps: [{run: ./tool, stdout: ok}, {git: ., commits: {origin/main: 2, task: 2}, clean: false}, {file: notes.txt}]}
      END
