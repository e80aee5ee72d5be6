doc: docs/scripts.md
claims:
  - id: script-slips
    table: {script: Script, level: Gets, reason: Because}
    canaries: [language/slips]
  - id: script-slip-levels
    text: An error makes the canary invalid, and a warning names the line and what to write instead.
    canaries: [language/sound-scripts]
  - id: script-sound-negation
    text: "A `!` is accepted where bash uses its status: in a condition, before `||`, and last in a function, a subshell or the script."
    canaries: [language/sound-scripts]
  - id: script-bash
    text: A step's script runs under `bash -euo pipefail`, but bash has many ways to lose a failure.
    canaries: [language/run]
  - id: script-read-first
    text: docanary reads each script before it runs.
    canaries: [language/sound-scripts]
prose:
  - The surest check is a step of its own, with `exit`, `stdout` or `file`.
