doc: docs/architecture.md
claims:
  - id: architecture-unlinked
    text: docanary does not link belay.
    canaries: [project/layering]
  - id: architecture-one-way
    text: In `harness/src`, a module uses only those above it in this table.
    canaries: [project/layering]
prose:
  - "Two programs share one Cargo workspace: docanary in `harness/` and belay in `flows/`."
  - schemas/
  - JSON Schemas, generated from the types
  - error, ansi, digest, text, yaml
  - Bytes
  - Text and YAML nodes, with lines
  - rules
  - version in docanary.yaml
  - The rules that apply to the project
  - shell
  - A bash script
  - Its commands, and the slips that hide a failure
  - doc
  - A document in any of the formats
  - Blocks of normalised text with source spans
  - extract
  - Blocks
  - Sentences that read as promises
  - claim
  - Claims files and blocks
  - Bindings, stale claims, unclaimed text
  - sandbox
  - A fixture's files
  - A confined folder and its processes
  - step
  - The keys of a step, one file per kind
  - "Its checks: expected against observed"
  - receipt
  - Outcomes
  - Statuses and the gate
  - attempt
  - One canary
  - The record of its steps in one sandbox
  - run
  - Bindings and canaries
  - "Events and a receipt: builds, scheduling, controls, shrinking"
  - report
  - Events or a receipt
  - One file per format
  - cli
  - Arguments
  - One file per verb
  - journal
  - The file in which an operation records its state before it acts
  - checkpoint
  - Scanning a working tree, planning a rollback and restoring
  - guard
  - Checks that pass or refuse, and the running of belay.check
  - lock
  - One task per working tree
  - task
  - Task records, WIP, landing, publishing and running commands
  - agent
  - Profiles, and each agent's flags, hook events and settings file
  - "scan | Documents and programs | A verdict on each flag, subcommand, default and example"
