# A project that is green under version 1, and that version 2 finds fault with in two ways.
subjects: [docanary]
fixture: claim-project
steps:
  - write:
      README.md: "## Planned\n\nIt doesn't write to your files.\n\nIt always runs `git push -q`\n"
      claims/push.yaml: "doc: README.md\nclaims: [{id: push, text: It always runs git push, canaries: [passes]}]\n"
      claims/rest.yaml: "doc: README.md\nprose: [-q]\n"
  - {name: no version, run: docanary check}
  - write: {docanary.yaml: "version: 1\n"}
  - run: docanary check
  - write: {docanary.yaml: "version: 2\n"}
  - {run: docanary check, exit: 1, stdout: {has: [may withdraw, 1 stale]}}
  - run: [docanary extract --write --beside, docanary accept --all]
  - {run: docanary check, stdout: "2 matched, 0 stale, 0 unclaimed"}
