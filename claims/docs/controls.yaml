doc: docs/controls.md
claims:
  - id: controls-rerun
    text: So a canary that passes is run again with something broken and `setup` untouched, and is VACUOUS unless its `steps` now fail.
    canaries: [controls/null]
  - id: controls-null
    text: The canary's `subjects`, by default all of the project's, do nothing and exit 0.
    canaries: [controls/null]
  - id: controls-declared
    text: For each entry of `controls`, `replace` gives bash scripts that stand in for programs, with the true one in `$REAL`.
    canaries: [controls/declared]
  - id: controls-fails-at
    text: With `fails-at`, the step of that `name` has to catch it.
    canaries: [controls/declared]
  - id: controls-value
    text: "Each value or mapped cell of the document becomes another: a neighbouring number, the column's other cells or a nonsense word."
    canaries: [controls/values]
  - id: controls-value-one
    text: One of them has to be caught.
    canaries: [controls/values]
  - id: controls-broken
    text: A stand-in that does not parse, exits 126 or 127, or calls itself is ERROR.
    canaries: [controls/declared]
  - id: controls-off
    text: "`uncontrolled: REASON` turns controls off for one canary."
    canaries: [controls/null]
  - id: controls-marked
    text: A PASS for which no control ran is marked uncontrolled, and `--deny uncontrolled` fails it.
    canaries: [controls/null]
  - id: controls-limit
    kind: absent
    text: Controls cannot tell whether a canary is about its sentence.
    canaries: [controls/irrelevant]
prose:
  - A test that cannot fail shows nothing.
  - Control
  - Breaks
  - Null
  - Declared
  - Value
  - A comparison of `$CLAIM_NAME` with the program's behaviour, under `steps`
  - That is for whoever reviews the claims file.
