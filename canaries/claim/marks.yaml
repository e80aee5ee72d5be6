subjects: [docanary]
steps:
  - write:
      docanary.yaml: "extractor: off\n"
      claims/c.yaml: "doc: README.md\nclaims: [{id: c, text: It removes dir, tests: [t]}]\n"
      README.md: "❌ It removes `dir/*`[^1]\n\n[^1]: Except on Windows.\n"
  - {run: docanary check, exit: 1, stdout: 3 unclaimed}
  - write: {README.md: "It removes dir\n"}
  - {run: docanary check, stdout: "1 matched, 0 stale, 0 unclaimed"}
