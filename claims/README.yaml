doc: README.md
claims:
  - id: readme-scan-example
    example: docanary scan
    fixture: scanned
    setup: [{run: sed -i s/--force/--forced/ README.md}]
    exit: 1
  - id: readme-scan
    text: "[The scan](docs/scan.md) checks flags, subcommands, defaults and console examples. `docanary init --scan` keeps those checks in every `docanary verify`."
    canaries: [scan/verify]
  - id: readme-binds
    text: docanary binds each promise in your documents to a canary that runs the real program in a throwaway folder or git repository, and fails when the words or the behaviour change alone.
    canaries: [verify/statuses, sandbox/fresh, sandbox/git]
  - id: readme-receipt
    text: Its receipt tells PASS from NOT RUN and NOT INSPECTED.
    canaries: [verify/statuses]
  - id: readme-checkpoint
    text: A checkpoint holds tracked and untracked files byte for byte, and never writes to the project's `.git`.
    canaries: [checkpoint/round-trip, checkpoint/git-untouched]
  - id: readme-undo
    text: A rollback saves the present state first, so it can be undone, and never removes or overwrites bytes that no checkpoint holds.
    canaries: [checkpoint/undo, checkpoint/in-the-way, checkpoint/ignored]
  - id: readme-keep
    text: Each tree keeps its last {keep} checkpoints.
    values: [keep]
    canaries: [checkpoint/keep]
  - id: readme-cap
    text: The store is capped at {cap} on disk.
    values: [cap]
    canaries: [checkpoint/default-cap]
  - id: readme-over-cap
    text: If the newest checkpoint alone is over the cap, it is kept and belay says so.
    canaries: [checkpoint/over-cap]
  - id: readme-start
    text: "`belay start` gives a task a worktree of its own, outside your checkout."
    canaries: [task/worktree]
  - id: readme-wip
    text: "`belay wip` commits only the task's own paths, and never on a protected branch."
    canaries: [wip/own-paths, wip/protected-branch]
  - id: readme-land
    text: "`belay land` turns a task's WIP commits into one commit, once your checks pass on the result."
    canaries: [land/squash, land/checks]
  - id: readme-publish
    text: "`belay publish` pushes nothing without your approval."
    canaries: [publish/approval]
  - id: readme-lock
    text: One task at a time holds a working tree, and the lock is free the moment its holder stops.
    canaries: [lock/one-task, lock/race, lock/killed]
  - id: readme-hooks
    text: Hooks for Claude Code, Codex and Hermes take a checkpoint before every write or shell command.
    canaries: [hook/checkpoint]
  - id: readme-flags
    text: Claude Code's row has the flags that belay passes under a profile with `approveWrites`.
    canaries: [run/profile-flags]
  - id: readme-real-agents
    text: What the real Claude Code does with them is not tested.
    not-run: no audit runs it, so a stand-in records the flags instead
  - id: readme-codex-rows
    text: Codex's rows are what the real one did under `approveWrites` and, for `exec`, which cannot ask, under `confine`.
    not-run: it takes the real Codex, which `ci/audits.sh codex` installs and checks these rows against
  - id: readme-relevance
    kind: absent
    text: Controls show that a canary can fail, not that it is about its sentence.
    canaries: [controls/irrelevant]
  - id: readme-claim-sample
    block: "# claims/readme.yaml"
    canaries: [project/claim-sample]
  - id: readme-canary-sample
    block: "# canaries/greet.yaml"
    canaries: [project/canary-sample]
  - id: readme-drift
    table: {when: When, result: The result is}
    canaries: [project/drift]
  - id: readme-rollback-example
    example: echo draft > notes.txt
    fixture: baseline
  - id: readme-execution-paths
    table: {path: Execution path, limit: Path limit, approval: Approval before a write, escape: Shell can leave}
    except-rows: [Codex, codex exec]
    canaries: [run/paths]
  - id: readme-codex-paths
    table: {path: Execution path, limit: Path limit, approval: Approval before a write, escape: Shell can leave}
    rows: [Codex, codex exec]
    not-run: it takes the real Codex, which `ci/audits.sh codex` installs and checks these rows against
  - id: readme-scan-figures
    text: On the 35 tools that it was tuned on, the scan found 8 real errors with no false alarm, and caught 72 of 88 planted renames.
    not-inspected: the corpus is other people's programs, which this repository does not hold
  - id: readme-speed
    text: A canary of git commands takes 1.34x the bare commands, against 1.38x to 2.4x in prysk, scrut and bats. With two controls it takes 3.6x.
    not-inspected: a timing, which bench/peers.sh measures
  - id: readme-checkpoint-speed
    text: "A checkpoint after one edit takes 1.1x as long as `git status` on 10,000 files."
    not-inspected: a timing, which bench/checkpoints.sh measures
  - id: readme-extractor
    text: "On held-out documents the extractor finds promises with F1 0.74: 0.81 in English, and 0.60 in Korean."
    not-inspected: the corpus is other people's documents, which this repository does not hold
prose:
  - docanary keeps documentation true, by running the program that it describes.
  - "Install it from this repository, with Rust 1.95, a C compiler, git 2.38 and bash:"
  - "Then, in a project that has a command line and a README, with nothing to set up:"
  - For what a flag does, and for every other promise, you write claims; the [tutorial](docs/tutorial.md) shows how.
  - "This repository is checked by it, this page included:"
  - belay, the second program here, keeps a coding agent from costing you work.
  - Both programs are tested on Linux only.
  - The sandbox guards against accidents, not against a hostile canary; [SECURITY.md](SECURITY.md) lists the boundaries that exist and those that do not.
