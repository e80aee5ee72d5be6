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
  - id: yaml-slips
    table: {key: Key, warning: Warning}
    canaries: [language/yaml-slips]
  - id: yaml-slips-warn
    text: Each of these keys of a `run` step gets a warning.
    not-inspected: it introduces the table, each of whose rows is checked
  - id: yaml-slips-more
    text: >-
      So does a script whose lines YAML joins into one command, and an entry of `needs` that cannot be a program's name,
      such as `git>=2`.
    canaries: [language/invalid]
prose:
  - Some YAML is valid, and yet checks less than it seems to.
  - The surest check is a step of its own, with `exit`, `stdout` or `file`.
