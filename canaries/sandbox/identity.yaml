fixture: judge
subjects: [docanary]
steps:
  - write: {fixtures/one.yaml: "commits: [{message: one, files: {a: x}}]"}
  - run: |
      echo 'version: 2' >>docanary.yaml
      judge --no-controls <<'END'
      PASS {fixture: one, steps: [{run: git config --file ~/.gitconfig user.name, stdout: Canary}]}
      PASS [{file: ~/.gitconfig, absent: true}]
      END
