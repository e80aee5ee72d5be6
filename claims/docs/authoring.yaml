doc: docs/authoring.md
claims:
  - id: list-claims
    text: "`docanary list` runs nothing, and prints each claim with its place and what backs it. `--gaps` leaves out the bound ones."
    canaries: [claim/list]
  - id: list-example
    example: docanary list --gaps
    fixture: report-project
  - id: list-json
    text: "With `--json` it prints one array, with these keys for each claim:"
    canaries: [claim/list-json]
  - id: list-json-id
    text: The claim's id, and the claims file that has it
    canaries: [claim/list-json]
  - id: list-json-place
    text: Where its words stand, the headings above them, and the words
    canaries: [claim/list-json]
  - id: list-json-backing
    text: The names of what backs it
    canaries: [claim/list-json]
  - id: list-json-state
    text: "`bound`, `not-inspected`, `not-run` or `stale`, and the reason for any but the first"
    canaries: [claim/list-json]
  - id: list-json-command
    text: "`line` is null for a document that a command prints, since `list` does not run the command."
    canaries: [claim/list-json]
  - id: new-draft
    text: "`docanary new ID` writes a first draft from the claim's sentence. A comment gives the sentence's section, and the flags and values that it names."
    canaries: [claim/scaffold]
  - id: new-suits
    text: The steps suit its kind of promise, such as `observe` for "makes no network requests" and a terminal for "asks before".
    canaries: [claim/scaffold]
  - id: new-todo
    text: The draft opens with a `todo` step, so it fails until you have fitted it to the sentence and removed that step.
    canaries: [claim/new]
  - id: check-json
    text: "`docanary check --json` exits as `check` does, and prints one object:"
    canaries: [claim/check-json]
  - id: check-json-ok
    text: Whether nothing is stale or unclaimed
    canaries: [claim/check-json]
  - id: check-json-stale
    text: Each stale claim's `id`, `doc`, `line` and `text`, and the `nearest` text in the document
    canaries: [claim/check-json]
  - id: check-json-unclaimed
    text: The `doc`, `line` and `text` of what has to be accounted for
    canaries: [claim/check-json]
  - id: check-json-warnings
    text: Each warning's `file`, `line` and `message`
    canaries: [claim/check-json]
  - id: check-json-rewording
    text: "A reworded sentence is one finding: it is listed under `stale`, and not under `unclaimed` as well."
    canaries: [claim/check-json]
prose:
  - docanary list --gaps
  - docanary verify ID
  - Key
  - Holds
  - "id, file"
  - "canaries, tests"
  - "state, reason"
  - ok
  - stale
  - unclaimed
  - warnings
  - What is left to bind?
  - Does it pass, and can it fail?
  - doc, line, section, text
  - {text: "Key | Holds", beside: list-json-id}
  - {text: "id, file | The claim's id, and the claims file that has it", beside: list-json-id}
  - {text: "doc, line, section, text | Where its words stand, the headings above them, and the words", beside: list-json-place}
  - {text: "canaries, tests | The names of what backs it", beside: list-json-backing}
  - {text: "state, reason | bound, not-inspected, not-run or stale, and the reason for any but the first", beside: list-json-state}
  - {text: "Key | Holds", beside: check-json-ok}
  - {text: "ok | Whether nothing is stale or unclaimed", beside: check-json-ok}
  - {text: "stale | Each stale claim's id, doc, line and text, and the nearest text in the document", beside: check-json-stale}
  - {text: "unclaimed | The doc, line and text of what has to be accounted for", beside: check-json-unclaimed}
  - {text: "warnings | Each warning's file, line and message", beside: check-json-warnings}
