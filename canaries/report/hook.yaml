# pre-commit runs the `entry` of a `system` hook from PATH.
fixture: greeter
subjects: [docanary]
setup:
  - run: "grep -qx '  language: system' \"$PROJECT/.pre-commit-hooks.yaml\""
  - {run: "sed -n 's/^  entry: //p' \"$PROJECT/.pre-commit-hooks.yaml\"", save: ENTRY}
steps:
  - {run: $ENTRY, stdout: 1 matched}
  - write: {README.md: "`greet` seldom prints hello.\n"}
  - {run: $ENTRY, exit: 1, stdout: STALE}
