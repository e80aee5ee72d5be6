subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: |
        docs: [README.md, {name: usage, command: touch printed}]
        subjects: {tool: {build: touch built, path: tool}}
      canaries/passes.yaml: "steps: [{run: 'false'}]\n"
  - unchanged: [.]
    during:
      - {run: docanary check, stdout: {has: [1 matched, usage]}}
  - write: {README.md: "It doesn't write to your files. Mostly.\n"}
  - {run: docanary check, exit: 1, stdout: "0 stale, 1 unclaimed"}
  - write: {README.md: ""}
  - {run: docanary check, exit: 1, stdout: "1 stale, 0 unclaimed"}
  - write: {canaries/passes.yaml: "stpes: []\n"}
  - {run: docanary check, exit: 2, stderr: canaries/passes.yaml:1}
controls:
  - name: a check that verifies
    replace: {docanary: 'exec "$REAL" verify'}
