doc: docs/audits.md
claims:
  - id: audits-method
    text: >-
      Each installs a pinned release, binds sentences of its files and `--help` by `digest`, and runs it against a
      scripted model with no network but loopback.
    not-run: &audits only ci/audits.sh shows this, and it installs both tools and takes minutes
  - id: audits-counts
    table: {tool: Tool, run: Claims run, pass: PASS, known: KNOWN}
    not-run: *audits
  - id: audits-divergences
    table: {tool: Tool, claim: Claim, what: What happens, loses: Can lose work}
    not-run: *audits
  - id: audits-growth-cause
    text: >-
      The cap never drops a project's last snapshot, and only the sweep, which that setting turns off, or a manual
      `prune` removes a project. So about 8 MB of distinct files in each is enough.
    not-run: *audits
  - id: audits-growth-experiment
    text: >-
      `cap-spares-last` shows it in small: four projects of 1 MiB hold 4 MiB under a cap of 1, even once their folders
      are gone. With `auto_prune: true`, the next start frees it.
    not-run: *audits
  - id: audits-belay
    text: >-
      With `belay hook install hermes` and `belay.autoWip`, a checkpoint precedes the real Hermes's edit, a WIP commit
      follows its turn, an interrupted turn makes none, and `belay rollback` restores the files.
    not-run: *audits
  - id: audits-timing
    text: Both checkpoint one tree of 10,000 files, in turn.
    not-run: *audits
  - id: audits-times
    table: {checkpoint: Checkpoint, belay: belay, hermes: Hermes, ratio: Ratio}
    not-run: *audits
  - id: audits-timed-span
    text: belay's times include starting its process, and Hermes's leave out starting Python.
    not-run: *audits
prose:
  - "`audits/` holds docanary projects for two tools that others wrote."
